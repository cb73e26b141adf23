"""A notice as one sentence that names its place."""

from ct_tui.messages import Translator
from ct_tui.model.snapshot import Notice


def notice_text(notice: Notice, tr: Translator) -> str:
    text = tr.reason(notice.reason)
    if "path" in notice.reason.values or notice.line is None:
        return text
    return f"{tr.value(notice.path)}:{notice.line}: {text}"
