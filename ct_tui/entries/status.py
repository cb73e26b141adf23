"""Read and rewrite the value of a status field: its tier and state.

Values and patterns are both put into Simplified characters before they meet, which reads either script.
"""

import re

from ct_tui.markdown.language import Language, simplified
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
_WORDS = {simplified(word): tier for table in (_ENGLISH, _CHINESE) for tier, words in table.items() for word in words}
_WORDS |= {simplified(word): tier for tier, word in CARD_WORDS.items()}
_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))

_SYMBOL = re.compile("[🔵🟡🟢⭐]")
# 規則 also starts ordinary sentences, such as 規則尚未確定, and must not make them ⭐.
_LEADING_WORD = simplified(rf"(?ai)[\s*`]*(?!規則[\u3400-\u9fff])({_WORD})(?![a-z](?<=[a-z]{{2}}))")
# `❌ deprecated, was `, `💤 休眠，原 ` or just `⏸`
_RETIRED = simplified(
    r"(?ai)[\s*`~]*"
    r"(?:(?P<deprecated>❌|廢棄|已廢棄|deprecated)|(?P<dormant>💤|休眠|dormant)|(⏸|撤回候選|withdrawn))\ufe0f?"
    r"(?: *(?:已?廢棄|deprecated|休眠中?|dormant|撤回候選|withdrawn))?[*`~]*"
    r"(?P<was>，原 ?|, was )? *"
)
_UNRATED = simplified(r"(?i)^(?:🔴 *(?:未驗證|unverified)?|未驗證|未評|unrated|unverified) *")
_PREFIXES = {
    State.DEPRECATED: ("❌ deprecated, was ", "❌ 廢棄，原 "),
    State.DORMANT: ("💤 dormant, was ", "💤 休眠，原 "),
    State.WITHDRAWN: ("⏸ withdrawn, was ", "⏸ 撤回候選，原 "),
}
# Put into a retired entry's `candidate: global`, and taken out again when it is restored.
NO_CANDIDATE = ("none while retired - was ", "已停用，原 ")
SAYS_NO_CANDIDATE = "|".join(NO_CANDIDATE)


def read_status(value: str) -> tuple[Tier | None, State]:
    if value[:1] in _TIERS:
        return _TIERS[value[0]], State.ACTIVE
    value = simplified(value)
    state = State.ACTIVE
    if retired := re.match(_RETIRED, value):
        state = _state_of(retired)
        value = value[retired.end() :]
    if symbol := _SYMBOL.search(value):
        return _TIERS[symbol[0]], state
    if word := re.match(_LEADING_WORD, value):
        return _WORDS[word[1].lower()], state
    return None, state


def _state_of(prefix: re.Match[str]) -> State:
    if prefix["deprecated"]:
        return State.DEPRECATED
    if prefix["dormant"]:
        return State.DORMANT
    return State.WITHDRAWN


def says_unrated(value: str) -> bool:
    return not value or bool(re.match(_UNRATED, simplified(value)))


def with_tier(value: str, tier: Tier, language: Language, card: bool = False) -> str:
    """A status value at another tier. The symbol and any tier word beside it change, and the remark stays."""

    def word_like(old: str) -> str:
        if card:
            return language.pick(CARD_WORDS[tier], CARD_WORDS[tier])
        words = _ENGLISH if old.isascii() else _CHINESE
        new = words[tier][0]
        return new.capitalize() if old.istitle() else language.pick(new, new)

    def swapped(pattern: str, part: str) -> str:
        old = re.match(pattern, simplified(part))
        return part[: old.start(1)] + word_like(old[1]) + part[old.end(1) :] if old else part

    # `🟡 tentative (two orders)`
    if symbol := _SYMBOL.search(value):
        head = value[: symbol.start()]
        tail = value[symbol.end() :].removeprefix("\ufe0f")
        return swapped(rf"(?i)({_WORD}) *$", head) + tier.symbol + swapped(rf"(?i) *({_WORD})(?!\w)", tail)
    # `tentative (two orders)`, but not `new this week`
    word = re.match(_LEADING_WORD, simplified(value))
    if word and not re.match(r" ?\w", value[word.end() :]):
        return f"{value[: word.start(1)]}{tier.symbol} {word_like(word[1])}{value[word.end() :]}"
    # `unrated`, or any other remark
    unrated = re.match(_UNRATED, simplified(value))
    remark = value[unrated.end() :] if unrated else value
    space = "" if not remark or remark.startswith("（") else " "
    return tier.symbol + space + remark


def retired(value: str, state: State, language: Language) -> str:
    return language.pick(*_PREFIXES[state]) + (value or language.pick("unrated", "未評"))


def restored(value: str, language: Language) -> str:
    """A status value without the prefixes that retired it."""
    folded = simplified(value)
    start = 0
    while prefix := re.compile(_RETIRED).match(folded, start):
        start = prefix.end()
    value = value[start:]
    if read_status(value)[0] is None and not (value and says_unrated(value)):
        return f"{language.pick('unrated', '未評')} {value}".rstrip()
    return value


def retirement_remark(value: str) -> str:
    """What the tower wrote after ❌ or 💤, when it retired the entry itself."""
    prefix = re.match(_RETIRED, simplified(value))
    return value[prefix.end() :].strip(" ()（）:：—-") if prefix and not prefix["was"] else ""
