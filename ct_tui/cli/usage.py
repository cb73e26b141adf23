"""argparse words its errors in English. These are the ones that it can raise here, as our own messages."""

import re

from ct_tui.model.errors import Reason, because

_ERRORS = {
    "usage-missing": r"the following arguments are required: (?P<names>.*)",
    "usage-extra": r"unrecognized arguments: (?P<words>.*)",
    "usage-choice": r"argument (?P<name>\S+): invalid choice: (?P<value>.*) \(choose from (?P<choices>.*)\)",
    "usage-number": r"argument (?P<name>\S+): invalid int value: (?P<value>.*)",
    "usage-value": r"argument (?P<name>\S+): expected .*",
    "usage-no-value": r"argument (?P<name>\S+): ignored explicit argument .*",
}


def usage_problem(message: str) -> Reason:
    for code, pattern in _ERRORS.items():
        if found := re.fullmatch(pattern, message, re.DOTALL):
            return because(code, **found.groupdict())
    return because("usage-other", message=message)
