"""Where the weight is: the first tab's groups by cost, and the tower's heaviest lessons."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.entries import linked
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.rules.tower.shortening import story_tokens
from ct_tui.rules.weight import WeighedEntry, Weight, weights

HEAVIEST = "heaviest"  # the link to the first tab, grouped by cost


class CostGroup(NamedTuple):
    name: str
    label: tuple[Span, ...]
    entries: list[WeighedEntry]


def cost_groups(snapshot: Snapshot, is_listed: Callable[[Entry], bool], tr: Translator) -> Iterator[CostGroup]:
    """Each file's heaviest entries, and then its others. A label gives the share of the entries that are listed."""
    for weight in weights(snapshot):
        heaviest = weight.heaviest
        rest = weight.entries[len(heaviest) :]
        parts = {"heaviest": heaviest, "rest": rest} if rest else {"all": heaviest}
        file = f"{weight.path.name}/" if weight.is_folder else weight.path.name
        for part, entries in parts.items():
            listed = [each for each in entries if is_listed(each.entry)]
            share = tr("weight-share", percent=weight.percent(listed), file=file)
            label = strong(tr(f"weight-{part}")), muted(f" · {share}")
            yield CostGroup(f"{part} {weight.path}", label, listed)


def heaviest_sentence(weight: Weight, tr: Translator) -> str:
    """How much of the tower's file its heaviest lessons are, and what shortening them would save, if anything."""
    heaviest = weight.heaviest
    code = "heaviest-one" if len(heaviest) == 1 else "heaviest-many"
    share = tr(code, n=len(heaviest), percent=weight.percent(heaviest), file=weight.path.name)
    saving = sum(story_tokens(each.entry) for each in heaviest)
    if not saving:
        return share
    code = "heaviest-one-saves" if len(heaviest) == 1 else "heaviest-many-saves"
    return tr(code, share=share, tokens=f"{saving:,}")


def heaviest_card(weight: Weight, tr: Translator) -> Iterator[Line]:
    yield line(Span(f"{tr.how_to('open')} ", "key", HEAVIEST), Span(tr("heaviest-open"), "good", HEAVIEST))
    yield line(muted(tr("heaviest-how")))
    yield BLANK
    for entry, tokens in weight.heaviest:
        yield linked(entry, tr)._replace(right=(muted(f"{tokens:,}"),))
