"""Further journals, and the review of all projects at once."""

TEXT = {
    "verb-add-journal": (
        "add a journal",
        "加入日誌",
    ),
    "verb-remove-journal": (
        "remove a journal",
        "移除日誌",
    ),
    "journal-added": (
        "{path} is now one of this project's journals. Commit {list}, and every clone reads it too",
        "{path} 已成為這個專案的日誌。提交 {list} 後，每個 clone 都會讀取它",
    ),
    "journal-removed": (
        "{path} is no longer read. The file is untouched",
        "不再讀取 {path}，檔案本身沒有變動",
    ),
    "journal-read-already": (
        "{path} is read already",
        "已經會讀取 {path}",
    ),
    "journal-not-listed": (
        "{path} is not among the files that were added to this project",
        "{path} 不在這個專案另外加入的檔案之中",
    ),
    "journal-outside": (
        "{path} is not inside a project, or is a link that leads out of it",
        "{path} 不在專案之內，或是指向專案之外的連結",
    ),
    "journal-not-markdown": (
        "{path} is not a Markdown file with a name that every system allows",
        "{path} 不是 Markdown 檔案，或檔名並非所有系統都能使用",
    ),
    "journal-instructs": (
        "{path} holds instructions for an agent. ct-tui never takes text out of those, so it cannot be a journal",
        "{path} 是給代理的指示檔。ct-tui 不會移除這類檔案的文字，因此不能當作日誌",
    ),
    "journal-is-ours": (
        "{path} is one of ct-tui's or Control Tower's own files",
        "{path} 是 ct-tui 或 Control Tower 自己的檔案",
    ),
    "listed-in-vain": (
        "This line is ignored: {why}",
        "這一行已略過：{why}",
    ),
    "verdicts-on-no-store": (
        "There are verdicts on lessons in {path}, which is not read now. `ct-tui projects "
        "add` with that path has it read again.",
        "{path} 的教訓有審核紀錄，但目前不會讀取這個檔案。用 `ct-tui projects add` 加上該路徑即可再次讀取。",
    ),
    "likely-journals": (
        "These may hold lessons. `ct-tui projects add FILE` has one read from now on:",
        "這些檔案可能含有教訓。執行 `ct-tui projects add FILE` 後就會讀取：",
    ),
    "memory-always-known": (
        "{path} is one of Claude's memory folders, which are listed for as long as they exist",
        "{path} 是 Claude 的記憶資料夾，只要存在就會列出",
    ),
}
