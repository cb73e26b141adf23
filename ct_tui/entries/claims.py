"""Read where a text says that one entry replaces another. A wrong reading hides a good lesson, so doubt reads as no."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

THIS = ""  # the entry that the text is from
WORDS = ("取代", "推翻", "eplace", "upersede", "EPLACE", "UPERSEDE")

_LONGEST_SENTENCE = 600
_VERB = r"取代|推翻|\b(?i:replaces|supersedes|(?:replaced|superseded)(?= by\b))"
_ID = r"(?<![A-Za-z0-9_-])(?:L-cand-|[A-Z]{1,4})\d{1,6}(?![A-Za-z0-9_]|\.\w)"
_IDS = rf"{_ID}(?: ?(?:[,，、/+與与和及]|and) ?{_ID})*"
# A noun for a whole entry, as in `取代 P3 的做法`.
_WHOLE = r"(?:[做作寫写說说解方]法|結論|结论|規則|规则|建議|建议|判斷|判断|教訓|教训|條目|条目|模式|假設|假设)"
# `本條`, `這個規則`, `this lesson`
_SELF = rf"(?:[本此]|這個?|这个?)(?:[條条]目?|{_WHOLE})|\b(?i:this(?: (?:entry|lesson|rule|pattern|one))?)\b"
# What follows an id when only a part of that entry is meant: `P3 的第二步`, `P3 in part`.
_PART = (
    r" ?(?:[的之中裡里]* ?(?:一?部分|第|某|其中|[前後后]半|步[驟骤]|§)"
    r"|'s (?:first|second|last|step)|in part|partly|only)"
)
# `P3`, `P3 and P4 (retries)`, `P3's advice`, `this rule`
_NAMED = (
    rf"(?P<named>{_IDS}|{_SELF})(?: ?[(（「][^()（）「」]*[)）」])?"
    rf"(?: ?的?[舊旧]?{_WHOLE}|'s (?:advice|rule|conclusion))?"
)
# What may stand between a subject and its verb: `has since been`, `已於 2026-03-02`.
_ADVERBS = (
    r"(?:[ :：>-]|[^\w\s]|[\d/]|[已經经於于在後后來来現现正式完全都也即將将就所年月日]|"
    r"\b(?i:is|are|was|were|has|have|been|since|now|later|fully|also|effectively|status|note)\b)*+"
)
# What may stand between a verb and its object: `the earlier lesson`, `了原本的`.
_OLDER = (
    r"(?:[ :：了]|(?:[舊旧]有?|原[本先有]?|[之先以]前|上[述面])的?|"
    + _WHOLE
    + r"|\b(?i:the|older|old|earlier|lesson|entry|rule)\b)*+"
)
# Denied, doubted or true only in part, straight before the verb: 非同步 and 未來 are no denial.
_CHINESE_HEDGE = (
    r"(?:[不未非沒没別别勿]|避免|[難难]以|[無无]法|是否|能否|可能|或[許许]|部分|考[慮虑])"
    r"[會会能是要應应該该宜得有曾再完全算可以足用被由拿 ]*$"
)
# `does not replace P3`, `might replace P3`, `若改版則取代 P3`
_HEDGE = (
    r"^ *(?:若|如果|假如)|n['’]t\b|"
    r"\b(?i:not|never|no|nor|neither|nothing|cannot|may|might|could|would|if|unless|whether|partly|partially)\b"
)


class Claim(NamedTuple):
    old: str  # an id, or THIS
    new: str
    sentence: str


@lru_cache(maxsize=1024)
def read_claims(text: str) -> tuple[Claim, ...]:
    claims = []
    for written in re.split(r"(?<=[。；;！？!?])|(?<=\.) |\n", text):
        if len(written) <= _LONGEST_SENTENCE and any(word in written for word in WORDS):
            sentence = re.sub(r"[*`]|^[-+#> ]+", "", written).strip()
            claims += [Claim(old, new, sentence) for old, new in _in_sentence(sentence) if old != new]
    return tuple(claims)


def _in_sentence(sentence: str) -> Iterator[tuple[str, str]]:
    """Each replacement that a sentence states, as the old entry and the new one. A question states none."""
    if re.search("[?？嗎吗]。?$", sentence):
        return
    for verb in re.finditer(_VERB, sentence):
        *earlier, before = re.split(rf"[，(（—]|,(?! ?{_ID})", sentence[: verb.start()])
        after = sentence[verb.end() :]
        if _is_hedged(before):
            continue
        if verb[0].endswith(("ed", "ED")):
            # `P3 was replaced by P7`
            olds = _subject(before, earlier)
            news = _object(after[len(" by") :])
        elif agent := re.search(rf"[被由] ?(?:{_OLDER}新?的? ?{_NAMED})? ?{_ADVERBS}$", before):
            # `P3 已被 P7 取代`
            olds = _subject(before[: agent.start()], earlier)
            news = _names(agent) or _object(after)
        else:
            # `P7 replaces P3`, or just `Replaces P3`
            olds = _object(after)
            news = _named_at_end(before) or [THIS]
        for old in olds:
            for new in news:
                yield old, new


def _is_hedged(before_verb: str) -> bool:
    without_names = re.sub(f"{_IDS}|{_SELF}", "", before_verb)
    return bool(re.search(_CHINESE_HEDGE, without_names) or re.search(_HEDGE, before_verb))


def _named_at_end(before_verb: str) -> list[str]:
    return _names(re.search(rf"{_NAMED}{_ADVERBS}$", before_verb))


def _names(match: re.Match[str] | None) -> list[str]:
    if not match or not match["named"]:
        return []
    return re.findall(_ID, match["named"]) or [THIS]


def _object(after: str) -> list[str]:
    return _names(re.match(rf"{_OLDER}{_NAMED}(?!{_PART})", after))


def _subject(before: str, earlier_clauses: list[str]) -> list[str]:
    """What a passive sentence says was replaced. It is this entry only where nothing else could be meant."""
    if named := _named_at_end(before):
        return named
    if not re.fullmatch(_ADVERBS, re.split("[:：]", before)[-1]):
        return []
    earlier = re.findall(_ID, " ".join(earlier_clauses))
    if not earlier:
        return [THIS]  # `Status: superseded by P7`
    return earlier if len(earlier) == 1 else []  # `P3 太慢，已被 P7 取代`
