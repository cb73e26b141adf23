"""The filter language, shared by the dashboard and `list`."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ct_tui.markdown.dates import first_date
from ct_tui.markdown.escape import fold
from ct_tui.model.entry import TIERLESS_KINDS, Entry, Kind, Layer, Sharing, State, Tier, Zone
from ct_tui.model.errors import UsageError
from ct_tui.model.profile import Profile
from ct_tui.rules.confidence import is_due_a_tier

Test = Callable[[Entry], bool]

# `-tier:rule`, `"two words"` or `cache`
_TOKEN = re.compile(
    r"(-?)"  # negation
    r"(?:([a-z]+):(?![:/\\]))?"  # a key, but not that of `std::map`, `https://` or `c:\`
    r'(?:"([^"]*)"?|(\S*))'  # a phrase in quotes, or a word
)
_CHINESE = (
    "觀察=observed 初步=tentative 可靠=reliable 規則=rule 未評=unrated 專案=project 全局=global 休眠=dormant "
    "廢棄=deprecated 撤回=withdrawn 候選=candidate"
)
_ALIASES = {tier.symbol: tier.value for tier in Tier} | {"○": "unrated"}
_ALIASES |= {pair.partition("=")[0]: pair.partition("=")[2] for pair in _CHINESE.split()}


def _equals(attribute: str, values: Iterable[str]) -> dict[str, Test]:
    def test(wanted: str) -> Test:
        return lambda entry: bool(getattr(entry, attribute) == wanted)

    return {str(value): test(value) for value in values}


_CHOICES: dict[str, dict[str, Test]] = {
    "tier": _equals("tier", Tier) | {"unrated": lambda e: e.tier is None and e.kind not in TIERLESS_KINDS},
    "layer": _equals("layer", Layer),
    "zone": _equals("zone", Zone) | {"none": lambda entry: entry.zone is None},
    "state": _equals("state", State),
    "kind": _equals("kind", Kind),
    "is": _equals("sharing", Sharing)
    | {
        "confirmed": lambda entry: entry.confirmed,
        "ready": lambda entry: entry.is_lesson and entry.is_active and is_due_a_tier(entry),
    },
}
KEYS = (*_CHOICES, "store", "order", "since")


class Query(NamedTuple):
    text: str = ""
    tests: tuple[tuple[bool, Test], ...] = ()

    def accepts(self, entry: Entry) -> bool:
        return all(test(entry) != negated for negated, test in self.tests)


def names_a_store(text: str) -> bool:
    return any(key == "store" for _, key, _, _ in _TOKEN.findall(fold(text)))


def parse_query(text: str, stores: Sequence[Profile], entries: Sequence[Entry] = ()) -> Query:
    """The filter that was typed. `store:` takes the name of one of these stores, or of a reader of these entries."""
    tests = []
    typed = re.sub("[“”「」]", '"', fold(text)).replace("\ufe0f", "")
    for negated, key, phrase, word in _TOKEN.findall(typed):
        if key:
            tests.append((bool(negated), _keyed(key, phrase or word, stores, entries)))
        elif phrase or word:
            tests.append((bool(negated), _contains(phrase or word)))
    return Query(text.strip(), tuple(tests))


@lru_cache(maxsize=1 << 14)
def _searchable(entry_id: str, text: str) -> str:
    return " ".join(fold(f"{entry_id} {text}").replace("\ufe0f", "").split())


def _contains(words: str) -> Test:
    words = " ".join(words.split())
    return lambda entry: words in _searchable(entry.id, entry.whole.text)


def _keyed(key: str, value: str, stores: Sequence[Profile], entries: Sequence[Entry]) -> Test:
    """The test for one `key:value` of a filter."""
    if key not in KEYS:
        raise UsageError("filter-key", key=key, keys=[f"{name}:" for name in KEYS])
    if key == "since":
        return _dated_since(value)
    if key == "order":
        return _cites_order(value)
    if key == "store":
        aliases = {alias: each.name for each in stores for alias in each.also_called}
        return _any_of(key, value, _stores_and_readers(stores, entries), aliases)
    return _any_of(key, value, _CHOICES[key], _ALIASES)


def _stores_and_readers(stores: Sequence[Profile], entries: Sequence[Entry]) -> dict[str, Test]:
    """A test for each name that `store:` takes. A reader that is named like a store matches along with it."""

    def test(name: str) -> Test:
        return lambda entry: name in (entry.store, fold(entry.reader))

    readers = sorted({fold(entry.reader) for entry in entries if entry.reader})
    return {name: test(name) for name in (*(each.name for each in stores), *readers)}


def _dated_since(value: str) -> Test:
    day = first_date(value)
    if not day:
        raise UsageError("filter-date", value=value)
    return lambda entry: entry.date is not None and entry.date >= day


def _cites_order(value: str) -> Test:
    if not value:
        raise UsageError("filter-value", key="order", value=value, choices=["T0012"])

    def is_meant(cited: str) -> bool:
        # `order:t0022` also means T0022-prep.
        name = cited.casefold()
        return value in (name, name.rpartition("-")[0])

    return lambda entry: any(map(is_meant, entry.citations))


def _any_of(key: str, value: str, choices: dict[str, Test], aliases: dict[str, str]) -> Test:
    tests = []
    for name in value.split(","):
        test = choices.get(aliases.get(name, name))
        if test is None:
            raise UsageError("filter-value", key=key, value=name, choices=list(choices))
        tests.append(test)
    return lambda entry: any(test(entry) for test in tests)
