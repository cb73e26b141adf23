"""The open questions and the double-loop signs, as `question` prints them."""

from collections.abc import Iterator

from ct_tui.analysis.signs import Sign
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.present.entries import named
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted
from ct_tui.rules.episodes import is_decided


def question_lines(questions: list[Entry], signs: list[Sign], tr: Translator) -> Iterator[Line]:
    if not questions:
        yield line(tr("questions-empty"))
    for question in questions:
        status = tr("question-decided" if is_decided(question) else "question-open")
        yield line(*named(question, tr), muted(f"  ({status})"), hang=3)
        fields = (field for field in question.fields if field.meaning in ("assumption", "source", "decision"))
        yield from (line(Span(f"   {field.label}  ", "label"), field.value, hang=5) for field in fields)
    if signs:
        yield from (BLANK, heading(tr("signs-heading")))
    yield from (line(tr.reason(sign.worded("sign")), hang=2) for sign in signs)
