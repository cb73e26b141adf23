"""What the rules and the analysis say of a lesson: gates, proposals, signs and a finding's details."""

TEXT = {
    "already-global": ("{ref} is already in the global layer, as {into}", "{ref} 已在全域層（{into}）"),
    "assumption-anti-patterns": ("These are separate mistakes with separate causes", "這些是成因各異的獨立錯誤"),
    "assumption-demoted": ("A passed backtest predicts live results", "通過回測就能預測實戰結果"),
    "assumption-failed-backtest": (
        "This work splits into subtasks that can be checked",
        "這項工作能拆成可檢查的子任務",
    ),
    "assumption-failing": ("We understood the cause when we wrote the lesson", "寫下教訓時，我們已經了解成因"),
    "assumption-overridden": ("A playbook can wait for two recurrences", "Playbook 可以等到重現兩次再建立"),
    "assumption-relearned": ("A lesson that is written down gets used", "寫下來的教訓就會被用上"),
    "assumption-trusted-rejected": ("What recurred twice will go on being true", "重現過兩次的事會一直成立"),
    "assumption-unprevented": ("Telling the tower is enough to prevent it", "只要讓塔台知道就能避免"),
    "at-line": ("{path}:{line}", "{path}:{line}"),
    "at-top": ("⭐ is the highest tier", "⭐ 已是最高的置信度"),
    "check-adoption": (
        "needs {need} live runs with {rate} or more accepted, has {have}",
        "需要 {need} 次採納率達 {rate} 的實戰，目前 {have} 次",
    ),
    "check-confirmed": ("it must be confirmed, or 🟢 and up", "須經確認，或達 🟢 以上"),
    "check-false": ("false positives {have}, needs {need} or less", "誤報率 {have}，不得超過 {need}"),
    "check-live-run": ("a research card needs one live run, has {have}", "研究型卡片需要一次實戰，目前 {have} 次"),
    "check-local": (
        "the tower marked it as useful to other projects, and it has no global copy yet",
        "塔台認為其他專案也用得上，且尚無全域副本",
    ),
    "check-orders": (
        "happened in {have} of the {need} work orders needed",
        "已在 {have} 張工單發生過，需要 {need} 張",
    ),
    "check-passed-runs": ("{have} of the {need} passing runs needed", "需要 {need} 次達標的執行，目前 {have} 次"),
    "check-projects": ("verified in {have} of the {need} projects needed", "已在 {have} 個專案驗證，需要 {need} 個"),
    "check-recall": ("backtest recall {have}, needs {need} or more", "回測召回率 {have}，需達 {need}"),
    "check-trusted": (
        "a playbook needs a 🟢 or ⭐ lesson, and this one is {tier}",
        "Playbook 只能由 🟢 或 ⭐ 的教訓建立，這一條是 {tier}",
    ),
    "check-used": (
        "used in {have} of the {need} projects needed ({names})",
        "已用於 {have} 個專案（{names}），需要 {need} 個",
    ),
    "cited-by": ("cited by {refs}", "被 {refs} 提到"),
    "commit-beyond-shallow": (
        "this is a shallow clone, and the lesson is uncommitted or older than its history (`git fetch --unshallow`)",
        "這是淺層 clone，這條教訓尚未 commit，或比現有的歷史更早（`git fetch --unshallow`）",
    ),
    "commit-brought-many": (
        "That commit brought {n} lessons at once, so it proves none of them.",
        "該 commit 一次加入 {n} 條教訓，無法當作其中任何一條的證據。",
    ),
    "commit-none": ("No commit has added this lesson yet.", "還沒有任何 commit 加入這條教訓。"),
    "commit-outside-git": (
        "Claude's own folder is not in git, so there is no commit to show.",
        "Claude 自己的資料夾不在 git 中，因此沒有 commit 可看。",
    ),
    "commit-unknown": ("There is no commit to show: {cause}", "沒有 commit 可看：{cause}"),
    "commit-unread": ("Its changes could not be checked: {cause}", "無法檢查它的變更：{cause}"),
    "conflict-archived": (
        "One side archived {name}, and the other changed it",
        "一方封存了 {name}，另一方卻修改了它",
    ),
    "conflict-in-words": ("Both sides changed the same words of {name}", "雙方都修改了 {name} 的同一段文字"),
    "conflict-outside-block": ("This conflict is outside ct-tui's block", "這個衝突在 ct-tui 的區塊之外"),
    "conflict-taken-out": (
        "One side retired or removed {name}, and the other changed it",
        "一方停用或移除了 {name}，另一方卻修改了它",
    ),
    "copy-among-namesakes": (
        "one of several lines in {file} that bear its label",
        "{file} 中帶有它的標籤的幾行之一",
    ),
    "copy-by-hand": ("a hand-written rule in {file} that names it", "{file} 中提到它的一條手寫規則"),
    "copy-elsewhere": ("global {ref}, which is not on this machine", "全域的 {ref}（不在這台電腦上）"),
    "copy-global": ("global {ref}", "全域 {ref}"),
    "copy-in-project": (
        "its line in {project}'s {file}",
        "它在 {project} 的 {file} 中的那一行",
    ),
    "copy-of-another": (
        "a copy in another machine's global layer",
        "另一台電腦全域層中的副本",
    ),
    "copy-playbook": ("playbook {ref}", "Playbook {ref}"),
    "copy-unnamed": ("a global copy whose id is not given", "未註明編號的全域副本"),
    "copy-published": ("its line in {file} (“{words}”)", "它在 {file} 中的那一行（「{words}」）"),
    "copy-rule": ("its rule in _local-rules.md", "_local-rules.md 中的規則"),
    "cost-unchecked": (
        "The cost of {orders} could not be checked: write tokens with their subtasks, as 240000/6",
        "無法檢查 {orders} 的成本：請把 tokens 連同子任務數一起寫，例如 240000/6",
    ),
    "deleted-and-edited": (
        "one side deleted this lesson's file, and the other edited it. `git add` keeps it, and `git rm` drops it",
        "一方刪除了這條教訓的檔案，另一方修改了它。要保留請用 `git add`，要刪除請用 `git rm`",
    ),
    "demote-cost": (
        "{have} tokens a subtask in {orders}, over 1.5 × the cap of {cap}",
        "{orders} 每個子任務 {have} tokens，超過上限 {cap} 的 1.5 倍",
    ),
    "demote-overturned": (
        "over {limit} overturned twice in a row ({orders})",
        "連續兩次推翻率超過 {limit}（{orders}）",
    ),
    "due-reliable": (
        "seen {have} times, so {@confirm} makes it 🟢",
        "已出現 {have} 次，確認（{@confirm}）即可升為 🟢",
    ),
    "due-rule": (
        "seen {have} times: confirm it ({@confirm}) to make it ⭐. Confirming several at once never does",
        "已出現 {have} 次，確認（{@confirm}）即可升為 ⭐；一次確認多條則不會升為 ⭐",
    ),
    "each-of": ("{causes}", "{causes}"),
    "empty-file": ("The file is empty", "這個檔案是空的"),
    "episode-overdue": ("unreviewed since {day}", "自 {day} 起未曾審核"),
    "episodes-recur": ("{refs} tell the same story, in {orders}", "{refs} 描述同一件事，出現於 {orders}"),
    "evidence-no-file": ("no file with this id", "找不到這個編號的檔案"),
    "evidence-none": ("No work order is linked to this entry.", "沒有工單與此條目相關。"),
    "failed-in": ("failed in {names}", "在 {names} 失效"),
    "front-matter-broken": (
        "The front matter is not valid YAML ({detail}); its values are read as written",
        "Front matter 不是有效的 YAML（{detail}）；各值依原樣讀取",
    ),
    "front-matter-expands": (
        "The front matter was ignored: its aliases or nesting would take it past the limit of {limit} KiB",
        "Front matter 的別名或巢狀層次展開後會超過 {limit} KiB 上限，已忽略",
    ),
    "front-matter-too-large": (
        "The front matter is over the limit of {limit} KiB, and was not read",
        "Front matter 超過 {limit} KiB 上限，未讀取",
    ),
    "front-matter-unclosed": ("The front matter has no closing ---", "Front matter 缺少結尾的 ---"),
    "gate-record-ignored": (
        "{why} on a clone, since git ignores its record. Commit `.ct-tui/`",
        "在其他 clone 上{why}，因為 git 忽略了它的紀錄。請 commit `.ct-tui/`",
    ),
    "gate-skipped": (
        "{why}. It was skipped on this machine, and a skip is no verdict",
        "{why}。它在這台電腦上被略過了，但略過不算決定",
    ),
    "holds-secret": (
        "{kind}, in {path}",
        "{kind}，位於 {path}",
    ),
    "ignored-lines": (
        "only this checkout has the lines that were published to {file}",
        "只有這個 checkout 有發布到 {file} 的內容",
    ),
    "ignored-records": (
        "only this checkout has the verdicts in {path}, so a clone finds those lessons unreviewed",
        "只有這個 checkout 有 {path} 中的審核結果，其他 clone 會把那些教訓當成未審核",
    ),
    "in-dispute": (
        "disputed, since it failed in {names}; confirm it ({@confirm}) or withdraw it ({@withdraw})",
        "有爭議：在 {names} 失效；請確認（{@confirm}）或撤回（{@withdraw}）",
    ),
    "in-no-rules-file": (
        "it is {tier}, and in no file that the working agents load",
        "已達 {tier}，但實際做事的代理還讀不到它",
    ),
    "is-candidate": ("marked as a global candidate", "已標為全域候選"),
    "line-in-a-comment": ("the line stands in a comment", "這一行位於註解之中"),
    "links-to": (
        "links to {names} ({path}:{line})",
        "連到 {names}（{path}:{line}）",
    ),
    "listed-in": ("listed in {path}", "列在 {path}"),
    "markers-committed": (
        "its markers were committed or staged, so git's index has no ancestor to merge from. Mend it by hand",
        "衝突標記已被提交或暫存，git 的索引中沒有可供合併的共同祖先。請手動修復",
    ),
    "markers-unpaired": (
        "the conflict markers at line {line} do not pair up. Finish that conflict by hand",
        "第 {line} 行的衝突標記無法配對。請手動處理完該處衝突",
    ),
    "missed-by": ("{agent} does not get it from {file}: {cause}", "{agent} 無法從 {file} 讀到它：{cause}"),
    "named-by": (
        "named by {orders}, with no outcome yet",
        "{orders} 提到它，但還沒有記下效果",
    ),
    "needs-confirmation": ("{@confirm} confirms it and makes it 🟡", "確認（{@confirm}）後即為 🟡"),
    "needs-count": (
        "⭐ needs {need} verifications, has {have} ({@verify})",
        "⭐ 需要 {need} 次驗證，目前 {have} 次（{@verify}）",
    ),
    "needs-orders": (
        "for 🟢 it must have happened in {need} work orders; {have} so far ({@verify})",
        "須在 {need} 張工單發生過才能升為 🟢，目前 {have} 張（{@verify}）",
    ),
    "needs-projects": (
        "🟢 needs {need} projects, has {have} ({@verify})",
        "🟢 需要 {need} 個專案，目前 {have} 個（{@verify}）",
    ),
    "needs-ticks": (
        "for 🟢, tick {need} work orders where it happened ({@verify})",
        "勾選 {need} 張發生過這件事的工單，即可升為 🟢（{@verify}）",
    ),
    "needs-your-words": (
        "It needs your rule: {why}.",
        "需要你的規則：{why}。",
    ),
    "no-review-finished": (
        "No review has been finished yet ({@finish}), so everything counts as new.",
        "還沒有結束過任何一期審核（{@finish}），因此所有條目都視為新增。",
    ),
    "observations-recur": ("“{text}” was seen in {orders}", "「{text}」出現於 {orders}"),
    "outdated-in": ("its copy in {files} may no longer say what it does", "它在 {files} 中的副本可能已和它的意思不同"),
    "outlived-by": ("still in force: {copies}", "仍生效：{copies}"),
    "project-cites": ("{name} cites it in {where}", "{name} 在 {where} 引用了它"),
    "promoted-out-of-reach": ("promoted after it was retired: {copies}", "停用後才被晉升：{copies}"),
    "project-has-gone": (
        "{path} has gone. `ct-tui projects remove {name}` forgets it",
        "{path} 已不存在。`ct-tui projects remove {name}` 可將它移出清單",
    ),
    "project-is-source": ("{name} is one of its sources", "{name} 是來源專案"),
    "project-not-since": ("{name} has not been active since {day}", "{name} 在 {day} 之後沒有活動"),
    "project-untouched": ("{name} never cited it (last active {day})", "{name} 未曾引用（最後活動 {day}）"),
    "recurred-in": ("happened in {names}", "在 {names} 發生過"),
    "run-ct-evolve": (
        "The tower has logged {n} observations since its last entry. Run /ct-evolve in the tower.",
        "最新的條目之後，塔台又記下了 {n} 筆觀察。請在塔台執行 /ct-evolve。",
    ),
    "says-it-replaces": (
        "{ref} says that {by} replaces it: “{sentence}”",
        "依 {ref} 的內文，已由 {by} 取代：「{sentence}」",
    ),
    "sprint-by-dates": (
        "Going by the entries' own dates, so edits and undated entries are missed: {cause}",
        "改依條目本身的日期判斷，因此看不出修改，也會漏掉沒有日期的條目：{cause}",
    ),
    "stale-bug": ("it is about {bugs}, now closed", "所針對的 {bugs} 已結案"),
    "stale-says": ("its own text says “{words}”", "內文寫著「{words}」"),
    "status-not-a-field": (
        "This is not read as a status, so the entry is unrated. Write it as “**Status**: 🟡”.",
        "這一行不會被當作狀態，因此條目視為未評。請寫成「**狀態**：🟡」。",
    ),
    "times-learned": (
        "learned {n} times",
        "學到 {n} 次",
    ),
    "twin-at": ("{path}:{line} (“{words}”)", "{path}:{line}（「{words}」）"),
    "verdict-because": ("{said}: {reason}", "{said}：{reason}"),
    "verdict-on": ("{said} on {day}", "{said}（{day}）"),
    "verdict-rejected": ("rejected", "已被否決"),
    "verdict-withdrawn": ("withdrawn", "已被撤回"),
    "waiting-since": ("since {day}", "自 {day} 起"),
    "was-in": ("was in {path}", "原本在 {path}"),
    "was-turned-down": ("It repeats {ref} “{title}”, which was {said}", "它與 {ref}「{title}」重複，該條目{said}"),
    "why-shortening": ("without its story, the tower would have only that line", "故事移出後，塔台只剩這一行可讀"),
    "withdrawn": ("Withdrew {ref}", "已撤回 {ref}"),
    "yaml-line": ("line {line}", "第 {line} 行"),
}
