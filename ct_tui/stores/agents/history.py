"""Ask git which commit added each lesson. The history of all the stores is read at once."""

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
from ct_tui.stores.agents.grammar.lesson import AgentLesson

_LOG = ("log", "--no-merges", "-M")
_MOST_NAMED = 50
_FORMAT = "--format=%x01%H %as %at %P%x02%s"
_FILE = re.compile(r"(?m)^diff --git .*\n(?:(?!@@|diff --git ).*\n)*")
_NAME = r'(?m)^(?:{})"?(.+?)"?\t?$'


class AddedLines(NamedTuple):
    """Which commits brought each line and each file into the stores."""

    commits: list[Commit]  # newest first
    lines: dict[str, list[int]]  # places in `commits`, by the line without its white space
    files: dict[str, int]  # by the name that the file has now

    def commit_of(self, lesson: AgentLesson) -> Commit | None:
        if lesson.is_whole_file:
            return self.commits[self.files[lesson.file.name]] if lesson.file.name in self.files else None
        first, *rest = filter(None, map(_bare, lesson.text.split("\n")))
        votes = Counter[int]()
        for line in rest:
            votes.update(dict.fromkeys(self.lines.get(line, ()), len(line)))
        # Twins share a heading, so the rest of the text decides among the commits that added it.
        place = max(self.lines.get(first, ()), key=lambda place: votes[place], default=None)
        if place is not None and not votes[place] and 2 * max(votes.values(), default=0) > sum(map(len, rest)):
            place = max(place, votes.most_common(1)[0][0])  # that commit only gave it a new title
        return None if place is None else self.commits[place]


def _bare(line: str) -> str:
    """A line as it is known across reformatting and renumbering."""
    return re.sub(r"^(?:[-*+]|\d+[.)])(?=\D)", "", "".join(line.lstrip("\ufeff").split()))


class Head(NamedTuple):
    """All that the history depends on."""

    commit: str
    shallow_ends: tuple[str, ...]  # where a shallow clone's history ends: a deeper fetch leaves HEAD where it was


def head_of(project: Path) -> Head:
    """Raises NoHistory where there is no repository or no commit, or git cannot be asked."""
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
    """`places` are files and folders, relative to the project. There is at least one."""
    found, renamed = AddedLines([], {}, {}), dict[str, str]()
    prefix = path_from_root(project)
    every_place = _with_earlier_names(project, [(prefix + place).rstrip("/") for place in places], head)
    log = run_git(project, *_LOG, "-p", "-U0", "--text", _FORMAT, head.commit, "--", *_from_root(every_place))
    for text in log.decode(errors="replace").split("\n\x01"):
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
            old, new = _named(file, "rename from "), _named(file, r"rename to |\+\+\+ \"?b/")
            if old:
                renamed[old] = renamed.get(new, new)
            elif "\nnew file mode" in file:
                found.files.setdefault(renamed.get(new, new).removeprefix(prefix), place)
        changes = _FILE.sub("", diff + "\n").split("\n")
        added, removed = (Counter(_bare(line[1:]) for line in changes if line.startswith(sign)) for sign in "+-")
        for line in added - removed:
            found.lines.setdefault(line, []).append(place)
    return found


def _named(file_header: str, lead: str) -> str:
    return found[1] if (found := re.search(_NAME.format(lead), file_header)) else ""


class ChangedFile(NamedTuple):
    name: str
    diff: str


def changes_in(project: Path, commit: Commit) -> list[ChangedFile]:
    shown = run_git(project, *_LOG, "-1", "-p", "--relative", "--format=", commit.name, "--")
    return list(_by_file(shown.decode(errors="replace")))


def _by_file(diff: str) -> Iterator[ChangedFile]:
    headers = list(_FILE.finditer(diff))
    for header, end in zip(headers, [*(each.start() for each in headers[1:]), len(diff)], strict=False):
        name = header[0].partition("\n")[0].rpartition("b/" if '"' in header[0] else " b/")[2].rstrip('"')
        yield ChangedFile(_named(header[0], r"\+\+\+ \"?b/") or name, diff[header.end() : end].rstrip("\n"))


def places_of(lessons: Iterable[AgentLesson]) -> list[str]:
    """The journals and the folders to ask git about. Claude's own folder is in no history."""
    inside = (lesson for lesson in lessons if lesson.file.name[0] != "$")
    names = {os.path.dirname(each.file.name) if each.is_whole_file else each.file.name for each in inside}
    return sorted(
        {"/".join(name.split("/")[:2]) if name.casefold().startswith("docs/solutions") else name for name in names}
    )
