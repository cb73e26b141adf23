"""What some messages say instead in a project that has no Control Tower."""

TEXT = {
    "cost-heading": ("What the lessons cost an agent", "教訓佔用代理的 tokens"),
    "report-tower": (
        "What changed for the agents",
        "對代理的影響",
    ),
    "report-now-apply": (
        "These are confirmed, and were learned more than once",
        "以下教訓已確認，且不只學到一次",
    ),
    "report-now-suggest": (
        "These are now confirmed",
        "以下教訓已確認",
    ),
    "report-now-consider": (
        "These are back, and unreviewed",
        "以下教訓已放回，尚未審核",
    ),
    "report-now-none": ("These have left the agent's files", "以下教訓已從代理的檔案移除"),
    "list-empty": (
        "No lessons yet. They appear here as an agent writes them.",
        "還沒有教訓。代理寫入後就會出現在這裡。",
    ),
    "key-patterns": ("Lessons", "教訓"),
    "key-match": ("Match a task", "比對任務"),
    "key-promote": ("Publish", "發布"),
    "key-promote-to": ("Publish to…", "發布至…"),
    "hint-promote": ("publish", "發布"),
    "choose-target": ("Publish {refs} to", "將{refs}發布至"),
    "filter-syntax": (
        'words  "a phrase"  store:memory  state:dormant  since:2026-04-17  is:confirmed  -negated',
        '文字  "片語"  store:memory  state:dormant  since:2026-04-17  is:confirmed  -排除',
    ),
    "filter-help": (
        'words "phrase" store: state: since: is: -not · esc clears',
        '文字 "片語" store: state: since: is: -排除 · esc 清除',
    ),
    "first-promote": (
        "Publish it to a file that agents load, such as AGENTS.md",
        "發布到代理會載入的檔案，例如 AGENTS.md",
    ),
    "first-evidence": ("Open the commit that added it", "開啟加入它的 commit"),
    "legend": ("In a list: + new, ~ changed, ✓ marked", "清單中：+ 新增、~ 已變更、✓ 已標記"),
    "review-done-next": (
        "{@finish} finishes the review and shows its report.",
        "按 {@finish} 結束這次審核並查看報告。",
    ),
    "indexing": ("Looking for evidence…", "正在尋找證據…"),
    "by-tier": (
        "by who reads them",
        "依讀取者",
    ),
    "empty-patterns-next": ("Lessons appear here as an agent writes them.", "代理寫入教訓後，就會即時顯示在這裡。"),
    "empty-review-next": (
        "New and changed lessons join the queue as an agent writes them. {@since} changes the period.",
        "代理新增或修改教訓時，會自動加入佇列。按 {@since} 可調整期間。",
    ),
    "match-placeholder": ("a sentence, or a file", "一句話或檔案"),
    "match-intro": (
        "Type or paste what the next task is about, to see the lessons that fit.",
        "輸入或貼上下一個任務的內容，即可看到適用的教訓。",
    ),
    "group-standings": (
        "Lessons",
        "教訓",
    ),
    "check-confirmed": (
        "it must be confirmed first",
        "須先經過確認",
    ),
    "also-learned": (
        "Looks like a lesson of {names} too. {@share} publishes it once for all",
        "{names} 似乎也學到這條教訓。{@share} 可一次發布給所有專案",
    ),
    "use-apply": (
        "Confirmed, and learned more than once",
        "已確認，且不只學到一次",
    ),
    "use-suggest": (
        "Confirmed",
        "已確認",
    ),
    "use-consider": (
        "Unreviewed, or changed since its review",
        "未審核，或審核後有變更",
    ),
    "entries-count": (
        "{n:lesson/lessons}",
        "{n} 條教訓",
    ),
    "empty-patterns": (
        "No lessons yet.",
        "還沒有教訓。",
    ),
    "proposal-validate": (
        "Note that it was learned again",
        "記下再次學到",
    ),
    "verb-promote": (
        "publish",
        "發布",
    ),
    "promoted": ("Noted {ref} {step}", "已記下 {ref} {step}"),
    "bulk-promoted": ("Noted {n} lessons as learned again", "已記下 {n} 條教訓再次學到"),
    "report-promoted": ("Learned more than once", "不只學到一次"),
    "group-promote": (
        "Publish",
        "發布",
    ),
    "gate-closed": (
        "{ref} cannot be published yet: {missing}",
        "{ref} 還不能發布：{missing}",
    ),
}
