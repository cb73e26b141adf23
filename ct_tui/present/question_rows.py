"""Open questions and the signs that an assumption is wrong: the Questions tab's rows, and what `question` prints."""

from collections.abc import Iterable, Iterator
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
        entries = questions(snapshot, decided=name == "decided")
        topics = [Topic(key="", entry=entry, label=None, explain=tuple) for entry in entries]
        return TopicGroup(name, (strong(tr(f"question-{name}")),), topics)

    signs = analysis.signs if analysis else []
    yield group("open")
    yield TopicGroup("signs", (strong(tr("signs")),), [_sign_topic(sign, tr) for sign in signs])
    yield group("decided")


def _sign_topic(sign: Sign, tr: Translator) -> Topic:
    for_file = in_language_of(sign.entries[0], tr)
    return Topic(
        key=f"{sign.code}:{sign.refs}",
        entry=None,
        label=line(Span(" ! ", "warn"), tr.reason(sign.reason)),
        explain=partial(_explain, sign, tr),
        step=AskQuestion(for_file.reason(sign.question), for_file.reason(sign.assumption), sign.entries),
        partners=sign.entries,
    )


def _explain(sign: Sign, tr: Translator) -> Iterator[Line]:
    yield line(Span(tr.reason(sign.reason), "title"))
    yield BLANK
    for part, said in (("assumption", sign.assumption), ("question", sign.question)):
        yield line(Span(tr(f"doubt-{part}"), "label"))
        yield line(tr.reason(said))
        yield BLANK
    yield line(muted(tr("sign-hint")))
    yield from _links(sign.entries, tr)


def links_of(question: Entry, snapshot: Snapshot, tr: Translator) -> Iterator[Line]:
    if entries := linked_entries(question, snapshot):
        yield from _links(entries, tr)


def _links(entries: Iterable[Entry], tr: Translator) -> Iterator[Line]:
    yield BLANK
    yield heading(tr("linked"))
    for entry in entries:
        yield linked(entry, tr)


def question_lines(questions: list[Entry], signs: list[Sign], tr: Translator) -> Iterator[Line]:
    """What `question` prints: each question with its assumption and decision, then the signs."""
    if not questions:
        yield line(tr("questions-empty"))
    for question in questions:
        status = tr("question-decided" if is_decided(question) else "question-open")
        yield line(*named(question, tr), muted(f"  ({status})"), hang=3)
        for field in question.fields:
            if field.meaning in ("assumption", "source", "decision"):
                yield line(Span(f"   {field.label}  ", "label"), field.value, hang=5)
    if signs:
        yield BLANK
        yield heading(tr("signs-heading"))
    for sign in signs:
        yield line(tr.reason(sign.reason), hang=2)
