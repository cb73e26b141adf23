"""Ask git which commit added or erased each lesson. The history of all the stores is read at once."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.git import NoHistory, head_commit, is_shallow_clone, path_from_root, run_git
from ct_tui.disk.locations import checkout_of
from ct_tui.model.history import Commit
from ct_tui.model.pace import paced
from ct_tui.stores.agents.grammar.lesson import AgentLesson

_LOG = ("log", "--no-merges", "-M")
_MOST_NAMED = 50
_FORMAT = "--format=%x01%H %as %at %P%x02%s"
# One file's header in a diff: from `diff --git a/x.md b/x.md` to its first `@@`
_FILE = re.compile(r"(?m)^diff --git .*\n(?:(?!@@|diff --git ).*\n)*")
_NAME = r'(?m)^(?:{})"?(.+?)"?\t?$'


class AddedLines(NamedTuple):
    """Which commits brought each line and each file into the stores, and which took them out."""

    commits: list[Commit]  # newest first
    lines: dict[str, list[int]]  # places in `commits`, by the line without its white space
    files: dict[str, int]  # by the name that the file has now
    removed_lines: dict[str, int]  # the place of the last commit that removed each
    removed_files: dict[str, int]

    def commit_of(self, lesson: AgentLesson) -> Commit | None:
        """The commit that added a lesson's file or its first line, if there is one."""
        place = self.files.get(lesson.file.name) if lesson.is_whole_file else self._place_of_text(lesson.text)
        return None if place is None else self.commits[place]

    def eraser_of(self, lesson: AgentLesson) -> Commit | None:
        """The commit that took a lesson out. None if the last commit still has it, or never had it."""
        place = self._file_erased_at(lesson.file.name) if lesson.is_whole_file else self._text_erased_at(lesson.text)
        return None if place is None else self.commits[place]

    def _file_erased_at(self, name: str) -> int | None:
        place = self.removed_files.get(name)
        if place is None or self.files.get(name, place) < place:
            return None
        return place

    def _line_erased_at(self, line: str) -> int | None:
        place = self.removed_lines.get(line)
        if place is None or min(self.lines.get(line, [place])) < place:
            return None
        return place

    def _text_erased_at(self, text: str) -> int | None:
        """The first commit after which a lesson's first line and most of the rest were gone.

        A commit that only gave the lesson a new title, or only reworded it, did not erase it.
        """
        first, *rest = filter(None, map(_bare, text.split("\n")))
        first_went_at = self._line_erased_at(first)
        if first_went_at is None or not rest:
            return first_went_at
        removed_by = Counter[int]()  # how many characters of the rest each commit removed
        for line in rest:
            place = self._line_erased_at(line)
            if place is not None:
                removed_by[place] += len(line)
        gone = 0
        for place in sorted(removed_by, reverse=True):
            gone += removed_by[place]
            if 2 * gone > sum(map(len, rest)):
                return min(place, first_went_at)
        return None

    def _place_of_text(self, text: str) -> int | None:
        first, *rest = filter(None, map(_bare, text.split("\n")))
        votes = Counter[int]()  # how many characters of the rest each commit added
        for line in rest:
            votes.update(dict.fromkeys(self.lines.get(line, ()), len(line)))
        # Namesakes share a heading, so the rest of the text decides among the commits that added it.
        place = max(self.lines.get(first, ()), key=lambda place: votes[place], default=None)
        if place is None or votes[place]:
            return place
        has_a_main_commit = 2 * max(votes.values(), default=0) > sum(map(len, rest))
        if has_a_main_commit:  # the one that added the heading only gave the lesson a new title
            main_place, _ = votes.most_common(1)[0]
            return max(place, main_place)
        return place


def _bare(line: str) -> str:
    """A line as it is known across reformatting and renumbering."""
    return re.sub(r"^(?:[-*+]|\d+[.)])(?=\D)", "", "".join(line.lstrip("\ufeff").split()))


class Head(NamedTuple):
    """All that the history depends on."""

    commit: str
    shallow_ends: tuple[str, ...]  # where a shallow clone's history ends: a deeper fetch leaves HEAD where it was


def head_of(project: Path) -> Head:
    """Where the history stands. Raises NoHistory without a repository or a commit, or if git cannot be asked."""
    if checkout_of(project) is None:
        raise NoHistory("git-absent", path=project.name)
    commit = head_commit(project)
    if commit is None:
        raise NoHistory("git-no-commit")
    if not is_shallow_clone(project):
        return Head(commit, ())
    ends = run_git(project, "rev-list", "--max-parents=0", commit, "--")
    return Head(commit, tuple(ends.decode().split()))


def _from_root(places: Iterable[str]) -> list[str]:
    return [f":(top,literal){place}" for place in places]


def _with_earlier_names(project: Path, places: Sequence[str], head: Head) -> list[str]:
    """These paths from the root, and those that their files had before. Git pairs a rename only if it sees both."""
    renames = (*_LOG, "--full-diff", "--diff-filter=R", "--name-status", "-z", "--format=", head.commit)
    known = list(places)
    latest = list(places)
    while latest:
        words = os.fsdecode(run_git(project, *renames, "--", *_from_root(latest))).split("\0")
        pairs = zip(words[1::3], words[2::3], strict=False)  # from "R100", old, new
        earlier = {old for old, new in pairs if _is_among(new, latest) and not _is_among(old, known)}
        latest = _few(earlier)
        known += latest
    return known


def _is_among(name: str, places: Iterable[str]) -> bool:
    return any(not place or f"{name}/".startswith(f"{place}/") for place in places)


def _few(names: set[str]) -> list[str]:
    """The files or, where so many might not fit on a command line, their folders."""
    if len(names) <= _MOST_NAMED:
        return sorted(names)
    return sorted({posixpath.dirname(name) or name for name in names})


def added_lines(project: Path, places: Sequence[str], head: Head) -> AddedLines:
    """Read the history of `places`: one or more files and folders, relative to the project."""
    found = AddedLines(commits=[], lines={}, files={}, removed_lines={}, removed_files={})
    renamed: dict[str, str] = {}
    prefix = path_from_root(project)
    every_place = _with_earlier_names(project, [(prefix + place).rstrip("/") for place in places], head)
    log = run_git(project, *_LOG, "-p", "-U0", "--text", _FORMAT, head.commit, "--", *_from_root(every_place))
    for text in paced(log.decode(errors="replace").split("\n\x01")):
        header, _, diff = text.lstrip("\x01").partition("\n")
        facts, _, subject = header.partition("\x02")
        if not re.fullmatch(r"\w+ \d{4}-\d\d-\d\d \d+ [\w ]*", facts):
            continue
        name, day, time, *parents = facts.split()
        if head.shallow_ends and not parents:
            continue  # where a shallow clone's history ends, everything looks new
        place = len(found.commits)
        found.commits.append(Commit(name, date.fromisoformat(day), int(time), subject))
        for file in _FILE.findall(diff + "\n"):
            old = _named(file, "rename from ")
            new = _named(file, r"rename to |\+\+\+ \"?b/")
            if old:
                renamed[old] = renamed.get(new, new)
            elif "\nnew file mode" in file:
                found.files.setdefault(renamed.get(new, new).removeprefix(prefix), place)
            elif "\ndeleted file mode" in file:
                found.removed_files.setdefault(_named(file, r"--- \"?a/").removeprefix(prefix), place)
        changes = _FILE.sub("", diff + "\n").split("\n")
        added = Counter(_bare(line[1:]) for line in changes if line.startswith("+"))
        removed = Counter(_bare(line[1:]) for line in changes if line.startswith("-"))
        for line in added - removed:
            found.lines.setdefault(line, []).append(place)
        for line in removed - added:
            found.removed_lines.setdefault(line, place)
    return found


def _named(file_header: str, lead: str) -> str:
    found = re.search(_NAME.format(lead), file_header)
    return found[1] if found else ""


class ChangedFile(NamedTuple):
    name: str
    diff: str


def changes_in(project: Path, commit: Commit) -> list[ChangedFile]:
    shown = run_git(project, *_LOG, "-1", "-p", "--relative", "--format=", commit.name, "--")
    return list(_by_file(shown.decode(errors="replace")))


def _by_file(diff: str) -> Iterator[ChangedFile]:
    headers = list(_FILE.finditer(diff))
    ends = [each.start() for each in headers[1:]] + [len(diff)]
    for header, end in zip(headers, ends, strict=False):
        yield ChangedFile(_new_name_in(header[0]), diff[header.end() : end].rstrip("\n"))


def _new_name_in(file_header: str) -> str:
    if name := _named(file_header, r"\+\+\+ \"?b/"):
        return name
    # A deleted, renamed or binary file is named only by `diff --git a/x.md b/x.md`, perhaps in quotes.
    first_line = file_header.partition("\n")[0]
    lead = "b/" if '"' in file_header else " b/"
    return first_line.rpartition(lead)[2].rstrip('"')


def places_of(lessons: Iterable[AgentLesson]) -> list[str]:
    """The journals and the folders to ask git about. Claude's own folder is in no history."""
    places = set()
    for lesson in lessons:
        name = lesson.file.name
        if name.startswith("$"):
            continue
        place = os.path.dirname(name) if lesson.is_whole_file else name
        if place.casefold().startswith("docs/solutions"):  # all its subfolders at once
            place = "/".join(place.split("/")[:2])
        places.add(place)
    return sorted(places)
