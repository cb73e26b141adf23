"""What each agent loads, and what else says the same as a lesson."""

TEXT = {
    "agent-claude": ("Claude Code", "Claude Code"),
    "agent-codex": ("Codex", "Codex"),
    "agent-gemini": ("Gemini CLI", "Gemini CLI"),
    "agent-tower": ("CT's tower", "塔台"),
    "agents-unmeasured": (
        "Cursor, Copilot's agent and, once it is pushed, Jules",
        "Cursor、Copilot 的代理，以及推送之後的 Jules",
    ),
    "agent-total": ("{agent}: about {tokens} tokens at every start", "{agent}：每次啟動約 {tokens} tokens"),
    "not-in-use": ("not in use here", "這裡沒有使用"),
    "loads-nothing": ("no file", "沒有檔案"),
    "loads-legend": ("tokens at every start · ░ lessons", "每次啟動的 tokens · ░ 教訓"),
    "loads-row": ("What each agent loads", "各代理載入的內容"),
    "loads-method": (
        "By each agent's documents. A running agent keeps what it has loaded.",
        "依各代理的文件判斷。執行中的代理仍沿用先前載入的內容。",
    ),
    "more-hindered": ("and {n} more under “What each agent loads”", "另有 {n} 個，見「各代理載入的內容」"),
    "cmd-loads": ("show the files that each agent loads at its start", "列出各代理啟動時載入的檔案"),
    "opt-file": (
        "with --to agents: another Markdown file in the project",
        "搭配 --to agents：專案中的另一個 Markdown 檔",
    ),
    # Why a file does not load.
    "outside-the-checkout": (
        "the repository points outside itself, so ct-tui did not read it",
        "儲存庫指向自身以外的位置，因此 ct-tui 沒有讀取",
    ),
    "import-missing": ("there is no such file", "沒有這個檔案"),
    "import-too-deep": ("imports are followed for only {hops} hops", "匯入最多只追 {hops} 層"),
    "import-punctuated": (
        "“{written}” at {path}:{line} imports nothing; put a space after the name",
        "{path}:{line} 的「{written}」沒有匯入任何檔案；請在檔名後留一個空格",
    ),
    "not-imported": ("{path} is read instead; add the line {words} there", "改讀 {path}；請在該檔加上一行 {words}"),
    "read-instead": ("{path} is read instead", "改讀 {path}"),
    "switched-off-by": ("switched off by {key} in {path}", "被 {path} 的 {key} 關閉"),
    "switched-off-by-variable": ("switched off by {key} in the environment", "被環境變數 {key} 關閉"),
    "codex-trust-assumed": (
        "by {settings}, assuming that you trust this project in Codex",
        "依 {settings} 判斷，並假設你已在 Codex 信任這個專案",
    ),
    "only-for-its-paths": ("read only for the paths in its front matter", "只在處理 front matter 所列路徑時才讀取"),
    "past-the-advice": ("longer than the {lines} lines that are advised", "超過建議的 {lines} 行"),
    "index-too-long": ("cut after {lines} lines or {units} characters", "只載入前 {lines} 行或 {units} 字"),
    "past-codex-limit": (
        "cut at {kib} KiB; shorten it, or raise project_doc_max_bytes",
        "只載入前 {kib} KiB；請縮短，或調高 project_doc_max_bytes",
    ),
    "line-in-a-comment": ("the line stands in a comment", "這一行位於註解之中"),
    "agent-settings-broken": (
        "Cannot read the settings in {path}, so the defaults are assumed ({cause})",
        "無法讀取 {path} 的設定，因此以預設值為準（{cause}）",
    ),
    # Publishing.
    "loaded-by": ("{path} is loaded at every start by {agents}", "{path} 會在每次啟動時載入：{agents}"),
    "loaded-everywhere-by": ("{path} is loaded in every project by {agents}", "{path} 會在所有專案載入：{agents}"),
    "loaded-by-none": (
        "No agent loads {path} at a start in the project's root",
        "從專案根目錄啟動時，沒有代理會載入 {path}",
    ),
    "missed-by": ("{agent} does not get it from {file}: {cause}", "{agent} 無法從 {file} 讀到它：{cause}"),
    "each-of": ("{causes}", "{causes}"),
    "in-force-for": ("In force in {file}, for {agents}", "生效於 {file}：{agents}"),
    "in-force-for-none": (
        "Published to {file}, which no agent in use here loads at its start",
        "已發布到 {file}，但這裡使用的代理啟動時都不會載入",
    ),
    "never-made": (
        "ct-tui never makes a {name}, since one can stop an agent from reading AGENTS.md. Name another with --file",
        "ct-tui 不會新建 {name}，因為它可能讓代理不再讀取 AGENTS.md。請用 --file 指定別的檔案",
    ),
    "would-switch-off": (
        "A new {path} would stop Codex from reading {other}. Publish there instead, with --file",
        "新建 {path} 會讓 Codex 不再讀取 {other}。請用 --file 改為發布到該檔",
    ),
    "is-generated": (
        "{path} says that it is generated, so the line would be lost. Publish to its source, with --file",
        "{path} 註明是自動產生的，寫進去的內容會消失。請用 --file 發布到它的來源檔",
    ),
    "not-for-publishing": (
        "Cannot publish to {name}. It must be a plainly named .md file in the project, and no lesson's file, record, "
        "skill, subagent or command",
        "無法發布到 {name}。必須是專案內、名稱單純的 .md 檔，且不是教訓、紀錄、skill、子代理或指令的檔案",
    ),
    "file-for-agents": (
        "--file goes with --to agents, in the project's layer",
        "--file 只能搭配 --to agents，且限專案層",
    ),
    "target-file": ("{file}", "{file}"),
    "about-file": ("one line in this file", "在這個檔案加上一行規則"),
    # Twins.
    "twin-at": ("{path}:{line} (“{words}”)", "{path}:{line}（「{words}」）"),
    "twin-copy": ("{twin}, which looks like it", "看起來相同的 {twin}"),
    "twin-on-card": ("Looks like {path}:{line}", "看起來與 {path}:{line} 相同"),
    "twin-is-yours": (
        "Those are your own words, so they stay until you edit them",
        "那是你自己寫的，會保留到你修改為止",
    ),
    "already-said": ("{ref} looks like {twin}, which is loaded already", "{ref} 看起來與已經會載入的 {twin} 相同"),
    "no-twin": ("No instruction file seems to say what {ref} says", "指示檔中沒有看起來與 {ref} 相同的內容"),
    "key-twin": ("Edit the instruction that looks like it", "編輯看起來相同的指示"),
    "hint-twin": ("twin", "相同指示"),
    # Findings.
    "health-not-loaded": ("Published, and not loaded", "已發布卻未載入"),
    "finding-not-loaded": (
        "{n:published lesson does/published lessons do} not reach an agent",
        "{n} 條已發布的教訓沒有被代理載入",
    ),
    "remedy-not-loaded": (
        "Mend the cause, or publish to another file that this agent loads.",
        "請排除原因，或另外發布到該代理會載入的檔案。",
    ),
    "option-publish-too": ("Publish the same line to {file}", "把同一行發布到 {file}"),
    "health-still-said": ("Retired, and still said", "已停用卻仍寫在指示中"),
    "finding-still-said": (
        "{n:retired lesson looks/retired lessons look} like something that an instruction file still says",
        "{n} 條已停用的教訓，看起來仍寫在指示檔中",
    ),
    "remedy-still-said": (
        "Edit that line yourself, or dismiss this if it says something else.",
        "請自行修改那一行；若意思不同，可略過這項警告。",
    ),
    "edit-place": ("Edit {path}:{line}", "編輯 {path}:{line}"),
    "health-instructions-unread": ("Agent's file not read", "無法讀取代理的檔案"),
    "finding-instructions-unread": (
        "{n:instruction or settings file/instruction or settings files} could not be read",
        "{n} 個指示檔或設定檔無法讀取",
    ),
    "remedy-instructions-unread": (
        "Mend the file. Until then, what loads is partly unknown.",
        "請修正檔案；在那之前，載入的內容無法完全確定。",
    ),
    "line-moved": (
        "That line is not where ct-tui published it, so take it out yourself",
        "那一行不在 ct-tui 當初發布的位置，請自行刪除",
    ),
    "line-unclaimed": (
        "No review line says that ct-tui published that. To take it out, retire the copies ({@with-copies})",
        "沒有任何審核紀錄顯示那一行由 ct-tui 發布。若要移除，請再停用副本（{@with-copies}）",
    ),
    "copy-in-checkout": ("a line in {path} (“{words}”)", "{path} 中的一行（「{words}」）"),
    "other-checkout": (
        "That is another checkout, which ct-tui does not write from here",
        "那是另一個 checkout，ct-tui 不會從這裡寫入",
    ),
    "copy-among-namesakes": (
        "one of several lines in {file} that bear its label",
        "{file} 中帶有它的標籤的幾行之一",
    ),
    "copy-is-current": ("The copy of {ref} in {file} is up to date", "{ref} 在 {file} 中的副本已是最新"),
    "rule-passed-on": (
        "{ref} leaves {copy} to {into}. Publishing {into} to that file replaces it",
        "{ref} 留下的{copy}改歸 {into}。將 {into} 發布到該檔案即可取代它",
    ),
    "ignored-file": (
        "Git ignores {file}, so only this checkout gets the line",
        "git 忽略了 {file}，因此只有這個 checkout 會有這一行",
    ),
    "ignored-lines": (
        "only this checkout has the lines that were published to {file}",
        "只有這個 checkout 有發布到 {file} 的內容",
    ),
    "ignored-records": (
        "only this checkout has the verdicts in {path}, so a clone finds those lessons unreviewed",
        "只有這個 checkout 有 {path} 中的審核結果，其他 clone 會把那些教訓當成未審核",
    ),
    "health-ignored-file": ("Ignored by git", "被 git 忽略"),
    "finding-ignored-file": ("Git ignores {refs}", "git 忽略了 {refs}"),
    "remedy-ignored-file": (
        "Stop ignoring it and commit it, or dismiss this if it is for this checkout alone.",
        "請取消忽略並提交；若本來就只給這個 checkout 使用，可略過這項警告。",
    ),
}
