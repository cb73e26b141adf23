"""An operation, or a whole copy, as a line."""

from ct_tui.messages import Translator
from ct_tui.model.changes import WholeCopy
from ct_tui.present.lines import Line, Span, line, muted
from ct_tui.workspace.history import Logged, describe


def operation_line(logged: Logged, tr: Translator) -> Line:
    operation = logged.operation
    what = tr.reason(describe(operation)).removesuffix(" —")
    if operation.verb == "promote" and len({edit.path for edit in operation.edits}) > 1:
        what += f" → {operation.edits[0].path.name}"
    note = f"  ({tr('log-undone')})" if logged.undone else f"  (#{operation.target})" if operation.target else ""
    style = "muted" if note else ""
    when = muted(f"{operation.time:%Y-%m-%d %H:%M}  ")
    return line(Span(f"{operation.number:>3}  ", "ref"), when, Span(what, style), muted(note), clip=True)


def copy_line(copy: WholeCopy, tr: Translator) -> Line:
    when, size = muted(f"{copy.time:%Y-%m-%d %H:%M:%S}  "), muted(f"  {tr('backup-size', size=f'{copy.size:,}')}")
    note = Span(f"  {tr('backup-rescued')}" if copy.rescued else "", "warn")
    return line(Span(f"{copy.number:>4}  ", "ref"), when, tr.value(copy.path), size, note, hang=6)
