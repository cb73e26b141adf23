"""Keys and passwords in a text, by their well-known shapes. A general scanner misses keys that stand in prose."""

import re
from collections.abc import Iterator
from functools import cache

from ct_tui.markdown.invisible import visible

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
_PRIVATE_KEY = r"-----BEGIN (?:[A-Z]+ )*PRIVATE KEY(?: BLOCK)?-----"
_IN_A_URL = r"://[^\s/:@]*:([^\s/@]+)@(?=[\w\[])"
_STANDS_IN = r"(?i)(.)\1{7}|x{4}|example|your|placeholder|redacted|changeme|dummy|fake"
_STANDS_FOR_A_PASSWORD = (
    r"(?i)[$%<{\[*….].*|(?:my|the|db|user)?[-_]?(?:pass(?:word|wd)?|pwd?|p|secret|token|key|pat)|x+|.{1,2}|密[碼码]"
)
_SIGNS = ("_", "://", "sk-", "KIA", "SIA", "AIza", "xox", "glpat-", "pypi-", "-----")
_SHOWN_INSTEAD = "••••"
_CUT_SHORT = 8  # a title may end in the start of a key


@cache
def _shapes() -> re.Pattern[str]:
    keys = (f"{prefix}([{body}]{{{least},}}|[{body}]{{{_CUT_SHORT},}}(?=…))" for _, prefix, body, least in _KEYS)
    return re.compile(rf"(?<![A-Za-z0-9])(?:{'|'.join(keys)})|({_PRIVATE_KEY})|{_IN_A_URL}")


def _found(text: str) -> Iterator[tuple[str, tuple[int, int]]]:
    if not any(sign in text for sign in _SIGNS):  # every line that is shown comes through here
        return
    kinds = [*(kind for kind, *_ in _KEYS), "private-key", "password"]
    for match in _shapes().finditer(text):
        group = match.lastindex or 0
        kind, value = kinds[group - 1], match[group]
        is_a_variable = re.fullmatch(r"[A-Z]+(?:_[A-Z]+)+", value)
        if kind == "password" and (is_a_variable or re.fullmatch(_STANDS_FOR_A_PASSWORD, value)):
            continue
        if not re.search(_STANDS_IN, value):
            yield kind, match.span(group)


def secret_in(text: str) -> str | None:
    """The kind of the first secret. A placeholder is none, and neither is a key that is cut short."""
    text = visible(text)
    return next((kind for kind, (_, end) in _found(text) if not text.startswith("…", end)), None)


def without_secrets(text: str) -> str:
    """For showing. The prefix stays, so that the person can find the key in the file."""
    for kind, (start, end) in reversed(list(_found(text))):
        if kind != "private-key":
            text = text[:start] + _SHOWN_INSTEAD + text[end:]
    return text
