"""What the dialog for a person's rule shows: the lesson's sentences, the line's cost, and what saving would do."""

from collections.abc import Iterable, Sequence

from ct_tui.entries.one_line import MOST_TOKENS, words_of
from ct_tui.markdown.escape import one_line
from ct_tui.markdown.language import tokens
from ct_tui.messages import Translator
from ct_tui.model.destinations import Destination
from ct_tui.model.entry import Layer
from ct_tui.model.errors import Reason
from ct_tui.model.plans import RuleForm
from ct_tui.present.layout import width_of
from ct_tui.present.lines import Line, Span, line, muted
from ct_tui.present.prose import inline_spans
from ct_tui.present.sentences import Sentence
from ct_tui.present.writes import is_caution
from ct_tui.rules.cost import is_a_paragraph

_WIDEST_LABEL = 12
_WORTH_A_LINE = ("loaded-by", "loaded-everywhere-by", "line-joined", "learned-there", "dispute-ended")


def label_column(sentences: Sequence[Sentence]) -> int:
    """The cells that labels take. A longer label pushes its own sentence aside."""
    widths = [width_of(sentence.label) for sentence in sentences if sentence.label]
    return max((width + 2 for width in widths if width <= _WIDEST_LABEL), default=0)


def sentence_line(sentence: Sentence, is_ticked: bool, column: int, goes_on: bool) -> Line:
    """One sentence to tick. If it goes on from the one above, it stands under that one's label."""
    mark = Span("[✓] ", "good") if is_ticked else muted("[ ] ")
    words = inline_spans(sentence.text, "title" if sentence.is_heading else "")
    if not sentence.label:
        return line(mark, *words, hang=4)
    if goes_on:
        return line(mark, " " * column, *words, hang=4 + column)
    padding = " " * max(2, column - width_of(sentence.label))
    return line(mark, Span(sentence.label + padding, "label"), *words, hang=4 + column)


def cost_line(words: str, tr: Translator) -> Line:
    cost = tokens(one_line(words))
    text = tr("wording-cost", tokens=cost)
    if cost > MOST_TOKENS or is_a_paragraph(words):
        return line(right=(Span(f"{tr('wording-is-long')} · {text}", "warn"),))
    return line(right=(muted(text),))


def place_name(place: Destination, tr: Translator) -> str:
    if place.is_named:
        return place.name
    return tr(f"target-{place.target}-for-all" if place.layer is Layer.GLOBAL else f"target-{place.target}")


def note_lines(form: RuleForm, outcomes: Iterable[Reason], tr: Translator) -> list[Line]:
    """The cautions, the published lines that saving replaces, and who will load the rule."""
    outcomes = [outcome for outcome in outcomes if outcome.code != "long-rule"]  # the cost says so
    lines = [line(Span(f"! {tr.reason(outcome)}", "warn"), hang=2) for outcome in outcomes if is_caution(outcome)]
    for file, rule in form.published:
        lines.append(line(tr("replaces-line", file=file, words=words_of(rule).removeprefix("## "))))
    lines += [line(muted(tr.reason(outcome))) for outcome in outcomes if outcome.code in _WORTH_A_LINE]
    return lines
