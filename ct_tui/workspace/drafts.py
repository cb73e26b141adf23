"""Text that a person writes outside ct-tui."""

from pathlib import Path

from ct_tui.store.reading import decode


def from_stdin(data: bytes) -> str:
    return decode(Path("stdin"), data)


def edited(text: str) -> str:
    """The text as the person's editor leaves it."""
    from ct_tui.store.scratch import edited_copy

    return edited_copy(text)
