"""Files as git had them at an earlier commit or day."""

import os
from collections.abc import Sequence
from datetime import date, datetime, time
from pathlib import Path, PurePosixPath

from ct_tui.disk.git import NoHistory, head_commit, ignored_among, is_shallow_clone, path_from_root, read_blobs, run_git
from ct_tui.disk.reading import decode, read_text
from ct_tui.model.errors import FileError

_FIRST_DAY_GIT_KNOWS = date(1970, 1, 3)
_LAST_DAY_GIT_KNOWS = date(2038, 1, 1)


def _blobs_at(folder: Path, commit: str, *arguments: str) -> dict[str, bytes]:
    """The names of a commit's blobs, by path. `cat-file` cannot tell a file that never was from one that it lacks."""
    blobs = {}
    for row in run_git(folder, "ls-tree", "-z", commit, *arguments).split(b"\0")[:-1]:
        facts, _, path = row.partition(b"\t")
        _, kind, blob = facts.split()
        if kind == b"blob":
            blobs[os.fsdecode(path)] = blob
    return blobs


def commit_before(folder: Path, day: date) -> str | None:
    """This branch's commit when that day began locally. Branches that were merged in later do not count."""
    known_day = min(max(day, _FIRST_DAY_GIT_KNOWS), _LAST_DAY_GIT_KNOWS)
    midnight = datetime.combine(known_day, time.min)
    latest = f"--min-age={int(midnight.timestamp()) - 1}"
    if head_commit(folder) is None:
        return None
    commit = run_git(folder, "rev-list", "-1", "--first-parent", latest, "HEAD", "--").decode().strip()
    if not commit and is_shallow_clone(folder):
        raise NoHistory("git-shallow")
    return commit or None


def texts_at(project: Path, commit: str, paths: Sequence[Path]) -> dict[Path, str]:
    """The text that a commit has for each of these files. A file that the commit lacks is left out."""
    names = {path.relative_to(project).as_posix(): path for path in paths}
    # Thousands of paths would not fit on a command line.
    tops = sorted({f":(literal){name.partition('/')[0]}" for name in names})
    listed = _blobs_at(project, commit, "-r", "--", *tops)
    blobs = {path: listed[name] for name, path in names.items() if name in listed}
    contents = dict(read_blobs(project, set(blobs.values())))
    return {path: contents[blob].decode(errors="replace") for path, blob in blobs.items()}


def text_before(path: Path, day: date) -> str:
    """The file's text on this branch when that day began."""
    real = path.resolve()
    if commit := commit_before(real.parent, day):
        text = text_at(path, commit)
        if text is not None:
            return text
    _refuse_if_ignored(real)
    raise NoHistory("git-too-young", path=path, day=day)


def text_at(path: Path, commit: str) -> str | None:
    """The file's text in that commit, under its earlier name if it has moved. None if it is newer than the commit."""
    real = path.resolve()
    text = _shown(real, commit, path_from_root(real.parent) + real.name)
    if text is not None:
        return text
    _refuse_if_ignored(real)
    return _before_it_moved(real, commit)


def _shown(real: Path, commit: str, name: str) -> str | None:
    """The text that the commit has under this path from the repository's root."""
    blob = _blobs_at(real.parent, commit, "--full-tree", "--", f":(literal){name}").get(name)
    if blob is None:
        return None
    return decode(f"{commit[:8]}:{real.name}", run_git(real.parent, "cat-file", "blob", blob.decode()))


def _refuse_if_ignored(real: Path) -> None:
    if ignored_among(real.parent, [real]):
        raise NoHistory("git-ignores", path=real)


def _before_it_moved(real: Path, commit: str) -> str | None:
    """The text that a commit has for a file under its earlier path.

    Git pairs a file that was moved and stayed much the same. A file that has grown too much for that is known by
    its name, if it still has most of the numbered headings, such as `### L-007 Pin the SDK`.
    """
    here = path_from_root(real.parent) + real.name
    listing = run_git(real.parent, "diff", "--name-status", "-z", "-M", "--diff-filter=DR", commit, "--")
    words = iter(os.fsdecode(listing).split("\0")[:-1])
    deleted_of_same_name = []
    for status in words:
        old = next(words)
        new = next(words) if status.startswith("R") else None
        if new == here:
            return _shown(real, commit, old)
        if new is None and PurePosixPath(old).name == real.name:
            deleted_of_same_name.append(old)
    now = _headings(read_text(real) or "")
    for name in deleted_of_same_name:
        try:
            text = _shown(real, commit, name) or ""
        except NoHistory:
            raise
        except FileError:
            continue  # that file is no text
        then = _headings(text)
        if 2 * len(then & now) > len(then):
            return text
    return None


def _headings(text: str) -> set[str]:
    return {line.strip() for line in text.split("\n") if line.startswith("##") and any(map(str.isdigit, line))}
