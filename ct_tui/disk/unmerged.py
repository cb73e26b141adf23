"""Ask git which files a merge has left in conflict, and have it merge lines."""

import os
from pathlib import Path

from ct_tui.disk.git import read_blobs, run_git
from ct_tui.disk.locations import checkout_of
from ct_tui.disk.reading import decode
from ct_tui.model.unmerged import Stages

Blobs = dict[int, bytes]  # by stage: 1 is the ancestor, 2 is ours and 3 is theirs

# What a merge, revert, cherry-pick, rebase or `am` keeps in git's folder while it waits
_SIGNS_OF_A_MERGE = ("MERGE_HEAD", "MERGE_MSG", "AUTO_MERGE", "CHERRY_PICK_HEAD", "rebase-merge", "rebase-apply")
_MOST_CONFLICTS_COUNTED = 127


def may_be_merging(folder: Path) -> bool:
    """Whether git's own folder has any sign of a merge. This starts no process."""
    root = checkout_of(folder)
    if root is None:
        return False
    git_dir = root / ".git"
    if git_dir.is_file():  # a worktree or a submodule, as in "gitdir: ../shop/.git/worktrees/fix"
        pointer = os.fsdecode(git_dir.read_bytes())
        git_dir = root / pointer.partition("gitdir:")[2].strip()
    return any(os.path.exists(git_dir / name) for name in _SIGNS_OF_A_MERGE)


def unmerged_blobs(folder: Path) -> dict[Path, Blobs]:
    """Each unmerged file of the folder's whole repository, with its blobs. A link or a submodule has none."""
    found: dict[Path, Blobs] = {}
    for row in run_git(folder, "ls-files", "--unmerged", "-z", "--", ":/").split(b"\0")[:-1]:
        facts, _, name = row.partition(b"\t")  # "100644 BLOB 2\t../notes.md"
        mode, blob, stage = facts.split()
        path = Path(os.path.normpath(folder / os.fsdecode(name)))
        blobs = found.setdefault(path, {})
        if mode.startswith(b"100"):
            blobs[int(stage)] = blob
    return found


def read_stages(folder: Path, path: Path, blobs: Blobs) -> Stages:
    contents = dict(read_blobs(folder, set(blobs.values())))
    texts = {stage: decode(path, contents[blob]) for stage, blob in blobs.items()}
    return Stages(base=texts.get(1), ours=texts.get(2), theirs=texts.get(3))


def merge_lines(sides: tuple[str, str, str]) -> str:
    """git's line merge of three texts, with `<<<<<<< ours`, `=======` and `>>>>>>> theirs` around each conflict."""
    from tempfile import TemporaryDirectory  # `remind` seldom meets a merge

    base, ours, theirs = sides
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    texts = {"ours": ours, "base": base, "theirs": theirs}  # in git's order, and each name becomes a label
    with TemporaryDirectory(prefix="ct-tui-") as folder:
        for name, text in texts.items():
            Path(folder, name).write_bytes(text.encode())
        return run_git(Path(folder), "merge-file", "-p", *texts, highest_exit=_MOST_CONFLICTS_COUNTED).decode()
