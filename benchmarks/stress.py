"""`python -m benchmarks.stress`: decisions beside outside writers of all three kinds, killed at random."""

import argparse
import io
import json
import multiprocessing
import os
import random
import re
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from benchmarks.generate import BUSY_FILES, generate, generate_stores
from ct_tui import main as ct_tui

KINDS = ("append", "rename", "in place")
VERBS = {"confirm": 4, "sleep": 3, "reject": 3, "restore": 7, "undo": 4, "observe": 1, "promote": 1, "archive": 1}
_ROUND = 100  # decisions on one copy of the project, which the outside saves make grow fast
_GONE = "entries lost that the file held"
_MARKER = re.compile(rb"outside-(\d+)-end")


def command(root: Path, *arguments: str) -> dict[str, Any]:
    out = io.StringIO()
    with redirect_stdout(out), redirect_stderr(io.StringIO()):
        ct_tui(["-C", str(root), "--json", *arguments])
    return dict(json.loads(out.getvalue()))


def decide_until_killed(root: Path, refs: list[str], seed: int, results: Connection) -> None:
    pick, is_ct = random.Random(seed), (root / "_ct-workorders").exists()
    verbs = {verb: weight for verb, weight in VERBS.items() if is_ct or verb not in ("observe", "archive")}
    while True:
        (verb,), ref = pick.choices(list(verbs), list(verbs.values())), pick.choice(refs)
        arguments = {
            "undo": [],
            "archive": [],
            "observe": [f"seen {pick.getrandbits(64):x} {pick.getrandbits(64):x}", "--order", "T0001"],
            "promote": [ref, "--to", "global" if is_ct else "agents"],
        }.get(verb, [ref])
        answer = command(root, verb, *arguments, "--yes")
        results.send(f"made {verb}" if answer.get("operation") else answer.get("error", {}).get("code", "no change"))


class Tower(threading.Thread):
    """Adds one entry with each save. It takes no lock, and saves one thing at a time, so it never loses its own."""

    def __init__(self, paths: list[Path], seed: int, pause: float) -> None:
        super().__init__(daemon=True)
        self._paths, self._pick, self._pause = paths, random.Random(seed), pause
        self.stop = threading.Event()
        self.kinds: list[str] = []
        self.held: set[int] = set()  # its entries that a later read found in the file

    def run(self) -> None:
        while not self.stop.wait(self._pick.uniform(0.008, 2 * self._pause)):
            kind, (path,) = self._pick.choice(KINDS), self._pick.choices(self._paths, (4, 1))
            entry = f"\n## L{100_000 + len(self.kinds)} - outside-{len(self.kinds)}-end\nSeen.\n".encode()
            self.kinds.append(kind)
            if kind == "append":
                with path.open("ab") as file:
                    file.write(entry)
                continue
            text = path.read_bytes()
            self.held |= markers(text)
            at = self._pick.choice([len(text), max(0, text.find(b"\n## ")) or len(text)])
            self._save(path, text[:at] + entry + text[at:], kind)

    def _save(self, path: Path, text: bytes, kind: str) -> None:
        target = path.with_suffix(".new") if kind == "rename" else path
        half = self._pick.choice([0, self._pick.randrange(len(text))])
        with target.open("wb", buffering=0) as file:
            file.write(text[:half])
            if kind == "in place":
                time.sleep(self._pick.choice([0, 0.002, 0.03]))
            file.write(text[half:])
        if kind == "rename":
            os.replace(target, path)


def markers(text: bytes) -> set[int]:
    return set(map(int, _MARKER.findall(text)))


def ids_in(root: Path) -> Counter[str]:
    return Counter(entry["id"] for entry in command(root, "list")["entries"])


def run_round(scratch: Path, root: Path, decisions: int, seed: int, pause: float) -> Counter[str]:
    shared = scratch / ".claude/control-tower-data/learnings/patterns.md"
    shared.parent.mkdir(parents=True)
    shared.write_text("# Global patterns\n\n### GP001: A first lesson\n- **Status**: 🟡\n", "utf-8")
    folder = Path(command(root, "status")["folder"])
    entries, pick = command(root, "list", "layer:project", "kind:pattern")["entries"], random.Random(seed)
    refs = [entry["ref"] for entry in pick.sample(entries, min(40, len(entries))) if "#" not in entry["ref"]]
    original, counts, rescued = ids_in(root), Counter[str](), set[int]()
    written = [folder / "_learnings.md", shared] if folder != root else [root / name for name in BUSY_FILES]
    tower = Tower(written, seed, pause)
    processes = multiprocessing.get_context("spawn")
    tower.start()
    while decisions_in(counts) < decisions:
        received, sent = processes.Pipe(duplex=False)
        decider = processes.Process(target=decide_until_killed, args=(root, refs, pick.getrandbits(32), sent))
        decider.start()
        sent.close()
        counts.update(received.recv() for _ in range(pick.randint(1, 30)))
        time.sleep(pick.uniform(0, 0.15))
        decider.kill()
        decider.join()
        counts["kills"] += 1
        counts.update(recover(root, pick))
        counts["files left behind"] += len([*folder.rglob(".*.ct-tui.*"), *shared.parent.glob(".*.ct-tui.*")])
        for copy in (scratch / "state/copies").glob("*-rescued.md"):
            rescued |= markers(copy.read_bytes())
    tower.stop.set()
    tower.join()

    missing = set(range(len(tower.kinds))) - markers(b"".join(path.read_bytes() for path in written))
    # An entry that we moved out of the archive is erased by a save whose read came first. No order of ours stops that.
    erased = (original - ids_in(root)).total()
    command(root, "reapply", "--yes")
    gone = (original - ids_in(root)).total()
    # A lesson that we put back and a save from an old read took out again is still in its record.
    records = b"".join(path.read_bytes() for path in root.glob(".ct-tui/*.md"))
    in_records = sum(f'"id": "{name}"'.encode() in records for name in original - ids_in(root))
    counts["lessons that only their record now has"], gone = in_records, gone - in_records
    erased -= in_records
    counts["entries erased by a save from an old read, noticed and put back"] = erased - gone
    counts["entries that the file held and only a rescued copy now has"] = len(missing & tower.held & rescued)
    counts[_GONE] = gone + len(missing & tower.held - rescued)
    for number, kind in enumerate(tower.kinds):
        fate = "kept" if number not in missing else "only in a rescued copy" if number in rescued else "LOST"
        counts[f"outside saves, {kind}: {fate}"] += 1
    return counts


def decisions_in(counts: Counter[str]) -> int:
    return sum(count for result, count in counts.items() if result.startswith("made"))


def recover(root: Path, pick: random.Random) -> list[str]:
    if not command(root, "recover")["operations"]:
        return []
    for choice in (*pick.sample(["--finish", "--undo"], 2), "--discard"):
        if "error" not in command(root, "recover", choice):
            return [f"recover {choice}"]
    return ["recover failed"]


def set_up(scratch: Path, project: Path | None, other_stores: bool) -> Path:
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(scratch)))
    os.environ.update(CODEX_HOME=str(scratch / ".codex"), CT_TUI_CACHE_DIR=str(scratch / "cache"))
    os.environ.update(CLAUDE_CONFIG_DIR=str(scratch / ".claude"), CT_TUI_STATE_DIR=str(scratch / "state"))
    root = scratch / "project"
    if project:
        shutil.copytree(project, root, ignore=shutil.ignore_patterns(".git"), copy_function=shutil.copyfile)
    elif other_stores:
        generate_stores(root, 1, commits=1)
    else:
        generate(root, 1)
    return root


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=2000)
    parser.add_argument("--project", type=Path, help="run on a scratch copy of this project, not on generated files")
    parser.add_argument("--other-stores", action="store_true", help="generate a project without CT")
    parser.add_argument("--pause", type=float, default=0.1, help="mean seconds between outside saves")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    counts = Counter[str]()
    while (left := options.decisions - decisions_in(counts)) > 0:
        with tempfile.TemporaryDirectory() as name:
            root = set_up(Path(name), options.project, options.other_stores)
            counts.update(run_round(Path(name), root, min(left, _ROUND), options.seed * 10**6 + left, options.pause))
        print(f"{decisions_in(counts)} decisions, {counts[_GONE]} {_GONE}", file=sys.stderr, flush=True)
    print(*(f"{count:>6}  {result}" for result, count in sorted(counts.items())), sep="\n")
    return 1 if counts[_GONE] else 0


if __name__ == "__main__":
    sys.exit(main())
