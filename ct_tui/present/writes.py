"""What a write did, in a sentence, and a past operation or a whole copy as a row."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ct_tui.messages import Translator
from ct_tui.model.changes import Logged, WholeCopy, describe
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Reason, because
from ct_tui.model.plans import Result
from ct_tui.present.entries import title
from ct_tui.present.layout import shorten, width_of
from ct_tui.present.lines import Line, Span, line, muted

_MOST_SPELT_OUT = 3
_STATUS_WIDTH = 78  # what the status line has at 80 columns
_COMMAND_WIDTH = 120
_ROOM_IN_HISTORY = 44
_NARROWEST_TITLE = 16
_SPACE_BY_A_BRACKET = r" (?=[「（])|(?<=[」）]) "  # "已否決 「標題」": a template's space is for an id
_COUNTED_AS = {
    "confirmed": "bulk-confirmed",
    "promoted": "bulk-promoted",
    "published": "bulk-published",
    "rejected": "bulk-rejected",
    "republished": "bulk-published",
    "restored": "bulk-restored",
    "rule-made": "bulk-published",
    "rule-replaced": "bulk-published",
    "shared": "bulk-promoted",
    "shortened": "bulk-shortened",
    "skipped": "bulk-skipped",
    "slept": "bulk-slept",
    "withdrawn": "bulk-withdrawn",
}
# After these, a ref still leads to the entry that was meant. After a renumbering, say, it does not.
_TITLED = frozenset(
    {*_COUNTED_AS, "already-confirmed", "already-published", "edit-confirmed", "worded", "verified", "demoted"}
    | {"merged", "superseded", "kept", "nominated", "text-back", "story-back", "reapplied"}
    | {"playbook-made", "card-made", "brief-made", "undone", "operation"}
)
_FOR_THE_PREVIEW = (
    "creates-global",
    "card-or-playbook",
    "loaded-by",
    "loaded-everywhere-by",
    "already-said",
    "words-replaced",
    "long-rule",
    "may-hold-another",
    "private-lesson",
)
_CAUTIONS = frozenset(
    {"creates-global", "no-action", "sections-empty", "card-or-playbook", "is-disputed"}
    | {"still-in-force", "same-incident", "disputed", "withdrawal-due", "order-has-no-file"}
    | {"no-backup-kept", "copy-rescued", "save-not-taken", "put-back-as"}
    | {"worktree", "was-turned-down", "correction-lacks-trigger", "playbook-still-matched", "lowered"}
    | {"not-loaded", "too-long", "long-rule", "label-taken", "twin-stays", "may-hold-another", "private-not-indexed"}
    | {"left-out", "conflict-left", "conflicts-not-ours"}
    | {"private-lesson", "wording-kept", "links-stay", "taken-from", "code-gone", "already-said", "loaded-by-none"}
    | {"ignored-file", "rule-passed-on", "back-masked"}
)


def is_caution(outcome: Reason) -> bool:
    return outcome.code in _CAUTIONS


def outcome_lines(outcomes: Iterable[Reason], entries: Mapping[str, Entry], tr: Translator) -> Iterator[str]:
    """What a command says after a write. The first result about each entry gives its title, and then its id."""
    untold = dict(entries)
    for outcome in outcomes:
        yield _with_titles(outcome, untold, tr, _COMMAND_WIDTH, with_every_id=True)
        for ref in _titled_refs(outcome, untold):
            del untold[ref]


def announcement(result: Result, entries: Mapping[str, Entry], tr: Translator) -> tuple[str, str, str]:
    """What the dashboard says after a write: the text, its style, and how to take the write back."""
    outcomes = [outcome for outcome in result.plan.outcomes if outcome.code not in _FOR_THE_PREVIEW]
    done = [outcome for outcome in outcomes if not is_caution(outcome)]
    cautions = [outcome for outcome in outcomes if is_caution(outcome)]
    hint = tr("redo-hint" if any(outcome.code == "undone" for outcome in done) else "undo-hint")
    parts = _counted(done, len(result.plan.refs), tr)
    if done and not parts:
        room = _STATUS_WIDTH - width_of(f"  {hint}")
        # "Your rule" may confirm, save and publish at once. What reaches the agents leads.
        lead = next((each for each in done if _COUNTED_AS.get(each.code) == "bulk-published"), done[0])
        parts = [_with_titles(lead, entries, tr, room, with_every_id=False)]
        parts += dict.fromkeys(tr.reason(outcome) for outcome in done if outcome != lead)
    text = " · ".join([*parts, *map(tr.reason, cautions)])
    if not result.operation:
        return text, "", ""
    return text, "warn" if cautions else "good", hint


def _counted(done: list[Reason], entry_count: int, tr: Translator) -> list[str]:
    """A decision on several entries in few words, such as "Rejected 11 lessons". Nothing if it is to be spelt out."""
    if entry_count < 2:
        return []
    counts = Counter(_COUNTED_AS[outcome.code] for outcome in done if outcome.code in _COUNTED_AS)
    repeated = [tr(code, n=count) for code, count in counts.most_common() if count > 1]
    if not repeated:
        is_long = min(len(done), entry_count) > _MOST_SPELT_OUT
        return [tr("bulk", n=entry_count)] if is_long else []
    others = [outcome for outcome in done if counts[_COUNTED_AS.get(outcome.code, "")] < 2]
    spelt_out = list(dict.fromkeys(map(tr.reason, others)))
    return repeated if len(spelt_out) > _MOST_SPELT_OUT else repeated + spelt_out


def _titled_refs(outcome: Reason, entries: Mapping[str, Entry]) -> set[str]:
    """The entries that this outcome names by title. A ref such as `P1#2` may have passed to a namesake since."""
    if outcome.code not in _TITLED:
        return set()
    names = ("ref",) if outcome.code == "shared" else ("ref", "refs", "into", "by")  # a copy has the same title
    refs = [_lone(outcome.values.get(name)) for name in names]
    found = {ref for ref in refs if isinstance(ref, str) and ref in entries and "#" not in ref}
    if outcome.code == "undone":
        found |= _titled_refs(outcome.values["what"], entries)
    return found


def _lone(value: object) -> object:
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _with_titles(outcome: Reason, entries: Mapping[str, Entry], tr: Translator, room: int, with_every_id: bool) -> str:
    """An outcome with its entries named by title, each cut so that the sentence fits the room if it can."""
    named = [entries[ref] for ref in _titled_refs(outcome, entries)]
    if not named:
        return tr.reason(outcome)

    def said(title_width: int) -> str:
        names = {}
        for entry in named:
            has_id = with_every_id or entry.profile.cites_orders
            short = shorten(title(entry, tr), title_width)
            names[entry.ref] = because("titled-with-id" if has_id else "titled", title=short, ref=entry.ref)
        text = tr.reason(_renamed(outcome, names))
        return re.sub(_SPACE_BY_A_BRACKET, "", text) if tr.is_chinese else text

    for title_width in range(room, _NARROWEST_TITLE, -1):
        text = said(title_width)
        if width_of(text) <= room:
            return text
    return said(_NARROWEST_TITLE)


def _renamed(outcome: Reason, names: Mapping[str, Reason]) -> Reason:
    values = dict(outcome.values)
    for key, value in outcome.values.items():
        ref = _lone(value)
        if key == "what":
            values[key] = _renamed(value, names)
        elif isinstance(ref, str) and ref in names:
            values[key] = names[ref]
    return Reason(outcome.code, values)


def operation_line(logged: Logged, tr: Translator, entries: Mapping[str, Entry] | None = None) -> Line:
    """An operation's row in the history. Given the entries, one lesson is named by its title."""
    operation = logged.operation
    what = _with_titles(describe(operation), entries or {}, tr, _ROOM_IN_HISTORY, with_every_id=False)
    what = what.removesuffix(" —")
    if operation.verb == "promote" and len({edit.path for edit in operation.edits}) > 1:
        what += f" → {operation.edits[0].path.name}"
    note = ""
    if logged.undone:
        note = f"  ({tr('log-undone')})"
    elif operation.target:
        note = f"  (#{operation.target})"
    style = "muted" if note else ""
    when = muted(f"{operation.time:%Y-%m-%d %H:%M}  ")
    return line(Span(f"{operation.number:>3}  ", "ref"), when, Span(what, style), muted(note), clip=True)


def copy_line(copy: WholeCopy, tr: Translator) -> Line:
    when = muted(f"{copy.time:%Y-%m-%d %H:%M:%S}  ")
    size = muted(f"  {tr('backup-size', size=f'{copy.size:,}')}")
    note = Span(f"  {tr('backup-rescued')}" if copy.rescued else "", "warn")
    return line(Span(f"{copy.number:>4}  ", "ref"), when, tr.value(copy.path), size, note, hang=6)
