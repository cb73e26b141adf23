"""A notice as one sentence that names its place."""

from ct_tui.messages import Words
from ct_tui.snapshot import Notice


def notice_text(notice: Notice, words: Words) -> str:
    text = words.reason(notice.reason)
    if "path" in notice.reason.values or notice.line is None:
        return text
    return f"{words.value(notice.path)}:{notice.line}: {text}"
