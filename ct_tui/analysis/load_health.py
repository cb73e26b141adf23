"""Where the agents' instruction files and the verdicts disagree."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ct_tui.analysis.health import Finding, FindingItem, rolled_up
from ct_tui.analysis.twins import Twin, TwinFinder
from ct_tui.entries.one_line import words_of
from ct_tui.markdown.marked_block import labels_of, lines_in
from ct_tui.model.entry import Entry, Event
from ct_tui.model.errors import because
from ct_tui.model.loading import CLAUDE, Loads
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.copies import unclaimed_rules
from ct_tui.rules.loading import missed_by, published_lines
from ct_tui.rules.rules_files import PublishedRules, RulesFile
from ct_tui.rules.standing import retirement


def load_problems(snapshot: Snapshot, loads: Loads, files: Sequence[RulesFile], twins: TwinFinder) -> list[Finding]:
    listed = {
        "not-loaded": _not_loaded(snapshot, loads, files),
        "still-said": _still_said(snapshot, loads, files, twins),
    }
    findings = [rolled_up(code, items) for code, found in listed.items() if (items := tuple(found))]
    return findings + ([rolled_up("instructions-unread", (), loads.notices)] if loads.notices else [])


def ignored_by_git(files: Sequence[RulesFile], ignored: Sequence[Path]) -> list[Finding]:
    """The finding for these files, each of which holds published lines or is a record."""
    names = {file.path: file.name for file in files}
    items = []
    for path in ignored:
        if path in names:
            items.append(FindingItem(names[path], because("ignored-lines", file=names[path])))
        else:
            items.append(FindingItem(path.parent.name, because("ignored-records", path=path.parent)))
    return [rolled_up("ignored-file", tuple(items))] if items else []


def _not_loaded(snapshot: Snapshot, loads: Loads, files: Sequence[RulesFile]) -> Iterator[FindingItem]:
    holding = [file for file in files if isinstance(file, PublishedRules) and file.rules]
    for entry in snapshot.entries if holding else ():
        is_wanted = entry.is_active or retirement(entry).event is Event.MERGED_INTO
        if is_wanted and (lines := published_lines(entry, holding)) and (missed := list(missed_by(lines, loads))):
            detail = because("each-of", causes=[each.reason for each in missed])
            is_for_claude = entry.is_active and any(each.agent == CLAUDE for each in missed)
            others = _claudes_rules(entry, files) if is_for_claude else ()
            yield FindingItem(entry.ref, detail, entry, others, place=missed[0].place, words=words_of(lines[0]))


def _claudes_rules(entry: Entry, files: Sequence[RulesFile]) -> tuple[RulesFile, ...]:
    """Those of the layers that it was published to, unless it is there already."""
    layers = {file.layer for file in files if isinstance(file, PublishedRules) and file.find(entry)}
    return tuple(file for file in files if file.target == CLAUDE and file.layer in layers and not file.find(entry))


def moved_lines(lesson: Entry, snapshot: Snapshot, loads: Loads, files: Sequence[RulesFile]) -> Iterator[Twin]:
    """Its published line in a file that it was not published to, as after a rename. That is only ever named."""
    labels = {line.detail.partition(" ")[2] or lesson.id for line in lesson.reviews_of(Event.PUBLISHED)}
    if not labels:
        return
    blocks = (file for file in files if isinstance(file, PublishedRules))
    known = [file.text for file in blocks if file.candidates(lesson) or unclaimed_rules(lesson, snapshot, file)]
    for file in (file for file in loads.written_by_hand if file.text not in known):
        for rule in (line for line in lines_in(file.path, file.text) if labels.intersection(labels_of(line))):
            yield Twin(file.path, file.text.count("\n", 0, file.text.index(rule)) + 1, rule)


def _still_said(
    snapshot: Snapshot, loads: Loads, files: Sequence[RulesFile], twins: TwinFinder
) -> Iterator[FindingItem]:
    for entry in (e for e in snapshot.entries if not e.is_active and retirement(e).event is not Event.MERGED_INTO):
        if found := [*moved_lines(entry, snapshot, loads, files), *twins.of(entry)]:
            detail = because("each-of", causes=[twin.name for twin in found])
            yield FindingItem(entry.ref, detail, entry, place=(found[0].path, found[0].line))
