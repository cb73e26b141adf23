"""Why a lesson has come back to the queue, and the gate for pull requests."""

TEXT = {
    "why-applied": (
        "The tower applies it, and nobody has judged it",
        "塔台正在套用，但還沒有人審核過",
    ),
    "why-used": (
        "A work order has used it since your verdict",
        "你裁決之後，有工單用到它",
    ),
    "why-code-gone": (
        "It names code that has gone since your verdict",
        "它提到的程式碼在你裁決之後被移除了",
    ),
    "waiting-new": (
        "{n} new",
        "{n} 條新的",
    ),
    "waiting-changed": (
        "{n} changed",
        "{n} 條有變更",
    ),
    "waiting-disputed": (
        "{n} disputed",
        "{n} 條有爭議",
    ),
    "waiting-used": (
        "{n} used",
        "{n} 條被用到",
    ),
    "waiting-code-gone": (
        "{n:names/name} code that has gone",
        "{n} 條提到已移除的程式碼",
    ),
    "waiting-ready": (
        "{n} ready",
        "{n} 條可晉升",
    ),
    "waiting-applied": (
        "{n} applied unjudged",
        "{n} 條未審就在套用",
    ),
    "used-in": (
        "Used since your verdict",
        "裁決之後被用到",
    ),
    "used-title": (
        "How did {ref} fare?",
        "{ref} 的效果如何？",
    ),
    "how-did-it-go": (
        "How did it go? {@helped} helped · {@again} happened again · {@failed} failed · {@confirm} only mentioned",
        "效果如何？{@helped} 奏效 · {@again} 再次發生 · {@failed} 失效 · {@confirm} 只是提到",
    ),
    "how-did-each-go": (
        "How did each go? {@helped} helped · {@again} happened again · {@failed} failed · "
        "{@confirm} all only mention it",
        "各張的效果如何？{@helped} 奏效 · {@again} 再次發生 · {@failed} 失效 · {@confirm} 全都只是提到",
    ),
    "said-in-report": (
        "report:",
        "回報：",
    ),
    "said-in-brief": (
        "brief:",
        "派工：",
    ),
    "do-only-mentioned": (
        "only mentioned",
        "只是提到",
    ),
    "key-helped": (
        "Used: it helped",
        "被用到：奏效",
    ),
    "key-again": (
        "Used: it happened again",
        "被用到：再次發生",
    ),
    "key-failed": (
        "Used: it failed",
        "被用到：失效",
    ),
    "hint-helped": (
        "helped",
        "奏效",
    ),
    "hint-again": (
        "again",
        "再次發生",
    ),
    "hint-failed": (
        "failed",
        "失效",
    ),
    "key-code": (
        "Open the code that it names",
        "開啟它提到的程式碼",
    ),
    "hint-code": (
        "code",
        "程式碼",
    ),
    "not-used": (
        "No new work order names {ref}. To count another, use {@verify}",
        "沒有新的工單提到 {ref}。要計入其他工單，請用 {@verify}",
    ),
    "named-by": (
        "named by {orders}, with no outcome yet",
        "{orders} 提到它，但還沒有記下效果",
    ),
    "proposal-verify": (
        "Say how it went",
        "記下效果",
    ),
    "do-verify": (
        "{@verify}",
        "{@verify}",
    ),
    "report-returned": (
        "Came back",
        "回到佇列",
    ),
    "index-hook": (
        "Index line",
        "索引行",
    ),
    "in-the-code": (
        "In the code today",
        "目前在程式碼中的位置",
    ),
    "names-gone": (
        "It names {names}, which the code no longer has",
        "它提到的 {names} 已不在程式碼中",
    ),
    "names-removed-in": (
        "It names {names}, removed in {commit} on {day}:",
        "它提到的 {names} 已在 {day} 的 {commit} 移除：",
    ),
    "still-true": (
        "Does it still hold? {@confirm} yes · {@word} reword it · {@reject} reject",
        "仍然成立嗎？{@confirm} 成立 · {@word} 改寫 · {@reject} 否決",
    ),
    "code-gone": (
        "{ref} names {names}, which the code no longer has",
        "{ref} 提到的 {names} 已不在程式碼中",
    ),
    "no-code-to-open": (
        "No name in {ref} was found in the project's code",
        "專案的程式碼中找不到 {ref} 提到的名稱",
    ),
    "code-not-checked": (
        "The code that it names was not checked: {cause}",
        "未檢查它提到的程式碼：{cause}",
    ),
    "code-too-large": (
        "the project has over {files} files or {size} MiB of code",
        "專案的程式碼超過 {files} 個檔案或 {size} MiB",
    ),
    "finding-unreviewed": (
        "{n:lesson waits/lessons wait} for review",
        "{n} 條教訓等待審核",
    ),
    "remedy-unreviewed": (
        "Confirm or reject each, and commit the verdicts where a clone gets them.",
        "請逐條確認或否決，並把裁決 commit 到其他 clone 拿得到的地方。",
    ),
    "unknown-finding": (
        "“{name}” is no finding. These are: {choices}",
        "「{name}」不是檢查項目。可用的有：{choices}",
    ),
    "opt-fail-on": (
        "also exit 1 on these warnings, or on `unreviewed`; judged from the project's own files alone",
        "遇到這些警告或 `unreviewed` 時也以 1 結束；只依專案自己的檔案判斷",
    ),
    "opt-format": (
        "print annotations for GitHub Actions",
        "輸出 GitHub Actions 的註記",
    ),
    "opt-gate-since": (
        "with `--fail-on unreviewed`: only what this branch brought since it left this git revision",
        "搭配 `--fail-on unreviewed`：只看這個分支離開該 git 版本之後帶來的教訓",
    ),
    "since-needs-unreviewed": (
        "--since changes nothing without --fail-on unreviewed.",
        "沒有 --fail-on unreviewed 時，--since 不會有任何作用。",
    ),
    "gate-cannot-tell": (
        "The check could not be made, so it does not pass: {cause}",
        "無法完成檢查，因此不予通過：{cause}",
    ),
    "gate-skipped": (
        "{why}. It was skipped on this machine, and a skip is no verdict",
        "{why}。它在這台電腦上被略過了，但略過不算裁決",
    ),
    "gate-record-ignored": (
        "{why} on a clone, since git ignores its record. Commit `.ct-tui/`",
        "在其他 clone 上{why}，因為 git 忽略了它的紀錄。請 commit `.ct-tui/`",
    ),
    "lessons-code-not-checked": (
        "The code that the lessons name was not checked: {cause}",
        "未檢查教訓提到的程式碼：{cause}",
    ),
    "git-unrelated": ("this branch shares no history with {revision}", "這個分支與 {revision} 沒有共同的歷史"),
}
