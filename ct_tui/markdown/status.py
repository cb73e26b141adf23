"""Read and rewrite the value of a status field: its tier and state."""

import re

from ct_tui.model.entry import SYMBOLS, State, Tier

_TIERS = {symbol: tier for tier, symbol in SYMBOLS.items()}
# The first of each is the word we write.
_ENGLISH = {
    Tier.OBSERVED: ("observed", "new"),
    Tier.TENTATIVE: ("tentative", "validating"),
    Tier.RELIABLE: ("reliable", "validated"),
    Tier.RULE: ("rule", "proven"),
}
_CHINESE = {
    Tier.OBSERVED: ("觀察", "觀察中"),
    Tier.TENTATIVE: ("初步", "實驗中"),
    Tier.RELIABLE: ("可靠",),
    Tier.RULE: ("規則",),
}
CARD_WORDS = dict(zip(Tier, ("brief", "回測達標", "實戰可靠", "預設建議"), strict=True))
_WORDS = {word: tier for table in (_ENGLISH, _CHINESE) for tier, words in table.items() for word in words}
_WORDS |= {word: tier for tier, word in CARD_WORDS.items()}
_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))

_SYMBOL = re.compile("[🔵🟡🟢⭐]")
# 規則 also starts ordinary sentences, such as 規則尚未確定, and must not make them ⭐.
_LEADING_WORD = rf"(?ai)[\s*`]*(?!規則[\u3400-\u9fff])({_WORD})(?![a-z](?<=[a-z]{{2}}))"
_RETIRED = re.compile(
    r"(?ai)[\s*`~]*(?:(❌|廢棄|已廢棄|deprecated)|(💤|休眠|dormant)|(⏸|撤回候選|withdrawn))\ufe0f?"
    r"(?: *(?:已?廢棄|deprecated|休眠中?|dormant|撤回候選|withdrawn))?[*`~]*(，原 ?|, was )? *"
)
_UNRATED = r"(?i)^(?:🔴 *(?:未驗證|unverified)?|未驗證|未評|unrated|unverified) *"
_PREFIXES = {
    State.DEPRECATED: ("❌ deprecated, was ", "❌ 廢棄，原 "),
    State.DORMANT: ("💤 dormant, was ", "💤 休眠，原 "),
}


def read_status(value: str) -> tuple[Tier | None, State]:
    if value[:1] in _TIERS:
        return _TIERS[value[0]], State.ACTIVE
    state = State.ACTIVE
    if retired := _RETIRED.match(value):
        state = State.DEPRECATED if retired[1] else State.DORMANT if retired[2] else State.WITHDRAWN
        value = value[retired.end() :]
    if symbol := _SYMBOL.search(value):
        return _TIERS[symbol[0]], state
    word = re.match(_LEADING_WORD, value)
    return (_WORDS[word[1].lower()] if word else None), state


def says_unrated(value: str) -> bool:
    return not value or bool(re.match(_UNRATED, value))


def with_tier(value: str, tier: Tier, card: bool = False) -> str:
    """Swap the symbol and any tier word beside it, and keep the remark."""

    def word_like(old: str) -> str:
        if card:
            return CARD_WORDS[tier]
        new = (_ENGLISH if old.isascii() else _CHINESE)[tier][0]
        return new.capitalize() if old.istitle() else new

    if symbol := _SYMBOL.search(value):
        head, tail = value[: symbol.start()], value[symbol.end() :].removeprefix("\ufe0f")
        head = re.sub(rf"(?i)^({_WORD})(?= *$)", lambda old: word_like(old[0]), head)
        tail = re.sub(rf"(?i)^( *)({_WORD})(?!\w)", lambda old: old[1] + word_like(old[2]), tail)
        return head + tier.symbol + tail
    if (word := re.match(_LEADING_WORD, value)) and not re.match(r" ?\w", value[word.end() :]):
        return f"{value[: word.start(1)]}{tier.symbol} {word_like(word[1])}{value[word.end() :]}"
    remark = re.sub(_UNRATED, "", value)
    return tier.symbol + ("" if not remark or remark.startswith("（") else " ") + remark


def retired(value: str, state: State, chinese: bool) -> str:
    return _PREFIXES[state][chinese] + (value or _unrated(chinese))


def restored(value: str, chinese: bool) -> str:
    start = 0
    while prefix := _RETIRED.match(value, start):
        start = prefix.end()
    value = value[start:]
    if read_status(value)[0] is None and not (value and says_unrated(value)):
        return f"{_unrated(chinese)} {value}".rstrip()
    return value


def retirement_remark(value: str) -> str:
    """What the tower wrote after ❌ or 💤, when it retired the entry itself."""
    prefix = _RETIRED.match(value)
    return value[prefix.end() :].strip(" ()（）:：—-") if prefix and not prefix[4] else ""


def _unrated(chinese: bool) -> str:
    return "未評" if chinese else "unrated"
