"""When two spellings name the same project or the same work order."""

from collections.abc import Iterable
from unicodedata import normalize


def project_key(name: str) -> str:
    """Equal for the spellings of one project's name. macOS decomposes accents in folder names, and Windows does not."""
    return normalize("NFC", normalize("NFD", name).casefold())


def distinct_projects(names: Iterable[str]) -> tuple[str, ...]:
    """Each project once, as it was first spelt."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(project_key(name), name)
    return tuple(first.values())


def canonical_order(order_id: str, prefix: str) -> str:
    """`T0001` for `LB-T0001` in the project whose prefix is `LB`. Any other id stays as it is."""
    return order_id[len(prefix) + 1 :] if prefix and order_id.startswith(f"{prefix}-T") else order_id
