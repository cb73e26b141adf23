"""Ids of work orders, bugs, plans, decisions and entries, as running text cites them."""

import re
from collections.abc import Container, Iterator
from functools import cache

_LONGEST_RANGE = 40
_MOST_SPELLED_OUT = 400
_GREEK = {"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ"}

# `EXP-SOIL-004`, `BUG-12`, `PLAN-3`, `D021`
_NO_ORDER_NUMBER = r"(?P<whole>EXP-[A-Z0-9]{1,24}-\d{3}|(?:BUG|PLAN)-\d{1,5}|D\d{3,4})(?![A-Za-z0-9])"
# `T0042`, `LB-T0042`
_ORDER = r"(?P<stem>(?:[A-Z]{2,4}-)?T)(?P<number>\d{3,5})(?!\d)"
# After an order: `~0045`, `-T0045`
_END_OF_RANGE = r"(?: ?[~～–] ?(?:(?P=stem)|T)?| ?- ?(?:(?P=stem)|T))(?P<last>\d{3,5})(?!\d)"
# After an order: `/43/47`
_MORE_NUMBERS = r"(?P<more>(?:/\d{2,5}(?![\d-]))+)"
# After an order: `.1` or `b`, then `-α` or `-prep`
_PART = r"(?:\.\d(?!\d)|[a-z](?![a-z]))?"
_STAGE = r"(?:-(?:[α-ω]|[A-Z][A-Za-z]{0,7}|alpha|beta|gamma|delta|prep|pre|post)(?![A-Za-z0-9]))?"


@cache
def _citation() -> re.Pattern[str]:
    after_order = f"{_END_OF_RANGE}|{_MORE_NUMBERS}|(?P<suffix>{_PART}{_STAGE})"
    return re.compile(f"(?:{_NO_ORDER_NUMBER}|{_ORDER}(?:{after_order}))")


def _at_capitals(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The pattern's matches that start a word. Searching for a capital first is several times faster."""
    end = 0
    for capital in re.finditer(r"[A-Z](?<![A-Za-z0-9].)(?=[A-Z0-9-])", text):
        if capital.start() < end:
            continue
        match = pattern.match(text, capital.start())
        if match:
            end = match.end()
            yield match


def find_citations(text: str) -> Iterator[tuple[str, int]]:
    """Each cited id with its offset. Ranges and `T0335/336` lists are spelled out, up to a few hundred ids."""
    found = 0
    for match in _at_capitals(_citation(), text):
        longest = _LONGEST_RANGE if found < _MOST_SPELLED_OUT else 0
        for cited in _expand(match, longest):
            found += 1
            yield cited, match.start()


def _expand(match: re.Match[str], longest: int = _LONGEST_RANGE) -> list[str]:
    """The ids that one citation stands for. A range of more than `longest` gives only its two ends."""
    if match["whole"]:
        return [match["whole"]]
    stem = match["stem"]
    number = match["number"]

    def completed(tail: str) -> str:
        return number[: -len(tail)] + tail

    if match["last"]:
        first = int(number)
        last = int(completed(match["last"]))
        numbers = range(first, last + 1) if 0 < last - first <= longest else (first, last)
        return [f"{stem}{n:0{len(number)}}" for n in numbers]
    if match["more"]:
        return [stem + number, *(stem + completed(tail) for tail in match["more"][1:].split("/"))]
    head, dash, word = match["suffix"].partition("-")
    return [stem + number + head + dash + _GREEK.get(word, word)]


def cited_ids(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(cited for cited, _ in find_citations(text)))


def is_order(cited: str) -> bool:
    """Bugs, plans and decisions are context, and never count as work orders."""
    return not re.match(r"BUG-\d|PLAN-\d|D\d", cited)


def leading_id(text: str) -> str | None:
    """The id that a file name or a typed argument starts with."""
    match = _citation().match(text)
    return _expand(match)[0] if match else None


@cache
def _mention() -> re.Pattern[str]:
    entry_id = r"GP-[A-Z]{2,4}-\d+|L-cand-\d+|(?![TD]\d)[A-Z]{1,4}\d{1,5}"  # `GP-LB-3`, `L-cand-7`, `P12`
    return re.compile(rf"(?<![_#])({entry_id})(?![A-Za-z0-9_]|\.\w)")


# Either end of `L10-L24`
_RANGE_AFTER = r" ?[-~～–→] ?[A-Z]{0,4}\d+(?![\d-])"
_RANGE_BEFORE = r"[A-Z]\d+ ?[-~～–→] ?$"
# `pump.py: L12`
_FILE_BEFORE = r"(?<!learnings)\.[A-Za-z]{1,5}[`'\")\]]?[\s:：(（,，|]{0,4}$"
# `the log stops at L12`, `第 L12`
_CODE_CONTEXT = r"(?i)\w(?<!learnings)\.[a-z]{1,4}\b|\b(?:lines?|log)\b|行號|第 ?$"
# `priority P1`, `P95 latency`
_PRIORITY = r"(?i)priority|severity|優先|嚴重|latency|percentile|延遲"
# `L068 (proposed)`. But `L068 (candidate: global)` is about an entry that exists, and that may be shared.
_PENCIL_AFTER = (
    r"(?i)[*` ]{0,3}[(（]?(?:候選|候选|暫定|暂定|(?:candidate|proposed)\b(?! ?[:：]? ?(?:global|project|for)))"
)
# `candidate L068`, `候選新增 L068`
_PENCIL_BEFORE = r"(?i)(?<!global )(?:候選|候选|暫定|暂定|\bcandidate|\bproposed)(?:新增)?[*` :：(（]{0,5}$"


def find_mentions(text: str) -> Iterator[tuple[str, int]]:
    """Each id that cites an entry, with its offset. Line numbers, priorities and pencilled-in ids are left out."""
    return ((name, offset) for name, offset in find_entry_ids(text) if not is_pencilled_in(text, name, offset))


def is_pencilled_in(text: str, name: str, offset: int) -> bool:
    """Whether the id at this offset is only put forward for an entry to come, which may then get another."""
    end = offset + len(name)
    if re.match(_PENCIL_AFTER, text[end : end + 32]):
        return True
    before = text[max(0, offset - 24) : offset]
    return bool(re.search(_PENCIL_BEFORE, before))


def find_entry_ids(text: str, known: Container[str] = ()) -> Iterator[tuple[str, int]]:
    """Each id that could be an entry's, with its offset, except those known by the time that they are reached."""
    for match in _at_capitals(_mention(), text):
        mentioned = match[1]
        start = match.start()
        if mentioned in known:
            continue
        before = text[max(0, start - 80) : start].rpartition("\n")[2]
        after = text[match.end() : match.end() + 16]
        if re.match(_RANGE_AFTER, after) or re.search(_RANGE_BEFORE, before[-12:]):
            continue
        if re.fullmatch(r"L\d+", mentioned):
            could_be_a_line = mentioned[1] != "0"
            if re.search(_FILE_BEFORE, before[-24:]) or (could_be_a_line and re.search(_CODE_CONTEXT, before)):
                continue
        elif re.fullmatch(r"P(?:[0-4]|50|9\d)", mentioned) and re.search(_PRIORITY, before[-20:] + after):
            continue
        yield mentioned, start


def split_id(entry_id: str) -> tuple[str, str]:
    """An entry id's prefix and its digits."""
    prefix = entry_id.rstrip("0123456789")
    return prefix, entry_id[len(prefix) :]


def numbers_mentioned(text: str, prefix: str) -> set[str]:
    """The digits of every id with this prefix that the text names, even in passing or inside a range."""
    stem = re.escape(prefix)
    one_id = rf"{stem}(?<![A-Za-z0-9]{stem})(\d{{1,6}})"  # `P12`
    end_of_range = rf" ?[-~～–] ?{stem}(\d{{1,6}})"  # `~P15`
    found = set()
    for first, last in re.findall(f"{one_id}(?:{end_of_range})?", text):
        found |= {first, last or first}
        if last and int(last) - int(first) <= _LONGEST_RANGE:
            found |= {f"{number:0{len(first)}}" for number in range(int(first), int(last))}
    return found


def canonical_order(order_id: str, prefix: str) -> str:
    """`T0001` for `LB-T0001` in the project whose prefix is `LB`. Any other id stays as it is."""
    return order_id[len(prefix) + 1 :] if prefix and order_id.startswith(f"{prefix}-T") else order_id
