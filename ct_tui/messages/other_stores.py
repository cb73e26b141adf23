"""Other agents' stores: their lessons, evidence, findings and refusals."""

TEXT = {
    "store-control-tower": ("CT", "CT"),
    "store-memory": ("memory", "記憶"),
    "store-journal": ("journal", "日誌"),
    "store-solutions": ("solutions", "解法"),
    "by-store": ("by store", "依來源"),
    "loads-at-start": ("The agent loads this at every start", "代理每次啟動都會載入"),
    "loads-on-demand": ("The agent reads this on demand", "代理需要時才會讀取"),
    "loads-index-line": (
        "The agent reads this on demand; only its index line loads at every start",
        "代理需要時才會讀取；每次啟動只載入它的索引行",
    ),
    "is-out-of-store": (
        "Its text was removed from {path}, and is kept in ct-tui's review record",
        "內容已從 {path} 移除，保存在審核紀錄中",
    ),
    "repeat-counted": ("{ref} was learned {n} times", "{ref} 已學到 {n} 次"),
    "text-removed": ("its text was removed from {path}", "內容已從 {path} 移除"),
    "text-back": ("The text of {ref} is back in {path}", "{ref} 的內容已放回 {path}"),
    "twin-stays": ("The same text is still in {refs}", "相同的內容還留在 {refs}"),
    "may-hold-another": (
        "The text of {ref} may hold a second lesson, which is removed with it",
        "{ref} 的內容可能還包含另一條教訓，會一起移除",
    ),
    "has-vanished": (
        "{ref} is no longer in {path}. Put it back ({@restore}), or reject it ({@reject})",
        "{ref} 已不在 {path} 中。請放回（{@restore}）或否決（{@reject}）",
    ),
    "towers-only": (
        "That is only for Control Tower's own entries, and {ref} is from the {store} store",
        "這只適用於 Control Tower 自己的條目，而 {ref} 來自「{store}」",
    ),
    "needs-tower": (
        "That needs Control Tower, which this project does not have. `ct-tui init` sets it up",
        "這需要 Control Tower，但這個專案沒有。可用 `ct-tui init` 建立",
    ),
    "not-in-this-project": ("{key} is not used in this project", "這個專案用不到 {key}"),
    "not-for-this-lesson": (
        "{key} does not apply to this lesson, whose evidence is its commit",
        "{key} 不適用於這條教訓，它的證據是 commit",
    ),
    "memory-folder-only": (
        "Only a memory folder is open. Open its project to publish there",
        "目前只開啟了記憶資料夾。要發布請先開啟它的專案",
    ),
    "record-astray": (
        "{path} names {file}, which is no store of this project, so it is ignored",
        "{path} 指向 {file}，那不是這個專案存放教訓的檔案，因此略過",
    ),
    "link-not-followed": ("{path} is a link that is not followed", "{path} 是連結，不予讀取"),
    "lesson-shape-unknown": (
        "text that may hold lessons, but is no heading, list item or row of a table of lessons",
        "這段文字可能含有教訓，但不是標題、清單項目或教訓表格的列",
    ),
    "relation-added": ("added it", "加入這條教訓"),
    "commit-files": ("It also changed {files}", "同時修改了 {files}"),
    "commit-brought-many": (
        "That commit brought {n} lessons at once, so it proves none of them.",
        "該 commit 一次加入 {n} 條教訓，無法當作其中任何一條的證據。",
    ),
    "commit-only-lessons": ("That commit changed nothing but lessons.", "該 commit 只修改了教訓檔案。"),
    "commit-silent": (
        "No passage found in its changes.",
        "它的變更中找不到對應的段落。",
    ),
    "commit-none": ("No commit has added this lesson yet.", "還沒有任何 commit 加入這條教訓。"),
    "commit-outside-git": (
        "Claude's own folder is not in git, so there is no commit to show.",
        "Claude 自己的資料夾不在 git 中，因此沒有 commit 可看。",
    ),
    "commit-unknown": ("There is no commit to show: {cause}", "沒有 commit 可看：{cause}"),
    "cost-on-demand": ("About {tokens} tokens more, read on demand", "另有約 {tokens} tokens 在需要時才讀取"),
    "lessons-elsewhere": (
        "{n:more lesson is/more lessons are} in other agents' stores (--all-stores)",
        "其他代理的檔案中還有 {n} 條教訓（--all-stores）",
    ),
    "was-in": ("was in {path}", "原本在 {path}"),
    "listed-in": ("listed in {path}", "列在 {path}"),
    "health-vanished": ("Confirmed, now missing", "已確認卻消失"),
    "health-index-cut-off": ("Past the index's limit", "超出索引上限"),
    "health-unindexed": ("Not in the index", "不在索引中"),
    "health-dead-index-line": ("Index line with no file", "索引行沒有對應檔案"),
    "finding-vanished": (
        "{n:confirmed lesson has/confirmed lessons have} gone from the agent's files",
        "{n} 條已確認的教訓從代理的檔案中消失了",
    ),
    "finding-index-cut-off": (
        "{n:memory is/memories are} listed past the 200 lines or 25,000 characters that load",
        "{n} 則記憶列在會載入的前 200 行或 25,000 字之後",
    ),
    "finding-unindexed": (
        "{n:memory is/memories are} not in the index, so the agent does not know of them",
        "{n} 則記憶不在索引中，代理不知道它們存在",
    ),
    "finding-dead-index-line": (
        "{n:index line lists/index lines list} a file that is gone",
        "{n} 行索引所列的檔案已不存在",
    ),
    "remedy-vanished": (
        "Put it back ({@restore}), or let it go ({@reject}).",
        "放回（{@restore}），或就此否決（{@reject}）。",
    ),
    "remedy-index-cut-off": (
        "Retire or merge other memories, so that these move up.",
        "停用或合併其他記憶，讓這些往前移。",
    ),
    "remedy-unindexed": ("Add their lines ({@reindex}).", "補上索引行（{@reindex}）。"),
    "remedy-dead-index-line": ("Remove those lines ({@reindex}).", "移除這些索引行（{@reindex}）。"),
    "option-put-back": ("Put {ref} back", "放回 {ref}"),
    "option-let-go": ("Let it go: reject it", "不要了：否決它"),
    "option-reindex": ("Bring the index up to date", "更新索引"),
    "option-make-room": ("Choose a memory to put to sleep", "選一則記憶讓它休眠"),
    "option-sleep": ("{title} ({ref})", "{title}（{ref}）"),
    "make-room": ("Which memory should sleep, to make room for {ref}?", "要讓哪一則記憶休眠，騰出位置給 {ref}？"),
    "reindexed": ("{path}: {added:line/lines} added, {removed} removed", "{path}：新增 {added} 行，移除 {removed} 行"),
    "index-in-step": ("Every index is up to date", "所有索引都是最新的"),
    "private-not-indexed": (
        "{refs} is private, so it is not listed in {path}, which is shared",
        "{refs} 是私人的，因此不列入共用的 {path}",
    ),
    "verb-reindex": ("reindex", "更新索引"),
    "cmd-reindex": (
        "bring each memory index up to date, and mask secrets in records",
        "更新各個記憶索引，並遮蔽紀錄中的機密",
    ),
    "opt-all-stores": (
        "include other agents' lessons in a Control Tower project",
        "在 Control Tower 專案中也納入其他代理的教訓",
    ),
    "file-in-use-again": (
        "{path} is in use again, so {ref} cannot go back. Its text is in {record}",
        "{path} 已被重新使用，無法放回 {ref}。它的內容在 {record}",
    ),
    "record-unreadable": (
        "{path} cannot be read as a record, so its verdicts are not shown",
        "無法將 {path} 讀為審核紀錄，因此不顯示其中的決定",
    ),
    "links-stay": (
        "Links to {ref} stay in {places}",
        "{places} 仍有指向 {ref} 的連結",
    ),
    "links-to": (
        "links to {names} ({path}:{line})",
        "連到 {names}（{path}:{line}）",
    ),
    "finding-dead-link": (
        "{n:lesson links/lessons link} to a memory that was retired or has gone",
        "{n} 則教訓連到已停用或已不存在的記憶",
    ),
    "health-dead-link": (
        "Dead links",
        "失效的連結",
    ),
    "remedy-dead-link": (
        "Open each at its line ({@edit}), and take the link out.",
        "逐一開到那一行（{@edit}），移除連結。",
    ),
    "reader-tower": (
        "the tower",
        "塔台",
    ),
    "reader-any": (
        "the project's agents",
        "專案的各個 agent",
    ),
    "reader-agent": (
        "{name}",
        "{name}",
    ),
    "reader-private": (
        "your own sessions",
        "你自己的工作階段",
    ),
    "reader-private-agent": (
        "your own {name}",
        "你自己的 {name}",
    ),
    "merge-takes-away": (
        "{ref} is read by {loses}, and {into} by {keeps}. A merge takes the lesson away from "
        "{loses} (on a command line, --yes allows that).",
        "{ref} 的讀者是 {loses}，{into} 的讀者是 {keeps}。合併後 {loses} "
        "就讀不到這則教訓（在命令列上可用 --yes 同意）。",
    ),
    "option-merge-anyway": (
        "Merge them anyway",
        "仍然合併",
    ),
    "taken-from": (
        "It is no longer read by {loses}",
        "{loses} 不會再讀到它",
    ),
    "moved-out-of-reach": (
        "The journal of {ref} is now {path}, which is no store that ct-tui reads. Its text is in {record}.",
        "{ref} 的日誌已移到 {path}，那不是 ct-tui 會讀的位置。它的內容在 {record}。",
    ),
    "report-private": (
        "{n:private lesson was/private lessons were} decided too. This report names none.",
        "另有 {n} 則私人教訓已做決定，報告中不列出。",
    ),
    "project-moved": (
        "This project was at {path}, where its private records still are. `ct-tui projects "
        "move` with that path brings them here.",
        "這個專案原本在 {path}，私人紀錄還留在那個位置名下。用 `ct-tui projects move` 加上該路徑即可搬過來。",
    ),
    "place-left": (
        "{path} has gone, and only its private records hold {n:lesson/lessons}. If it was "
        "moved, run `ct-tui projects move` with that path in its new place.",
        "{path} 已不存在，有 {n} 則教訓只留在它的私人紀錄裡。若是搬家了，請在新位置執行 "
        "`ct-tui projects move` 加上該路徑。",
    ),
    "still-there": (
        "{path} is still there, so its records and history stay with it",
        "{path} 仍然存在，它的紀錄與歷史不會被搬走",
    ),
    "nothing-left-there": (
        "Nothing is kept under {path}. `ct-tui projects` lists the places that have gone.",
        "{path} 名下沒有任何紀錄。`ct-tui projects` 會列出已不存在的位置。",
    ),
    "prompt-move": (
        "Bring {n:private record/private records} and {steps:undo step/undo steps} here from {old}? [y/N] ",
        "要把 {old} 的 {n} 份私人紀錄與 {steps} 個復原步驟搬到這裡嗎？[y/N] ",
    ),
    "move-needs-yes": (
        "This would bring {n:private record/private records} and {steps:undo step/undo "
        "steps} here from {old}. Add --yes.",
        "這會把 {old} 的 {n} 份私人紀錄與 {steps} 個復原步驟搬到這裡。請加上 --yes。",
    ),
    "past-moved": (
        "{n:private record/private records}, {steps:undo step/undo steps}, the sprint and "
        "the dismissals of {old} now belong to this project",
        "{old} 的 {n} 份私人紀錄、{steps} 個復原步驟、衝刺與已忽略的警告，現在屬於這個專案",
    ),
    "all-in-a-fence": (
        "the whole file is in a code fence, which holds no lessons; take out its first and last line",
        "整個檔案都在程式碼區塊中，因此讀不到教訓；請刪除第一行與最後一行",
    ),
    "memory-name-cut": (
        "this project's path is so long that Claude's memory in {folder} may be another project's; to "
        "review it, give that path to ct-tui",
        "這個專案的路徑太長，{folder} 中的 Claude 記憶可能屬於別的專案；若要審核，請把該路徑直接交給 ct-tui",
    ),
    "hidden-file": (
        "{path} is not read, since its name starts with a dot; rename it to review it",
        "{path} 的檔名以句點開頭，因此不予讀取；若要審核，請重新命名",
    ),
    "memory-not-moved": (
        "the repository moves Claude's memory to {folder}, which ct-tui does not follow; to "
        "review it, give that path to ct-tui",
        "儲存庫把 Claude 的記憶移到 {folder}，ct-tui 不會跟隨；若要審核，請把該路徑直接交給 ct-tui",
    ),
    "commit-unread": ("Its changes could not be checked: {cause}", "無法檢查它的變更：{cause}"),
    "commit-beyond-shallow": (
        "this is a shallow clone, and the lesson is uncommitted or older than its history (`git fetch --unshallow`)",
        "這是淺層 clone，這條教訓尚未 commit，或比現有的歷史更早（`git fetch --unshallow`）",
    ),
}
