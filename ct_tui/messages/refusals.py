"""Why a request is refused, or is wrong usage."""

TEXT = {
    "about-entry": ("{ref}: {what}", "{ref}：{what}"),
    "already-active": ("{ref} is active, so there is nothing to restore", "{ref} 仍在使用中，無須重新啟用"),
    "already-archived": ("{ref} is already archived", "{ref} 已經封存"),
    "already-counted": ("{name} is already counted for {ref}; each counts once", "{name} 已計入 {ref}，不能重複計算"),
    "already-decided": ("{ref} already has a decision", "{ref} 已有決議"),
    "already-distilled": ("{ref} was already distilled into {into}", "{ref} 已萃取為 {into}"),
    "already-ticked": (
        "{name} is already ticked for {ref}, as “{outcome}”",
        "{ref} 已勾選過 {name}，結果是「{outcome}」",
    ),
    "already-wide": (
        "This is the whole backlog already. {@since} narrows it.",
        "這已是全部待審條目。按 {@since} 可縮小範圍。",
    ),
    "ambiguous-project": (
        "Several projects are called {name}. Give the path of one: {paths}",
        "有多個專案名為 {name}。請改用路徑指定：{paths}",
    ),
    "ambiguous-ref": (
        "Several entries have the id {ref}; name one of {refs}",
        "有多個條目的編號是 {ref}；請指定 {refs} 其中之一",
    ),
    "archive-active": ("{ref} is active; only a retired entry is archived", "{ref} 仍在使用中；只有已停用的條目能封存"),
    "archive-elsewhere": (
        "Only a playbook, or a lesson or episode in this project's _learnings.md, is archived, and {ref} is not one",
        "只有 Playbook，以及本專案 _learnings.md 中的教訓或事件可以封存，{ref} 不屬於這些",
    ),
    "archive-history": (
        "{ref} is in CT's history section, whose entries are never moved",
        "{ref} 位於歷史條目區，該區的條目不會搬動",
    ),
    "archive-session-evidence": (
        "{ref} is tagged SESSION-EVIDENCE and stays, since CT would add it again",
        "{ref} 標有 SESSION-EVIDENCE，封存後 CT 會再加回來，因此保留原處",
    ),
    "backups-usage": (
        "Use `ct-tui backups`, or `ct-tui backups restore N` with a number from that list",
        "請使用 `ct-tui backups`，或以清單中的編號執行 `ct-tui backups restore N`",
    ),
    "bad-date": ("“{value}” is not a real date", "「{value}」不是有效的日期"),
    "bad-entry-id": (
        "“{id}” is not an id for such an entry in a project, like P12, L061 or A3",
        "「{id}」不是這類專案條目的編號（例如 P12、L061、A3）",
    ),
    "bad-limit": ("--limit must be 1 or more", "--limit 必須大於 0"),
    "bad-name": ("“{name}” has no letters or digits to make a file name from", "「{name}」沒有可作為檔名的文字或數字"),
    "bad-number": ("{name} must be a whole number, not “{value}”", "{name}必須是整數，而不是「{value}」"),
    "bad-order": ("“{order}” is not a work order's id, such as T0012", "「{order}」不是工單編號（例如 T0012）"),
    "bad-prefix": ("The prefix “{prefix}” must be 2–4 capital letters", "前綴「{prefix}」必須是 2–4 個大寫字母"),
    "block-would-hide": (
        "{path}:{line}: {cause}. Close it first, or it would hide the rules",
        "{path}:{line}：{cause}。請先補上結尾，否則規則會被藏在裡面",
    ),
    "broken-markers": (
        "{path}:{line}: this ct-tui marker is out of place. The file needs one begin and one end marker, in that "
        "order and each on its own line, or none",
        "{path}:{line}：這個 ct-tui 標記的位置不對。檔案中的 begin 與 end 標記須依序各一個、各占一行，或者都沒有",
    ),
    "cannot-suspend": ("This terminal cannot hand over to an editor", "這個終端機無法切換到編輯器"),
    "cards-only": ("{ref} is not a workflow card", "{ref} 不是 Workflow 卡"),
    "changed-since-interrupted": (
        "{path} has changed where the interrupted write would go, so nothing was written. "
        "Try the other choice, or leave the files as they are with `ct-tui recover --discard`.",
        "{path} 在中斷的寫入所涉及之處已有變動，因此未寫入。"
        "請改選另一項，或以 `ct-tui recover --discard` 讓檔案維持現狀。",
    ),
    "changed-since-review": (
        "{ref} has changed since its review. Read it, then confirm it again with {@confirm}.",
        "{ref} 在審核後有變更。請先讀過，再用 {@confirm} 重新確認。",
    ),
    "clear-one-at-a-time": (
        "Ignored a double key press; press again to fix this one too",
        "剛才連按了兩下；若也要處理這一項，請再按一次",
    ),
    "commit-only-lessons": ("That commit changed nothing but lessons.", "該 commit 只修改了教訓檔案。"),
    "copy-is-current": ("The copy of {ref} in {file} is up to date", "{ref} 在 {file} 中的副本已是最新"),
    "correction-needs-trigger": (
        "A correction needs a trigger, so that the tower knows when it applies",
        "填了正確做法就要填觸發條件，塔台才知道何時適用",
    ),
    "counted-already": ("That one is already counted", "這一項已經計入"),
    "declined": ("Nothing was written.", "未寫入。"),
    "dismiss-error": ("An error cannot be dismissed: {what}", "錯誤不能忽略：{what}"),
    "edited-since-interrupted": (
        "What the interrupted write put in {path} has been edited since, so it was not undone. "
        "Finish the write, or leave the files as they are with `ct-tui recover --discard`.",
        "中斷的寫入在 {path} 留下的內容之後又被修改過，因此未復原。"
        "請完成該次寫入，或以 `ct-tui recover --discard` 讓檔案維持現狀。",
    ),
    "editor-not-found": (
        "The editor “{editor}” was not found; check $VISUAL and $EDITOR",
        "找不到編輯器「{editor}」；請檢查 $VISUAL 與 $EDITOR",
    ),
    "empty-archive": ("Nothing is retired.", "沒有已停用的條目。"),
    "empty-archive-next": (
        "Entries that you reject ({@reject}) or put to sleep ({@sleep}) are kept here, and can come back.",
        "你否決（{@reject}）或休眠（{@sleep}）的條目會保留在這裡，隨時可以重新啟用。",
    ),
    "empty-decision": ("The decision is empty", "決議是空的"),
    "empty-draft": ("There is no text to match", "沒有可比對的文字"),
    "empty-field": ("The field's text is empty", "欄位內容是空的"),
    "empty-health": ("There are no files to check.", "沒有可檢查的檔案。"),
    "empty-health-next": ("Findings appear here once {path} exists.", "{path} 建立之後，檢查結果會顯示在這裡。"),
    "empty-patterns": ("No active entries yet.", "還沒有使用中的條目。"),
    "empty-patterns-next": (
        "The tower writes its lessons to {path}, and they appear here as it does. {@new} records one yourself.",
        "塔台會把教訓寫入 {path}，並即時顯示在這裡。也可以按 {@new} 自己記錄。",
    ),
    "empty-pipeline": ("No entry has a next step.", "沒有條目有下一步。"),
    "empty-pipeline-next": (
        "Lessons move from observation to playbook to skill here. {@new} records the first.",
        "教訓會在這裡從觀察走向 Playbook 與 Skill。按 {@new} 記錄第一條。",
    ),
    "empty-playbook": ("The playbook is empty", "Playbook 是空的"),
    "empty-project": ("The project's name is empty", "專案名稱是空的"),
    "empty-question": ("The question is empty", "問題是空的"),
    "empty-questions": ("No questions, and no sign that an assumption is wrong.", "沒有問題，也沒有假設出錯的跡象。"),
    "empty-questions-next": (
        "A question doubts the assumption behind a lesson. {@new} opens one.",
        "問題用來質疑教訓背後的假設。按 {@new} 新增。",
    ),
    "empty-reason": ("An override needs a reason", "越過門檻必須寫下理由"),
    "empty-review-next": (
        "New and changed entries join the queue as the tower writes them. {@since} changes the period.",
        "塔台新增或修改條目時，會自動加入佇列。按 {@since} 可調整期間。",
    ),
    "empty-rule": ("The line needs some words", "這一行不能是空的"),
    "empty-sighting": ("Say what was seen: the text is empty", "請描述觀察到什麼：內容是空的"),
    "entry-changed": (
        "{ref} changed while you were reading it, so nothing was written. Read it again.",
        "{ref} 在你閱讀時被修改，因此未寫入。請再看一次。",
    ),
    "entry-gone": ("{ref} is no longer in the file, so nothing was written", "{ref} 已不在檔案中，因此未寫入"),
    "episodes-only": ("Only an episode can be distilled, and {ref} is not one", "只有事件能萃取，而 {ref} 不是事件"),
    "figure-exceeds": (
        "“{part}” ({have}) cannot be more than “{whole}” ({most})",
        "{part}（{have}）不能大於{whole}（{most}）",
    ),
    "file-changed": ("{path} has changed, so nothing was written", "{path} 已變更，因此未寫入"),
    "file-for-agents": (
        "--file goes with --to agents, in the project's layer",
        "--file 只能搭配 --to agents，且限專案層",
    ),
    "file-in-the-way": ("{ref} cannot move, since {path} is already there", "{path} 已存在，因此無法移動 {ref}"),
    "file-in-use-again": (
        "{path} is in use again, so {ref} cannot go back. Its text is in {record}",
        "{path} 已被重新使用，無法放回 {ref}。它的內容在 {record}",
    ),
    "filter-date": ("“since:{value}” needs a date, such as 2026-04-17", "「since:{value}」需要日期，例如 2026-04-17"),
    "filter-key": (
        "“{key}:” is not a filter; use {keys} or put the text in quotes",
        "沒有「{key}:」這個篩選條件；請用 {keys}，或以引號括住文字",
    ),
    "filter-value": ("“{key}:{value}” is not known; use {choices}", "無法辨識「{key}:{value}」；請用 {choices}"),
    "finish-one-project": (
        "A review is finished in one project at a time, so --finish does not go with --all-projects",
        "審核要逐一專案結束，因此 --finish 不能與 --all-projects 併用",
    ),
    "form-discard": ("Press esc again to discard what you typed", "再按一次 esc 即捨棄已輸入的內容"),
    "form-needs": ("Fill in “{field}” first", "請先填寫「{field}」"),
    "gate-closed": ("{ref} is not ready: {missing}", "{ref} 尚未達標：{missing}"),
    "global-name-taken": (
        "Another global playbook already has the file name {path}. Rename one of the two files.",
        "已有另一份全域 Playbook 使用 {path} 這個檔名。請替其中一個檔案改名。",
    ),
    "has-brief": ("{ref} already has a skill brief", "{ref} 已有 Skill brief"),
    "has-card": ("{ref} already has workflow card {card}", "{ref} 已有 Workflow 卡 {card}"),
    "has-field": ("{ref} already has the field {field}", "{ref} 已有「{field}」欄位"),
    "has-playbook": ("{ref} already has playbook {playbook}", "{ref} 已有 Playbook {playbook}"),
    "has-rule": ("{ref} is already in {file}", "{ref} 已在 {file} 中"),
    "has-two-verdicts": (
        "{ref} has two verdicts that disagree; confirm or reject it first",
        "{ref} 有兩種互相矛盾的決定，請先確認或否決",
    ),
    "has-vanished": (
        "{ref} is no longer in {path}. Put it back ({@restore}), or reject it ({@reject})",
        "{ref} 已不在 {path} 中。請放回（{@restore}）或否決（{@reject}）",
    ),
    "held-key": (
        "This affects every project, so a held key is ignored. Let go, then press it once",
        "這會影響所有專案，因此按住不放無效。請放開按鍵，再按一次",
    ),
    "id-in-file-name": (
        "{ref} takes its id from its file's name; rename {path}",
        "{ref} 的編號來自檔名；請重新命名 {path}",
    ),
    "id-not-written": ("{ref} has no id in its heading to change", "{ref} 的標題中沒有可更改的編號"),
    "id-taken": ("An entry already has the id {id}", "已有條目使用編號 {id}"),
    "id-taken-since": (
        "Another entry in {path} has since taken the id, so the write was not finished. Undo it, and decide again.",
        "{path} 中已有其他條目用了同一個編號，因此未完成寫入。請復原後再重新決定。",
    ),
    "input-key": (
        "The JSON has an unknown key, “{key}”. It may have: {keys}",
        "JSON 中有不認得的鍵「{key}」。可用的鍵：{keys}",
    ),
    "input-not-json": ("Standard input is not JSON: {detail}", "標準輸入不是 JSON：{detail}"),
    "input-not-object": (
        'Standard input must be one JSON object, with "text" and "order" in it',
        '標準輸入必須是一個 JSON 物件，內含 "text" 與 "order"',
    ),
    "input-value": ("In the JSON, “{key}” cannot be {value}", "JSON 中的「{key}」不能是 {value}"),
    "into-global-only": ("{ref} is not a global entry", "{ref} 不是全域條目"),
    "is-generated": (
        "{path} says that it is generated, so the line would be lost. Publish to its source, with --file",
        "{path} 註明是自動產生的，寫進去的內容會消失。請用 --file 發布到它的來源檔",
    ),
    "journal-instructs": (
        "{path} holds instructions for an agent. ct-tui never takes text out of those, so it cannot be a journal",
        "{path} 是給代理的指示檔。ct-tui 不會移除這類檔案的文字，因此不能當作日誌",
    ),
    "journal-not-listed": (
        "{path} is not among the files that were added to this project",
        "{path} 不在這個專案另外加入的檔案之中",
    ),
    "journal-outside": (
        "{path} is not inside a project, or is a link that leads out of it",
        "{path} 不在專案之內，或是指向專案之外的連結",
    ),
    "layer-for-sheets": (
        "--layer is for a playbook, a workflow card, --to agents and --to claude",
        "--layer 只適用於 Playbook、Workflow 卡、--to agents 與 --to claude",
    ),
    "lessons-only": (
        "{ref} is a {kind}; this takes a pattern, anti-pattern or sequence",
        "{ref} 是{kind}；此操作只適用於模式、反模式或序列",
    ),
    "link-as-text": (
        "Git has {path} as a link, but it was checked out as a plain file. Turn on core.symlinks and check it out "
        "again",
        "git 記錄的 {path} 是連結，但簽出成了一般檔案。請開啟 core.symlinks 後重新簽出",
    ),
    "link-dangles": ("{path} is a link that leads nowhere", "{path} 是一個失效的連結"),
    "link-leaves-project": (
        "{path} leads to {target}, which is not among the project's own files",
        "{path} 連到 {target}，那不是這個專案自己的檔案",
    ),
    "link-not-markdown": (
        "{path} leads to {target}, which is not a Markdown file",
        "{path} 連到 {target}，那不是 Markdown 檔",
    ),
    "log-empty": ("No operations yet.", "還沒有任何操作。"),
    "memory-always-known": (
        "{path} is one of Claude's memory folders, which are listed for as long as they exist",
        "{path} 是 Claude 的記憶資料夾，只要存在就會列出",
    ),
    "memory-folder-only": (
        "Only a memory folder is open. Open its project to publish there",
        "目前只開啟了記憶資料夾。要發布請先開啟它的專案",
    ),
    "merge-layers": (
        "{ref} and {into} are in different layers; promote to global instead ({@to-global})",
        "{ref} 與 {into} 不在同一層；請改為晉升全域（{@to-global}）",
    ),
    "merge-none": (
        "Nothing resembles {ref}. Mark entries ({@mark}) to merge them anyway.",
        "沒有與 {ref} 相似的條目。若仍要合併，請先標記（{@mark}）。",
    ),
    "merge-what": ("Only one entry at a time can go into another", "一次只能將一個條目併入另一個"),
    "missing-story": (
        "The story of {ref} is not in {path}. Get that file back from git or from a teammate",
        "{path} 裡沒有 {ref} 的故事。請從 git 或隊友那裡取回該檔案",
    ),
    "mixed-stages": (
        "{refs} are at different stages; choose a target ({@to})",
        "{refs} 的階段不同，請指定目標（{@to}）",
    ),
    "move-needs-yes": (
        "This would bring {n:private record/private records} and {steps:undo step/undo "
        "steps} here from {old}. Add --yes.",
        "這會把 {old} 的 {n} 份私人紀錄與 {steps} 個復原步驟搬到這裡。請加上 --yes。",
    ),
    "moved-out-of-reach": (
        "The journal of {ref} is now {path}, which is no store that ct-tui reads. Its text is in {record}.",
        "{ref} 的日誌已移到 {path}，那不是 ct-tui 會讀的位置。它的內容在 {record}。",
    ),
    "namesake": (
        "{ref} names a project called {name} as its source, but no lesson here links to it, so that may be another "
        "project of the same name. Nothing was written. Give this one a name of its own: rename its folder, or its "
        "row in CT's registry.",
        "{ref} 的來源是名為 {name} 的專案，但這裡沒有任何教訓連到它，可能是另一個同名專案，因此未寫入。"
        "請替這個專案取不同的名字：更改資料夾名稱，或 CT 專案清單中的名稱。",
    ),
    "needs-terminal": (
        "The dashboard needs a terminal. Try `ct-tui status` or `ct-tui list`.",
        "儀表板需要終端機。請試試 `ct-tui status` 或 `ct-tui list`。",
    ),
    "needs-tower": (
        "That needs Control Tower, which this project does not have. `ct-tui init` sets it up",
        "這需要 Control Tower，但這個專案沒有。可用 `ct-tui init` 建立",
    ),
    "needs-yes": (
        "Nothing was written: this needs your approval. Pass --yes, or --dry-run to see the diff.",
        "未寫入：這需要你的同意。請加上 --yes，或用 --dry-run 查看差異。",
    ),
    "never-installs": (
        "{path} is in a skills or plugins folder, where ct-tui never writes",
        "{path} 位於 skills 或 plugins 資料夾，ct-tui 絕不寫入該處",
    ),
    "never-made": (
        "ct-tui never makes a {name}, since one can stop an agent from reading AGENTS.md. Name another with --file",
        "ct-tui 不會新建 {name}，因為它可能讓代理不再讀取 AGENTS.md。請用 --file 指定別的檔案",
    ),
    "no-backups-yet": ("There is no backup yet. Each write keeps one.", "還沒有備份。每次寫入都會保留一份。"),
    "no-code-to-open": (
        "No name in {ref} was found in the project's code",
        "專案的程式碼中找不到 {ref} 提到的名稱",
    ),
    "no-copies": (
        "{ref} is {state}, and none of its copies is in force",
        "{ref} 的狀態是「{state}」，也沒有仍生效的副本",
    ),
    "no-demotion": ("There is no reason to demote {ref}", "{ref} 未達降級條件"),
    "no-editor": ("No editor is set: set $VISUAL or $EDITOR", "尚未設定編輯器：請設定 $VISUAL 或 $EDITOR"),
    "no-entry-here": ("There is no entry under the cursor", "游標處沒有條目"),
    "no-groups": ("There is no group to fold here", "這裡沒有可收合的群組"),
    "no-line-code": (
        "its rule has several lines of code",
        "規則裡有多行程式碼",
    ),
    "no-line-long": (
        "its rule is too long for one line",
        "規則太長，寫不成一行",
    ),
    "no-line-pointer": (
        "its rule only points elsewhere",
        "規則只是指向別處",
    ),
    "no-line-private-name": (
        "its rule names private notes",
        "規則提到私人筆記的名稱",
    ),
    "no-line-secret": (
        "its rule holds a secret",
        "規則裡有機密",
    ),
    "no-line-table": (
        "its rule has a table",
        "規則裡有表格",
    ),
    "no-other-passage": ("There is no other passage", "沒有其他段落"),
    "no-project-readable": (
        "None of the known projects can be read",
        "已知的專案都無法讀取",
    ),
    "no-remedy": ("No key can mend this. The card says what to do", "這一項無法用按鍵修正，做法請看卡片"),
    "no-store-now": (
        "{path} is not read as lessons now. Open it by its path again, or add it with `ct-tui projects add`",
        "目前不會把 {path} 當作教訓讀取。請再次以路徑開啟，或用 `ct-tui projects add` 加入",
    ),
    "no-such-loss": ("No lost text is reported under the code {code}", "沒有代碼為 {code} 的遺失通知"),
    "no-such-order": ("No work order {order} is in this project", "本專案沒有工單 {order}"),
    "no-such-warning": ("Health has no such warning ({@check})", "檢查結果中沒有這個警告（{@check}）"),
    "no-twin": ("{ref} was not found in any instruction file", "指示檔中找不到 {ref} 的內容"),
    "not-a-candidate": (
        "{ref} is not a global candidate, so there is nothing to decline",
        "{ref} 不是全域候選，無須處理",
    ),
    "not-an-order": (
        "{order} is context, not a work order, and never counts",
        "{order} 只是背景資料，不是工單，不能計入",
    ),
    "not-for-publishing": (
        "Cannot publish to {name}. It must be a plainly named .md file in the project, and no lesson's file, record, "
        "skill, subagent or command",
        "無法發布到 {name}。必須是專案內、名稱單純的 .md 檔，且不是教訓、紀錄、skill、子代理或指令的檔案",
    ),
    "not-in-finding": ("No {code} finding is about {refs} ({@check})", "沒有與 {refs} 相關的 {code} 問題（{@check}）"),
    "not-overwritten": ("No decision on {ref} was overwritten", "{ref} 沒有被覆寫的決定"),
    "not-recurred": ("{ref} cannot be promoted yet: {missing}", "{ref} 還不能晉升：{missing}"),
    "not-undoable": (
        "Operation {number} is already undone, or is itself an undo or redo",
        "操作 {number} 已復原，或本身就是復原／重做",
    ),
    "not-used": (
        "No new work order names {ref}. To count another, use {@verify}",
        "沒有新的工單提到 {ref}。要計入其他工單，請用 {@verify}",
    ),
    "nothing-chosen": ("Nothing is chosen. Press an answer's number", "尚未選擇。請按答案的編號"),
    "nothing-left-there": (
        "Nothing is kept under {path}. `ct-tui projects` lists the places that have gone.",
        "{path} 名下沒有任何紀錄。`ct-tui projects` 會列出已不存在的位置。",
    ),
    "nothing-ticked-to-go": (
        "Nothing is ticked. space ticks one to go, a ticks all, d says that all differ",
        "尚未勾選。按 space 勾選要併入的一條，a 全選，d 表示都不同",
    ),
    "nothing-to-recover": ("No write was interrupted", "沒有中斷的寫入"),
    "nothing-to-share": (
        "No other known project has a lesson like {ref} that is not shared yet",
        "其他已知專案沒有與 {ref} 相近且尚未共用的教訓",
    ),
    "on-another-branch": (
        "“{what}” was made on the git branch {branch}, so nothing was changed here. Check that branch out to undo it.",
        "「{what}」是在 git 分支 {branch} 上做的，因此這裡未做任何變更。請切換到該分支再復原。",
    ),
    "one-at-a-time": (
        "Ignored a double key press; press again to make this one a question too",
        "剛才連按了兩下；若這一項也要轉為問題，請再按一次",
    ),
    "one-name": ("A name can be given to only one entry at a time", "一次只能為一個條目命名"),
    "one-text": ("--text works on one lesson at a time", "--text 一次只能用於一條教訓"),
    "only-episode": (
        "{ref} is an episode, which has no tier: distill it ({@distill}) or reject it ({@reject})",
        "{ref} 是事件，沒有置信度：請萃取（{@distill}）或否決（{@reject}）",
    ),
    "only-judged-left": ("The others were reviewed before. space ticks one", "其餘都已審核過。請按 space 逐條勾選"),
    "only-question": (
        "{ref} is a question, which has no tier: record a decision ({@decide})",
        "{ref} 是問題，沒有置信度：請記錄決議（{@decide}）",
    ),
    "only-warnings": ("Only a warning can be dismissed", "只有警告可以忽略"),
    "origin-active": ("{ref} is active, so its copies stay", "{ref} 仍在使用中，因此副本維持不變"),
    "outside-roots": ("{path} is outside the project's and the global folders", "{path} 不在專案或全域資料夾內"),
    "override-playbook-only": ("Only the playbook gate can be overridden", "只有 Playbook 門檻可以越過"),
    "plan-changed": (
        "The files changed after the preview, so nothing was written. Try again to see what it would now be.",
        "預覽之後檔案有變動，因此未寫入。請再試一次以查看新的內容。",
    ),
    "playbooks-only": (
        "A skill brief is made from a playbook, and {ref} is not one yet",
        "Skill brief 來自 Playbook，而 {ref} 還不是",
    ),
    "questions-only": ("{ref} is not a question", "{ref} 不是問題"),
    "read-the-group-first": ("Let go of the key, and read these first", "請先放開按鍵，看過這幾條再決定"),
    "recover-hint": ("Pass one of --finish, --undo and --discard.", "請加上 --finish、--undo 或 --discard 其中之一。"),
    "resolve-would-lose": (
        "Merging {path} would lose line {line} of one side, so nothing was written. Mend this file by hand",
        "合併 {path} 會遺失其中一方的第 {line} 行，因此未寫入任何內容。請手動處理這個檔案",
    ),
    "retired": ("{ref} is {state}; restore it first ({@restore})", "{ref} {state}，請先重新啟用（{@restore}）"),
    "revision-unreadable": (
        "“{revision}” is not a date, and {cause}; give a date such as 2026-04-17",
        "「{revision}」不是日期，而 {cause}；請改用日期，例如 2026-04-17",
    ),
    "row-has-no-room": (
        "{ref} is a table's row, which has no room for your rule. You can give its line when you publish it.",
        "{ref} 是表格中的一列，放不下你的規則。發布時可以改寫那一行。",
    ),
    "rule-needs-intent": (
        "Making {ref} ⭐ needs your approval, one entry at a time",
        "將 {ref} 升為 ⭐ 須經你同意，且一次只能一條",
    ),
    "same-entry": (
        "This takes two different entries, and both are {ref}",
        "此操作需要兩個不同的條目，但兩個都是 {ref}",
    ),
    "secret": (
        "Nothing was written: the text for {path} holds {kind}. Take it out first.",
        "未寫入：要寫進 {path} 的文字含有{kind}，請先移除。",
    ),
    "settings-clash": ("{path}: the key “{key}” is given to both {names}", "{path}：按鍵「{key}」同時指定給 {names}"),
    "settings-name": (
        "{path}: “{name}” is not a setting; use {choices}",
        "{path}：沒有「{name}」這項設定；請用 {choices}",
    ),
    "settings-syntax": (
        "{path} is not valid TOML: {detail}. Write Windows paths in 'single quotes'.",
        "{path} 不是有效的 TOML：{detail}。Windows 路徑請用 '單引號'。",
    ),
    "settings-table": ("{path}: keys must be a [keys] table", "{path}：keys 必須寫成 [keys] 表格"),
    "settings-text": (
        "{path}: {name} must be one line of text in quotes ('single quotes' for a Windows path)",
        "{path}：{name} 必須是加引號的單行文字（Windows 路徑請用 '單引號'）",
    ),
    "settings-too-deep": (
        "{path} has a value that is nested too deeply or is too long to read",
        "{path} 中有巢狀過深或過長的值，無法讀取",
    ),
    "settings-value": (
        "{path}: {name} cannot be “{value}”; use {choices}",
        "{path}：{name} 不能是「{value}」；請用 {choices}",
    ),
    "archive-not-ignored": (
        "git ignores {source} but not {path}, so this text could be committed. Have git ignore that file too",
        "git 忽略了 {source}，卻沒有忽略 {path}，這些文字可能因此被提交。請讓 git 也忽略該檔案",
    ),
    "shorten-disputed": (
        "{ref} has failed since it was confirmed. If it still holds, confirm it first",
        "{ref} 在確認之後曾經失效。若仍然成立，請先再次確認",
    ),
    "shorten-elsewhere": (
        "Only a lesson in this project's _learnings.md is shortened, and {ref} is not one",
        "只有本專案 _learnings.md 裡的教訓能精簡，{ref} 不是",
    ),
    "shorten-retired": ("{ref} is retired; archive it instead ({@archive})", "{ref} 已停用；請改為封存（{@archive}）"),
    "shorten-sequence": ("{ref} is a sequence, and the tower needs its steps", "{ref} 是序列，塔台需要它的步驟"),
    "shorten-unclosed": (
        "{ref} has a code fence or comment that is never closed. Close it first",
        "{ref} 有未結束的程式碼區塊或註解，請先補上結尾",
    ),
    "still-there": (
        "{path} is still there, so its records and history stay with it",
        "{path} 仍然存在，它的紀錄與歷史不會被搬走",
    ),
    "supersede-layers": (
        "Other projects cannot see {by}, so it cannot replace the global {ref}. Promote it first ({@to-global})",
        "其他專案看不到 {by}，因此它不能取代全域的 {ref}。請先將它晉升（{@to-global}）",
    ),
    "text-for-publishing": ("--text goes with --to agents or --to claude", "--text 須搭配 --to agents 或 --to claude"),
    "this-one-stays": ("This one stays. Choose another to stay first", "這條會保留。請先改選要保留的那一條"),
    "towers-only": (
        "That is only for Control Tower's own entries, and {ref} is from the {store} store",
        "這只適用於 Control Tower 自己的條目，而 {ref} 來自「{store}」",
    ),
    "two-or-more": ("Name at least two entries", "請至少指定兩個條目"),
    "unknown-backup": (
        "There is no backup {number} here (`ct-tui backups` lists them)",
        "沒有備份 {number}（`ct-tui backups` 可列出）",
    ),
    "unknown-command": (
        "“{name}” is neither a command nor a folder. See `ct-tui --help`.",
        "「{name}」不是指令，也不是資料夾。請參考 `ct-tui --help`。",
    ),
    "unknown-finding": (
        "“{name}” is no finding. These are: {choices}",
        "「{name}」不是檢查項目。可用的有：{choices}",
    ),
    "unknown-language": (
        "“{value}” is not a language here; use en or zh-TW",
        "不支援語言「{value}」；請用 en 或 zh-TW",
    ),
    "unknown-operation": ("There is no operation {number} ({@history})", "沒有編號 {number} 的操作（{@history}）"),
    "unknown-project": ("No known project is called {name}", "沒有名為 {name} 的已知專案"),
    "unknown-ref": ("No entry has the id {ref}", "找不到編號為 {ref} 的條目"),
    "unknown-revision": (
        "“{revision}” is neither a date (2026-04-17) nor a git revision here",
        "「{revision}」不是日期（2026-04-17），也不是這裡的 git 版本",
    ),
    "unresolved-merge": (
        "{path} has an unresolved git merge at line {line}, so nothing was written. Run `ct-tui resolve` first.",
        "{path} 第 {line} 行有尚未解決的 git 合併衝突，因此未寫入。請先執行 `ct-tui resolve`。",
    ),
    "unsafe-edit": (
        "This edit could change how the rest of {path} reads, so nothing was written. Look there for an unclosed "
        "fence or comment, or a value that spans lines.",
        "這次修改可能影響 {path} 其餘內容的解讀，因此未寫入。請檢查是否有未關閉的程式碼區塊、註解或跨行的值。",
    ),
    "usage": ("{detail}. See `{command} --help`.", "{detail}。請參考 `{command} --help`。"),
    "verify-card": (
        "{ref} is a workflow card: record a backtest or a live run instead",
        "{ref} 是 Workflow 卡：請改為記錄回測或實戰",
    ),
    "verify-needs-order": (
        "{ref} is a project entry, which counts work orders, not projects",
        "{ref} 是專案條目，計算的是工單而非專案",
    ),
    "verify-tick-first": ("Give an order its outcome first: space, h or f", "請先按 space、h 或 f，為工單標上結果"),
    "verify-what": ("Name a work order or a project to count", "請指定要計入的工單或專案"),
    "was-interrupted": (
        "An earlier write was interrupted. Finish or undo it ({@recover}).",
        "先前有一次寫入中斷。請完成或復原它（{@recover}）。",
    ),
    "would-switch-off": (
        "A new {path} would stop Codex from reading {other}. Publish there instead, with --file",
        "新建 {path} 會讓 Codex 不再讀取 {other}。請用 --file 改為發布到該檔",
    ),
}
