"""Why a decision was not made."""

TEXT = {
    "nothing-to-recover": ("No write was interrupted", "沒有中斷的寫入"),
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
        "{ref} is not ready for a playbook: {missing}. To make one anyway, give a reason ({@override}).",
        "{ref} 還不能建立 Playbook：{missing}。若仍要建立，請寫下理由（{@override}）。",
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
        "Making {ref} ⭐ needs your approval, one entry at a time",
        "將 {ref} 升為 ⭐ 須經你同意，且一次只能一條",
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
        "{ref} 的狀態是「{state}」，也沒有仍生效的副本",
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
        "{ref} is a workflow card: record a backtest or a live run instead",
        "{ref} 是 Workflow 卡：請改為記錄回測或實戰",
    ),
    "verify-needs-order": (
        "{ref} is a project entry, which counts work orders, not projects",
        "{ref} 是專案條目，計算的是工單而非專案",
    ),
    "not-overwritten": ("No decision on {ref} was overwritten", "{ref} 沒有被覆寫的決定"),
    "no-demotion": ("There is no reason to demote {ref}", "{ref} 未達降級條件"),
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
    "figure-exceeds": (
        "“{part}” ({have}) cannot be more than “{whole}” ({most})",
        "{part}（{have}）不能大於{whole}（{most}）",
    ),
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
    "correction-needs-trigger": (
        "A correction needs a trigger, so that the tower knows when it applies",
        "填了正確做法就要填觸發條件，塔台才知道何時適用",
    ),
    "not-a-candidate": (
        "{ref} is not a global candidate, so there is nothing to decline",
        "{ref} 不是全域候選，無須處理",
    ),
}
