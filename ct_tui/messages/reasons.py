"""Why an entry is where it is: gates, the queue, findings and signs."""

TEXT = {
    # The next tier
    "at-top": ("⭐ is the highest tier", "⭐ 已是最高的置信度"),
    "due-rule-later": (
        "seen {have} times; a confirm now only accepts what is new, and keeps it 🟢",
        "已出現 {have} 次；現在確認只代表接受新的變動，仍維持 🟢",
    ),
    "due-rule": (
        "seen {have} times: confirm it ({@confirm}) to make it ⭐. Confirming several at once never does",
        "已出現 {have} 次，確認（{@confirm}）即可升為 ⭐；一次確認多條則不會升級為 ⭐",
    ),
    "due-reliable": (
        "seen {have} times, so {@confirm} makes it 🟢",
        "已出現 {have} 次，確認（{@confirm}）即可升為 🟢",
    ),
    "needs-count": (
        "⭐ needs {need} verifications, has {have} ({@verify})",
        "⭐ 需要 {need} 次驗證，目前 {have} 次（{@verify}）",
    ),
    "needs-orders": (
        "for 🟢 it must have happened in {need} work orders; {have} so far ({@verify})",
        "須在 {need} 張工單發生過才能升為 🟢，目前 {have} 張（{@verify}）",
    ),
    "needs-ticks": (
        "for 🟢, tick {need} work orders where it happened ({@verify})",
        "勾選 {need} 張發生過這件事的工單，即可升為 🟢（{@verify}）",
    ),
    "in-dispute": (
        "disputed, since it failed in {names}; confirm it ({@confirm}) or withdraw it ({@withdraw})",
        "有爭議：在 {names} 失效；請確認（{@confirm}）或撤回（{@withdraw}）",
    ),
    "needs-projects": (
        "🟢 needs {need} projects, has {have} ({@verify})",
        "🟢 需要 {need} 個專案，目前 {have} 個（{@verify}）",
    ),
    "needs-confirmation": ("{@confirm} confirms it and makes it 🟡", "確認（{@confirm}）後即為 🟡"),
    "supports-only": (
        "rated {tier}, but the evidence supports only {supported}",
        "標示為 {tier}，但證據只支持 {supported}",
    ),
    # Gates
    "check-orders": (
        "happened in {have} of the {need} work orders needed",
        "已在 {have} 張工單發生過，需要 {need} 張",
    ),
    "check-projects": ("verified in {have} of the {need} projects needed", "已在 {have} 個專案驗證，需要 {need} 個"),
    "check-trusted": (
        "a playbook needs a 🟢 or ⭐ lesson, and this one is {tier}",
        "Playbook 只能由 🟢 或 ⭐ 的教訓建立，這一條是 {tier}",
    ),
    "check-used": (
        "used in {have} of the {need} projects needed ({names})",
        "已用於 {have} 個專案（{names}），需要 {need} 個",
    ),
    "check-confirmed": ("it must be confirmed, or 🟢 and up", "須經確認，或達 🟢 以上"),
    "check-local": (
        "the tower marked it as useful to other projects, and it has no global copy yet",
        "塔台認為其他專案也用得上，且尚無全域副本",
    ),
    "check-recall": ("backtest recall {have}, needs {need} or more", "回測召回率 {have}，需達 {need}"),
    "check-false": ("false positives {have}, needs {need} or less", "誤報率 {have}，不得超過 {need}"),
    "check-adoption": (
        "needs {need} live runs with {rate} or more accepted, has {have}",
        "需要 {need} 次採納率達 {rate} 的實戰，目前 {have} 次",
    ),
    "check-passed-runs": ("{have} of the {need} passing runs needed", "需要 {need} 次達標的執行，目前 {have} 次"),
    "check-live-run": ("a research card needs one live run, has {have}", "研究型卡片需要一次實戰，目前 {have} 次"),
    "demote-overturned": (
        "over {limit} overturned twice in a row ({orders})",
        "連續兩次推翻率超過 {limit}（{orders}）",
    ),
    "demote-cost": (
        "{have} tokens a subtask in {orders}, over 1.5 × the cap of {cap}",
        "{orders} 每個子任務 {have} tokens，超過上限 {cap} 的 1.5 倍",
    ),
    # Proposals
    "recurred-in": ("happened in {names}", "在 {names} 發生過"),
    "failed-in": ("failed in {names}", "在 {names} 失效"),
    "says-it-replaces": (
        "{ref} says that {by} replaces it: “{sentence}”",
        "依 {ref} 的內文，已由 {by} 取代：「{sentence}」",
    ),
    "is-candidate": ("marked as a global candidate", "已標為全域候選"),
    "project-is-source": ("{name} is one of its sources", "{name} 是來源專案"),
    "project-cites": ("{name} cites it in {where}", "{name} 在 {where} 引用了它"),
    "project-not-since": ("{name} has not been active since {day}", "{name} 在 {day} 之後沒有活動"),
    "project-untouched": ("{name} never cited it (last active {day})", "{name} 未曾引用（最後活動 {day}）"),
    "episodes-recur": ("{refs} tell the same story, in {orders}", "{refs} 描述同一件事，出現於 {orders}"),
    "episode-overdue": ("unreviewed since {day}", "自 {day} 起未曾審核"),
    "observations-recur": ("“{text}” was seen in {orders}", "「{text}」出現於 {orders}"),
    "unreachable": ("no Control Tower folder at {where}", "{where} 沒有 Control Tower 資料夾"),
    # The review queue
    "why-overwritten": (
        "Your decision was overwritten by an older copy; {@reapply} puts it back",
        "你的決定被舊版本覆寫；{@reapply} 可放回",
    ),
    "why-changed": ("Changed since you reviewed it", "審核之後內容有變更"),
    "why-disputed": ("Disputed: it failed in an order", "有爭議：曾在工單中失效"),
    "why-evidence": ("Its evidence changed since you skipped it", "略過之後證據有變化"),
    "why-ready": ("Ready for a higher tier", "已可晉升"),
    "why-unconfirmed": ("Tentative, and never confirmed", "初步，尚未確認"),
    "why-unreviewed": ("Never reviewed", "尚未審核"),
    "why-recent": ("Written or changed in this sprint", "本期新增或變更"),
    # Health
    "finding-duplicate-id": ("{n} entries share the id {id}", "{n} 個條目共用編號 {id}"),
    "finding-near-duplicate": ("{refs} may be one lesson ({terms})", "{refs} 可能是同一條教訓（{terms}）"),
    "finding-missing-entry": ("{n:entry is/entries are} cited but never written", "{n} 個條目被提到卻從未寫下"),
    "finding-missing-order": ("{n:cited work order has/cited work orders have} no file", "{n} 張被提到的工單沒有檔案"),
    "finding-tier-unsupported": ("{n:entry is/entries are} rated above the evidence", "{n} 個條目的置信度高於證據"),
    "finding-incomplete": ("{n:pattern lacks/patterns lack} a required field", "{n} 個模式缺少必要欄位"),
    "finding-waiting-candidate": ("{n:global candidate is/global candidates are} waiting", "{n} 個全域候選等待決定"),
    "finding-orphaned-copy": (
        "{n:retired entry has/retired entries have} copies still in force",
        "{n} 個已停用條目的副本仍生效",
    ),
    "finding-stale": ("{n:entry/entries} may be out of date", "{n} 個條目可能已過時"),
    "finding-unrecognised": ("{n:thing/things} in the files could not be understood", "檔案中有 {n} 處無法辨識"),
    "remedy-duplicate-id": (
        "Give one the next free id ({@renumber}).",
        "將其中一個改為下一個可用編號（{@renumber}）。",
    ),
    "remedy-near-duplicate": (
        "Say whether they are one lesson, one replaces the other, or both hold ({@compare}).",
        "請判斷它們是同一條、其中一條被取代，還是各自成立（{@compare}）。",
    ),
    "remedy-missing-entry": (
        "Write the lesson down under that id ({@write-missing}), or dismiss this ({@dismiss}).",
        "以該編號補寫條目（{@write-missing}），或忽略（{@dismiss}）。",
    ),
    "remedy-missing-order": (
        "Bring the order's file back, or dismiss this ({@dismiss}).",
        "找回工單檔案，或忽略（{@dismiss}）。",
    ),
    "remedy-incomplete": (
        "Add the missing fields, or dismiss this ({@dismiss}).",
        "補上缺少的欄位，或忽略（{@dismiss}）。",
    ),
    "remedy-unreadable": (
        "Fix the file as the message says. It is never written meanwhile.",
        "請依訊息修正檔案；在此之前不會寫入它。",
    ),
    "remedy-tier-unsupported": (
        "Its tier needs two work orders where it happened. Tick them ({@verify}), or dismiss this ({@dismiss}).",
        "這個置信度需要兩張發生過這件事的工單。請勾選（{@verify}），或忽略（{@dismiss}）。",
    ),
    "remedy-waiting-candidate": (
        "Promote those that hold beyond this project ({@to-global}), and keep the rest here ({@keep}).",
        "跨專案適用的請晉升全域（{@to-global}），其餘留在本專案（{@keep}）。",
    ),
    "remedy-orphaned-copy": (
        "Retire the copies ({@with-copies}), or restore the entry ({@restore}).",
        "停用副本（{@with-copies}），或重新啟用該條目（{@restore}）。",
    ),
    "remedy-stale": (
        "Reject it as resolved ({@reject}), or confirm that it still holds ({@confirm}).",
        "已解決就否決（{@reject}）；仍然適用就確認（{@confirm}）。",
    ),
    "remedy-unrecognised": (
        "Correct these lines, or leave them: the rest is read as usual.",
        "修正這些地方，或維持原樣：其餘內容照常讀取。",
    ),
    "at-line": ("{path}:{line}", "{path}:{line}"),
    "outlived-by": ("still in force: {copies}", "仍生效：{copies}"),
    "cited-by": ("cited by {refs}", "被 {refs} 提到"),
    "lacks": ("lacks {fields}", "缺少{fields}"),
    "unanswered": ("you must first agree ({@checked}) that {questions}", "需要你確認（{@checked}）：{questions}"),
    "waiting-since": ("since {day}", "自 {day} 起"),
    "stale-bug": ("it is about {bugs}, now closed", "所針對的 {bugs} 已結案"),
    "stale-says": ("its own text says “{words}”", "內文寫著「{words}」"),
    # Double-loop signs, the question that each raises, and the assumption that it doubts
    "sign-trusted-rejected": ("{refs} was trusted, then rejected", "{refs} 曾列為可靠，後來被否決"),
    "question-trusted-rejected": ("Why did we trust “{title}”?", "我們當初為什麼相信「{title}」？"),
    "assumption-trusted-rejected": ("What recurred twice will go on being true", "重現過兩次的事會一直成立"),
    "sign-relearned": ("{refs}: learned again, though already known", "{refs}：已知的教訓又學了一次"),
    "question-relearned": ("Why did we have to learn “{title}” twice?", "為什麼「{title}」得學兩次？"),
    "assumption-relearned": ("A lesson that is written down gets used", "寫下來的教訓就會被用上"),
    "sign-unprevented": (
        "{refs}: known, and not prevented; it has happened twice since",
        "{refs}：早已知道卻沒能避免，之後又發生了兩次",
    ),
    "question-unprevented": ("Why does knowing “{title}” not prevent it?", "為什麼知道「{title}」卻仍然避免不了？"),
    "assumption-unprevented": ("Telling the tower is enough to prevent it", "只要讓塔台知道就能避免"),
    "sign-failing": ("{refs} keeps failing where it is applied", "{refs} 套用後一再失效"),
    "question-failing": ("What does “{title}” get wrong about the cause?", "「{title}」對成因的理解哪裡錯了？"),
    "assumption-failing": ("We understood the cause when we wrote the lesson", "寫下教訓時，我們已經了解成因"),
    "sign-overridden": ("{refs} became a playbook before it qualified", "{refs} 未達門檻就做成了 Playbook"),
    "question-overridden": (
        "Are the playbook requirements right for work like “{title}”?",
        "Playbook 門檻適合「{title}」這類工作嗎？",
    ),
    "assumption-overridden": ("A playbook can wait for two recurrences", "Playbook 可以等到重現兩次再建立"),
    "sign-demoted": ("{refs} was demoted", "{refs} 曾被降級"),
    "question-demoted": ("What did the backtest of {title} fail to predict?", "{title} 的回測漏掉了什麼？"),
    "assumption-demoted": ("A passed backtest predicts live results", "通過回測就能預測實戰結果"),
    "sign-failed-backtest": ("{refs} failed its backtest", "{refs} 回測未達標"),
    "question-failed-backtest": ("Can {title} be done by a workflow at all?", "{title} 真的適合做成 Workflow 嗎？"),
    "assumption-failed-backtest": (
        "This work splits into subtasks that can be checked",
        "這項工作能拆成可檢查的子任務",
    ),
    "sign-anti-patterns": ("{refs}: several anti-patterns about one thing", "{refs}：多個反模式指向同一件事"),
    "question-anti-patterns": ("What keeps leading us to “{title}”?", "是什麼讓我們一再犯「{title}」這個錯？"),
    "assumption-anti-patterns": ("These are separate mistakes with separate causes", "這些是成因各異的獨立錯誤"),
    "rule-when": ("When: {trigger}", "何時：{trigger}"),
    "outdated-in": ("its copy in {files} may no longer say what it does", "它在 {files} 中的副本可能已和它的意思不同"),
    "finding-outdated-copy": (
        "{n:lesson has/lessons have} a copy in a rules file that may be out of date",
        "{n} 條教訓在規則檔中的副本可能已過時",
    ),
    "finding-relearned": (
        "{n:rejected lesson was/rejected lessons were} written again",
        "{n} 條已否決的教訓又被寫了回來",
    ),
    "remedy-outdated-copy": (
        "Read the copy, and publish the lesson to that file again, in today's words or the same ones ({@to}).",
        "請讀過副本，再以現在的內容或原本的文字重新發布到該檔案（{@to}）。",
    ),
    "remedy-relearned": (
        "Reject it again ({@reject}), confirm that it holds after all ({@confirm}), or say that it is another "
        "lesson ({@compare}).",
        "再次否決（{@reject}）、確認它其實成立（{@confirm}），或說明它是另一條教訓（{@compare}）。",
    ),
    "health-outdated-copy": ("Copy is out of date", "副本已過時"),
    "health-relearned": ("Rejected, and written again", "否決後又被寫回"),
    "copy-published": ("its line in {file} (“{words}”)", "它在 {file} 中的那一行（「{words}」）"),
    "in-no-rules-file": (
        "it is {tier}, and in no file that the working agents load",
        "已達 {tier}，但實際做事的代理還讀不到它",
    ),
}
