"""An operation as a line."""

from ct_tui.messages import Translator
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
