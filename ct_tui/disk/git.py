"""Files as git remembers them."""

import io
import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from ct_tui.disk.locations import checkout_of
from ct_tui.disk.reading import decode, read_text
from ct_tui.model.errors import FileError, UsageError

if TYPE_CHECKING:
    from subprocess import CompletedProcess

_TIMEOUT, _MOST_MOVES = 30, 5
_RECENT_COMMITS, _RECENT_TAGS = 6, 3
# A hook sets these for the repository's root, and they mislead a git that runs anywhere else.
_SET_BY_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
# A partial clone would otherwise fetch what it lacks.
_OUR_VARIABLES = {"LC_ALL": "C", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
_OUR_OPTIONS = ("--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "i18n.logOutputEncoding=UTF-8")
_DAYS_GIT_KNOWS = date(1970, 1, 3), date(2038, 1, 1)


class NoHistory(FileError):
    """Git cannot say what the file held, and the reason says why."""


def run_git(folder: Path, *arguments: str, feed: bytes = b"") -> bytes | None:
    """What git printed, or None if it failed."""
    done = _run(folder, *arguments, feed=feed)
    return done.stdout if done.returncode == 0 else None


def _run(folder: Path, *arguments: str, feed: bytes) -> "CompletedProcess[bytes]":
    import subprocess  # `status` seldom runs git

    environment = {name: value for name, value in os.environ.items() if name not in _SET_BY_HOOKS} | _OUR_VARIABLES
    command = ["git", *_OUR_OPTIONS, *arguments]
    try:
        done = subprocess.run(command, cwd=folder, env=environment, input=feed, capture_output=True, timeout=_TIMEOUT)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NoHistory("no-git") from error
    if b"safe.directory" in done.stderr:
        raise NoHistory("git-distrusts", path=folder)
    if b"not a git repository" in done.stderr:
        raise NoHistory("git-absent", path=folder)
    return done


def records_as_link(path: Path) -> bool:
    """Whether git has this plain file as a symbolic link, which is how Windows checks one out."""
    with suppress(NoHistory):
        if checkout_of(path.parent):
            listed = run_git(path.parent, "--literal-pathspecs", "ls-files", "--stage", "--", path.name)
            return (listed or b"").startswith(b"120000")
    return False


def may_be_tracked(path: Path) -> bool:
    """True also where git cannot say, inside a checkout."""
    if not checkout_of(path.parent):
        return False
    with suppress(NoHistory):
        return (
            path.is_symlink()
            or path.parent.is_symlink()
            or run_git(path.parent, "ls-files", "--", f":(icase){path.name}") != b""
        )
    return True


def may_be_ignored(path: Path, project: Path) -> bool:
    """True also where git cannot say, inside a checkout. The file need not exist."""
    if not checkout_of(project):
        return False
    with suppress(NoHistory):
        name = os.fsencode(f"./{path.relative_to(project).as_posix()}")
        done = _run(project, "check-ignore", "-z", "--stdin", feed=name + b"\0")
        return done.returncode != 1  # which alone says that it is not
    return True


def resolve(folder: Path, revision: str) -> tuple[str, date]:
    """The commit that a revision names, and its day."""
    if revision.startswith("-") or not revision.isprintable():
        raise UsageError("unknown-revision", revision=revision)
    try:
        commit = run_git(folder, "rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except NoHistory as error:
        code = {"no-git": "revision-needs-git", "git-absent": "not-a-repository"}.get(error.reason.code)
        raise UsageError(code or "revision-unreadable", revision=revision, path=folder, cause=error.reason) from error
    name = (commit or b"").decode().strip()
    if not name or not (stamp := run_git(folder, "show", "--no-patch", "--no-show-signature", "--format=%ct", name)):
        raise UsageError("unknown-revision", revision=revision)
    return name, date.fromtimestamp(int(stamp))


class Revision(NamedTuple):
    name: str  # a tag, or a short hash
    day: str
    subject: str


def recent_revisions(project: Path, places: Sequence[Path]) -> list[Revision]:
    """This branch's latest tags and its latest commits that touched these files or folders, newest first."""
    log = ("--literal-pathspecs", "log", "--no-show-signature", "--first-parent", "--format=%ct %h %cs %s")
    commits = run_git(project, *log, f"-{_RECENT_COMMITS}", "--", *map(str, places))
    layout = "--format=%(creatordate:unix) %(refname:short) %(creatordate:short) %(subject)"
    tags = run_git(
        project, "for-each-ref", "--merged=HEAD", "--sort=-creatordate", f"--count={_RECENT_TAGS}", layout, "refs/tags"
    )
    rows = [row.split(" ", 3) for row in ((tags or b"") + (commits or b"")).decode(errors="replace").split("\n")]
    dated = [row for row in rows if len(row) == 4 and row[0].isdecimal()]
    return [Revision(*row[1:]) for row in sorted(dated, key=lambda row: -int(row[0]))]


def commit_before(folder: Path, day: date) -> str | None:
    """This branch's commit when that day began locally. Branches that were merged in later do not count."""
    midnight = datetime.combine(min(max(day, _DAYS_GIT_KNOWS[0]), _DAYS_GIT_KNOWS[1]), time.min)
    latest = f"--min-age={int(midnight.timestamp()) - 1}"
    return (run_git(folder, "rev-list", "-1", "--first-parent", latest, "HEAD", "--") or b"").decode().strip() or None


def texts_at(project: Path, commit: str, paths: Sequence[Path]) -> dict[Path, str]:
    """Those of these files that the commit has, all in one call."""
    paths = [path for path in paths if "\n" not in str(path)]
    names = b"".join(os.fsencode(f"{commit}:./{path.relative_to(project).as_posix()}\n") for path in paths)
    found, output = {}, io.BytesIO(run_git(project, "cat-file", "--batch", feed=names) or b"")
    for path in paths:
        if (header := output.readline().split())[1:2] == [b"blob"] and header[-1].isdigit():
            found[path] = output.read(int(header[-1]) + 1)[:-1].decode(errors="replace")
    return found


def ignored_among(project: Path, paths: Sequence[Path]) -> set[Path]:
    names = b"".join(os.fsencode(f"./{path.relative_to(project).as_posix()}\0") for path in paths)
    listed = run_git(project, "check-ignore", "-z", "--stdin", feed=names) or b""
    return {project / name for name in os.fsdecode(listed).split("\0") if name}


def moved_to(path: Path, project: Path) -> Path | None:
    """The file that a missing one has become, by renames that are committed or staged."""
    if not path.is_relative_to(project) or not checkout_of(project):
        return None
    name, renames = path.relative_to(project).as_posix(), ("--relative", "-M", "--diff-filter=R", "--name-status", "-z")
    with suppress(NoHistory):
        for _ in range(_MOST_MOVES):
            listing = run_git(project, "diff", *renames, "HEAD", "--")
            if last := run_git(project, "--literal-pathspecs", "rev-list", "-1", "HEAD", "--", name):
                committed = run_git(project, "show", "--format=", *renames, last.decode().strip())
                listing = (listing or b"") + (committed or b"")
            words = os.fsdecode(listing or b"").split("\0")
            if not (name := dict(zip(words[1::3], words[2::3], strict=False)).get(name, "")):
                return None
            if os.path.exists(project / name):
                return project / name
    return None


def first_commit(project: Path) -> str:
    """By which a project is known in another place. Empty without one."""
    with suppress(NoHistory):
        roots = run_git(project, "rev-list", "--max-parents=0", "HEAD") if checkout_of(project) else None
        return min((roots or b"").decode().split(), default="")
    return ""


def text_before(path: Path, day: date) -> str:
    """The file's text on this branch when that day began."""
    real = path.resolve()
    if (commit := commit_before(real.parent, day)) and (text := text_at(path, commit)) is not None:
        return text
    _refuse_if_ignored(real)
    raise NoHistory("git-too-young", path=path, day=day)


def text_at(path: Path, commit: str) -> str | None:
    """The file's text in that commit, under its earlier name if it has moved. None if it is newer than the commit."""
    real = path.resolve()
    if (text := _shown(real, commit, f"./{real.name}")) is not None:
        return text
    _refuse_if_ignored(real)
    return _before_it_moved(real, commit)


def _shown(real: Path, commit: str, name: str) -> str | None:
    data = run_git(real.parent, "cat-file", "blob", f"{commit}:{name}")
    return None if data is None else decode(f"{commit[:8]}:{real.name}", data)


def _refuse_if_ignored(real: Path) -> None:
    if run_git(real.parent, "check-ignore", "--quiet", "--", real.name) is not None:
        raise NoHistory("git-ignores", path=real)


def _before_it_moved(real: Path, commit: str) -> str | None:
    """Git pairs a file that was moved and stayed much the same. One that has doubled since is known by its name."""
    here = os.fsdecode(run_git(real.parent, "rev-parse", "--show-prefix") or b"").rstrip("\n") + real.name
    listing = run_git(
        real.parent, "diff", "--no-relative", "--name-status", "-z", "-M", "--diff-filter=DR", commit, "--"
    )
    words, namesakes = iter(os.fsdecode(listing or b"").split("\0")[:-1]), []
    for status in words:
        old, new = next(words), next(words) if status.startswith("R") else None
        if new == here:
            return _shown(real, commit, old)
        if new is None and PurePosixPath(old).name == real.name:
            namesakes.append(old)
    now = _headings(read_text(real) or "")
    for name in namesakes:
        with suppress(FileError):
            then = _headings(text := _shown(real, commit, name) or "")
            if 2 * len(then & now) > len(then):
                return text
    return None


def _headings(text: str) -> set[str]:
    return {line.strip() for line in text.split("\n") if line.startswith("##") and any(map(str.isdigit, line))}


def branch_point(folder: Path, revision: str) -> str:
    """The commit at which this branch left the revision."""
    if (run_git(folder, "rev-parse", "--is-shallow-repository") or b"").startswith(b"true"):
        raise NoHistory("git-shallow")
    commit = resolve(folder, revision)[0]
    base = run_git(folder, "merge-base", commit, "HEAD")
    if not base:
        raise NoHistory("git-unrelated", revision=revision)
    return base.decode().strip()
