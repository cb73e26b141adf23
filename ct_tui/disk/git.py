"""The one way that git is run, and what it says of a repository now. Nothing here needs a git newer than 2.29."""

import io
import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.locations import checkout_of
from ct_tui.model.errors import FileError, UsageError

_TIMEOUT = 30
_MOST_MOVES = 5
_RECENT_COMMITS = 6
_RECENT_TAGS = 3
_BLOBS_AT_ONCE = 500
# A hook sets these for the repository's root, and they mislead a git that runs anywhere else.
_SET_BY_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
_CHANGE_ANSWERS = (
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_DIFF_OPTS",
    "GIT_EXTERNAL_DIFF",
    "GIT_ATTR_SOURCE",
)
# A partial clone would otherwise fetch what it lacks.
_OUR_VARIABLES = {"LC_ALL": "C", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "GIT_ATTR_NOSYSTEM": "1"}
# The person's settings are overruled one by one, since `safe.directory` and their ignore files must still count.
_OUR_SETTINGS = (
    "color.diff=false",
    "color.grep=false",
    "color.ui=false",
    "core.abbrev=auto",
    "core.attributesFile=/dev/null",
    "core.bigFileThreshold=512m",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "diff.algorithm=myers",
    "diff.context=3",
    "diff.ignoreSubmodules=dirty",
    "diff.indentHeuristic=true",
    "diff.interHunkContext=0",
    "diff.orderFile=/dev/null",
    "diff.relative=false",
    "diff.renameLimit=1000",
    "diff.renames=true",
    "diff.submodule=short",
    "diff.suppressBlankEmpty=false",
    "grep.fullName=false",
    "i18n.logOutputEncoding=UTF-8",
    "log.follow=false",
    "log.mailmap=false",
    "log.showRoot=true",
    "log.showSignature=false",
    "merge.conflictStyle=merge",
    "submodule.recurse=false",
)
# What no setting can overrule is switched off for each command.
_DIFF_OPTIONS = ("--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/")
_OUR_OPTIONS = {
    "blame": ("--no-ignore-revs-file", "--no-textconv"),
    "diff": _DIFF_OPTIONS,
    "log": _DIFF_OPTIONS,
    "show": _DIFF_OPTIONS,
}
# How versions of git say that they were kept from fetching. Some go on, and exit with 0.
_WANTED_TO_FETCH = (b"lazy fetching disabled", b"from promisor remote", b"fatal: transport '")


class NoHistory(FileError):
    """Git cannot say what the file held, and the reason says why."""


def run_git(
    folder: Path, command: str, *arguments: str, feed: bytes = b"", exit_1_is_no: bool = False, highest_exit: int = 0
) -> bytes:
    """What a git command printed. A failure raises NoHistory.

    `exit_1_is_no` is for a command such as `grep`, which exits with 1 to say that it found nothing.
    `highest_exit` is for `merge-file`, which exits with the number of conflicts.
    """
    import subprocess  # `status` seldom runs git

    left_out = _SET_BY_HOOKS + _CHANGE_ANSWERS
    environment = {name: value for name, value in os.environ.items() if name not in left_out} | _OUR_VARIABLES
    words = ["git", "--no-optional-locks", "--no-replace-objects"]
    for setting in _OUR_SETTINGS:
        words += ["-c", setting]
    words += [command, *_OUR_OPTIONS.get(command, ()), *arguments]
    try:
        done = subprocess.run(words, cwd=folder, env=environment, input=feed, capture_output=True, timeout=_TIMEOUT)
    except subprocess.TimeoutExpired as error:
        raise NoHistory("git-failed", detail=f"{command} > {_TIMEOUT} s") from error
    except OSError as error:
        raise NoHistory("no-git") from error
    if any(sign in done.stderr for sign in _WANTED_TO_FETCH):
        raise NoHistory("git-partial")
    if 0 <= done.returncode <= highest_exit:
        return done.stdout
    # Git also exits with 1 after "error: unable to read …".
    if exit_1_is_no and done.returncode == 1 and b"error: " not in done.stderr:
        return b""
    raise _failure(folder, command, done.stderr.decode(errors="replace"))


def _failure(folder: Path, command: str, complaint: str) -> NoHistory:
    if "safe.directory" in complaint:
        return NoHistory("git-distrusts", path=folder)
    # Git says the same of a repository that is damaged.
    if "not a git repository" in complaint and not checkout_of(folder):
        return NoHistory("git-absent", path=folder)
    return NoHistory("git-failed", detail=complaint.strip().partition("\n")[0] or command)


def head_commit(folder: Path) -> str | None:
    """The commit that is checked out. None before the first commit."""
    if commit := run_git(folder, "rev-parse", "--quiet", "--verify", "HEAD", exit_1_is_no=True):
        return commit.decode().strip()
    run_git(folder, "symbolic-ref", "HEAD")  # which fails if the branch is damaged, and not merely new
    return None


def is_shallow_clone(folder: Path) -> bool:
    return run_git(folder, "rev-parse", "--is-shallow-repository").startswith(b"true")


def path_from_root(folder: Path) -> str:
    """The folder's path in its repository, such as `apps/shop/`. Empty for the root."""
    return os.fsdecode(run_git(folder, "rev-parse", "--show-prefix")).removesuffix("\n")


def read_blobs(folder: Path, names: Collection[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """Each blob's name and content. A few are read at a time, so that no one answer of git's is huge."""
    wanted = list(names)
    for first in range(0, len(wanted), _BLOBS_AT_ONCE):
        some = wanted[first : first + _BLOBS_AT_ONCE]
        output = io.BytesIO(run_git(folder, "cat-file", "--batch", feed=b"\n".join(some) + b"\n"))
        for name in some:
            header = output.readline().decode().strip()  # "NAME blob 120", or "NAME missing"
            size = header.rpartition(" ")[2]
            if not size.isdigit():
                raise NoHistory("git-failed", detail=header)
            yield name, output.read(int(size))
            output.readline()


def records_as_link(path: Path) -> bool:
    """Whether git has this plain file as a symbolic link, which is how Windows checks one out."""
    with suppress(NoHistory):
        if checkout_of(path.parent):
            listed = run_git(path.parent, "ls-files", "--stage", "--", f":(literal){path.name}")
            return listed.startswith(b"120000")
    return False


def may_be_tracked(path: Path) -> bool:
    """Whether git tracks the file. True also where git cannot say, inside a checkout."""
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
    """Whether git ignores the file, which need not exist. True also where git cannot say, inside a checkout."""
    if not checkout_of(project):
        return False
    with suppress(NoHistory):
        name = os.fsencode(f"./{path.relative_to(project).as_posix()}")
        return bool(run_git(project, "check-ignore", "-z", "--stdin", feed=name + b"\0", exit_1_is_no=True))
    return True


def resolve(folder: Path, revision: str) -> tuple[str, date]:
    """The commit that a revision names, and its day."""
    if revision.startswith("-") or not revision.isprintable():
        raise UsageError("unknown-revision", revision=revision)
    verify = ("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    try:
        name = run_git(folder, *verify, exit_1_is_no=True).decode().strip()
        if not name:
            raise UsageError("unknown-revision", revision=revision)
        stamp = run_git(folder, "log", "-1", "--format=%ct", name, "--")
    except NoHistory as error:
        code = {"no-git": "revision-needs-git", "git-absent": "not-a-repository"}.get(error.reason.code)
        raise UsageError(code or "revision-unreadable", revision=revision, path=folder, cause=error.reason) from error
    return name, date.fromtimestamp(int(stamp))


class Revision(NamedTuple):
    name: str  # a tag, or a short hash
    day: str
    subject: str


def recent_revisions(project: Path, places: Sequence[Path]) -> list[Revision]:
    """This branch's latest tags and its latest commits that touched these files or folders, newest first."""
    log = ("log", "--first-parent", "--format=%ct %h %cs %s")
    commits = run_git(project, *log, f"-{_RECENT_COMMITS}", "--", *(f":(literal){place}" for place in places))
    layout = "--format=%(creatordate:unix) %(refname:short) %(creatordate:short) %(subject)"
    tags = run_git(
        project, "for-each-ref", "--merged=HEAD", "--sort=-creatordate", f"--count={_RECENT_TAGS}", layout, "refs/tags"
    )
    rows = [row.split(" ", 3) for row in (tags + commits).decode(errors="replace").split("\n")]
    dated = [row for row in rows if len(row) == 4 and row[0].isdecimal()]
    return [Revision(*row[1:]) for row in sorted(dated, key=lambda row: -int(row[0]))]


def ignored_among(project: Path, paths: Sequence[Path]) -> set[Path]:
    """The files among these that git ignores, leaving aside any in a submodule or outside the project."""
    root = project.resolve()
    checkout = checkout_of(root)
    asked: dict[str, list[Path]] = {}
    for path in paths:
        folder = Path(os.path.realpath(path.parent))  # git refuses a path through a link
        if folder.is_relative_to(root) and checkout_of(folder) == checkout:
            name = (folder / path.name).relative_to(root).as_posix()
            asked.setdefault(f"./{name}", []).append(path)
    names = b"".join(os.fsencode(f"{name}\0") for name in asked)
    listed = run_git(root, "check-ignore", "-z", "--stdin", feed=names, exit_1_is_no=True)
    ignored: set[Path] = set()
    for name in os.fsdecode(listed).split("\0"):
        ignored.update(asked.get(name, ()))
    return ignored


def moved_to(path: Path, project: Path) -> Path | None:
    """The file that a missing one has become, by renames that are committed or staged."""
    if not path.is_relative_to(project) or not checkout_of(project):
        return None
    name = path.relative_to(project).as_posix()
    renames = ("--relative", "-M", "--diff-filter=R", "--name-status", "-z")
    with suppress(NoHistory):
        for _ in range(_MOST_MOVES):
            listing = run_git(project, "diff", *renames, "HEAD", "--")
            if last := run_git(project, "rev-list", "-1", "HEAD", "--", f":(literal){name}"):
                listing += run_git(project, "show", "--format=", *renames, last.decode().strip())
            words = os.fsdecode(listing).split("\0")  # in threes, as in "R100", "old.md", "new.md"
            new_names = dict(zip(words[1::3], words[2::3], strict=False))
            name = new_names.get(name, "")
            if not name:
                return None
            if os.path.exists(project / name):
                return project / name
    return None


def first_commit(project: Path) -> str:
    """The project's first commit, by which it is known in another place. Empty without one."""
    with suppress(NoHistory):
        roots = run_git(project, "rev-list", "--max-parents=0", "HEAD") if checkout_of(project) else b""
        return min(roots.decode().split(), default="")
    return ""


def branch_point(folder: Path, revision: str) -> str:
    """The commit at which this branch left the revision."""
    if is_shallow_clone(folder):
        raise NoHistory("git-shallow")
    commit = resolve(folder, revision)[0]
    base = run_git(folder, "merge-base", commit, "HEAD", exit_1_is_no=True)
    if not base:
        raise NoHistory("git-unrelated", revision=revision)
    return base.decode().strip()
