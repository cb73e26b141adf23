"""Text as terms: word stems for alphabets, overlapping pairs for Chinese, which has no spaces.

A term is a 32-bit number that is the same in every run: a stem's CRC, or the two characters of a pair side by side.
"""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Container
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import normalize
from zlib import crc32

from ct_tui.markdown.escape import without_accents

LONGEST_TEXT = 40_000
_WORD = re.compile(
    r"[cf]#|c\+\+|\.net\b"  # names with punctuation in them: "c#", "c++", ".net"
    r"|[a-zà-ɏα-ωа-я][a-z0-9à-ɏα-ωа-я]+"  # two or more Latin, Greek or Cyrillic letters: "café", "utf8"
)
_CHINESE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
# Particles glue any two words together, so a pair that holds one says nothing.
_PARTICLES = re.compile("[的了是在和與与或及之也就都而把被這这那個个我你他們们嗎吗呢吧]")
# Normalizing is slow, and changes no term of a text without combining marks, variant or full-width letters.
_NOT_NORMAL = re.compile("[\u0300-\u036f\u1100-\u11ff\u2e80-\u2fdf\u3099\u309a\uf900-\ufb06＃＋．０-９Ａ-Ｚａ-ｚｦ-ﾟ]")
_CAMEL_CASE = (
    r"(?<![A-Za-z])"
    r"(?:[A-Za-z]*[a-z][A-Z]"  # "audioW" in "audioWorklet"
    r"|[A-Z]{3,}[a-z]{2})"  # "HTTPErr" in "HTTPError"
    r"[A-Za-z]*"
)
_COMMON = (
    "a about after again all also an and any are as at be because been before being both but by can could did do does "
    "each for from get had has have how if in into is it its just may more most must my need never new no not of off "
    "on once one only or other our out over same should so some than that the their them then there these they this "
    "those to too two up use used very was we were what when where which while who why will with would you your"
)
_STOP_WORDS = frozenset(_COMMON.split())


def _folded(text: str) -> str:
    text = text[:LONGEST_TEXT]
    if _NOT_NORMAL.search(text):
        text = normalize("NFKC", text)
    return without_accents(text.casefold())


def _runs(text: str) -> list[str]:
    return [] if text.isascii() else _CHINESE.findall(_PARTICLES.sub(" ", text))


def count_terms(text: str) -> Counter[int]:
    text = _folded(text)
    # Read as 32-bit numbers, a run gives every other pair; from its second character, it gives the rest.
    pairs = "".join([run[: len(run) & ~1] + run[1 : (len(run) - 1) | 1] for run in _runs(text)])
    terms = Counter(array("I", pairs.encode("utf-16-le")))
    terms.update(filter(None, map(_word_term, _WORD.findall(text))))
    return terms


def count_characters(text: str) -> Counter[int]:
    """Single Chinese characters, which two wordings of one thing often share when their pairs differ."""
    return Counter(map(ord, "".join(_runs(_folded(text)))))


def count_name_parts(text: str) -> Counter[int]:
    """The words inside names such as `AudioWorklet` and `HTTPError`."""
    names = " ".join(re.findall(_CAMEL_CASE, text[:LONGEST_TEXT]))
    return count_terms(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", names))


def is_character(term: int) -> bool:
    return term <= 0xFFFF


def in_one_script(text: str) -> str:
    """Traditional Chinese as Simplified, in the mainland's words, so that either finds the other."""
    text = text[:LONGEST_TEXT]
    if not _CHINESE.search(text):
        return text
    # A word may be both Taiwan's for one thing and the mainland's for another, so Simplified text is left alone.
    return _converter("tw2sp")(text) if _converter("t2s")(text) != text else text


def readings(text: str) -> list[str]:
    """The ways to put a short text in one script. `伺服器快取` is Taiwan's, but no character of it shows that."""
    text = text[:LONGEST_TEXT]
    if not _CHINESE.search(text):
        return [text]
    return list(dict.fromkeys([in_one_script(text), _converter("tw2sp")(text), _converter("t2s")(text)]))


def _converter(tables: str) -> Callable[[str], str]:
    return _converters()[tables]


@cache
def _converters() -> dict[str, Callable[[str], str]]:
    """OpenCC's converters, with a twentieth of the tables that it loads by default. Most lead the other way."""
    import opencc_purepy
    from opencc_purepy.dictionary_lib import DictionaryMaxlength

    folder = Path(opencc_purepy.__file__).with_name("dicts")
    names = ("TSCharacters", "TSPhrases", "TWPhrasesRev", "TWVariantsRev", "TWVariantsRevPhrases")
    tables = DictionaryMaxlength()  # type: ignore[no-untyped-call]
    tables.with_custom_dict_files({opencc_purepy.DictSlot[name]: folder / f"{name}.txt" for name in names})
    return {name: opencc_purepy.OpenCC(name, tables).convert for name in ("t2s", "tw2sp")}


@lru_cache(maxsize=1 << 13)
def _word_term(word: str) -> int:
    """The term for a word's stem, or 0 for a word that says nothing, such as the id "t0012"."""
    if word in _STOP_WORDS or re.fullmatch(r"[a-z]{1,4}\d{2,}", word):
        return 0
    # "locks" and "retries", but not "class" or "status"
    stem = re.sub(r"(?<=...)(?:(?<![su])s|(?<=[^s]i)es)$", "", word)
    # "locking", "locked"
    stem = re.sub(r"(?<=...)(?:ing|ed)$", "", stem)
    # A last vowel or a doubled consonant, so that "cache" meets "caching" and "stop" meets "stopped".
    stem = re.sub(r"(?<=...)(?:[eiy]|(?<=([b-df-hj-np-rt]))\1)$", "", stem)
    return crc32(stem.encode())


@lru_cache(maxsize=1)
def _places(text: str) -> list[tuple[int, int, int]]:
    """Each term of a folded text, with its start and end. Every match of a draft asks about the same text."""
    places = [(_word_term(word[0]), *word.span()) for word in _WORD.finditer(text)]
    for run in _CHINESE.finditer(text):
        for start in range(run.start(), run.end() - 1):
            pair = text[start : start + 2].encode("utf-16-le")
            places.append((array("I", pair)[0], start, start + 2))
    return places


def _phrases(terms: Container[int], text: str) -> list[tuple[int, int, set[int]]]:
    """Where a folded text holds these terms, with overlapping Chinese pairs joined."""
    phrases: list[tuple[int, int, set[int]]] = []
    for start, end, term in sorted((start, end, term) for term, start, end in _places(text) if term in terms):
        held = {term}
        if phrases and start < phrases[-1][1]:
            start, _, earlier = phrases.pop()
            held |= earlier
        phrases.append((start, end, held))
    return phrases


def find_spans(terms: Container[int], text: str) -> list[tuple[int, int]]:
    """Where a short text holds these terms."""
    # A character at a time, so that offsets stay true.
    folded = "".join(map(_folded_character, text))
    return [(start, end) for start, end, _ in _phrases(terms, folded)]


def _folded_character(character: str) -> str:
    plain = _folded(character)
    return plain if len(plain) == 1 else character


def as_written(terms: list[int], text: str, original: str = "") -> list[str]:
    """The terms as this text spells them, or as its original did before `in_one_script`."""
    original = _folded(original or text)
    text = _folded(text)
    phrases = sorted(_phrases(set(terms), text), key=lambda phrase: -len(phrase[2]))
    spans = (next((phrase[:2] for phrase in phrases if term in phrase[2]), None) for term in terms)
    return list(dict.fromkeys(_in_original(*span, text, original) for span in spans if span))


def _in_original(start: int, end: int, text: str, original: str) -> str:
    if len(text) == len(original):
        return original[start:end]
    # A word changed its length, so count runs of Chinese, which stay as many.
    runs = zip(_CHINESE.finditer(text), _CHINESE.finditer(original), strict=False)
    for ours, theirs in runs:
        if ours.start() <= start < ours.end():
            if len(ours[0]) != len(theirs[0]):
                return theirs[0][:12]
            return theirs[0][start - ours.start() : end - ours.start()]
    return text[start:end]
