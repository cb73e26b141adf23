"""Open questions and the signs that an assumption is wrong: the Questions tab's rows, and what `question` prints."""

from collections.abc import Iterator
from functools import partial

from ct_tui.analysis.tower.signs import Sign, linked_entries
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.entries import in_language_of, linked, named, questions
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted, strong
from ct_tui.present.topics import Topic, TopicGroup
from ct_tui.rules.standing import is_decided
from ct_tui.workspace.analysis import Analysis
from ct_tui.workspace.decisions import AskQuestion


def doubt_groups(snapshot: Snapshot, analysis: Analysis | None, tr: Translator) -> Iterator[TopicGroup]:
    def group(name: str) -> TopicGroup:
        topics = [Topic("", entry, None, tuple) for entry in questions(snapshot, name == "decided")]
        return TopicGroup(name, (strong(tr(f"question-{name}")),), topics)

    signs = [_sign_topic(sign, tr) for sign in (analysis.signs if analysis else [])]
    yield from (group("open"), TopicGroup("signs", (strong(tr("signs")),), signs), group("decided"))


def _sign_topic(sign: Sign, tr: Translator) -> Topic:
    for_file = in_language_of(sign.entries[0], tr)
    ask = AskQuestion(for_file.reason(sign.question), for_file.reason(sign.assumption), sign.entries)
    label = line(Span(" ! ", "warn"), tr.reason(sign.reason))
    return Topic(f"{sign.code}:{sign.refs}", None, label, partial(_explain, sign, tr), ask, sign.entries)


def _explain(sign: Sign, tr: Translator) -> Iterator[Line]:
    yield from (line(Span(tr.reason(sign.reason), "title")), BLANK)
    for part, said in (("assumption", sign.assumption), ("question", sign.question)):
        yield from (line(Span(tr(f"doubt-{part}"), "label")), line(tr.reason(said)), BLANK)
    yield from (line(muted(tr("sign-hint"))), BLANK, heading(tr("linked")), *(linked(e, tr) for e in sign.entries))


def links_of(question: Entry, snapshot: Snapshot, tr: Translator) -> Iterator[Line]:
    if entries := linked_entries(question, snapshot):
        yield from (BLANK, heading(tr("linked")), *(linked(entry, tr) for entry in entries))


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
    yield from (line(tr.reason(sign.reason), hang=2) for sign in signs)
