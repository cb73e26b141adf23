"""A record as the project may hold it: with no secret of its lesson, of an index line or of a neighbour."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ct_tui.markdown.secrets import secret_spans, without_secrets
from ct_tui.markdown.splicing import places_between
from ct_tui.model.changes import Gap
from ct_tui.stores.agents.grammar.record import Record, Removal, Removed, verdicts_from

# The end of a private key whose header was cut off.
_TAIL_OF_A_PRIVATE_KEY = r"-----END [A-Z0-9 ]{0,40}PRIVATE KEY(?: BLOCK)?-----"


def masked_record(record: Record, files: Sequence[str]) -> Record:
    """The record with its copied text masked. `files` are the texts that its lesson and index lines were cut from."""
    removal = record.removal
    if removal:
        index_lines = tuple(_masked_removed(line, files) for line in removal.index_lines)
        removal = Removal(_masked_removed(removal.lesson, files), index_lines)
    return record._replace(
        written=record.written.masked,
        removal=removal,
        former_ids=tuple(map(without_secrets, record.former_ids)),
        hook=without_secrets(record.hook) if record.hook else record.hook,
    )


def with_masked_verdicts(record: Record, earlier: str) -> Record:
    """The record with those of its review lines masked that are in `earlier`. A new one is the writer's to refuse."""
    known = set(earlier.split("\n"))
    lines = (without_secrets(line) if line in known else line for line in record.verdicts.text.split("\n"))
    text = "\n".join(lines)
    return record if text == record.verdicts.text else record._replace(verdicts=verdicts_from(text, record.path))


def _masked_removed(removed: Removed, files: Sequence[str]) -> Removed:
    return removed._replace(
        text=without_secrets(removed.text),
        gap=_short_of_secrets(removed.gap, removed, files) if removed.gap else None,
        index_name=without_secrets(removed.index_name),
        link=without_secrets(removed.link),
        spots=tuple(spot._replace(before=without_secrets(spot.before)) for spot in removed.spots),
    )


def _short_of_secrets(gap: Gap, removed: Removed, files: Sequence[str]) -> Gap:
    """The gap with the text around it ending before the nearest secret. Unlike a mask, that is still in the file."""
    ends_above = [end for _, end in _secrets_of(gap.above, files)]
    ends_above += [tail.end() for tail in re.finditer(_TAIL_OF_A_PRIVATE_KEY, gap.above)]
    starts_below = [start for start, _ in _secrets_of(gap.below, files)]
    if not ends_above and not starts_below:
        return gap
    above = gap.above[max(ends_above, default=0) :]
    below = gap.below[: min(starts_below, default=len(gap.below))]
    # Less text may fit in more places, so the place is counted again.
    before_the_cut = gap.above + removed.lead + removed.text + removed.trail + gap.below
    for file in files:
        rest = file.replace(before_the_cut, gap.above + gap.below, 1)
        old_places = places_between(rest, gap.above, gap.below)
        at = next(islice(old_places, gap.nth, gap.nth + 1), None)
        if at is not None:
            new_places = list(places_between(rest, above, below))
            return gap._replace(above=above, below=below, nth=new_places.index(at))
    return gap._replace(above=above, below=below)


def _secrets_of(excerpt: str, files: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The spans of an excerpt that are secret. It may begin or end inside a key, which only its file can tell."""
    yield from secret_spans(excerpt)
    for file in files:
        at = file.find(excerpt)
        if at < 0 or not excerpt:
            continue
        for start, end in secret_spans(file, is_a_file=True):
            if start < at + len(excerpt) and end > at:
                yield max(start - at, 0), min(end - at, len(excerpt))
