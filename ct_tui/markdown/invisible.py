"""Characters that print nothing. A model reads them and a person does not, so they enter no copy."""

import re

_NEVER_SEEN = (
    "\u00ad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0"
    "\ufff9-\ufffb\U000e0000-\U000e01ef"
)
_PRINTS = f"[^\\x00-\\x7f\\s{_NEVER_SEEN}]"
# What does change how its neighbours print: a flag's tags, one selector, and one joiner inside an emoji or a word.
_SHAPES = (
    "(?<=\U0001f3f4)\U000e0067\U000e0062[\U000e0061-\U000e007a]{3}\U000e007f"
    f"|(?<={_PRINTS})[\ufe0e\ufe0f]?[\u200c\u200d](?={_PRINTS})"
    f"|(?<={_PRINTS})[\ufe00-\ufe0f]|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    "|(?<=[\u3400-\u9fff\U00020000-\U0003ffff])[\U000e0100-\U000e011f]"
)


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
