"""Cut a lesson into parts, and say what each is for. A rule leaves out only story and bookkeeping.

A lesson's fields cannot be cut any finer, since stored digests are made of them. So this cuts again what would be
left out, wherever something else begins inside it.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ct_tui.entries import labels
from ct_tui.entries.fields import prose_after
from ct_tui.entries.vocabulary import BOOKKEEPING
from ct_tui.markdown.inline import masked
from ct_tui.markdown.scan import scan
from ct_tui.model.entry import Entry, Field, Kind
from ct_tui.model.profile import Decision

_FILING = (*BOOKKEEPING, "source", "projects", "origin")
_MOST_WORDS_IN_A_LABEL = 6
_BULLET = r"(?:[-*+]|\d+[.)])[ \t]+"
_COLON = r"(?:：|:(?![!-~])|:(?=[*_]))"  # not that of `https://` or `16:25`
_REMARK = r"(?:[(（][^()（）]{0,120}[)）])"
# `Update 2026-05-01:`, `更正（五月）：`, `*Note*:`
_PLAIN_LABEL = (
    rf"[*_]?(?P<label>(?:[^\n:：*`|()（）。，；,;!?\"]|(?<=\d):(?=\d)){{1,40}}?{_REMARK}?)[*_]? ?{_COLON}[*_]?"
)
# `**Update:**`, `**Update** (May):`
_BOLD_LABEL = rf"\*\*(?P<label>[^*\n]{{1,80}}?)(?:[:：]\*\*|\*\* ?(?P<remark>{_REMARK})? ?[:：])"
# `**Never on main.** It broke`, `⚠️ Not for rye`, `> [!WARNING]`
_STRESSED = r"[^\w\s`*]{0,3} ?(?:\*\*|__)[^\s*/]|[⚠❌✗✘🚫⛔❗🛑]|\[![A-Za-z]+]"
_HEADING = r"#{1,6}[ \t]+(?P<label>.+)"
_FOOTNOTE_MARK = r"\[\^[^]\s]+]"
# `[^1]: not for rye`, with the lines that are wrapped or indented below it
_FOOTNOTE = rf"(?m)^[ \t]*(?P<mark>{_FOOTNOTE_MARK}):.*(?:\n(?![ \t]*\[\^).+|\n+[ \t]+(?!\[\^)\S.*)*"
# Words that command or forbid. No such list is complete, so it only ever keeps more than the labels would.
_COMMANDS = (
    r"(?i)\b(?:must|should (?:not|never)|shouldn.t|darf nicht)\b"
    r"|(?:^\W*|[.!?;:—] \W*)(?:never|do not|don.t|avoid|niemals)\b"
    r"|不要|不得|不准|禁止|[嚴严]禁|切勿"
)


class Role(Enum):
    TRIGGER = auto()
    ADVICE = auto()
    STORY = auto()
    BOOKKEEPING = auto()
    UNKNOWN = auto()


class Part(NamedTuple):
    field: Field  # one of the lesson's, or a piece of one
    role: Role
    rank: int | None = None  # of advice: 0 for the most direct


class _Opening(NamedTuple):
    label: str  # empty for stressed words, which belong to the text
    length: int


def parts_of(entry: Entry) -> list[Part]:
    """All of the lesson below its title and its preamble, in the file's order."""
    ranks = [_rank(entry, field) for field in entry.fields]
    has_action = any(rank is not None and rank < labels.LEARNING_RANK for rank in ranks)
    parts: list[Part] = []
    for field in entry.fields:
        for piece in _pieces(entry, field, has_action):
            part = _as_part(entry, piece, has_action)
            # `Never do this:` and then `Example: …`
            if part.role is Role.STORY and parts and _leads_on(parts[-1]):
                part = Part(piece, Role.UNKNOWN)
            parts.append(part)
    return parts


def is_unfinished(field: Field) -> bool:
    """Whether a part only leads into the next ones, as `Rule: Do both:` does."""
    return not field.value or field.value.rstrip("* \n").endswith((":", "："))


def _leads_on(part: Part) -> bool:
    return part.role in (Role.ADVICE, Role.UNKNOWN) and is_unfinished(part.field)


def _is_the_towers(entry: Entry) -> bool:
    """Whether the lesson's labels are CT's or ours, so that the meanings of its fields can be trusted."""
    return entry.profile.allows(Decision.WRITE)


def _rank(entry: Entry, field: Field) -> int | None:
    if not field.label:
        is_a_memory = entry.profile.leads_with_its_rule and entry.is_whole_file
        return 0 if is_a_memory and field.meaning == "action" else None
    if not _is_the_towers(entry):
        return labels.advice_rank(field.label)
    if field.meaning == "action":
        return 0
    # An anti-pattern's `Learning` names the mistake.
    if entry.kind is Kind.ANTI_PATTERN and field.meaning == "summary":
        return None
    return labels.advice_rank(field.label)


def _as_part(entry: Entry, field: Field, has_action: bool) -> Part:
    role = _role_by_label(entry, field, has_action)
    if role is Role.ADVICE:
        return Part(field, role, _rank(entry, field))
    if role in (Role.STORY, Role.BOOKKEEPING) and _says_more(entry, field):
        return Part(field, Role.UNKNOWN)
    return Part(field, role)


def _role_by_label(entry: Entry, field: Field, has_action: bool) -> Role:
    if field.meaning == "trigger" or labels.is_trigger(field.label):
        return Role.TRIGGER
    if _tells_the_story(entry, field, has_action):
        return Role.STORY
    if field.meaning in _FILING or labels.is_bookkeeping(field.label):
        return Role.BOOKKEEPING
    # `id: GP001`, in front matter
    if field.style == "yaml" and not field.meaning:
        return Role.BOOKKEEPING
    if _rank(entry, field) is not None:
        return Role.ADVICE
    return Role.UNKNOWN


def _tells_the_story(entry: Entry, field: Field, has_action: bool) -> bool:
    if labels.is_story(field.label):
        return True
    if has_action and labels.is_story_beside_an_action(field.label):
        return True
    # In another agent's journal, `Pattern` is as often what to do.
    if not _is_the_towers(entry):
        return False
    if field.meaning == "summary":
        return has_action
    return field.meaning in ("pattern", "example") and not labels.is_sequence(field.label)


def _says_more(entry: Entry, field: Field) -> bool:
    """Whether a part that is labelled as story or bookkeeping may hold something else, and so has to stay whole."""
    if field.meaning in BOOKKEEPING or field.style == "yaml":
        return False
    if labels.has_words_in_remark(field.full_label):
        return True
    if labels.does_more_than_file(field.label, field.value):
        return True
    # `Context: A failing check must be mended, not skipped.`
    if any(re.search(_COMMANDS, masked(line)) for _, line in _prose_lines(field.value)):
        return True
    return holds_an_unknown_label(entry, field) or _has_a_deeper_heading(entry, field)


def _has_a_deeper_heading(entry: Entry, field: Field) -> bool:
    """True of `### Mistake` above `#### Step 1`, which are two fields in CT's files."""
    if field.style != "heading" or not field.start:
        return False
    own = re.match("#+", entry.text[field.start :])
    following = re.match(r"\s*(#+)", entry.text[field.end :])
    return bool(own and following and len(following[1]) > len(own[0]))


def holds_an_unknown_label(entry: Entry, field: Field) -> bool:
    """Whether something under a field has a label of its own that is not known for story or bookkeeping.

    It cannot be taken out alone: `- Step 1: wipe the disk` under `Mistake` would read as advice.
    """
    for label in _inner_labels(entry, field):
        is_known = labels.is_story(label) or labels.is_bookkeeping(label) or labels.is_an_id(label)
        if not is_known or labels.has_words_in_remark(label):
            return True
    return False


def _inner_labels(entry: Entry, field: Field) -> Iterator[str]:
    starts_below_its_label = field.style == "heading" or "\n" in entry.text[field.start : field.value_start]
    for start, line in _prose_lines(field.value):
        # `It was slow. **Update:** fixed`
        for found in re.finditer(_BOLD_LABEL, masked(line)):
            yield found["label"]
        if start == 0 and not starts_below_its_label:
            continue
        # `- Never: on main`, `#### Correction`
        text = re.sub(rf"^[\s>]*(?:{_BULLET})?", "", line)
        is_an_item = bool(re.match(rf"[\s>]*{_BULLET}", line))
        opening = _opening(text)
        if opening and (is_an_item or not _is_wrapped(field.value, start)):
            yield opening.label


def _pieces(entry: Entry, field: Field, has_action: bool) -> list[Field]:
    """A field that stays anyway is one piece."""
    role = _role_by_label(entry, field, has_action)
    if role in (Role.ADVICE, Role.UNKNOWN) or field.style == "yaml":
        return [field]
    # `Status: 🟢` and, below it, `Not on Windows.`
    prose = prose_after(field) if role is Role.BOOKKEEPING else ""
    if not prose:
        return _cut(field)
    filed = field._replace(value=field.value.removesuffix(prose).strip())
    return [*_cut(filed), *_cut(_piece("", prose))]


def _cut(field: Field) -> list[Field]:
    """A field up to the first line in it that starts a new part, and then each such part."""
    if field.meaning == "wording":
        return [field]
    value = field.value
    pieces = []
    current = field
    text_start = 0
    for start, line in _prose_lines(value):
        opening = _opening(line.lstrip("> "))
        before = current._replace(value=value[text_start:start].strip())
        if opening is None or is_unfinished(before) or _is_under_what_is_above(value, start, line):
            continue
        pieces.append(before)
        current = _piece(opening.label, "")
        quote_marks = len(line) - len(line.lstrip("> "))
        text_start = start + quote_marks + opening.length
    return [*pieces, current._replace(value=value[text_start:].strip())]


def _piece(label: str, value: str) -> Field:
    return Field(label=label, meaning=None, value=value, style="plain", start=0, value_start=0, end=0)


def _is_under_what_is_above(value: str, start: int, line: str) -> bool:
    """Whether a line is an item, is indented, is a deeper heading, or goes on with the sentence above it."""
    return bool(re.match(rf"\s|#|[> ]*{_BULLET}", line)) or _is_wrapped(value, start)


def _is_wrapped(value: str, start: int) -> bool:
    """True of the second line of `It failed for⏎one reason: heat`."""
    if start == 0 or not value[start:].lstrip()[:1].islower():
        return False
    above = value[: start - 1].rpartition("\n")[2].strip()
    return bool(above) and not above.endswith((".", "!", "?", "。"))


def _opening(text: str) -> _Opening | None:
    """The label or the stressed words with which a line opens, if it does."""
    if re.match(_FOOTNOTE_MARK, text):
        return None
    if heading := re.match(_HEADING, text):
        return _Opening(heading["label"].strip("# "), heading.end())
    if bold := re.match(_BOLD_LABEL, text):
        label = " ".join(filter(None, [bold["label"], bold["remark"]]))
        return _Opening(label, bold.end())
    if re.match(_STRESSED, text):
        return _Opening("", 0)
    plain = re.match(_PLAIN_LABEL, text)
    if plain is None:
        return None
    name = re.sub(_REMARK, "", plain["label"])
    if len(name.split()) > _MOST_WORDS_IN_A_LABEL:
        return None
    return _Opening(plain["label"].strip(), plain.end())


def _prose_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line outside fences and comments, with its offset."""
    outline = scan(text)
    for line in re.finditer(r"(?m)^.*\S.*$", text):
        if not outline.hides(line.start()):
            yield line.start(), line[0]


def footnotes_in(field: Field) -> dict[str, Field]:
    """The footnotes that a part defines, by their marks."""
    return {note["mark"]: _piece("", note[0].strip()) for note in re.finditer(_FOOTNOTE, field.value)}


def further_paragraphs(field: Field) -> list[str]:
    """The first line of each paragraph after a part's first. Code is no paragraph."""
    starts = {gap.end() for gap in re.finditer(r"\n(?:[ \t]*\n)+", field.value)}
    return [line.strip() for start, line in _prose_lines(field.value) if start in starts]
