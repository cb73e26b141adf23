"""An entry's title, wherever its author left it. Text in backticks is never cut or cleaned."""

import re
from collections.abc import Iterator

from ct_tui.entries.status import SAYS_NO_CANDIDATE
from ct_tui.entries.vocabulary import BOOKKEEPING, meaning_of
from ct_tui.markdown.dates import DATE
from ct_tui.markdown.escape import unescape
from ct_tui.markdown.inline import masked, without_bold
from ct_tui.markdown.language import simplified
from ct_tui.model.entry import GLOBAL_ID, Entry, Field

_LONGEST_TITLE = 80
_SEPARATORS = " \t\u3000:：—–·|"
_ASIDE = r"[(（「『“][^()（）「」『』“”]*[)）」』”]"

# `promoted to global as GP4`, `candidate: global`, `project-only`
_SHARING = (
    rf"(?:已[晉晋]升 ?(?:Global|Layer 2)|promoted to global)"
    rf"(?: ?[(（][^)）]{{0,40}}[)）]|(?: as|[:：])? ?{GLOBAL_ID})?"
    rf"|candidate[:：] ?(?:{SAYS_NO_CANDIDATE})?global|project-only"
)
# A note on sharing, in brackets or after a dash: `(project-only)`, `→ 已晉升 Global`.
_NOTE = rf"(?i)[(（\[【] ?(?:{_SHARING}) ?[)）\]】]|(?:→|->|[—–·|]) ?(?:{_SHARING})"
# All that a heading may hold and still say nothing.
_DEBRIS = (
    rf"(?i){DATE}|{_SHARING}|\d\d?:\d\d|UTC[+-]\d+|(?:[A-Z]{{2,4}}-)?T\d{{3,5}}[a-z]?|(?:BUG|PLAN)-\d+|session ?\d+"
    r"|\d+ ?次[驗验][證证]|project-specific|候[選选]|\bglobal\b|\bproject\b|[FW][GF]-CANDIDATE|SESSION-EVIDENCE:[^]]*"
)
# Labels that the tower makes up, by what they seem to hold.
_ADVICE = simplified(r"(?i)規則|原則|[做作]法|修正|對策|行動|建議|預防|防範|(?<!反面)教訓|rule|fix|lesson|advice|apply")
_FILING = simplified(r"(?i)類型|分類|類別|標籤|相關|日期|type|category|tags?|related|date")
# A clause that only says when: `if the build fails`, `部署前`. `同時` and `小時` are no conditions.
_CONDITION = simplified(
    r"(?i)(?:每?當|若|如果|假如|一旦|凡|遇到?|只要|(?:when(?:ever)?|if|once|before|after|unless|while)\b).*"
    r"|.*(?:(?<![小同即及暫隨超逾計準])時|時候|前|後|的話|情況下)"
)
_CLAUSE_END = r"[，：→⇒]|[,:](?:\s|(?<=[^ -~].)|(?=[^ -~]))|->|=>"
_SENTENCE_END = r"[。；！]|[;.](?<!e\.g\.)(?<!i\.e\.)(?:\s|$|(?<=;)(?=[^ -~]))"
_LIST_MARK = r"^\s*(?:>\s*)?(?:(?:[-*+]|\d+[.)])\s+(?:\[[ x]]\s+)?|\d+、)?"


def written_title(entry: Entry) -> str:
    """The title that its author gave it, if any."""
    heading, _, body = entry.text.partition("\n")
    return unescape(title_from_heading(heading, entry.id) or _below_heading(entry, body))


def _below_heading(entry: Entry, body: str) -> str:
    titled = (field for field in entry.fields if simplified(field.label.casefold()) in ("标题", "title"))
    if title := next((field.first_line for field in titled), ""):
        return title
    first = body.lstrip().partition("\n")[0].rstrip()
    is_all_bold = re.fullmatch(r"\*\*[^*]*[^*:：]\*\*", masked(first))  # `**Pin the driver**`, but not `**Fix:**`
    return title_from_heading(first[2:-2], entry.id) if is_all_bold else ""


def title_from_heading(heading: str, entry_id: str) -> str:
    """The title in a heading. Empty when that holds only the id, dates, orders and notes."""
    before, found, rest = heading.partition(entry_id)
    opens_with_id = found and not re.search(r"\w", before)
    if not opens_with_id:
        rest = " " + re.sub(r"^\s*#+ ", "", heading)
    rest = _without(_NOTE, rest[:2000].replace("\xa0", " ")).rstrip()
    for mark in ("**", "~~"):  # opened before the id
        if found and before.count(mark) % 2:
            rest = _without(re.escape(mark), rest, 1)
    # What is stuck to the id goes: the `]` of `[L004]`, or the dot of `L004.`
    rest = rest.lstrip("].-")
    # Then the separators go, as in `: ` or ` - `. A dash that touches the first word, as in `--force`, belongs to it.
    loose_dashes = r"-+(?=\s|$|\d{4}-)"
    rest = re.sub(rf"^(?:[{_SEPARATORS}]|{loose_dashes})*", "", rest)
    # `(2026-03-02, T0012) Pin the driver`
    aside = re.match(r"[(（][^()（）]*[)）]", rest)
    if aside and re.search(DATE, aside[0]) and _is_debris(aside[0]):
        rest = rest[aside.end() :]
    # `2026-03-02 — Pin the driver`, and `Pin the driver (2026-03-02)`
    rest = re.sub(rf"^{DATE}(?=[{_SEPARATORS}-]|$)", "", rest)
    rest = re.sub(rf"(?:[—–·|-] ?{DATE}|[(（]{DATE}[)）]| #+)$", "", rest)
    title = rest.strip(_SEPARATORS).removeprefix("- ").removesuffix(" -").strip()
    return "" if _is_debris(title) else title


def _is_debris(text: str) -> bool:
    return not re.search(r"[^\W_]|`", re.sub(_DEBRIS, "", text))


def title_from_prose(entry: Entry, preamble: str) -> str:
    """A title made from an entry's action, or else its first other prose, without an opening condition."""
    said = [field for field in entry.fields if field.meaning not in (*BOOKKEEPING, "source", "projects")]
    said = [field for field in said if field.meaning or field.style != "yaml"]
    texts = (*(field.value for field in sorted(said, key=_distance_from_advice)), preamble)
    return _shortened(next((line for text in texts for line in _what_to_do(text)), ""))


def _distance_from_advice(field: Field) -> int:
    """How unlikely a field is to say what to do, from 0 for the action."""
    if field.meaning == "action":
        return 0
    label = simplified(field.label)
    if not field.meaning and re.search(_ADVICE, label):  # `Quick fix`
        return 1
    if re.fullmatch(_FILING, label):  # `Tags`
        return 4
    return 3 if field.meaning == "trigger" else 2


def _what_to_do(text: str) -> Iterator[str]:
    """The first sentence of each line, with those last that are only a condition or a lead-in to a list."""
    passed_over = []
    for line in _prose_lines(text):
        sentence = line[: _find(_SENTENCE_END, line)].strip()
        rest = _without_conditions(sentence)
        if rest and not rest.endswith((":", "：")):
            if sentence[0].isupper() and re.match(r"[a-z]+ ", rest):
                rest = rest[0].upper() + rest[1:]
            yield rest
        passed_over.append(sentence.rstrip(":："))
    yield from filter(None, passed_over)


def _without_conditions(sentence: str) -> str:
    """A sentence without the conditions that it opens with: `If it hangs, then retry` gives `retry`."""
    rest = sentence
    while rest:
        end = _find(_CLAUSE_END, rest)
        clause = simplified(rest[:end].strip())
        if not re.fullmatch(_CONDITION, clause):
            break
        if end == len(rest) and rest != sentence:
            break  # the last of several clauses stays, whatever it looks like
        rest = re.sub(r"(?i)^(?:[\s，,：:→⇒]|[-=]>|then\b|[則则就])+", "", rest[end:])
    return rest


def _prose_lines(text: str) -> Iterator[str]:
    unfenced = re.sub(r"(?s)```.*?(?:```|\Z)|<!--.*?(?:-->|\Z)", "\n", text[:2000])
    lines = (_plain(line) for line in unfenced.split("\n") if not line.lstrip().startswith(("|", "#")))
    return (line for line in lines if re.search(r"\w", line) and meaning_of(re.split("[:：]", line)[0]) != "trigger")


def first_clause(text: str) -> str:
    line = _plain(text.strip().partition("\n")[0])
    return _shortened(line[: _find(r"[。；;，]|\. |\.$", line)].strip(" :：\r"))


def _plain(line: str) -> str:
    return without_bold(re.sub(_LIST_MARK, "", line[:400], count=1)).strip()


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TITLE else text[: _LONGEST_TITLE - 1] + "…"


def _find(pattern: str, text: str) -> int:
    """Where the pattern first stands outside code, brackets and quotes; or the end."""
    match = re.search(pattern, masked(masked(text), _ASIDE))
    return match.start() if match else len(text)


def _without(pattern: str, text: str, most: int | None = None) -> str:
    for match in reversed(list(re.finditer(pattern, masked(text)))[:most]):
        text = text[: match.start()] + text[match.end() :]
    return text
