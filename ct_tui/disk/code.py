"""Ask git which names a project's code has, once had, and lost in which commit. Documents are no code."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.git import NoHistory, read_blobs, run_git
from ct_tui.model.history import Commit

MOST_FILES = 20_000
MOST_MIB = 64
_LARGEST_FILE = 1 << 20  # a larger one is generated, or data
_DOCUMENTS = ("md", "mdx", "mdc", "markdown", "rst", "adoc")
_NO_TEXT = (
    "png",
    "jpg",
    "jpeg",
    "gif",
    "ico",
    "icns",
    "webp",
    "pdf",
    "woff",
    "woff2",
    "ttf",
    "zip",
    "gz",
    "mp3",
    "mp4",
)
_IS_NO_CODE = re.compile(rf"(?i)\.(?:{'|'.join(_DOCUMENTS + _NO_TEXT)})$".encode())
_ONLY_CODE = ("--", ".", *(f":(exclude,icase)*.{extension}" for extension in _DOCUMENTS))
_WORD_BYTES = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else 0x20 for byte in range(256))
_UNCOMMITTED = re.compile("0+")


def _has_whole(data: bytes, name: bytes) -> bool:
    """Whether the data has the name as a whole word or path: `load` is in `load(x)`, and not in `reload(x)`."""
    joins = _WORD_BYTES | {ord("-")} if b"-" in name else _WORD_BYTES
    at = data.find(name)
    while at >= 0:
        end = at + len(name)
        is_joined = (at > 0 and data[at - 1] in joins) or (end < len(data) and data[end] in joins)
        if not is_joined and not _runs_on(data, at, end):
            return True
        at = data.find(name, at + 1)
    return False


def _runs_on(data: bytes, start: int, end: int) -> bool:
    """Whether a name's letters beyond ASCII go on to either side, as `讀取設定` does in `讀取設定檔`."""
    before = data[max(start - 4, 0) : start].decode(errors="ignore")[-1:]
    after = data[end : end + 4].decode(errors="ignore")[:1]
    return (data[start] > 0x7F and before.isalnum()) or (data[end - 1] > 0x7F and after.isalnum())


def _blobs(project: Path, names: Collection[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """The name and content of each of these blobs that is text."""
    return ((name, data) for name, data in read_blobs(project, names) if b"\0" not in data[:1024])


class Absent(NamedTuple):
    """The names that the code at HEAD lacks, and the parts of it that were not searched."""

    names: set[str]
    unread: frozenset[bytes]  # the paths of the files that were too large to read
    submodules: list[str]


class _File(NamedTuple):
    path: bytes
    blob: bytes
    size: int


def _tree_at_head(project: Path) -> tuple[list[_File], list[str]]:
    """The files at HEAD, and the paths of its submodules."""
    files = []
    submodules = []
    for row in run_git(project, "ls-tree", "-r", "-l", "-z", "HEAD").split(b"\0")[:-1]:
        facts, _, path = row.partition(b"\t")
        _, kind, blob, size = facts.split()
        if kind == b"commit":
            submodules.append(os.fsdecode(path))
        elif size.isdigit():
            files.append(_File(path, blob, int(size)))
        else:
            raise NoHistory("git-failed", detail=f"{blob.decode()} missing")
    return files, submodules


def absent_at_head(project: Path, names: Iterable[str]) -> Absent:
    """Which of these names stand neither in a path nor in the code at HEAD."""
    files, submodules = _tree_at_head(project)
    code = [file for file in files if not _IS_NO_CODE.search(file.path)]
    small = {file.blob: file.size for file in code if file.size <= _LARGEST_FILE}
    if len(small) > MOST_FILES or sum(small.values()) > MOST_MIB << 20:
        raise NoHistory("code-too-large", files=f"{MOST_FILES:,}", size=MOST_MIB)
    texts = [b"\n".join(file.path for file in files)]
    texts.extend(data for _, data in _blobs(project, small))
    wanted = {name: name.encode().translate(_ONLY_WORDS).split() for name in names}
    asked = {word for words in wanted.values() for word in words}
    holders: dict[bytes, list[bytes]] = {}  # the texts that have each word
    for data in texts:
        for word in asked.intersection(data.translate(_ONLY_WORDS).split()):
            holders.setdefault(word, []).append(data)

    def is_there(name: str, words: list[bytes]) -> bool:
        fewest = min((holders.get(word, []) for word in words), key=len, default=texts)
        return any(_has_whole(data, name.encode()) for data in fewest)

    absent = {name for name, words in wanted.items() if not is_there(name, words)}
    unread = frozenset(file.path for file in code if file.size > _LARGEST_FILE)
    return Absent(absent, unread, submodules)


def once_had(project: Path, wanted: Mapping[str, Collection[str]], unread: Collection[bytes]) -> dict[str, set[str]]:
    """For each commit, which of its names it had. HEAD has none of them, so only files that differ are read."""
    found: dict[str, set[str]] = {commit: set() for commit in wanted}
    commits_with: dict[bytes, list[str]] = {}
    for commit, names in wanted.items():
        listing = run_git(project, "diff-tree", "-r", "-z", "--relative", "--diff-filter=DMT", commit, "HEAD")
        # Facts and path take turns, as in ":100644 000000 OLD_BLOB NEW_BLOB D", "src/pump.py".
        words = listing.split(b"\0")
        changed = [(facts.split(), path) for facts, path in zip(words[::2], words[1::2], strict=False)]
        changed = [(facts, path) for facts, path in changed if not _IS_NO_CODE.search(path) and path not in unread]
        paths = b"\n".join(path for _, path in changed)
        found[commit].update(name for name in names if _has_whole(paths, name.encode()))
        for facts, _ in changed:
            if facts[0].startswith(b":100"):  # a plain file
                commits_with.setdefault(facts[2], []).append(commit)
    for blob, data in _blobs(project, commits_with):
        if len(data) > _LARGEST_FILE:
            continue
        commits = commits_with[blob]
        unfound: set[str] = set()
        for commit in commits:
            unfound.update(name for name in wanted[commit] if name not in found[commit])
        for name in unfound:
            if _has_whole(data, name.encode()):
                for commit in commits:
                    if name in wanted[commit]:
                        found[commit].add(name)
    return found


def line_commits(project: Path, path: Path) -> list[str]:
    """The commit that last changed each line, or "" where none has. An untracked file has no lines."""
    name = path.relative_to(project).as_posix()
    if not os.path.exists(path) or not run_git(project, "ls-files", "--with-tree=HEAD", "--", f":(literal){name}"):
        return []
    blamed = run_git(project, "blame", "--porcelain", "-w", "--", name)
    commits = re.findall(r"(?m)^([0-9a-f]{40,64}) \d+ \d+", blamed.decode(errors="replace"))
    return ["" if _UNCOMMITTED.fullmatch(commit) else commit for commit in commits]


def timeline(project: Path) -> list[tuple[str, int]]:
    """Every commit with its time, each before its parents."""
    listing = run_git(project, "rev-list", "--date-order", "--timestamp", "HEAD", "--")
    rows = (row.split() for row in listing.decode().splitlines())
    return [(commit, int(time)) for time, commit in rows]


def commits_since(project: Path, commit: str) -> set[str]:
    return set(run_git(project, "rev-list", f"{commit}..HEAD", "--").decode().split())


def removing_commit(project: Path, name: str, since: str) -> Commit | None:
    """The last commit since `since` that took a name out of the code, or deleted a file of that name.

    Git reads every diff since then, so ask only about a name that someone is looking at.
    """
    log = ("log", "-1", "--format=%H %as %at %s", f"{since}..HEAD")
    edge = "[^A-Za-z0-9_-]" if "-" in name else "[^A-Za-z0-9_]"
    word = f"(^|{edge}){name.replace('.', '[.]')}({edge}|$)"
    places = (f":(glob)**/{name}", f":(glob)**/{name}/**", f":(glob)**/{name}.*")
    answers = (
        run_git(project, *log, "--pickaxe-regex", f"-S{word}", *_ONLY_CODE),
        run_git(project, *log, "--no-renames", "--diff-filter=D", "--", *places),
    )
    commits = []
    for answer in answers:
        row = answer.decode(errors="replace").rstrip("\n").split(" ", 3)
        if len(row) == 4:
            commit, day, time, subject = row
            commits.append(Commit(commit, date.fromisoformat(day), int(time), subject))
    return max(commits, key=lambda commit: commit.time, default=None)


def commits_adding_submodules(project: Path, submodules: Collection[str]) -> set[str]:
    """The commits that added a submodule. `submodules` are the paths at HEAD; `.gitmodules` finds one that moved."""
    if not submodules:
        return set()
    places = [":(top).gitmodules", *(f":(literal){path}" for path in submodules)]
    log = ("log", "--full-history", "--full-diff", "--raw", "--no-renames", "--diff-filter=AT", "--format=%x01%H")
    commits = run_git(project, *log, "HEAD", "--", *places).decode(errors="replace").split("\x01")
    # As in ":000000 160000 0000000 1a2b3c4 A\tvendor/pump"
    return {commit.split()[0] for commit in commits if re.search(r"(?m)^:\d+ 160000 ", commit)}


def files_with(project: Path, name: str) -> list[str]:
    """The tracked files that go by this name or hold it now, relative to the project."""
    named = run_git(project, "ls-files", "-z", "--", f":(glob)**/{name}") if "." in name else b""
    listed = named or run_git(project, "grep", "-I", "-l", "-z", "-w", "-F", "-e", name, *_ONLY_CODE, exit_1_is_no=True)
    return os.fsdecode(listed).split("\0")[:-1]
