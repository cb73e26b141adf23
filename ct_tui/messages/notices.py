"""What is wrong or odd in a file that was read."""

TEXT = {
    "agent-settings-broken": (
        "Cannot read the settings in {path}, so the defaults are assumed ({cause})",
        "無法讀取 {path} 的設定，因此以預設值為準（{cause}）",
    ),
    "all-in-a-fence": (
        "the whole file is in a code fence, which holds no lessons; take out its first and last line",
        "整個檔案都在程式碼區塊中，因此讀不到教訓；請刪除第一行與最後一行",
    ),
    "codex-trust-assumed": (
        "by {settings}, assuming that you trust this project in Codex",
        "依 {settings} 判斷，並假設你已在 Codex 信任這個專案",
    ),
    "decisions-overwritten": (
        "Your decision on {refs} was overwritten by an older copy of the file.",
        "你對 {refs} 的決定被舊版檔案覆寫。",
    ),
    "entries-erased": (
        "{refs}, which you added, went missing when another program saved {path}.",
        "你新增的 {refs} 在其他程式儲存 {path} 後不見了。",
    ),
    "fields-without-entry": (
        "These fields have no entry heading, such as “### P1: title”",
        "這些欄位上方沒有條目標題（例如「### P1: 標題」）",
    ),
    "file-gone": ("{path} has been deleted or emptied. It held {refs}.", "{path} 已被刪除或清空，原本有 {refs}。"),
    "file-shrank": (
        "{path} has lost most of its entries. Missing ({n}): {refs}.",
        "{path} 的條目少了一大半。遺失 {n} 項：{refs}。",
    ),
    "front-matter-among-entries": (
        "The front matter describes a lesson, but the file holds other entries, so only those were read",
        "Front matter 描述的是一條教訓，但檔案裡還有其他條目，因此只讀取了那些條目",
    ),
    "front-matter-invalid": (
        "In the front matter, {key} must be {wanted}",
        "Front matter 的 {key} 必須是{wanted}",
    ),
    "hidden-file": (
        "{path} is not read, since its name starts with a dot; rename it to review it",
        "{path} 的檔名以句點開頭，因此不予讀取；若要審核，請重新命名",
    ),
    "import-missing": ("there is no such file", "沒有這個檔案"),
    "import-punctuated": (
        "“{written}” at {path}:{line} imports nothing; put a space after the name",
        "{path}:{line} 的「{written}」沒有匯入任何檔案；請在檔名後留一個空格",
    ),
    "import-too-deep": ("imports are followed for only {hops} hops", "匯入最多只追 {hops} 層"),
    "index-too-long": ("cut after {lines} lines or {units} characters", "只載入前 {lines} 行或 {units} 字"),
    "journal-is-ours": (
        "{path} is one of ct-tui's or Control Tower's own files",
        "{path} 是 ct-tui 或 Control Tower 自己的檔案",
    ),
    "journal-not-markdown": (
        "{path} is not a Markdown file with a name that every system allows",
        "{path} 不是 Markdown 檔案，或檔名並非所有系統都能使用",
    ),
    "late-write": (
        "Another program wrote {refs} to {path} just as ct-tui replaced it, so that text is only in a backup.",
        "其他程式寫入 {refs} 時，ct-tui 正好在更新 {path}，因此那段內容只留在備份中。",
    ),
    "lesson-shape-unknown": (
        "text that may hold lessons, but is no heading, list item or row of a table of lessons",
        "這段文字可能含有教訓，但不是標題、清單項目或教訓表格的列",
    ),
    "link-not-followed": ("{path} is a link that is not followed", "{path} 是連結，不予讀取"),
    "listed-and-gone": (
        "{path} is on this list, and is not there. `ct-tui projects remove` with that path "
        "takes it off, and `projects add` lists its new place.",
        "{path} 列在這份清單中，但檔案不存在。用 `ct-tui projects remove` 加上該路徑可移除，"
        "用 `projects add` 可加入新位置。",
    ),
    "listed-in-vain": (
        "This line is ignored: {why}",
        "這一行已忽略：{why}",
    ),
    "memory-name-cut": (
        "this project's path is so long that Claude's memory in {folder} may be another project's; to "
        "review it, give that path to ct-tui",
        "這個專案的路徑太長，{folder} 中的 Claude 記憶可能屬於別的專案；若要審核，請把該路徑直接交給 ct-tui",
    ),
    "memory-not-moved": (
        "the repository moves Claude's memory to {folder}, which ct-tui does not follow; to "
        "review it, give that path to ct-tui",
        "儲存庫把 Claude 的記憶移到 {folder}，ct-tui 不會跟隨；若要審核，請把該路徑直接交給 ct-tui",
    ),
    "merge-conflict": (
        "A git merge is unresolved here. Only `ct-tui resolve` writes the file until that is mended.",
        "這裡有尚未解決的 git 合併衝突。解決之前，只有 `ct-tui resolve` 會寫入這個檔案。",
    ),
    "no-headings": (
        "This file has text but no headings. An entry starts like “### P1: title”, in UTF-8.",
        "這個檔案有內容卻沒有標題。條目應以「### P1: 標題」開頭，並存成 UTF-8。",
    ),
    "not-a-repository": (
        "“{revision}” is not a date, and {path} is not in a git repository; give a date such as 2026-04-17",
        "「{revision}」不是日期，而 {path} 不在 git 儲存庫中；請改用日期，例如 2026-04-17",
    ),
    "not-imported": ("{path} is read instead; add the line {words} there", "改讀 {path}；請在該檔加上一行 {words}"),
    "only-for-its-paths": ("read only for the paths in its front matter", "只在處理 front matter 所列路徑時才讀取"),
    "operation": ("{verb} {refs}", "{verb} {refs}"),
    "outside-the-checkout": (
        "the repository points outside itself, so ct-tui did not read it",
        "儲存庫指向自身以外的位置，因此 ct-tui 沒有讀取",
    ),
    "past-codex-limit": (
        "cut at {kib} KiB; shorten it, or raise project_doc_max_bytes",
        "只載入前 {kib} KiB；請縮短，或調高 project_doc_max_bytes",
    ),
    "past-the-advice": ("longer than the {lines} lines that are advised", "超過建議的 {lines} 行"),
    "project-moved": (
        "This project was at {path}, where its private records still are. `ct-tui projects "
        "move` with that path brings them here.",
        "這個專案原本在 {path}，私人紀錄還留在那個位置名下。用 `ct-tui projects move` 加上該路徑即可搬過來。",
    ),
    "read-instead": ("{path} is read instead", "改讀 {path}"),
    "record-astray": (
        "{path} names {file}, which is no store of this project, so it is ignored",
        "{path} 指向 {file}，那不是這個專案存放教訓的檔案，因此忽略",
    ),
    "record-unreadable": (
        "{path} cannot be read as a record, so its verdicts are not shown",
        "無法將 {path} 讀為審核紀錄，因此不顯示其中的決定",
    ),
    "revision-needs-git": (
        "“{revision}” is not a date, and git was not found; give a date such as 2026-04-17",
        "「{revision}」不是日期，且找不到 git；請改用日期，例如 2026-04-17",
    ),
    "slept": ("Put {ref} to sleep", "已讓 {ref} 休眠"),
    "switched-off-by": ("switched off by {key} in {path}", "被 {path} 的 {key} 關閉"),
    "switched-off-by-variable": ("switched off by {key} in the environment", "被環境變數 {key} 關閉"),
    "sync-conflict": (
        "{path} looks like a sync tool's second copy of {original}, and was not read. "
        "Move what you need across and delete it, or give it a name of its own.",
        "{path} 像是同步工具為 {original} 留下的第二份副本，因此未讀取。請把需要的內容搬過去再刪除它，或替它另取檔名。",
    ),
    "unclosed-comment": ("This HTML comment is never closed", "這個 HTML 註解沒有關閉"),
    "unclosed-fence": ("This code fence is never closed", "這個程式碼區塊沒有關閉"),
    "unknown-heading": (
        "The heading “{heading}” is neither an entry nor a known section",
        "標題「{heading}」不是條目，也不是已知的區段",
    ),
    "unreachable": ("no Control Tower folder at {where}", "{where} 沒有 Control Tower 資料夾"),
    "verdicts-on-no-store": (
        "There are verdicts on lessons in {path}, which is not read now. `ct-tui projects "
        "add` with that path has it read again.",
        "{path} 的教訓有審核紀錄，但目前不會讀取這個檔案。用 `ct-tui projects add` 加上該路徑即可再次讀取。",
    ),
    "worktree": (
        "This is a linked git worktree, whose learnings may be stale. The main checkout is {main}.",
        "這是 git 的連結 worktree，學習紀錄可能已過時。主要的 checkout 在 {main}。",
    ),
}
