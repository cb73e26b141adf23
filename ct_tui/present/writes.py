"""What a write did, in a sentence, and a past operation or a whole copy as a row."""

from ct_tui.messages import Translator
from ct_tui.model.changes import Logged, WholeCopy, describe
from ct_tui.model.errors import Reason
from ct_tui.model.plans import Result
from ct_tui.present.lines import Line, Span, line, muted

_MOST_SPELT_OUT = 3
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


def announcement(result: Result, tr: Translator) -> tuple[str, str, str]:
    """What to say after a write: the text, its style, and how to take the write back."""
    outcomes = [outcome for outcome in result.plan.outcomes if outcome.code not in _FOR_THE_PREVIEW]
    done = [outcome for outcome in outcomes if not is_caution(outcome)]
    cautions = [outcome for outcome in outcomes if is_caution(outcome)]
    parts = list(dict.fromkeys(map(tr.reason, done)))
    if len(done) > _MOST_SPELT_OUT and len(result.plan.refs) > _MOST_SPELT_OUT:
        parts = [tr("bulk", n=len(result.plan.refs), refs=list(result.plan.refs))]
    text = " · ".join([*parts, *map(tr.reason, cautions)])
    if not result.operation:
        return text, "", ""
    hint = tr("redo-hint" if any(outcome.code == "undone" for outcome in done) else "undo-hint")
    return text, "warn" if cautions else "good", hint


def operation_line(logged: Logged, tr: Translator) -> Line:
    operation = logged.operation
    what = tr.reason(describe(operation)).removesuffix(" —")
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
