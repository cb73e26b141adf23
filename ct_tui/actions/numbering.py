"""The id for a new entry."""

import itertools
from collections.abc import Iterator

from ct_tui.actions.context import Context
from ct_tui.markdown.ids import numbers_mentioned, split_id
from ct_tui.model.entry import Layer


def unused_ids(context: Context, prefix: str, layer: Layer, width: int) -> Iterator[str]:
    """Those above the highest, skipping ids that any file already mentions, at its neighbours' width."""
    lost = (lost.entry_id for lost in context.losses.texts)  # they keep their ids until they are back
    ids = map(split_id, [*(entry.id for entry in context.snapshot.entries), *lost])
    used = [digits for found, digits in ids if found == prefix and digits]
    mentioned: set[str] = set()
    # Work orders number their own questions.
    for each in () if prefix == "Q" else {Layer.PROJECT, layer}:
        for text in context.files.texts(each):
            mentioned |= numbers_mentioned(text, prefix)
    # A global id that is cited was given out in order, though perhaps on another machine.
    taken = [*used, *mentioned] if layer is Layer.GLOBAL else used
    highest, width = max(map(int, taken), default=0), min(map(len, used), default=width)
    for digits in (f"{number:0{width}}" for number in itertools.count(highest + 1)):
        if digits not in mentioned:
            yield prefix + digits
