"""Why a file or git could not be read or written."""

TEXT = {
    "bad-prefix-setting": (
        "{path}: {key} must be 2–4 capital letters, not “{value}”",
        "{path}：{key} 必須是 2–4 個大寫字母，而不是「{value}」",
    ),
    "bad-yaml": ("{path} is not valid YAML: {detail}", "{path} 不是有效的 YAML：{detail}"),
    "binary": ("{path} is not UTF-8 text, and was not read", "{path} 不是 UTF-8 文字檔，未讀取"),
    "busy": (
        "{path} keeps changing, so nothing was written. Try again.",
        "{path} 持續變動中，因此未寫入。請再試一次。",
    ),
    "cannot-read": ("Cannot read {path}: {cause}", "無法讀取 {path}：{cause}"),
    "cannot-recover": (
        "A write was interrupted, and can be neither finished nor undone. {record}. "
        "Check the files against their backups (`ct-tui backups`), then run `ct-tui recover --discard`.",
        "有一次寫入中斷，且無法完成或復原。{record}。"
        "請對照備份檢查檔案（`ct-tui backups`），再執行 `ct-tui recover --discard`。",
    ),
    "cannot-redo": (
        "Cannot redo “{what}”: that text in {path} has changed since",
        "無法重做「{what}」：{path} 中的那段內容之後又被修改",
    ),
    "cannot-undo": (
        "Cannot undo “{what}”: that text in {path} has changed since. Older steps can still be undone ({@history}).",
        "無法復原「{what}」：{path} 中的那段內容之後又被修改。更早的步驟仍可復原（{@history}）。",
    ),
    "cannot-write": ("Cannot write {path}: {cause}", "無法寫入 {path}：{cause}"),
    "code-too-large": (
        "the project has over {files} files or {size} MiB of code",
        "專案的程式碼超過 {files} 個檔案或 {size} MiB",
    ),
    "cr-line-endings": (
        "{path} ends its lines with CR alone. Save it with LF or CRLF.",
        "{path} 的換行只有 CR。請改用 LF 或 CRLF 儲存。",
    ),
    "editor-failed": ("Cannot start {editor}: {cause}", "無法啟動 {editor}：{cause}"),
    "failed-after-rescue": ("{cause} · {warning}", "{cause} · {warning}"),
    "gate-cannot-tell": (
        "The check could not be made, so it does not pass: {cause}",
        "無法完成檢查，因此不予通過：{cause}",
    ),
    "git-absent": ("{path} is not in a git repository", "{path} 不在 git 儲存庫中"),
    "git-distrusts": (
        "git will not read the repository around {path}, which another user owns "
        "(“dubious ownership”; if you trust it, add it to git's safe.directory)",
        "{path} 所在的儲存庫屬於其他使用者，git 拒絕讀取（若你信任它，請加入 git 的 safe.directory）",
    ),
    "git-failed": ("git failed ({detail})", "git 執行失敗（{detail}）"),
    "git-ignores": ("git ignores {path}", "git 忽略了 {path}"),
    "git-no-commit": ("the repository has no commit yet", "這個儲存庫還沒有任何 commit"),
    "git-partial": (
        "this is a partial clone, which lacks files that are needed (clone it without `--filter`)",
        "這是部分（partial）clone，缺少所需的檔案（請不加 `--filter` 重新 clone）",
    ),
    "git-shallow": (
        "this is a shallow clone, which lacks the older commits (`git fetch --unshallow`)",
        "這是淺層（shallow）clone，缺少較早的 commit（`git fetch --unshallow`）",
    ),
    "git-too-young": ("git has no copy of {path} from before {day}", "git 中沒有 {path} 在 {day} 之前的版本"),
    "git-unrelated": ("this branch shares no history with {revision}", "這個分支與 {revision} 沒有共同的歷史"),
    "interrupted": (
        "The write stopped part way. {cause}. Finish or undo it ({@recover}).",
        "寫入中途停止。{cause}。請完成或復原它（{@recover}）。",
    ),
    "locked": ("Another ct-tui has held {path} for too long", "另一個 ct-tui 佔用 {path} 太久"),
    "newer-format": (
        "{path} was written by a newer ct-tui; upgrade to use it",
        "{path} 由較新的 ct-tui 寫入；請先升級",
    ),
    "no-git": ("git could not be run", "無法執行 git"),
    "no-project": (
        "No lessons were found in {path} or above it: no _ct-workorders folder, and no agent's journal or memory. "
        "Name a project with -C, set one up with `ct-tui init`, or try `ct-tui demo`.",
        "{path} 及其上層都找不到教訓：沒有 _ct-workorders 資料夾，也沒有代理的日誌或記憶。請用 -C 指定專案、用 "
        "`ct-tui init` 建立，或試試 `ct-tui demo`。",
    ),
    "no-such-file": ("{path} does not exist", "{path} 不存在"),
    "no-such-path": (
        "{path} does not exist. To try ct-tui on a sample project, run `ct-tui demo`.",
        "{path} 不存在。想用範例專案試試，請執行 `ct-tui demo`。",
    ),
    "no-working-folder": (
        "The current folder no longer exists. Change to another one.",
        "目前的資料夾已不存在。請切換到別的資料夾。",
    ),
    "not-a-file": ("{path} is not a regular file", "{path} 不是一般檔案"),
    "not-utf8": (
        "{path} is not UTF-8 (line {line}). Save it as UTF-8.",
        "{path} 不是 UTF-8 編碼（第 {line} 行）。請另存為 UTF-8。",
    ),
    "read-only": ("{path} is read-only, so nothing was written", "{path} 是唯讀檔案，因此未寫入"),
    "record-in-the-way": (
        "{record}, and may be the step that you mean, so nothing was changed. "
        "Choose a step ({@history}), or give the record up with `ct-tui recover --discard`.",
        "{record}，而它可能正是你要的那一步，因此未做任何變更。"
        "請指定步驟（{@history}），或以 `ct-tui recover --discard` 捨棄該紀錄。",
    ),
    "sprint-record-lost": (
        "{path}, the record of the last finished review, is missing or damaged. Finish again ({@finish}).",
        "上一期審核的紀錄 {path} 遺失或已損毀。再結束一次審核（{@finish}）即可重新開始。",
    ),
    "too-large": ("{path} is over the limit of {limit} MiB, and was not read", "{path} 超過 {limit} MiB 上限，未讀取"),
    "unknown-home": ("Cannot tell whose home folder {path} starts from", "無法判斷 {path} 指的是哪位使用者的家目錄"),
    "would-be-too-large": (
        "That would take {path} past {limit} MiB, more than ct-tui opens, so nothing was written",
        "這會使 {path} 超過 ct-tui 能開啟的 {limit} MiB，因此未寫入",
    ),
    "yaml-expands": (
        "{path} was not read: its size, aliases or nesting take it past the limit of {limit} KiB",
        "{path} 的大小、別名或巢狀層次超過 {limit} KiB 上限，未讀取",
    ),
}
