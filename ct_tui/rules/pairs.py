"""What entries say of each other: that one replaces another, or that both hold."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from ct_tui.model.entry import Entry, Layer
from ct_tui.model.snapshot import Snapshot

_THIS = ""
_WORDS = ("取代", "推翻", "eplace", "upersede", "EPLACE", "UPERSEDE")
_ID = r"(?<![A-Za-z0-9_-])(?:L-cand-|[A-Z]{1,4})\d{1,6}(?![A-Za-z0-9_]|\.\w)"
_GAP = r"[ \t*`「」『』\[\]]*"
_IDS = rf"{_ID}(?:{_GAP}(?:[,，、/+與与和及]|and){_GAP}{_ID})*"
_SELF = r"本條目?|本条目?|此條目?|此条目?|這條|这条|本規則|本教訓|[Tt]his(?: (?:entry|lesson|rule|pattern|one))?"
# Denied, doubted, asked, or true only in part.
_HEDGE = (
    r"(?i)[不未非無无沒没勿]|是否|可能|或許|或许|部分|考慮|考虑|若|如果|"
    r"n['’]t|\b(?:not|never|no|nor|neither|nothing|cannot|may|might|could|would|if|whether|partly|partially)\b"
)


class Replacement(NamedTuple):
    old: Entry
    new: Entry
    said_by: Entry
    sentence: str


class _Claim(NamedTuple):
    old: str  # an id, or the entry that says it
    new: str
    sentence: str


@cache
def _voices() -> list[re.Pattern[str]]:
    old, new = (rf"(?P<{name}>{_IDS}|{_SELF})" for name in ("old", "new"))
    done = r"(?i:replaced|superseded)"
    passive_zh = rf"(?:{old}{_GAP})?(?:已經|已经|已)?[被由]{_GAP}{new}{_GAP}所?(?:取代|推翻)"
    passive_en = rf"(?:{old}{_GAP})?(?:(?:is|are|was|were|has been|now) )*{done}{_GAP}(?i:by){_GAP}[:：]?{_GAP}{new}"
    verb = r"(?:(?:正式|完全|已)?(?:取代|推翻)了?|(?:now )?(?i:replaces|supersedes))"
    active = (
        rf"(?:{new}{_GAP})?{verb}{_GAP}[:：]?{_GAP}(?:(?:舊|旧|原本|先前|原)的?|(?:the )?(?:older|earlier))?{_GAP}{old}"
    )
    return [re.compile(voice) for voice in (passive_zh, passive_en, active)]


@lru_cache(maxsize=1024)
def _read_claims(text: str) -> tuple[_Claim, ...]:
    claims = []
    for sentence in re.split(r"(?<=[。；;！？!?])|(?<=\.) |\n", text):
        if len(sentence) > 600 or sentence.endswith(("?", "？")) or not any(word in sentence for word in _WORDS):
            continue
        for match in next(filter(None, (list(voice.finditer(sentence)) for voice in _voices())), []):
            clause = re.split(r"[,，:：(（—]", sentence[: match.start()])[-1][-24:]
            if not re.search(_HEDGE, clause):
                olds, news = (re.findall(_ID, match[name] or "") or [_THIS] for name in ("old", "new"))
                claims += [_Claim(old, new, sentence.strip(" -*\r")) for old in olds for new in news]
    return tuple(claims)


def _claims(entry: Entry) -> tuple[_Claim, ...]:
    if not entry.is_lesson or not any(word in entry.text for word in _WORDS):
        return ()
    # Our own review lines record a decision; they claim nothing.
    ours = {field.first_line for field in entry.fields if field.meaning == "review"}
    lines = (line for line in entry.text.split("\n") if not any(review in line for review in ours if review))
    return _read_claims("\n".join(lines))


def _named(name: str, by: Entry, snapshot: Snapshot) -> list[Entry]:
    """An id that two entries share names neither. A global entry cannot mean one of this project's."""
    found = [by] if name in (_THIS, by.id) else snapshot.with_id(name)
    found = [entry for entry in found if by.layer is Layer.PROJECT or entry.layer is Layer.GLOBAL]
    return [entry for entry in found if len(found) == 1 and entry.is_lesson and entry.is_active]


def replacements(snapshot: Snapshot) -> Iterator[Replacement]:
    """Among active lessons, each pair once. Shared words never make one: only an entry's own statement does."""
    seen = set()
    for entry in snapshot.entries:
        for claim in _claims(entry) if entry.is_active else ():
            for old in _named(claim.old, entry, snapshot):
                for new in _named(claim.new, entry, snapshot):
                    if old is not new and (old.ref, new.ref) not in seen and not are_distinct(old, new):
                        seen.add((old.ref, new.ref))
                        yield Replacement(old, new, entry, claim.sentence)


def claims_to_replace(new: Entry, old: Entry) -> bool:
    """Whether either of the two says so."""
    claims = ((claim.old or by.id, claim.new or by.id) for by in (new, old) for claim in _claims(by))
    return (old.id, new.id) in claims


def older_first(one: Entry, other: Entry) -> tuple[Entry, Entry]:
    if claims_to_replace(one, other) or claims_to_replace(other, one):
        return (other, one) if claims_to_replace(one, other) else (one, other)
    is_in_order = (one.date or date.min, one.place.start) <= (other.date or date.min, other.place.start)
    return (one, other) if is_in_order else (other, one)


def are_distinct(one: Entry, other: Entry) -> bool:
    """A person said that both hold. The line outlives a renumbering."""
    return _tells_apart(one, other) or _tells_apart(other, one)


def _tells_apart(entry: Entry, other: Entry) -> bool:
    if not (lines := entry.events("distinct")):
        return False
    names = {other.ref, other.id, *(review.subject for review in other.events("renumbered"))}
    return any(review.subject in names for review in lines)


def superseded_by(entry: Entry) -> str | None:
    last = entry.events("superseded", "restored")[-1:]
    return last[0].subject.partition("#")[0] if last and last[0].event == "superseded" and not entry.is_active else None
