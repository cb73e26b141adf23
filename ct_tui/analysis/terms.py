"""Text as terms: words for alphabets, overlapping pairs for Chinese, which has no spaces.

A term is kept as the CRC of its text, which takes four bytes and is the same in every run.
"""

import re
from collections import Counter
from collections.abc import Container
from functools import lru_cache
from zlib import crc32

from ct_tui.markdown.escape import fold

LONGEST_TEXT = 40_000
_WORD = re.compile(r"[a-zà-ɏα-ωа-я][a-z0-9à-ɏα-ωа-я]+")
_CJK_PAIR = re.compile(r"(?=([\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2}))")
# Particles glue any two words together, so a pair that holds one says nothing.
_PARTICLES = re.compile("[的了是在和與或及之也就都而把被這那個我你他們嗎呢吧]")
_ID = re.compile(r"[a-z]{1,4}\d{2,}")
_COMMON = (
    "a about after again all also an and any are as at be because been before being both but by can could did do does "
    "each for from get had has have how if in into is it its just may more most must my need never new no not of off "
    "on once one only or other our out over same should so some than that the their them then there these they this "
    "those to too two up use used very was we were what when where which while who why will with would you your"
)
_STOP_WORDS = frozenset(_COMMON.split())


def count_terms(text: str) -> Counter[int]:
    text = fold(text[:LONGEST_TEXT])
    terms = Counter(map(crc32, map(str.encode, _CJK_PAIR.findall(_PARTICLES.sub(" ", text)))))
    terms.update(filter(None, map(_word_term, _WORD.findall(text))))
    return terms


@lru_cache(maxsize=1 << 12)
def _word_term(word: str) -> int:
    """That of its stem, or 0 for a word that says nothing."""
    if word in _STOP_WORDS or _ID.fullmatch(word):
        return 0
    stem = re.sub(r"(?<=...)(?:(?<![su])s|(?<=[^s]i)es)$", "", word)
    stem = re.sub(r"(?<=...)(?:ing|ed)$", "", stem)
    return crc32(re.sub(r"(?<=...)(?:[eiy]|(?<=([b-df-hj-np-rt]))\1)$", "", stem).encode())


def find_spans(terms: Container[int], text: str) -> list[tuple[int, int]]:
    """Where a short text holds these terms, with overlapping Chinese pairs joined into phrases."""
    # A character at a time, so that offsets stay true.
    text = "".join(folded if len(folded := fold(each)) == 1 else each for each in text)
    found = [match.span() for match in _WORD.finditer(text) if _word_term(match[0]) in terms]
    found += [match.span(1) for match in _CJK_PAIR.finditer(text) if crc32(match[1].encode()) in terms]
    spans: list[tuple[int, int]] = []
    for start, end in sorted(found):
        if spans and start < spans[-1][1]:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def as_written(terms: list[int], text: str) -> list[str]:
    """The terms as this text spells them, with overlapping Chinese pairs joined into phrases."""
    text = fold(text[:LONGEST_TEXT])
    spelled = {_word_term(word): word for word in reversed(_WORD.findall(text))}
    wanted, phrases, run_end = set(terms), [""], -1
    for match in _CJK_PAIR.finditer(text):
        if (term := crc32(match[1].encode())) in wanted:
            spelled[term] = match[1]
            if match.start() == run_end - 1:
                phrases[-1] += match[1][1]
            else:
                phrases.append(match[1])
            run_end = match.start() + 2
    phrases.sort(key=len, reverse=True)
    pieces = (spelled[term] for term in terms if term in spelled)
    found = (next((phrase for phrase in phrases if piece in phrase), piece) for piece in pieces)
    return list(dict.fromkeys(found))
