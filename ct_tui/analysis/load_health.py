"""Where the agents' instruction files and the verdicts disagree."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ct_tui.analysis.health import Finding, FindingItem, one_for_each_code, rolled_up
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
    findings = one_for_each_code(listed)
    if loads.notices:
        findings.append(rolled_up("instructions-unread", (), loads.notices))
    return findings


def ignored_by_git(files: Sequence[RulesFile], ignored: Sequence[Path]) -> list[Finding]:
    """The finding for the files that git ignores, each of which holds published lines or is a record."""
    names = {file.path: file.name for file in files}
    items = []
    for path in ignored:
        if path in names:
            items.append(FindingItem(names[path], because("ignored-lines", file=names[path])))
        else:
            items.append(FindingItem(path.parent.name, because("ignored-records", path=path.parent)))
    return [rolled_up("ignored-file", tuple(items))] if items else []


def _not_loaded(snapshot: Snapshot, loads: Loads, files: Sequence[RulesFile]) -> Iterator[FindingItem]:
    """The published lessons whose line some agent in use does not get."""
    holding = [file for file in files if isinstance(file, PublishedRules) and file.rules]
    if not holding:
        return
    for entry in snapshot.entries:
        is_wanted = entry.is_active or retirement(entry).event is Event.MERGED_INTO
        if not is_wanted:
            continue
        lines = published_lines(entry, holding)
        if not lines:
            continue
        missed = list(missed_by(lines, loads))
        if not missed:
            continue
        detail = because("each-of", causes=[each.reason for each in missed])
        is_for_claude = entry.is_active and any(each.agent == CLAUDE for each in missed)
        others = _claudes_rules(entry, files) if is_for_claude else ()
        yield FindingItem(entry.ref, detail, entry, files=others, place=missed[0].place, words=words_of(lines[0]))


def _claudes_rules(entry: Entry, files: Sequence[RulesFile]) -> tuple[RulesFile, ...]:
    """Claude's rules files that lack the lesson, in the layers that the lesson was published to."""
    layers = {file.layer for file in files if isinstance(file, PublishedRules) and file.find(entry)}
    return tuple(file for file in files if file.target == CLAUDE and file.layer in layers and not file.find(entry))


def moved_lines(lesson: Entry, snapshot: Snapshot, loads: Loads, files: Sequence[RulesFile]) -> Iterator[Twin]:
    """The lesson's published line in a file that it was not published to, as after a rename. We never edit it."""
    labels = {line.detail.partition(" ")[2] or lesson.id for line in lesson.reviews_of(Event.PUBLISHED)}
    if not labels:
        return
    blocks = (file for file in files if isinstance(file, PublishedRules))
    known = [file.text for file in blocks if file.candidates(lesson) or unclaimed_rules(lesson, snapshot, file)]
    for file in loads.written_by_hand:
        if file.text in known:
            continue
        for rule in lines_in(file.path, file.text):
            if labels.intersection(labels_of(rule)):
                line_number = file.text.count("\n", 0, file.text.index(rule)) + 1
                yield Twin(file.path, line_number, rule)


def _still_said(
    snapshot: Snapshot, loads: Loads, files: Sequence[RulesFile], twins: TwinFinder
) -> Iterator[FindingItem]:
    """The retired lessons that an instruction file still tells an agent to follow."""
    for entry in snapshot.entries:
        if entry.is_active or retirement(entry).event is Event.MERGED_INTO:
            continue
        found = [*moved_lines(entry, snapshot, loads, files), *twins.of(entry)]
        if found:
            detail = because("each-of", causes=[twin.name for twin in found])
            yield FindingItem(entry.ref, detail, entry, place=(found[0].path, found[0].line))
