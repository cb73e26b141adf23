"""The core says what happened with a code and values; the faces word it."""

from typing import Any, NamedTuple


class Reason(NamedTuple):
    code: str
    values: dict[str, Any]


def because(code: str, /, **values: Any) -> Reason:
    return Reason(code, values)


class CtError(Exception):
    exit_code: int

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code, values)
        self.reason = Reason(code, values)


class Refused(CtError):
    """One of the rules of review forbids the request. Nothing was written."""

    exit_code = 1


class UsageError(CtError):
    """The request is malformed, or names something that does not exist."""

    exit_code = 2


class FileError(CtError):
    """A file could not be read or written."""

    exit_code = 3
