"""How analysis asks for something slow to be kept, without knowing where."""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import Protocol, TypeVar

from ct_tui.model.entry import Entry

T = TypeVar("T")


class Keeper(Protocol):
    def remember(self, name: str, key: bytes, build: Callable[[T | None], T]) -> T:
        """What was built under this key. If the key has changed, `build` gets the outdated value to reuse parts of."""


def fingerprint(*texts: str) -> bytes:
    return blake2b("\0".join(texts).encode("utf-16-le", "surrogatepass"), digest_size=16).digest()


def combined(fingerprints: Iterable[bytes]) -> bytes:
    return blake2b(b"".join(fingerprints), digest_size=16).digest()


def entry_fingerprint(entry: Entry) -> bytes:
    """Of all that its terms come from. A playbook without a title is named after its file."""
    return fingerprint(entry.kind, entry.id, entry.path.name, entry.text)
