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
    "journal-added-here": (
        "{path} is now one of this project's journals. Git ignores it, so only this machine remembers that",
        "{path} 已成為這個專案的日誌。git 會忽略它，因此只有這台電腦會記住",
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
    "line-joined": (
        "{labels} published the same words, so that line now names this lesson too",
        "{labels} 已發布過相同的文字，因此只在那一行加上這條教訓的標籤",
    ),
    "line-shared": (
        "That line no longer names it, and stays for {labels}",
        "那一行已不再標示它，但因 {labels} 而保留",
    ),
    "target-claude-for-all": (
        "Claude's rules for every project",
        "Claude 適用所有專案的規則",
    ),
    "target-agents-for-all": (
        "Codex's AGENTS.md for every project",
        "Codex 適用所有專案的 AGENTS.md",
    ),
    "about-for-all": (
        "one line that loads at every start, in every project",
        "一行規則，每個專案每次啟動都會載入",
    ),
    "about-once-for-all": (
        "one line that loads in every project, {names} among them",
        "一行規則，所有專案都會載入，包括 {names}",
    ),
    "also-learned": (
        "Looks like a lesson of {names} too. {@publish-for-all} publishes it once for all",
        "{names} 似乎也學到這條教訓。{@publish-for-all} 可一次發布給所有專案",
    ),
    "also-learned-published": (
        "Looks like a lesson of {names} too, and is published for every project",
        "{names} 似乎也學到這條教訓，已發布給所有專案",
    ),
    "in-other-projects": (
        "In other projects",
        "其他專案",
    ),
    "opt-share-to": (
        "publish it to this agent's file for every project",
        "發布到這個代理適用所有專案的檔案",
    ),
    "finish-one-project": (
        "A review is finished in one project at a time, so --finish does not go with --all-projects",
        "審核要逐一專案結束，因此 --finish 不能與 --all-projects 併用",
    ),
    "one-project-only": (
        "That is for one project at a time. {@projects} opens one by itself",
        "這項功能一次只能用於一個專案。按 {@projects} 單獨開啟專案",
    ),
    "project-too-slow": (
        "it did not answer in time",
        "未在時限內回應",
    ),
    "in-all-projects": (
        "all projects · {scope}",
        "所有專案 · {scope}",
    ),
    "passed-over": (
        "Could not be read, and passed over: {names}",
        "無法讀取，已略過：{names}",
    ),
    "for-every-project": (
        "every project",
        "所有專案",
    ),
    "looking-in-others": (
        "Looking in the other projects…",
        "正在查看其他專案…",
    ),
    "nothing-anywhere": (
        "Nothing waits for review in any project.",
        "所有專案都沒有待審核的教訓。",
    ),
    "no-project-readable": (
        "None of the known projects can be read",
        "已知的專案都無法讀取",
    ),
    "start-all": (
        "Review all projects",
        "審核所有專案",
    ),
    "start-all-note": (
        "One queue for them all, and for Claude Code's memory.",
        "把所有已知專案與 Claude Code 的記憶排進同一個佇列。",
    ),
    "start-add": (
        "Read {path} as lessons",
        "把 {path} 當作教訓來讀",
    ),
    "start-add-note": (
        "It goes on a list in .ct-tui/, for every clone.",
        "會列入 .ct-tui/ 的清單，每個 clone 都適用。",
    ),
    "their-words-differ": (
        "{label} is published for every project in other words: “{words}”. If {ref} means "
        "the same, publish it with those words ({@text}), and the two share the line",
        "{label} 已用不同的文字發布給所有專案：「{words}」。若 {ref} 的意思相同，"
        "請用這段文字發布（{@text}），兩者就會共用一行",
    ),
    "option-their-line": (
        "It means the same: share that line",
        "意思相同：共用那一行",
    ),
    "option-own-line": (
        "It says something else: give it a line of its own",
        "意思不同：另寫一行",
    ),
    "published-by-another": (
        "Looks like a lesson that {names} has published for every project",
        "{names} 似乎已把這條教訓發布給所有專案",
    ),
    "copy-in-project": (
        "its line in {project}'s {file}",
        "它在 {project} 的 {file} 中的那一行",
    ),
    "listed-and-gone": (
        "{path} is on this list, and is not there. `ct-tui projects remove` with that path "
        "takes it off, and `projects add` lists its new place.",
        "{path} 列在這份清單中，但檔案不存在。用 `ct-tui projects remove` 加上該路徑可移除，"
        "用 `projects add` 可加入新位置。",
    ),
    "project-has-gone": (
        "{path} has gone. `ct-tui projects remove {name}` forgets it",
        "{path} 已不存在。`ct-tui projects remove {name}` 可將它移出清單",
    ),
    "no-store-now": (
        "{path} is not read as lessons now. Open it by its path again, or add it with `ct-tui projects add`",
        "目前不會把 {path} 當作教訓讀取。請再次以路徑開啟，或用 `ct-tui projects add` 加入",
    ),
}
