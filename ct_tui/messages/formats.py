"""What is wrong with a file or a path that was read."""

TEXT = {
    "merge-conflict": (
        "A git merge is unresolved here. The file is not written until its conflict markers are gone.",
        "這裡有尚未解決的 git 合併衝突。移除衝突標記之前，不會寫入這個檔案。",
    ),
    "sync-conflict": (
        "{path} looks like a sync tool's second copy of {original}, and was not read. "
        "Move what you need across and delete it, or give it a name of its own.",
        "{path} 像是同步工具為 {original} 留下的第二份副本，因此未讀取。請把需要的內容搬過去再刪除它，或替它另取檔名。",
    ),
    "health-merge-conflict": ("Unresolved merge", "合併衝突未解決"),
    "health-sync-conflict": ("Second copy from a sync tool", "同步工具留下的副本"),
    "remedy-merge-conflict": (
        "Keep the correct side of each conflict, and delete the marker lines.",
        "每處衝突留下正確的一方，再刪除標記行。",
    ),
    "remedy-sync-conflict": ("Compare the two files, and keep one.", "比對這兩個檔案，只留下一個。"),
    "front-matter-expands": (
        "The front matter was ignored: its aliases or nesting would take it past the limit of {limit} KiB",
        "Front matter 的別名或巢狀層次展開後會超過 {limit} KiB 上限，已忽略",
    ),
    "yaml-expands": (
        "{path} was not read: its size, aliases or nesting take it past the limit of {limit} KiB",
        "{path} 的大小、別名或巢狀層次超過 {limit} KiB 上限，未讀取",
    ),
    "empty-file": ("The file is empty", "這個檔案是空的"),
    "yaml-line": ("line {line}", "第 {line} 行"),
    "front-matter-invalid": (
        "In the front matter, {key} must be {wanted}",
        "Front matter 的 {key} 必須是{wanted}",
    ),
    "wanted-id": ("one word, such as GP012", "單一代號，例如 GP012"),
    "wanted-text": ("text", "文字"),
    "wanted-kind": ("pattern, anti-pattern or sequence", " pattern、anti-pattern 或 sequence"),
    "wanted-zone": ("strategic, tactical or episodic", " strategic、tactical 或 episodic"),
    "wanted-status": ("a tier (🔵 🟡 🟢 ⭐) or a state (❌ 💤 ⏸)", "置信度（🔵 🟡 🟢 ⭐）或狀態（❌ 💤 ⏸）"),
    "wanted-count": ("a whole number", "整數"),
    "wanted-date": ("a date, such as 2026-04-17", "日期，例如 2026-04-17"),
    "front-matter-among-entries": (
        "The front matter describes a lesson, but the file holds other entries, so only those were read",
        "Front matter 描述的是一條教訓，但檔案裡還有其他條目，因此只讀取了那些條目",
    ),
    "unknown-home": ("Cannot tell whose home folder {path} starts from", "無法判斷 {path} 指的是哪位使用者的家目錄"),
    "no-working-folder": (
        "The current folder no longer exists. Change to another one.",
        "目前的資料夾已不存在。請切換到別的資料夾。",
    ),
    "cost-unchecked": (
        "The cost of {orders} could not be checked: write tokens with their subtasks, as 240000/6",
        "無法檢查 {orders} 的成本：請把 tokens 連同子任務數一起寫，例如 240000/6",
    ),
}
