"""The learnings file as git remembers it."""

import subprocess
from datetime import date
from pathlib import Path

from ct_tui.model.errors import FileError, UsageError
from ct_tui.store.reading import decode

_TIMEOUT = 30


def _git(folder: Path, *arguments: str) -> bytes | None:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise FileError("no-git") from error
    return done.stdout if done.returncode == 0 else None


def resolve(path: Path, revision: str) -> tuple[str, date]:
    """The commit that a revision names, and its day."""
    folder = path.resolve().parent
    if revision.startswith("-") or not revision.isprintable():
        raise UsageError("unknown-revision", revision=revision)
    try:
        if _git(folder, "rev-parse", "--git-dir") is None:
            raise UsageError("not-a-repository", revision=revision, path=folder)
    except FileError as error:
        raise UsageError("revision-needs-git", revision=revision) from error
    commit = _git(folder, "rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    stamp = commit and _git(
        folder, "show", "--no-patch", "--no-show-signature", "--format=%ct", commit.decode().strip()
    )
    if not commit or not stamp:
        raise UsageError("unknown-revision", revision=revision)
    return commit.decode().strip(), date.fromtimestamp(int(stamp))


def commit_before(path: Path, day: date) -> str | None:
    try:
        commit = _git(path.resolve().parent, "rev-list", "-1", f"--before={day} 00:00:00", "HEAD")
    except FileError:
        return None
    return commit.decode().strip() if commit else None


def text_at(path: Path, commit: str) -> str | None:
    real = path.resolve()
    data = _git(real.parent, "show", f"{commit}:./{real.name}")
    return None if data is None else decode(f"{commit[:8]}:{real.name}", data)
