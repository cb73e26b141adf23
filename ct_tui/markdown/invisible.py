"""Characters that print nothing. A model reads them and a person does not, so they enter no copy."""

import re

_NEVER_SEEN = (
    "\u00ad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0"
    "\ufff9-\ufffb\U000e0000-\U000e01ef"
)
_PRINTS = f"[^\\x00-\\x7f\\s{_NEVER_SEEN}]"
# These invisible characters stay, because they change how their neighbours print.
_FLAG_TAGS = "(?<=\U0001f3f4)\U000e0067\U000e0062[\U000e0061-\U000e007a]{3}\U000e007f"  # as in the flag of Wales
_JOINER = f"(?<={_PRINTS})[\ufe0e\ufe0f]?[\u200c\u200d](?={_PRINTS})"  # inside an emoji or a Persian word
_SELECTOR = f"(?<={_PRINTS})[\ufe00-\ufe0f]"  # as in a red heart
_KEYCAP_SELECTOR = "(?<=[0-9#*])\ufe0f(?=\u20e3)"
_IDEOGRAPH_SELECTOR = "(?<=[\u3400-\u9fff\U00020000-\U0003ffff])[\U000e0100-\U000e011f]"
_SHAPES = f"{_FLAG_TAGS}|{_JOINER}|{_SELECTOR}|{_KEYCAP_SELECTOR}|{_IDEOGRAPH_SELECTOR}"


def invisible_spans(text: str) -> list[tuple[int, int]]:
    if text.isascii() or not re.search(f"[{_NEVER_SEEN}]", text):
        return []
    return [match.span(1) for match in re.finditer(f"{_SHAPES}|([{_NEVER_SEEN}]+)", text) if match[1]]


def visible(text: str) -> str:
    pieces = []
    reached = 0
    for start, end in invisible_spans(text):
        pieces.append(text[reached:start])
        reached = end
    return "".join(pieces) + text[reached:]
