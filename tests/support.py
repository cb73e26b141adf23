"""A scratch project that tests fill with files and drive through the real command."""

import io
import json
import os
import shutil
import subprocess
from contextlib import redirect_stderr, redirect_stdout
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import pytest

from ct_tui import main
from ct_tui.disk.clock import Clock
from ct_tui.disk.locations import folder_key
from ct_tui.model.plans import Draft, Effect
from ct_tui.stores.agents.locations import claude_memory
from ct_tui.stores.finding import find_project
from ct_tui.workspace import decisions
from ct_tui.workspace.decisions import Tick
from ct_tui.workspace.facade import Workspace

SAMPLE = Path(__file__).parent.parent / "sample_project"
DATA = Path(__file__).parent / "data"
TODAY = date.today().isoformat()

needs_links = pytest.mark.skipif(os.name != "posix", reason="on Windows, making a symbolic link takes a privilege")

# The ways in which editors, git and Windows save one and the same text.
SAVED_AS = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "mixed": lambda text: text.replace("\n\n", "\r\n\n"),
    "no-final-newline": lambda text: text.rstrip("\n"),
    "trailing-spaces": lambda text: text.replace("\n", " \n"),
}


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def corpus(name):
    return (DATA / "corpus" / f"{name}.md").read_bytes().decode()


def lesson(entry_id, title="Prune in late winter", status="🔵", orders="T0001", count=1, day="2026-03-02", **fields):
    """An entry in the template style. A field set to None is left out."""
    values = {
        "Trigger": f"Planning: {title}",
        "Pattern": f"When skipped, trouble follows: {title}",
        "Action": title,
        "Example": f"Seen once: {title}",
        "Source": f"{day} / orchard / {orders}",
        "Verifications": count,
        "Status": status,
    } | {name.replace("_", " "): value for name, value in fields.items()}
    lines = [f"- **{name}**: {value}\n" for name, value in values.items() if value is not None]
    return f"### {entry_id}: {title}\n{''.join(lines)}\n"


class Project:
    def __init__(self, root, global_dir):
        self.root, self.global_dir = root, global_dir
        self.folder = root / "_ct-workorders"
        self.learnings = self.folder / "_learnings.md"
        self.folder.mkdir(parents=True, exist_ok=True)

    @classmethod
    def from_sample(cls, root):
        shutil.copytree(SAMPLE, root)
        return cls(root, root / "global-layer")

    def write(self, text, name="_learnings.md"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def write_global(self, text, name="learnings/patterns.md"):
        return self.write(text, self.global_dir / name)

    def append(self, text):
        with self.learnings.open("ab") as file:
            file.write(text.encode())

    def order(self, order_id, title="Some work", body="", status="DONE"):
        return self.write(f"# {order_id} {title}\n\n- **Status**: {status}\n\n{body}\n", f"{order_id}-work.md")

    def orders(self, count):
        for number in range(1, count + 1):
            self.order(f"T{number:04}")

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    @property
    def text(self):
        return self.learnings.read_bytes().decode()

    def files(self):
        paths = [*self.folder.rglob("*"), *self.global_dir.rglob("*")]
        return {path: path.read_bytes() for path in paths if path.is_file()}

    def run(self, *arguments, code=0):
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            exited = main(["-C", str(self.root), "--global-dir", str(self.global_dir), *map(str, arguments)])
        assert exited == code, out.getvalue() + err.getvalue()
        return Ran(exited, out.getvalue(), err.getvalue())

    def json(self, *arguments, code=0):
        return json.loads(self.run("--json", *arguments, code=code).out)

    def refusal(self, *arguments, code=1):
        """The error's code, having checked that no file changed."""
        before = self.files()
        error = self.json(*arguments, code=code)["error"]
        assert self.files() == before
        return error["code"]

    def entries(self, *query):
        return {entry["ref"]: entry for entry in self.json("list", *query)["entries"]}

    def entry(self, ref):
        return self.json("show", ref)["entry"]

    def workspace(self, **options):
        return Workspace(find_project(self.root, self.global_dir), **options)


JOURNAL = """\
## 2026-01-05 - Net the cherries early
**Learning:** Starlings took the cherries a week before they were ripe.
**Action:** Net the cherry trees when the fruit turns yellow.
## 2026-01-09 - Drain the hose
**Learning:** Water that was left in the hose froze, and split it.
**Action:** Drain every hose before the first frost.

## 2026-01-20 - Oil the shears
**Learning:** Sap made the blades stick.
**Action:** Wipe the shears with oil after use.
"""
INDEX = "# Memory\n\n- [Ladders](ladders.md) — never alone\n- [Crates](crates.md) — five high\n"


def repeat(times):
    """One lesson as an agent writes it again and again, each later than the last."""
    return "".join(
        f"## {date(2026, 3, 1) + timedelta(number)} - Mulch with straw in bed {number + 1}\n"
        "**Learning:** Bare soil dried out within a day.\n**Action:** Mulch the beds with straw after watering.\n\n"
        for number in range(times)
    )


def memory(description, body="Somebody holds it.", name="note"):
    return f"---\nname: {name}\ndescription: {description}\ntype: feedback\n---\n\n{body}\n"


class Allotment(Project):
    """A project without CT."""

    def __init__(self, root, global_dir):
        self.root = self.folder = root
        self.global_dir, self.learnings = global_dir, root / ".jules/bolt.md"
        root.mkdir(parents=True, exist_ok=True)

    def write(self, text, name=".jules/bolt.md"):
        os.utime(path := super().write(text, name), (0, 0))
        return path

    def memories(self, folder=".claude/memory"):
        self.write(memory("Never climb a ladder alone"), Path(folder, "ladders.md"))
        self.write(memory("Stack crates five high at most", "A sixth tips over."), Path(folder, "crates.md"))
        return self.write(INDEX, Path(folder, "MEMORY.md")).parent

    @property
    def claudes_folder(self):
        return claude_memory(self.root, Path(os.environ["CLAUDE_CONFIG_DIR"]))

    def files(self):
        paths = [*self.root.rglob("*"), *Path(os.environ["CLAUDE_CONFIG_DIR"]).rglob("*")]
        return {path: path.read_bytes() for path in paths if path.is_file() and ".git" not in path.parts}

    def titled(self, words, state="active"):
        entries = self.entries("--all-stores").values()
        return [entry for entry in entries if words in entry["title"] and entry["state"] == state]

    def ref(self, words, state="active"):
        (entry,) = self.titled(words, state)
        return entry["ref"]

    def queue(self, *arguments):
        return {entry["title"]: entry["why"] for entry in self.json("review", *arguments)["queue"]}

    def findings(self):
        return {finding["code"]: finding["refs"] for finding in self.json("check")["findings"]}

    def outcomes(self, *arguments):
        return [outcome["code"] for outcome in self.json(*arguments)["outcomes"]]

    def git(self, *arguments, day="2026-03-01"):
        who = ["-c", "user.name=Grower", "-c", "user.email=grower@example.com"]
        dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), f"{day}T12:00:00+00:00")
        subprocess.run(["git", *who, *arguments], cwd=self.root, env=os.environ | dates, check=True)

    def commit(self, subject="work", **when):
        if not shutil.which("git"):
            pytest.skip("git is not installed")
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-qm", subject, **when)


def request(verb, entry, text="", orders=("T0002",), into=None):
    """A request of each kind, for tests that put them all through the same checks."""
    one = (entry,)
    return {
        "confirm": decisions.Confirm(one, rule_approved=True),
        "verify": decisions.Verify(entry, tuple(map(Tick, orders))),
        "helped": decisions.Verify(entry, tuple(Tick(order, Effect.HELPED) for order in orders)),
        "failed": decisions.Verify(entry, tuple(Tick(order, Effect.FAILED) for order in orders)),
        "skip": decisions.Skip(one),
        "reject": decisions.Reject(one, text, with_copies=False),
        "reject-with-copies": decisions.Reject(one, text, with_copies=True),
        "sleep": decisions.Sleep(one, text, with_copies=False),
        "withdraw": decisions.Withdraw(one, text, with_copies=False),
        "restore": decisions.Restore(one),
        "merge": decisions.Merge(one, into),
        "supersede": decisions.Supersede(entry, into, with_copies=False),
        "distinct": decisions.Distinct((entry, into)),
        "observe": decisions.Observe(text, orders, anyway=True),
        "correct": decisions.Observe(text, orders, correction=text),
        "ask": decisions.AskQuestion(text, links=one),
        "distill": decisions.Distill(entry, Draft(text, text, text, text, ())),
        "playbook": decisions.MakePlaybook(one, prefix="AB", override=text),
        "global": decisions.CopyToGlobal(one),
        "rules": decisions.AddToRules(one),
    }[verb]


def decide(workspace, verb, ref, **details):
    return workspace.commit_unseen(request(verb, workspace.snapshot().resolve(ref), **details))


FIVE = "".join(lesson(f"P{number}", status="🟢") for number in range(1, 6))


def overwrite(project, text):
    """Long enough ago that nobody can still be saving it."""
    os.utime(project.write(text), (0, 0))


def commit(git, **when):
    git("add", "-A")
    git("commit", "-qm", "work", **when)


class SkippingClock(Clock):
    """Never waits, but jumps ahead by as much. It may start ahead, too."""

    def __init__(self, ahead=0.0):
        self.ahead = ahead

    def time(self):
        return super().time() + self.ahead

    def monotonic(self):
        return super().monotonic() + self.ahead

    def sleep(self, seconds):
        self.ahead += seconds


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Stored(Allotment):
    """A project as the release of one format left it."""

    def __init__(self, project, samples):
        super().__init__(project.root, project.global_dir)
        self.samples, claude = samples, Path(os.environ["CLAUDE_CONFIG_DIR"])
        places = {"project": self.root, "own-memory": self.claudes_folder, "private-records": self.private_records}
        places["ignored-records"] = self.ignored_records
        for sample in (samples / "after").iterdir():
            shutil.copytree(sample, places.get(sample.name, claude), dirs_exist_ok=True)
        workspace = self.workspace()
        for path in (samples / "journal").iterdir():
            self.put(f"journal/{path.name}", workspace.writer.undo_log.folder / path.name)
        self.put("reviewed-project.json", workspace.reviewed.paths["project"])

    @property
    def private_records(self):
        return Path(os.environ["CLAUDE_CONFIG_DIR"], "ct-tui", "memory", self.claudes_folder.parent.name)

    @property
    def ignored_records(self):
        """The private records of the project's files that git ignores."""
        name = f"{self.root.name}-{folder_key(self.root)}"
        return Path(os.environ["CLAUDE_CONFIG_DIR"], "ct-tui", "projects", name)

    def put(self, name, place):
        text = (self.samples / name).read_text("utf-8")
        folders = {"ROOT": self.root, "OWN_MEMORY": self.claudes_folder, "PRIVATE_RECORDS": self.private_records}
        folders["IGNORED_RECORDS"] = self.ignored_records
        for mark, folder in {**folders, "CLAUDE_FOLDER": Path(os.environ["CLAUDE_CONFIG_DIR"])}.items():
            text = text.replace(mark, folder.as_posix())
        self.write(text, place)
