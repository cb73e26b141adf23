"""What a decision did, or why a rule refused it."""

TEXT = {
    # Done
    "tier-step": ("{before} → {after}", "{before} → {after}"),
    "tier-stays": ("stays {tier}; {next}", "維持 {tier}；{next}"),
    "confirmed": ("Confirmed {ref}: {step}", "已確認 {ref}：{step}"),
    "already-confirmed": ("{ref} was already confirmed, and {step}", "{ref} 先前已確認，{step}"),
    "verified": ("Verified {ref} in {names}: {step}", "已驗證 {ref}（{names}）：{step}"),
    "promoted": ("Promoted {ref}: {step}", "已晉升 {ref}：{step}"),
    "demoted": ("Demoted {ref} {before} → {after}: {cause}", "已降級 {ref} {before} → {after}：{cause}"),
    "skipped": ("Skipped {ref} until its text or evidence changes", "已略過 {ref}，內容或證據變動時會再出現"),
    "reapplied": ("Put back your decision on {ref}", "已重新套用對 {ref} 的決定"),
    "rejected": ("Rejected {ref} ❌", "已否決 {ref} ❌"),
    "slept": ("Put {ref} to sleep 💤", "{ref} 已休眠 💤"),
    "withdrawn": ("Withdrew {ref}", "已撤回 {ref}"),
    "superseded": ("{ref} ❌ is superseded by {by}", "{ref} ❌ 已由 {by} 取代"),
    "distinct": ("Noted that {refs} both hold", "已註記 {refs} 各自成立"),
    "already-distinct": ("{refs} were already told apart", "{refs} 先前已註記為各自成立"),
    "disputed": (
        "{ref} failed in {names}. It is disputed, and at most suggested, until you confirm it",
        "{ref} 在 {names} 失效。在你再次確認之前，它列為有爭議，塔台最多只會建議",
    ),
    "dispute-ended": ("{ref} is no longer disputed", "{ref} 的爭議已結束"),
    "withdrawal-due": (
        "That makes {n} failures: consider withdrawing it ({@withdraw})",
        "已失效 {n} 次，可考慮撤回（{@withdraw}）",
    ),
    "same-incident": (
        "{orders} are about one incident ({incident}), so they may be one occurrence. If so, take this back ({@undo})",
        "{orders} 屬於同一事故（{incident}），可能只算發生一次。若是如此，請復原（{@undo}）",
    ),
    "still-in-force": ("Still in force from {ref}: {copies}. {then}", "源自 {ref} 且仍然有效：{copies}。{then}"),
    "retire-too": (
        "Retire them too ({@with-copies}), or Health will list them",
        "可一併停用（{@with-copies}），否則會列入檢查結果",
    ),
    "rule-edited": ("It is no longer as it was written, so remove it yourself", "它寫入後又被修改過，請自行移除"),
    "copy-shared": ("It also rests on {refs}", "它同時源自 {refs}"),
    "copy-rule": ("its rule in _local-rules.md", "_local-rules.md 中的規則"),
    "copy-global": ("global {ref}", "全域 {ref}"),
    "copy-playbook": ("playbook {ref}", "Playbook {ref}"),
    "rule-removed": ("Removed {ref} from {file}", "已從 {file} 移除 {ref}"),
    "copies-stay-retired": (
        "{refs} went with it, and stays retired until you restore that too ({@restore})",
        "{refs} 當初一併停用，須另外重新啟用（{@restore}）",
    ),
    "copy-retired": ("Deprecated its copy {ref}", "副本 {ref} 已廢棄"),
    "project-left": (
        "Took this project off {ref}, which stays for {names}",
        "已從 {ref} 移除本專案；它仍保有 {names}",
    ),
    "corrected": (
        "It is your own word, so it is 🟡, and the tower suggests it from now on",
        "這是你親口的糾正，因此列為 🟡，塔台從現在起會建議它",
    ),
    "compare-with": (
        "It resembles {ref} “{title}”, and may repeat or refute it: compare the two ({@compare})",
        "它與 {ref}「{title}」相似，可能是重複，也可能相反：請比較兩者（{@compare}）",
    ),
    "is-disputed": (
        "{ref} is disputed: it failed, and has not been confirmed since",
        "{ref} 有爭議：它曾經失效，之後尚未再次確認",
    ),
    "sections-empty": ("Still empty: {sections}", "仍是空白的區段：{sections}"),
    "card-or-playbook": (
        "A card is for what repeats within one order. What repeats between orders is a playbook.",
        "Workflow 卡適用於同一張工單內重複的工作；跨工單重複的請做成 Playbook。",
    ),
    "restored": ("Restored {ref} {tier}", "已重新啟用 {ref} {tier}"),
    "merged": ("Merged {ref} into {into}", "已將 {ref} 併入 {into}"),
    "playbook-made": ("{refs} → playbook {playbook}", "{refs} → Playbook {playbook}"),
    "no-action": (
        "{ref} has no field that says what to do: check that the new text is something to follow",
        "{ref} 沒有說明做法的欄位：請確認新的內容能夠照著做",
    ),
    "playbook-linked": ("Linked {refs} to playbook {playbook}", "已將 {refs} 連結到 Playbook {playbook}"),
    "brief-made": (
        "{ref} → skill brief {path} (nothing is installed)",
        "{ref} → Skill brief {path}（不會安裝任何東西）",
    ),
    "card-made": ("{ref} → workflow card {card}", "{ref} → Workflow 卡 {card}"),
    "rule-made": ("{ref} → {file}", "{ref} → {file}"),
    "shared": ("{ref} → global {into}", "{ref} → 全域 {into}"),
    "joined": (
        "Added this project to {into} from {ref}; it is {tier}",
        "已依 {ref} 將本專案加入 {into}，目前為 {tier}",
    ),
    "nominated": ("Marked {ref} as a global candidate", "已將 {ref} 標為全域候選"),
    "creates-global": ("This creates the global folder {path}", "這會建立全域資料夾 {path}"),
    "similar-global": (
        "{ref} “{title}” is similar. Adding this project to it, in place of a copy, is how it reaches 🟢 ({@into}).",
        "{ref}「{title}」內容相似。不另外複製，改把本專案加入它，才能讓它升到 🟢（{@into}）。",
    ),
    "run-recorded": ("Recorded {order} on {ref}. {then}", "已在 {ref} 記錄 {order}。{then}"),
    "run-repeated": (
        "An earlier row has the same order, day and figures. If it is the same run, take this back ({@undo}).",
        "先前已有相同工單、日期與數字的紀錄。若是同一次執行，請復原（{@undo}）。",
    ),
    "card-ready": ("It is ready for {tier} ({@promote})", "已可升為 {tier}（{@promote}）"),
    "card-needs": ("Not ready: {missing}", "尚未達標：{missing}"),
    "observed": ("Recorded {ref} ({kind})", "已記錄 {ref}（{kind}）"),
    "kept-episodic": ("It stays out of Strategic and Tactical: {why}", "暫不列入策略區或戰術區：{why}"),
    "also-resembles": (
        "If it repeats {ref} “{title}”, undo this and verify that",
        "若這是 {ref}「{title}」的重現，請復原並改為驗證它",
    ),
    "distilled": ("Distilled {ref} into {into} ({zone})", "已將 {ref} 萃取為 {into}（{zone}）"),
    "distill-failed": ("{ref} stays an episode, with this noted: {why}", "{ref} 仍是事件，並已註記：{why}"),
    "asked": ("Opened question {ref}", "已新增問題 {ref}"),
    "decided": ("Recorded the decision on {ref}", "已記錄 {ref} 的決議"),
    "registered": ("Added {name} to the registry", "已登錄專案 {name}"),
    "already-registered": ("{name} is already in the registry", "{name} 已在專案登錄表中"),
    "nothing-automatic": ("Nothing is due automatically", "沒有可自動套用的提案"),
    "operation": ("{verb} {refs}", "{verb} {refs}"),
    "undone": ("Undid: {what}", "已復原：{what}"),
    "redone": ("Redid: {what}", "已重做：{what}"),
    "finished": ("Finished: {what}", "已完成：{what}"),
    "nothing-to-undo": ("Nothing to undo", "沒有可復原的操作"),
    "nothing-to-redo": ("Nothing to redo", "沒有可重做的操作"),
    "nothing-to-recover": ("No write was interrupted", "沒有中斷的寫入"),
    # Refused
    "retired": ("{ref} is {state}; restore it first ({@restore})", "{ref} {state}，請先重新啟用（{@restore}）"),
    "already-active": ("{ref} is active, so there is nothing to restore", "{ref} 仍在使用中，無須重新啟用"),
    "only-episode": (
        "{ref} is an episode, which has no tier: distill it ({@distill}) or reject it ({@reject})",
        "{ref} 是事件，沒有置信度：請萃取（{@distill}）或否決（{@reject}）",
    ),
    "only-question": (
        "{ref} is a question, which has no tier: record a decision ({@decide})",
        "{ref} 是問題，沒有置信度：請記錄決議（{@decide}）",
    ),
    "lessons-only": (
        "{ref} is a {kind}; this takes a pattern, anti-pattern or sequence",
        "{ref} 是{kind}；此操作只適用於模式、反模式或序列",
    ),
    "playbooks-only": (
        "A skill brief is made from a playbook, and {ref} is not one yet",
        "Skill brief 來自 Playbook，而 {ref} 還不是",
    ),
    "cards-only": ("{ref} is not a workflow card", "{ref} 不是 Workflow 卡"),
    "episodes-only": ("Only an episode can be distilled, and {ref} is not one", "只有事件能萃取，而 {ref} 不是事件"),
    "questions-only": ("{ref} is not a question", "{ref} 不是問題"),
    "not-recurred": ("{ref} cannot be promoted yet: {missing}", "{ref} 還不能晉升：{missing}"),
    "gate-closed": ("{ref} is not ready: {missing}", "{ref} 尚未達標：{missing}"),
    "playbook-gate": (
        "{ref} is not ready for a playbook: {missing}. A reason overrides this ({@override}).",
        "{ref} 還不能建立 Playbook：{missing}。寫下理由即可越過門檻（{@override}）。",
    ),
    "layer-for-sheets": (
        "--layer is for a playbook, a workflow card, --to agents and --to claude",
        "--layer 只適用於 Playbook、Workflow 卡、--to agents 與 --to claude",
    ),
    "override-playbook-only": ("Only the playbook gate can be overridden", "只有 Playbook 門檻可以越過"),
    "mixed-stages": (
        "{refs} are at different stages; choose a target ({@to})",
        "{refs} 的階段不同，請指定目標（{@to}）",
    ),
    "rule-needs-intent": (
        "⭐ needs your yes to {ref} by itself, not as one of several",
        "升為 ⭐ 須單獨對 {ref} 確認，不能與其他條目一起",
    ),
    "already-counted": ("{name} is already counted for {ref}; each counts once", "{name} 已計入 {ref}，不能重複計算"),
    "already-ticked": (
        "{name} is already ticked for {ref}, as “{outcome}”",
        "{ref} 已勾選過 {name}，結果是「{outcome}」",
    ),
    "same-entry": (
        "This takes two different entries, and both are {ref}",
        "此操作需要兩個不同的條目，但兩個都是 {ref}",
    ),
    "supersede-layers": (
        "Other projects cannot see {by}, so it cannot replace the global {ref}. Promote it first ({@to-global})",
        "其他專案看不到 {by}，因此它不能取代全域的 {ref}。請先將它晉升（{@to-global}）",
    ),
    "origin-active": ("{ref} is active, so its copies stay", "{ref} 仍在使用中，因此副本維持不變"),
    "no-copies": (
        "{ref} is {state}, and none of its copies is in force",
        "{ref} 的狀態是「{state}」，也沒有仍然有效的副本",
    ),
    "id-taken": ("An entry already has the id {id}", "已有條目使用編號 {id}"),
    "plan-changed": (
        "The files changed after the preview, so nothing was written. Try again to see what it would now be.",
        "預覽之後檔案有變動，因此未寫入。請再試一次以查看新的內容。",
    ),
    "order-has-no-file": ("Recorded, though {order} has no file here", "已記錄，但這裡找不到 {order} 的檔案"),
    "no-such-order": ("No work order {order} is in this project", "本專案沒有工單 {order}"),
    "not-an-order": (
        "{order} is context, not a work order, and never counts",
        "{order} 只是背景資料，不是工單，不能計入",
    ),
    "verify-card": (
        "{ref} is a workflow card: record a backtest or a trial instead",
        "{ref} 是 Workflow 卡：請改為記錄回測或實戰",
    ),
    "verify-needs-order": (
        "{ref} is a project entry, which counts work orders, not projects",
        "{ref} 是專案條目，計算的是工單而非專案",
    ),
    "not-overwritten": ("No decision on {ref} was overwritten", "{ref} 沒有被覆寫的決定"),
    "no-demotion": ("{ref} is within its limits", "{ref} 未達降級條件"),
    "merge-itself": ("{ref} cannot be merged into itself", "{ref} 不能併入自己"),
    "merge-layers": (
        "{ref} and {into} are in different layers; promote to global instead ({@to-global})",
        "{ref} 與 {into} 不在同一層；請改為晉升全域（{@to-global}）",
    ),
    "already-global": ("{ref} is already in the global layer, as {into}", "{ref} 已在全域層（{into}）"),
    "into-global-only": ("{ref} is not a global entry", "{ref} 不是全域條目"),
    "has-playbook": ("{ref} already has playbook {playbook}", "{ref} 已有 Playbook {playbook}"),
    "has-brief": ("{ref} already has a skill brief", "{ref} 已有 Skill brief"),
    "has-card": ("{ref} already has workflow card {card}", "{ref} 已有 Workflow 卡 {card}"),
    "has-rule": ("{ref} is already in {file}", "{ref} 已在 {file} 中"),
    "name-taken": (
        "{path} would take a name that is in use; choose another ({@name})",
        "{path} 的名稱已被使用，請換一個（{@name}）",
    ),
    "needs-prefix": (
        "No gp-prefix is set in _tower-config.yaml; give 2–4 capital letters ({@prefix})",
        "_tower-config.yaml 未設定 gp-prefix；請提供 2–4 個大寫字母（{@prefix}）",
    ),
    "figure-zero": ("“{name}” cannot be zero: a rate is divided by it", "{name}不能是 0：它是比率的分母"),
    "figure-range": ("The number for {name} must be from 0 to {most}", "{name}必須介於 0 與 {most} 之間"),
    "figure-exceeds": ("{have} {part} is more than the {most} {whole}", "{part} {have} 大於{whole} {most}"),
    "resembles": (
        "This resembles {ref} “{title}”, so nothing was recorded. Verify that in {order} ({@verify}), or record "
        "it anyway ({@anyway}).",
        "這與 {ref}「{title}」相似，因此未記錄。可改為在 {order} 驗證它（{@verify}），或仍然記錄（{@anyway}）。",
    ),
    "cannot-distill": ("{ref} stays an episode: {why}", "{ref} 仍是事件：{why}"),
    "already-distilled": ("{ref} was already distilled into {into}", "{ref} 已萃取為 {into}"),
    "already-decided": ("{ref} already has a decision", "{ref} 已有決議"),
    "entry-changed": (
        "{ref} changed while you were reading it, so nothing was written. Read it again.",
        "{ref} 在你閱讀時被修改，因此未寫入。請再看一次。",
    ),
    "entry-gone": ("{ref} is no longer in the file, so nothing was written", "{ref} 已不在檔案中，因此未寫入"),
    "file-changed": ("{path} has changed, so nothing was written", "{path} 已變更，因此未寫入"),
    "cannot-undo": (
        "Cannot undo “{what}”: that text in {path} has changed since. Older steps can still be undone ({@history}).",
        "無法復原「{what}」：{path} 中的那段內容之後又被修改。更早的步驟仍可復原（{@history}）。",
    ),
    "cannot-redo": (
        "Cannot redo “{what}”: that text in {path} has changed since",
        "無法重做「{what}」：{path} 中的那段內容之後又被修改",
    ),
    "not-undoable": (
        "Operation {number} is already undone, or is itself an undo or redo",
        "操作 {number} 已復原，或本身就是復原／重做",
    ),
    "unsafe-edit": (
        "This edit could change how the rest of {path} reads, so nothing was written. Look there for an unclosed "
        "fence or comment, or a value that spans lines.",
        "這次修改可能影響 {path} 其餘內容的解讀，因此未寫入。請檢查是否有未關閉的程式碼區塊、註解或跨行的值。",
    ),
    "outside-roots": ("{path} is outside the project's and the global folders", "{path} 不在專案或全域資料夾內"),
    "never-installs": (
        "{path} is in a skills or plugins folder, where ct-tui never writes",
        "{path} 位於 skills 或 plugins 資料夾，ct-tui 絕不寫入該處",
    ),
    "rule-replaced": ("Replaced the rule for {ref} in {file}", "已更新 {file} 中 {ref} 的規則"),
    "copy-by-hand": ("a hand-written rule in {file} that names it", "{file} 中提到它的一條手寫規則"),
    "copy-elsewhere": ("global {ref}, which is not on this machine", "全域的 {ref}（不在這台電腦上）"),
    "out-of-reach": ("ct-tui cannot retire that, so do it by hand", "ct-tui 無法代為停用，請自行處理"),
    "playbook-still-matched": (
        "The tower still matches the file of {ref}, whatever its status, until you archive it ({@archive})",
        "不論狀態為何，塔台仍會比對 {ref} 的檔案，直到你封存它（{@archive}）",
    ),
    "global-name-taken": (
        "Another global playbook already has the file name {path}. Rename one of the two files.",
        "已有另一份全域 Playbook 使用 {path} 這個檔名。請替其中一個檔案改名。",
    ),
    "namesake": (
        "{ref} names a project called {name} as its source, but no lesson here links to it, so that may be another "
        "project of the same name. Nothing was written. Give this one a name of its own: rename its folder, or its "
        "row in CT's registry.",
        "{ref} 的來源是名為 {name} 的專案，但這裡沒有任何教訓連到它，可能是另一個同名專案，因此未寫入。"
        "請替這個專案取不同的名字：更改資料夾名稱，或 CT 專案清單中的名稱。",
    ),
    "lowered": (
        "Its status went from {before} to {after}, since that is all the tower reads",
        "狀態已從 {before} 降為 {after}，因為塔台只看狀態",
    ),
    "heir-raised": (
        "{ref} is now {tier}, so that the tower goes on suggesting the lesson",
        "{ref} 已升為 {tier}，塔台才會繼續建議這條教訓",
    ),
    "correction-lacks-trigger": (
        "It has no trigger, and the tower matches by trigger. Say when it applies with --trigger",
        "它沒有觸發條件，而塔台是靠觸發條件比對的。請用 --trigger 說明何時適用",
    ),
    "correction-needs-trigger": (
        "A correction needs a trigger: the tower finds it by when it applies",
        "糾正需要觸發條件：塔台靠「何時適用」找到它",
    ),
    "was-turned-down": ("It repeats {ref} “{title}”, which was {said}", "它與 {ref}「{title}」重複，該條目{said}"),
    "verdict-rejected": ("rejected", "已被否決"),
    "verdict-withdrawn": ("withdrawn", "已被撤回"),
    "verdict-on": ("{said} on {day}", "{said}（{day}）"),
    "verdict-because": ("{said}: {reason}", "{said}：{reason}"),
    "published": (
        "{ref} → {file}, about {tokens} tokens at every start",
        "{ref} → {file}，每次啟動約 {tokens} tokens",
    ),
    "republished": (
        "Updated {ref} in {file}, about {tokens} tokens at every start",
        "已更新 {file} 中的 {ref}，每次啟動約 {tokens} tokens",
    ),
    "already-published": ("{ref} is already in {file}", "{ref} 已在 {file} 中"),
    "words-replaced": ("It takes the place of: {line}", "將取代這一行：{line}"),
    "label-taken": (
        "Another line in {file} also ends with ({label}), and stays",
        "{file} 中另有一行也以 ({label}) 結尾，該行會保留",
    ),
    "long-rule": (
        "The line for {ref} runs to a paragraph. Every start pays for it, so consider shorter words ({@text})",
        "{ref} 這一行長達一整段。每次啟動都會載入，建議改短（{@text}）",
    ),
    "loaded-by": ("{path} is loaded at every start by {agents}", "{path} 會在每次啟動時載入：{agents}"),
    "loads-agents-project": (
        "Codex, Cursor, Jules, Copilot's agent and, unless a CLAUDE.md is in the way, Claude Code",
        "Codex、Cursor、Jules、Copilot 的代理，以及 Claude Code（若沒有被 CLAUDE.md 擋住）",
    ),
    "loads-claude-project": ("Claude Code, in this project", "這個專案的 Claude Code"),
    "loads-agents-global": ("Codex, in every project", "所有專案的 Codex"),
    "loads-claude-global": ("Claude Code, in every project", "所有專案的 Claude Code"),
    "not-loaded": ("{why}", "{why}"),
    "codex-overridden": (
        "Codex will not see it, since it reads {path} instead. Remove that file, or copy the line there",
        "Codex 看不到這一行，因為它改讀 {path}。請移除該檔，或把這一行抄過去",
    ),
    "claude-lacks-import": (
        "Claude Code will not see it, since it reads {path} instead. Add the line {line} there, or publish to "
        "Claude's rules too",
        "Claude Code 看不到這一行，因為它改讀 {path}。請在該檔加上一行 {line}，或另外發布到 Claude 的規則",
    ),
    "claude-file-above": (
        "Claude Code will not see it, since it reads {path} instead. Publish to Claude's rules too",
        "Claude Code 看不到這一行，因為它改讀 {path}。請另外發布到 Claude 的規則",
    ),
    "too-long": (
        "{file} is past {limit} KiB, and Codex drops the end of such a file without a word. Shorten it",
        "{file} 超過 {limit} KiB，Codex 會直接略過檔案結尾。請縮短它",
    ),
    "project-remembered": ("Added {name} to the projects on this machine", "已將 {name} 加入這台電腦的專案清單"),
    "unregistered": (
        "Removed {name} from the list of projects. Its files are untouched",
        "已將 {name} 移出專案清單，它的檔案不受影響",
    ),
    "leads-passed-on": (
        "its work orders are now among the evidence of {into}, not yet counted",
        "它的工單已列入 {into} 的證據，尚未計入次數",
    ),
    "kept": ("{ref} stays in this project", "{ref} 只留在本專案"),
    "not-a-candidate": (
        "{ref} is not a global candidate, so there is nothing to decline",
        "{ref} 不是全域候選，無須婉拒",
    ),
}
