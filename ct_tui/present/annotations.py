"""Findings as the workflow commands by which GitHub marks a line of a pull request."""

from collections.abc import Iterator
from pathlib import Path

from ct_tui.analysis.health import Finding
from ct_tui.disk.locations import checkout_of
from ct_tui.messages import Translator
from ct_tui.present.entries import title


def annotations(finding: Finding, fails: bool, project: Path, tr: Translator) -> Iterator[str]:
    """One workflow command for each item and each notice of a finding."""
    root = checkout_of(project) or project
    level = "error" if fails else "warning"

    def annotation(place: tuple[Path, int | None] | None, text: str) -> str:
        facts = {"title": f"ct-tui {finding.code}"}
        if place and root in place[0].parents:
            facts = {"file": place[0].relative_to(root).as_posix(), "line": str(place[1] or 1)} | facts
        properties = ",".join(f"{name}={_in_a_property(value)}" for name, value in facts.items())
        return f"::{level} {properties}::{_escaped(text)}"

    for item in finding.items:
        name = f"{item.ref} {title(item.entry, tr)}" if item.entry else item.ref
        why = tr.reason(item.detail or finding.reason)
        place = item.place
        if not place and item.entry:
            place = item.entry.written_at
        yield annotation(place, f"{name} — {why}")
    for notice in finding.notices:
        yield annotation((notice.path, notice.line), tr.reason(notice.reason))


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _in_a_property(text: str) -> str:
    return _escaped(text).replace(":", "%3A").replace(",", "%2C")
