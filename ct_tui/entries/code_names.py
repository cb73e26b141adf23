"""The names of code that a lesson gives in backticks."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from ct_tui.entries.rule import derived_rule
from ct_tui.entries.vocabulary import BOOKKEEPING
from ct_tui.markdown.inline import CODE_SPAN
from ct_tui.markdown.scan import replace_spans, scan
from ct_tui.model.entry import Entry

_SHORTEST = 6
# The dot of `.env` belongs to the name, but not that of `.sum()`.
_NAME = r"(?<![\w/-])(?<!\w\.)(?:--?|(?<![)\]])\.(?!\w+\())?\w[\w./-]*"
_THIS_FOLDER = r"(?<![\w./])\./"  # as in `./tools/seed.sh`
_EXTENSION = r"\.[a-z]{1,4}$"
_IS_NO_CODE = r"(?i).*\.(?:md|mdx|markdown)|[\W\d_]*|v?\d[\w.-]*|[0-9a-f]{7,40}|.*/\.\./.*"


class CodeName(NamedTuple):
    name: str
    matters: bool  # it is in the title or the rule, or is named twice


def code_names(lesson: Entry) -> list[CodeName]:
    """In the order of their first mention."""
    if "`" not in lesson.text or not (counts := _counted(lesson.text)):
        return []
    rule = derived_rule(lesson)
    telling = "\n".join([lesson.title, lesson.stated_wording, rule.trigger, rule.text])
    return [CodeName(name, count > 1 or _is_in(name, telling)) for name, count in counts.items()]


def _is_in(name: str, text: str) -> bool:
    return name in text and bool(re.search(rf"(?a)(?<!\w){re.escape(name)}(?!\w)", text))


def _counted(text: str) -> Counter[str]:
    prose = replace_spans(text, ((start, end, "") for start, end in scan(text).hidden))
    spans = (re.sub(r"\w+://\S*", "", span[0]) for span in re.finditer(CODE_SPAN, prose))
    names = Counter[str]()
    for whole in (word.rstrip("./-") for span in spans for word in _names_in(span)):
        if not re.fullmatch(_IS_NO_CODE, whole):
            # `parsed.netloc` also names `netloc`, but a file's name is one name.
            is_a_file = "/" in whole or whole.startswith(".") or re.search(_EXTENSION, whole)
            parts = dict.fromkeys([whole, *([] if is_a_file else whole.split("."))])
            names.update(part for part in parts if len(part) >= _SHORTEST)
    return names


def _names_in(span: str) -> list[str]:
    span = re.sub(_THIS_FOLDER, "", span)
    # To `re`, a combining mark is no part of a word, though Hindi and Thai write vowels so.
    plain = "".join("_" if unicodedata.category(letter).startswith("M") else letter for letter in span)
    return [span[found.start() : found.end()] for found in re.finditer(_NAME, plain)]


def looks_like_code(name: str) -> bool:
    """As against a plain word, which stands all over a project."""
    return not (name.isalpha() and name[1:].islower())


def bookkeeping_lines(lesson: Entry) -> set[int]:
    """Counted from 0. A commit that touched only these did not change the lesson's own words."""
    if lesson.profile.keeps_records:
        return set()
    fields = (field for field in lesson.fields if field.meaning in (*BOOKKEEPING, "source", "projects"))
    return {lesson.text.count("\n", 0, field.start) for field in fields if field.meaning != "wording"}
