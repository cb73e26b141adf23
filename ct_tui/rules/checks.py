"""A gate is a list of checks, so that a refusal and a checklist say the same thing."""

from typing import Any, NamedTuple

from ct_tui.model.errors import Reason, because


class Check(NamedTuple):
    met: bool
    reason: Reason


def check(met: object, code: str, /, **values: Any) -> Check:
    return Check(bool(met), because(code, **values))


def unmet(checks: list[Check]) -> list[Reason]:
    return [reason for met, reason in checks if not met]
