"""Seeded projects of any size, in the journal style and in mixed Chinese and English."""

import random
import subprocess
from itertools import accumulate
from pathlib import Path

ENTRIES = 150
ORDERS = COMMITS = 1000
BUSY_FILES = (".jules/bolt.md", ".claude/memory/MEMORY.md")
_CLAUSES = 400_000
_TIERS = ("", "", "", "", "🔵", "🔵", "🟡", "🟡", "🟢")


class Writer:
    """Text whose words follow Zipf's law, as real text does, so that the indexes have honest work."""

    def __init__(self) -> None:
        self.random = random.Random(7)
        pick = self.random.choices
        characters = [chr(code) for code in self.random.sample(range(0x4E00, 0x9000), 1200)]
        chinese = ["".join(pick(characters, k=2)) for _ in range(4000)]
        english = [f" {''.join(pick('abcdefghilmnoprstuw', k=self.random.randint(4, 9)))} " for _ in range(2000)]
        words = self.random.sample(chinese + english, 6000)
        chosen = pick(words, cum_weights=list(accumulate(1 / rank for rank in range(5, 6005))), k=4 * _CLAUSES)
        # Drawing every word afresh would take longer than the benchmark itself.
        self.clauses = ["".join(chosen[start : start + 4]).replace("  ", " ") for start in range(0, len(chosen), 4)]

    def text(self, words: int) -> str:
        return "，".join(self.random.choices(self.clauses, k=max(1, round(words / 4)))).strip()

    def items(self, count: int, words: int) -> str:
        return "\n".join(f"- {self.text(words)}" for _ in range(count))

    def day(self) -> str:
        return f"2026-{self.random.randint(1, 11):02}-{self.random.randint(1, 28):02}"

    def entry(self, number: int, orders: int) -> str:
        cited = "、".join(f"T{self.random.randint(1, orders):04}" for _ in range(2))
        tier = self.random.choice(_TIERS)
        return (
            f"## L{number:03} - {self.day()} — {self.text(5)}\n\n**來源**：{cited}\n\n**觸發條件**：{self.text(16)}\n\n"
            f"**現象**：\n{self.items(4, 17)}\n\n**規則**：\n{self.items(4, 17)}\n\n"
            f"**數據點**：`{self.text(2)}` {self.text(24)}\n\n"
            + (f"**驗證次數**：1\n\n**狀態**：{tier}\n\n" if tier else "")
            + "**候選晉升**：Project 層\n\n---\n\n"
        )

    def order(self, number: int, entries: int) -> str:
        title, day = self.text(5), self.day()
        start, end = f"{day} 10:00", f"{day} 10:25"
        head = f"---\ntitle: {title}\nstatus: DONE\nstarted_at: {start}\ncompleted_at: {end}\n---\n"
        if number % 4:
            fields = {"任務名稱": title, "狀態": "DONE", "開始時間": start, "完成時間": end}
            head = f"# 工單 T{number:04}\n\n" + "".join(f"- **{name}**：{value}\n" for name, value in fields.items())
        lesson = f"依 L{self.random.randint(1, entries):03} 處理。" if number % 3 == 0 else ""
        brief = f"## 目標\n\n{self.text(30)}\n\n{self.items(14, 12)}"
        return f"{head}\n{brief}\n\n## 回報區\n\n{lesson}\n{self.items(14, 12)}\n"


def generate(root: Path, scale: int) -> Path:
    """Returns the learnings file."""
    writer, folder = Writer(), root / "_ct-workorders"
    archive = folder / "_archive" / "workorders"
    archive.mkdir(parents=True)
    entries, orders = ENTRIES * scale, min(ORDERS * scale, 99_999)
    for number in range(1, orders + 1):
        place = folder if number > orders - 100 else archive
        (place / f"T{number:04}-work.md").write_text(writer.order(number, entries), "utf-8")
    learnings = folder / "_learnings.md"
    learnings.write_text("# Learnings\n\n" + "".join(writer.entry(n, orders) for n in range(1, entries + 1)), "utf-8")
    return learnings


def generate_stores(root: Path, scale: int, commits: int = COMMITS) -> Path:
    """A project without CT, with a third of its lessons in each shape of store. Returns the journal."""
    writer, (journal, index), lessons = Writer(), BUSY_FILES, ENTRIES * scale
    files, stream = {journal: "", index: ""}, []
    for commit in range(commits):
        changed = {f"src/part{commit % 50}.py": writer.items(20, 8)}
        for number in range(commit * lessons // commits, (commit + 1) * lessons // commits):
            title, story, rule = writer.text(6), writer.text(40), writer.text(24)
            if number % 3 == 0:
                files[journal] += f"## {writer.day()} - {title}\n**Learning:** {story}\n**Action:** {rule}\n\n"
                changed[journal] = files[journal]
            elif number % 3 == 1:
                files[index] += f"- [Note {number}](note{number}.md) — {writer.text(4)}\n"
                head = f"---\nname: Note {number}\ndescription: {title}\ntype: feedback\n---\n"
                changed |= {
                    index: files[index],
                    f".claude/memory/note{number}.md": f"{head}\n{rule}\n\n**Why:** {story}\n",
                }
            else:
                head = f'---\ntitle: "{title}"\ntags:\n  - one\n  - two\n---\n'
                changed[f"docs/solutions/area{number % 7}/fix{number}.md"] = (
                    f"{head}\n## Problem\n\n{story}\n\n## Prevention\n\n{rule}\n"
                )
        stream.append(f"commit refs/heads/main\ncommitter A <a@example.com> {1_770_000_000 + 3600 * commit} +0000\n")
        stream.append(_data(writer.text(6)))
        stream += (f"M 100644 inline {name}\n{_data(text)}" for name, text in changed.items())
    root.mkdir(parents=True)
    for command, feed in (
        (["init", "-q", "-b", "main"], ""),
        (["fast-import", "--quiet"], "".join(stream)),
        (["checkout", "-qf", "main"], ""),
    ):
        subprocess.run(["git", *command], cwd=root, input=feed.encode(), check=True)
    return root / journal


def _data(text: str) -> str:
    return f"data {len(text.encode())}\n{text}\n"
