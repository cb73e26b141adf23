"""An entry's title, wherever its author left it."""

import re

from ct_tui.markdown.dates import DATE
from ct_tui.markdown.escape import unescape
from ct_tui.markdown.vocabulary import BOOKKEEPING
from ct_tui.model.entry import Entry

_LONGEST_CLAUSE = 80
_SEPARATORS = " \t\u3000:：—–·|"
_PROMOTION_NOTE = r"→ ?已晉升 ?Global(?: ?[(（][^)）]{0,40}[)）])?|[(（]candidate[:：] ?global[)）]"


def title_of(entry: Entry) -> str:
    heading, _, body = entry.text.partition("\n")
    titled = next((field for field in entry.fields if field.label.casefold() in ("標題", "title")), None)
    bold = re.match(r"\s*\*\*([^*\n]*[^*\n:：])\*\*[ \t]*(?:\r?\n|\Z)", body)
    title = _from_heading(heading, entry.id) or (titled and titled.first_line) or (bold and bold[1])
    return unescape(title or _from_prose(entry, body))


def _from_heading(heading: str, entry_id: str) -> str:
    _, found, rest = heading.partition(entry_id)
    rest = rest if found else f" {heading.lstrip('# ')}"
    rest = re.sub(_PROMOTION_NOTE, "", rest[:2000].replace("\xa0", " ")).rstrip()
    for mark in ("**", "~~"):  # opened before the id
        rest = rest.replace(mark, "", rest.count(mark) % 2)
    # A dash or dot that touches the first word belongs to it, as in `--force` and `.env`.
    rest = re.sub(rf"^[\].-]*(?:[{_SEPARATORS}]|-+(?=\s|$|\d{{4}}-))*", "", rest)
    rest = re.sub(rf"^(?:[(（]{DATE}[)）]|{DATE}(?=[{_SEPARATORS}-]|$))", "", rest)
    rest = re.sub(rf"(?:[—–·|-] ?{DATE}|[(（]{DATE}[)）]| #+)$", "", rest)
    return rest.strip(_SEPARATORS).removeprefix("- ").removesuffix(" -").strip()


def _from_prose(entry: Entry, body: str) -> str:
    prose = (f.value for f in entry.fields if f.meaning not in BOOKKEEPING and f.meaning not in ("source", "projects"))
    text = entry.value("action") or next(filter(None, prose), "" if entry.fields else body)
    return first_clause(text)


def first_clause(text: str) -> str:
    line = re.sub(r"^(?:[-*+]|\d+\.) +", "", text.strip().partition("\n")[0][:400]).replace("**", "")
    clause = re.split(r"[。；;，]|\. |\.$", line, maxsplit=1)[0].strip(" :：\r")
    return clause if len(clause) <= _LONGEST_CLAUSE else clause[: _LONGEST_CLAUSE - 1] + "…"
