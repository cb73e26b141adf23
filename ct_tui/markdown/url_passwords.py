"""The password in an address such as `scheme://user:password@host`, whatever characters it has."""

import re
from collections.abc import Iterator

# The user, and all that follows the colon up to a space or the next address.
_ADDRESS = r"://([^\s/:\[]*+):((?:(?!://)\S)++)"

# `$DB_PASS`, `$env:pass`, `%PASS%`, `%s`, `%(pass)s`, `DB_PASS`
_VARIABLE = r"\$[A-Z_][A-Z0-9_]*|\$env:\w+|%[A-Za-z_]\w*%|%s|%\(\w+\)s|[A-Z]+(?:_[A-Z]+)+"
# `${pass}`, `$(cat pass)`, `<pass>`, `[pass]`
_BRACKETED = r"[$#]?\{+[^{}]*\}+|\$\([^()]*\)|(?:<|&lt;)[^<>]*(?:>|&gt;)|\[[^\[\]]*]"
# `****`, `xxx`, `p`
_BLANKED_OUT = r"[*•.…xX\\]+|.{1,2}"
# `password`, `your-db-password`, `$dbPass`
_NAMES_ITSELF = (
    r"(?i:\$?(?:password|passwd|pass|pwd|pw|secret|token|key|pat|your|my|the|db|user|api|access|here"
    r"|example|placeholder|redacted|change_?me|dummy|fake|[-_])++|(?:你的)?密[碼码])"
)
_PLACEHOLDER = f"{_VARIABLE}|{_BRACKETED}|{_BLANKED_OUT}|{_NAMES_ITSELF}"

# `:5432/owners/@ann`, `:${PORT}/@vite`, and `:3000` before a query or the punctuation that ends an address
_PORT = rf"(?:\d+|(?i:port)|{_VARIABLE}|{_BRACKETED})/|\d{{2,5}}(?:\?\w+=|[`\"')\]>,，。、；）」]|\\[nr])"
_BEFORE_A_HOST = r"@(?=[\w\[$<{])(?!sha256:)"
_PLAINLY_A_HOST = r"(?:localhost|[\w-]++(?:\.[\w-]++)++|[\w-]++:\d++)(?![\w@!$%^&*+=])"
_PAST_THE_HOST = r"\?\w+=|\\[nr]"  # a query, or a line break as JSON writes it


def password_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each password stands. A port, a placeholder and the user's own name are none."""
    for address in re.finditer(_ADDRESS, text):
        user, rest = address.groups()
        password = "" if re.match(_PORT, rest) else _password_in(rest)
        is_a_path = "@" in user and "/" in password  # `ssh://git@host:team/tool@v2`
        if password and password != user and not is_a_path and not _is_a_placeholder(password):
            yield address.start(2), address.start(2) + len(password)


def _is_a_placeholder(password: str) -> bool:
    """Whether a password only stands for one, even in quotes, as `"$DB_PASSWORD"` is, or after a backslash."""
    bare = password.strip("\\\"'`")
    return not bare or bool(re.fullmatch(_PLACEHOLDER, bare))


def _password_in(rest: str) -> str:
    """What stands before the host. A password may hold an `@` of its own, and so may the path or the query."""
    end = 0
    for sign in re.finditer(_BEFORE_A_HOST, rest):
        if end and re.compile(_PAST_THE_HOST).search(rest, end, sign.start()):
            break
        end = sign.start()
        if re.compile(_PLAINLY_A_HOST).match(rest, sign.end()):
            break
    return rest[:end]
