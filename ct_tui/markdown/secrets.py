"""Keys and passwords in a text, by their well-known shapes. A general scanner misses keys that stand in prose."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from ct_tui.markdown.invisible import invisible_spans, visible
from ct_tui.markdown.url_passwords import password_spans

MASK = "••••"  # records hold it, so it is a stored format

# Each kind's prefix, the characters that follow it, and the fewest of them in a real one.
_KEYS = (
    ("github", "gh[pousr]_", "A-Za-z0-9", 36),
    ("github", "github_pat_", "A-Za-z0-9_", 60),
    ("gitlab", "glpat-", "A-Za-z0-9_-", 20),
    ("anthropic", "sk-ant-", "A-Za-z0-9_-", 40),
    ("openai", "sk-(?:proj|svcacct|admin)-", "A-Za-z0-9_-", 40),
    ("openai", "sk-", "A-Za-z0-9", 48),
    ("aws", "A[KS]IA", "A-Z0-9", 16),
    ("google", "AIza", "A-Za-z0-9_-", 35),
    ("slack", "xox[abeprs]-", "A-Za-z0-9-", 24),
    ("stripe", "[rs]k_live_", "A-Za-z0-9", 24),
    ("npm", "npm_", "A-Za-z0-9", 36),
    ("pypi", "pypi-AgE", "A-Za-z0-9_-", 50),
    ("hugging-face", "hf_", "A-Za-z0-9", 34),
)
# A key starts a word, or follows an escape: `token%3Dghp_…`, `"first\nghp_…"`.
_KEY_START = r"(?:(?<![A-Za-z0-9])|(?<=%[0-9A-Fa-f]{2})|(?<=\\[nrt]))"
# `ghp_xxxxxxxx…`, `sk-ant-your-key-…`. A short word in the middle of a key is chance.
_STANDS_FOR_A_KEY = r"(?i)(.)\1{7}|example|placeholder|redacted|changeme|(?:^|[-_])(?:x{4}|your|dummy|fake)"
_CUT_SHORT = 8  # a title may end in the start of a key

_KIND_OF_KEY = r"(?:[A-Z0-9]+ ){0,4}PRIVATE KEY(?: BLOCK)?-----"
_PRIVATE_KEY_EDGE = rf"-----(?:(BEGIN)|END) ({_KIND_OF_KEY})"
# The lines of Base64 under a header, also when they are quoted or joined by a written `\n`.
_PRIVATE_KEY_BODY = r"(?:(?:[\s>]|\\[nr])*+(?:[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info): \S+))*+"
_NEXT_LESSON = r"(?m)^(?:#+|[-*+]|\d+[.)]) "
# What a mask replaces in one line. Indentation and fences stay, so that the text keeps its structure.
_WORDS_OF_A_LINE = r"(?m)^([ \t>]*+)(?!(?:`{3,}|~{3,})\s*?$)[^\r\n]+"

_SIGNS = ("_", "://", "sk-", "KIA", "SIA", "AIza", "xox", "glpat-", "pypi-", "-----")


class Secret(NamedTuple):
    kind: str
    start: int  # after any prefix, which is left in view so that the person can find the key in the file
    end: int
    value: str  # the same wherever this secret stands
    is_cut_short: bool = False


def secrets_in(text: str) -> list[Secret]:
    """The secrets that could be used. A placeholder is none, and neither is a key that is cut short."""
    return [secret for secret in _found(text) if not secret.is_cut_short]


def secret_in(text: str) -> str | None:
    """The kind of the first secret."""
    return next((secret.kind for secret in secrets_in(text)), None)


def secret_spans(text: str, is_a_file: bool = False) -> list[tuple[int, int]]:
    """What to mask, in order and without overlaps.

    A private key with no `END` line runs to the end of the text, or in a file of many lessons to the next one.
    """
    spans: list[tuple[int, int]] = []
    for secret in _found(text, is_a_file):
        if spans and secret.start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(spans[-1][1], secret.end))
        else:
            spans.append((secret.start, secret.end))
    return spans


def without_secrets(text: str, is_a_file: bool = False) -> str:
    """The text with each secret masked. It has as many lines as before."""
    pieces = []
    reached = 0
    for start, end in secret_spans(text, is_a_file):
        pieces.append(text[reached:start])
        pieces.append(re.sub(_WORDS_OF_A_LINE, rf"\1{MASK}", text[start:end]))
        reached = end
    return "".join(pieces) + text[reached:]


def _found(text: str, is_a_file: bool = False) -> list[Secret]:
    seen = visible(text)
    if not any(sign in seen for sign in _SIGNS):  # every line that is shown comes through here
        return []
    found = [*_keys(seen), *_private_keys(seen, is_a_file), *_passwords(seen)]
    found.sort(key=lambda secret: secret.start)
    return found if len(seen) == len(text) else _placed_in(text, found)


def _placed_in(text: str, found: list[Secret]) -> list[Secret]:
    """Secrets that were found among a text's visible characters, with their places in the text itself."""
    places = []  # of each invisible run, counted in visible characters
    skipped = [0]
    for start, end in invisible_spans(text):
        places.append(start - skipped[-1])
        skipped.append(skipped[-1] + end - start)
    placed = []
    for secret in found:
        start = secret.start + skipped[bisect_right(places, secret.start)]
        end = secret.end + skipped[bisect_left(places, secret.end)]
        placed.append(secret._replace(start=start, end=end))
    return placed


@cache
def _key_shapes() -> re.Pattern[str]:
    keys = []
    for _, prefix, body, least in _KEYS:
        whole = f"[{body}]{{{least},}}"
        cut_short = f"[{body}]{{{_CUT_SHORT},}}(?=…)"
        keys.append(f"{prefix}({whole}|{cut_short})")
    return re.compile(rf"{_KEY_START}(?:{'|'.join(keys)})")


def _keys(text: str) -> Iterator[Secret]:
    for match in _key_shapes().finditer(text):
        group = match.lastindex or 0
        kind, _, _, least = _KEYS[group - 1]
        if not re.search(_STANDS_FOR_A_KEY, match[group]):
            yield Secret(kind, *match.span(group), match[0], is_cut_short=len(match[group]) < least)


def _private_keys(text: str, is_a_file: bool) -> Iterator[Secret]:
    """Each private key, from its `BEGIN` line to its `END` line or, without one, as far as it may run."""
    if "PRIVATE KEY" not in text:
        return
    edges = list(re.finditer(_PRIVATE_KEY_EDGE, text))
    for edge, following in zip_longest(edges, edges[1:]):
        if not edge[1]:
            continue
        limit = following.start() if following else len(text)
        if following and not following[1]:
            end = following.end()
        elif is_a_file:
            next_lesson = re.compile(_NEXT_LESSON).search(text, edge.end(), limit)
            end = next_lesson.start() if next_lesson else limit
        else:
            end = limit
        body = re.compile(_PRIVATE_KEY_BODY).match(text, edge.end(), limit)
        value = edge[0] + re.sub(r"[\s>]|\\[nr]", "", body[0] if body else "")
        yield Secret("private-key", edge.start(2), end, value)


def _passwords(text: str) -> Iterator[Secret]:
    for start, end in password_spans(text):
        yield Secret("password", start, end, text[start:end])
