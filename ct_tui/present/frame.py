"""The dashboard's header and the labels of its tabs."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ct_tui.messages import Translator
from ct_tui.model.entry import TIERLESS_KINDS, Tier
from ct_tui.model.snapshot import Notice, Snapshot
from ct_tui.present.entries import STANDING_SYMBOLS, tier_symbol
from ct_tui.present.layout import width_of
from ct_tui.present.lines import Line, Span, line, muted, strong
from ct_tui.rules.standing import Standing, standing_of

_ROOM_FOR_NAMES = 60
_MOST_CONFLICTS_NAMED = 3


def tier_counts(snapshot: Snapshot) -> list[Span]:
    active = (entry for entry in snapshot.entries if entry.profile.heeds_tiers and entry.is_active)
    tiers = Counter(entry.tier for entry in active if entry.kind not in TIERLESS_KINDS)
    return [Span(f"{tier_symbol(tier).strip()} {tiers[tier]}  ") for tier in (*reversed(Tier), None)]


def standing_counts(snapshot: Snapshot, tr: Translator, is_named: bool = True) -> list[Span]:
    found = Counter(standing_of(entry) for entry in snapshot.entries if entry.is_active)
    names = {each: f" {tr.value(each)}" if is_named else "" for each in Standing}
    return [Span(f"{STANDING_SYMBOLS[each]}{found[each]}{names[each]}  ") for each in Standing]


def header(name: str, snapshot: Snapshot, heeds_tiers: bool, marked: int, tr: Translator, width: int) -> Line:
    notice_count = f"! {tr('notices', n=len(snapshot.notices))}  " if snapshot.notices else ""
    notices = Span(notice_count, "warn", "command:health")
    marks = Span(f"  ✓ {tr('marked', n=marked)}" if marked else "", "accent")
    room = width - width_of(name + notices.text + marks.text)
    counts = tier_counts(snapshot) if heeds_tiers else standing_counts(snapshot, tr, room >= _ROOM_FOR_NAMES)
    live = Span(" ● ", "good"), muted(tr("live"))
    return line(Span("ct-tui  ", "key"), strong(name), marks, right=(notices, *counts, *live))


def tab_bar(tabs: list[tuple[str, str, int]], current: str, tr: Translator, width: int) -> Line:
    """Each tab's name, key and badge. Where they do not fit, only the current tab is named."""

    def spans(gap: str, named: bool) -> Iterator[Span]:
        for name, key, badge in tabs:
            label = f" {tr(f'key-{name}')}" if named or name == current else ""
            ending = f" {badge} " if badge and label else " "
            for text, style in ((f" {key}", "muted"), (label, ""), (ending, "ref")):
                yield Span(text, "here" if name == current else style, f"command:{name}")
            yield Span(gap)

    options = [line(*spans(gap, named), clip=True) for gap, named in ((" ", True), ("", True), ("", False))]
    return next((option for option in options if width_of(option.plain) <= width), options[-1])


def alerts(conflicts: Sequence[Notice], erased: str, lost: str, tr: Translator) -> Iterator[Line]:
    """The red line: an unresolved merge, then the sentences on erased lessons and on other losses, if there are any."""
    said = [sentence for sentence in (erased, lost) if sentence]
    hint = tr("losses-hint" if lost else "erased-hint")
    if conflicts:
        places = [f"{tr.value(each.path)}:{each.line}" for each in conflicts[:_MOST_CONFLICTS_NAMED]]
        if len(conflicts) > _MOST_CONFLICTS_NAMED:
            places.append("…")
        said.insert(0, tr("merge-alert", places=", ".join(places)))
        hint = tr("merge-hint")
    if not said:
        return
    *earlier, last = said
    for sentence in earlier:
        yield line(Span(f"! {sentence}", "bad", "command:reapply"), hang=2)
    ended = tr("then-a-key", sentence=last.rstrip(".。"))
    yield line(Span(f"! {ended}", "bad", "command:reapply"), Span(hint, "strong", "command:reapply"), hang=2)
