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
_IS_NO_CODE = (
    r"(?i).*\.(?:md|mdx|markdown)"  # notes.md
    r"|[\W\d_]*"  # 10.0/24
    r"|v?\d[\w.-]*"  # v2.1-beta
    r"|[0-9a-f]{7,40}"  # a commit
    r"|.*/\.\./.*"  # src/../lib
)


class CodeName(NamedTuple):
    name: str
    matters: bool  # it is in the title or the rule, or is named twice


def code_names(lesson: Entry) -> list[CodeName]:
    """The names of code in a lesson, in the order of their first mention."""
    lesson = lesson.whole
    if "`" not in lesson.text:
        return []
    counts = _counted(lesson.text)
    if not counts:
        return []
    rule = derived_rule(lesson)
    telling = "\n".join([lesson.title, lesson.stated_wording, rule.trigger, rule.text])
    return [CodeName(name, count > 1 or _is_in(name, telling)) for name, count in counts.items()]


def _is_in(name: str, text: str) -> bool:
    return name in text and bool(re.search(rf"(?a)(?<!\w){re.escape(name)}(?!\w)", text))


def _counted(text: str) -> Counter[str]:
    """How often each name stands in a code span, outside fences, comments and URLs."""
    prose = replace_spans(text, ((start, end, "") for start, end in scan(text).hidden))
    names = Counter[str]()
    for span in re.finditer(CODE_SPAN, prose):
        code = re.sub(r"\w+://\S*", "", span[0])
        for word in _names_in(code):
            whole = word.rstrip("./-")
            if not re.fullmatch(_IS_NO_CODE, whole):
                names.update(part for part in _with_its_parts(whole) if len(part) >= _SHORTEST)
    return names


def _with_its_parts(name: str) -> list[str]:
    """A dotted name and its parts: `parsed.netloc` also names `netloc`. A file's name is one name."""
    if "/" in name or name.startswith(".") or re.search(_EXTENSION, name):
        return [name]
    return list(dict.fromkeys([name, *name.split(".")]))


def _names_in(span: str) -> list[str]:
    span = re.sub(_THIS_FOLDER, "", span)
    # To `re`, a combining mark is no part of a word, though Hindi and Thai write vowels so.
    plain = "".join("_" if unicodedata.category(letter).startswith("M") else letter for letter in span)
    return [span[found.start() : found.end()] for found in re.finditer(_NAME, plain)]


def looks_like_code(name: str) -> bool:
    """Whether a name is more than a plain word, which would stand all over a project."""
    return not (name.isalpha() and name[1:].islower())


def bookkeeping_lines(lesson: Entry) -> set[int]:
    """The lines, counted from 0, that only file a lesson. A commit to these did not change its own words."""
    if lesson.profile.keeps_records:
        return set()
    fields = (field for field in lesson.fields if field.meaning in (*BOOKKEEPING, "source", "projects"))
    return {lesson.text.count("\n", 0, field.start) for field in fields if field.meaning != "wording"}
