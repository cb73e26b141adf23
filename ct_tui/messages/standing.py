"""What is said in place of tiers, of the lessons of an agent that heeds none."""

TEXT = {
    "standing-unreviewed": (
        "unreviewed",
        "未審核",
    ),
    "standing-kept": (
        "kept",
        "已保留",
    ),
    "standing-published": (
        "published",
        "已發布",
    ),
    "group-standings": (
        "Other agents' lessons",
        "其他代理的教訓",
    ),
    "means-unreviewed": (
        "the agent follows it, and nobody has checked it",
        "代理會照做，但還沒有人檢查過",
    ),
    "means-kept": (
        "you confirmed it, and it comes back if it changes",
        "你已確認；內容變更時會再回到佇列",
    ),
    "means-published": (
        "it is also in a file that agents load at every start",
        "同時寫在代理每次啟動都會載入的檔案裡",
    ),
    "next-when-unreviewed": (
        "{@confirm} keeps it, {@reject} takes it out",
        "{@confirm} 保留，{@reject} 移除",
    ),
    "next-when-kept": (
        "{@promote} publishes it for every start",
        "{@promote} 可發布，讓代理每次啟動都載入",
    ),
    "now-kept": (
        "it is kept",
        "內容留在代理的檔案中",
    ),
    "stays-kept": (
        "it stays kept",
        "維持保留",
    ),
    "as-kept": (
        "(kept)",
        "（已保留）",
    ),
    "as-unreviewed": (
        "(unreviewed)",
        "（未審核）",
    ),
    "times-learned": (
        "learned {n} times",
        "學到 {n} 次",
    ),
    "why-repeated": (
        "Learned {n} times",
        "已學到 {n} 次",
    ),
    "own-memory": (
        "your own memory",
        "你自己的記憶",
    ),
    "any-agent": (
        "any agent",
        "所有代理",
    ),
    "who-reads": (
        "read by",
        "讀取者",
    ),
    "by-standing": (
        "by standing",
        "依審核狀態",
    ),
    "published-to": (
        "Published to",
        "已發布至",
    ),
    "latest-unreviewed": (
        "Latest unreviewed",
        "最新的未審核教訓",
    ),
    "status-next": (
        "{@review} goes through them, and {@loads} shows what each agent loads.",
        "{@review} 可逐條審核，{@loads} 可查看各代理載入的內容。",
    ),
    "status-all-reviewed": (
        "Every lesson has had a verdict. {@review} shows any that have changed since.",
        "每條教訓都審核過了。{@review} 會列出之後有變更的教訓。",
    ),
}
