"""Ask git which commit added each lesson. One call reads the history of all the stores."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.git import NoHistory, run_git
from ct_tui.model.history import Commit
from ct_tui.stores.agents.grammar.lesson import AgentLesson

_PLAIN_DIFF = ("--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/", "--relative")
_LOG = (
    "-c",
    "core.quotepath=false",
    "-c",
    "log.showRoot=true",
    "log",
    "--no-show-signature",
    "--no-merges",
    "-M",
    "-p",
)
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


def is_shallow(head: bytes) -> bool:
    """Given what `head_of` answered."""
    return head.startswith(b"true")


def head_of(project: Path) -> bytes:
    """All that the history depends on. Fails, saying why, where git cannot be asked. Empty before the first commit."""
    head = run_git(project, "rev-parse", "--is-shallow-repository", "HEAD")
    if head is None and run_git(project, "symbolic-ref", "HEAD") is None:
        raise NoHistory("code-git-failed")
    # A deeper fetch leaves HEAD where it was.
    oldest = run_git(project, "rev-list", "--max-parents=0", "HEAD") if head and is_shallow(head) else b""
    return (head or b"") + (oldest or b"")


def added_lines(project: Path, places: Sequence[str], head: bytes) -> AddedLines:
    """`places` are files and folders, relative to the project."""
    found, renamed = AddedLines([], {}, {}), dict[str, str]()
    pathspecs = [f":(literal){place}" for place in places]
    log = run_git(project, *_LOG, "-U0", "--text", *_PLAIN_DIFF, _FORMAT, "--", *pathspecs) if places else b""
    if log is None:
        raise NoHistory("code-git-failed")
    for text in log.decode(errors="replace").split("\n\x01"):
        header, _, diff = text.lstrip("\x01").partition("\n")
        facts, _, subject = header.partition("\x02")
        if not re.fullmatch(r"\w+ \d{4}-\d\d-\d\d \d+ [\w ]*", facts):
            continue
        name, day, time, *parents = facts.split()
        if is_shallow(head) and not parents:
            continue  # where a shallow clone's history ends, everything looks new
        place = len(found.commits)
        found.commits.append(Commit(name, date.fromisoformat(day), int(time), subject))
        for file in _FILE.findall(diff + "\n"):
            old, new = _named(file, "rename from "), _named(file, r"rename to |\+\+\+ \"?b/")
            if old:
                renamed[old] = renamed.get(new, new)
            elif "\nnew file mode" in file:
                found.files.setdefault(renamed.get(new, new), place)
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
    try:
        shown = run_git(project, *_LOG, "-1", *_PLAIN_DIFF, "--format=", commit.name, "--")
    except NoHistory:
        return []
    return list(_by_file((shown or b"").decode(errors="replace")))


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
