"""What some messages say instead in a project that has no Control Tower."""

TEXT = {
    "cost-heading": ("What the lessons cost an agent", "教訓佔用代理的 tokens"),
    "heir-raised": (
        "{ref} is now {tier}, like the lesson that it replaces",
        "{ref} 已升為 {tier}，與被它取代的那條相同",
    ),
    "option-rule": ("Make it ⭐", "升為 ⭐"),
    "report-tower": ("Changes in confidence", "置信度的變化"),
    "report-now-apply": ("These are now reliable:", "以下教訓已達可靠："),
    "report-now-suggest": ("These are now confirmed:", "以下教訓已確認："),
    "report-now-consider": ("These are back, and unrated:", "以下教訓已放回，尚未評定："),
    "report-now-none": ("These have left the agent's files:", "以下教訓已從代理的檔案移除："),
    "list-empty": (
        "No lessons yet. They appear here as an agent writes them.",
        "還沒有教訓。代理寫入後就會出現在這裡。",
    ),
    "key-patterns": ("Lessons", "教訓"),
    "key-match": ("Match a task", "比對任務"),
    "key-promote": ("Publish", "發布"),
    "key-promote-to": ("Publish to…", "發布至…"),
    "hint-promote": ("publish", "發布"),
    "choose-target": ("Publish {refs} to", "將 {refs} 發布至"),
    "earned-observed": ("first recorded", "首次記錄"),
    "earned-tentative": ("you confirmed it", "你已確認"),
    "earned-reliable": ("confirmed, and learned in two commits", "已確認，且在兩個 commit 中各學到一次"),
    "earned-rule": ("learned three times, and you approved", "學到三次，並經你同意"),
    "filter-syntax": (
        'words  "a phrase"  tier:tentative  store:memory  state:dormant  since:2026-04-17  is:confirmed  -negated',
        '文字  "片語"  tier:初步  store:memory  state:dormant  since:2026-04-17  is:confirmed  -排除',
    ),
    "filter-help": (
        'words "phrase" tier: store: state: since: is: -not · esc clears',
        '文字 "片語" tier: store: state: since: is: -排除 · esc 清除',
    ),
    "first-evidence": ("Open the commit that added it", "開啟加入它的 commit"),
    "legend": ("In a list: + new, ~ changed, ✓ marked", "清單中：+ 新增、~ 已變更、✓ 已標記"),
    "review-done-next": (
        "{@finish} finishes the review and shows its report.",
        "按 {@finish} 結束這次審核並查看報告。",
    ),
    "indexing": ("Looking for evidence…", "正在尋找證據…"),
    "by-tier": ("by tier", "依置信度"),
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
}
