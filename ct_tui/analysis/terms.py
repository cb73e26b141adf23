"""Text as terms: words for alphabets, overlapping pairs for Chinese, which has no spaces."""

import re
from collections import Counter
from functools import lru_cache
from unicodedata import normalize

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
# One string for each pair, however many texts hold it.
_shared = lru_cache(maxsize=1 << 16)(str)


def fold(text: str) -> str:
    """Ignore case and width."""
    return normalize("NFKC", text).casefold()


def count_terms(text: str) -> Counter[str]:
    text = fold(text[:LONGEST_TEXT])
    terms = Counter(map(_shared, _CJK_PAIR.findall(_PARTICLES.sub(" ", text))))
    terms.update(filter(None, map(_stem, _WORD.findall(text))))
    return terms


@lru_cache(maxsize=1 << 15)
def _stem(word: str) -> str:
    if word in _STOP_WORDS or _ID.fullmatch(word):
        return ""
    stem = re.sub(r"(?<=...)(?:(?<![su])s|(?<=[^s]i)es)$", "", word)
    stem = re.sub(r"(?<=...)(?:ing|ed)$", "", stem)
    return re.sub(r"(?<=...)(?:[eiy]|(?<=([b-df-hj-np-rt]))\1)$", "", stem)


def as_written(terms: list[str], text: str) -> list[str]:
    """The terms as this text spells them, with overlapping Chinese pairs joined into phrases."""
    text = fold(text[:LONGEST_TEXT])
    spelled = {_stem(word): word for word in reversed(_WORD.findall(text))}
    wanted, phrases, run_end = set(terms), [""], -1
    for match in _CJK_PAIR.finditer(text):
        if match[1] in wanted:
            if match.start() == run_end - 1:
                phrases[-1] += match[1][1]
            else:
                phrases.append(match[1])
            run_end = match.start() + 2
    phrases.sort(key=len, reverse=True)
    found = (spelled.get(term) or next((phrase for phrase in phrases if term in phrase), term) for term in terms)
    return list(dict.fromkeys(found))
