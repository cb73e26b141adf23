"""Styled lines. Text from a file is only ever a span's text, so nothing in it can act as markup."""

import re
from typing import NamedTuple

from ct_tui.markdown.secrets import without_secrets
from ct_tui.model.plans import Effect

# Escape bytes would drive the terminal; selectors and joiners make terminals disagree about a row's width.
_UNSAFE = (
    "[\x00-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufe0e\ufe0f\ufeff\u20e3"
    "\U000e0000-\U000e007f]"
)


class Span(NamedTuple):
    text: str
    style: str = ""
    link: str = ""  # the command that a click runs


class Line(NamedTuple):
    spans: tuple[Span, ...] = ()
    hang: int = 0  # the indent of wrapped parts
    clip: bool = False
    right: tuple[Span, ...] = ()  # set against the right edge; implies clipping
    gutter: bool = False  # the wrapped parts repeat the spans that fill the indent, as a quote's bar

    @property
    def plain(self) -> str:
        left = harmless("".join(span.text for span in self.spans))
        right = harmless("".join(span.text for span in self.right))
        return f"{left}  {right}".rstrip() if right.strip() else left


BLANK = Line()
EFFECT_SIGNS = {Effect.AGAIN: Span("↻", "warn"), Effect.HELPED: Span("✓", "good"), Effect.FAILED: Span("✗", "bad")}


def line(
    *parts: str | Span, hang: int = 0, clip: bool = False, right: tuple[Span, ...] = (), gutter: bool = False
) -> Line:
    spans = tuple(Span(part) if isinstance(part, str) else part for part in parts)
    return Line(spans, hang=hang, clip=clip, right=right, gutter=gutter)


def muted(text: str) -> Span:
    return Span(text, "muted")


def strong(text: str) -> Span:
    return Span(text, "strong")


def heading(text: str) -> Line:
    return line(Span(text, "heading"))


def divider(text: str, width: int) -> Line:
    """A heading, with a rule to the right edge."""
    used = sum(2 if char >= "\u2e80" else 1 for char in text)
    return line(Span(text, "heading"), Span(" " + "─" * (width - used - 1), "faint"))


def harmless(text: str) -> str:
    return re.sub(_UNSAFE, _stand_in, without_secrets(text))


def _stand_in(match: re.Match[str]) -> str:
    """What is shown for an unsafe character: a space, a control picture such as ␛, a replacement mark or nothing."""
    code = ord(match[0])
    if match[0] in "\t\n\u2028\u2029":
        return " "
    if code < 0x20 and code != 0x0D:
        return chr(0x2400 + code)
    return "\ufffd" if 0x7F <= code <= 0x9F or 0xD800 <= code <= 0xDFFF else ""
