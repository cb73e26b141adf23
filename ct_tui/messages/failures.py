"""Bad input, and files that could not be read, understood or written."""

TEXT = {
    # Usage
    "unknown-ref": ("No entry has the id {ref}", "找不到編號為 {ref} 的條目"),
    "ambiguous-ref": (
        "Several entries have the id {ref}; name one of {refs}",
        "有多個條目的編號是 {ref}；請指定 {refs} 其中之一",
    ),
    "unknown-operation": ("There is no operation {number} ({@history})", "沒有編號 {number} 的操作（{@history}）"),
    "bad-order": ("“{order}” is not a work order's id, such as T0012", "「{order}」不是工單編號（例如 T0012）"),
    "bad-entry-id": (
        "“{id}” is not an id for such an entry in a project, like P12, L061 or A3",
        "「{id}」不是這類專案條目的編號（例如 P12、L061、A3）",
    ),
    "empty-playbook": ("The playbook is empty", "Playbook 是空的"),
    "bad-name": ("“{name}” has no letters or digits to make a file name from", "「{name}」沒有可作為檔名的文字或數字"),
    "bad-prefix": ("The prefix “{prefix}” must be 2–4 capital letters", "前綴「{prefix}」必須是 2–4 個大寫字母"),
    "bad-date": ("“{value}” is not a real date", "「{value}」不是有效的日期"),
    "bad-number": ("{name} must be a whole number, not “{value}”", "{name}必須是整數，而不是「{value}」"),
    "bad-limit": ("--limit must be 1 or more", "--limit 必須大於 0"),
    "one-name": ("A name can be given to only one entry at a time", "一次只能為一個條目命名"),
    "orders-ignored": (
        "A run belongs to one work order, so only {order} is used; record the others on their own",
        "一次執行只屬於一張工單，因此只採用 {order}；其餘請分開記錄",
    ),
    "into-ignored": ("--into goes only with --to global, and is ignored", "--into 只能搭配 --to global，已忽略"),
    "merge-what": ("Only one entry at a time can go into another", "一次只能將一個條目併入另一個"),
    "verify-what": ("Name a work order or a project to count", "請指定要計入的工單或專案"),
    "empty-sighting": ("Say what was seen: the text is empty", "請描述觀察到什麼：內容是空的"),
    "empty-question": ("The question is empty", "問題是空的"),
    "empty-decision": ("The decision is empty", "決議是空的"),
    "empty-reason": ("An override needs a reason", "越過門檻必須寫下理由"),
    "empty-project": ("The project's name is empty", "專案名稱是空的"),
    "empty-draft": ("There is no text to match", "沒有可比對的文字"),
    "filter-key": (
        "“{key}:” is not a filter; use {keys} or put the text in quotes",
        "沒有「{key}:」這個篩選條件；請用 {keys}，或以引號括住文字",
    ),
    "filter-value": ("“{key}:{value}” is not known; use {choices}", "無法辨識「{key}:{value}」；請用 {choices}"),
    "filter-date": ("“since:{value}” needs a date, such as 2026-04-17", "「since:{value}」需要日期，例如 2026-04-17"),
    "unknown-revision": (
        "“{revision}” is neither a date (2026-04-17) nor a git revision here",
        "「{revision}」不是日期（2026-04-17），也不是這裡的 git 版本",
    ),
    "not-a-repository": (
        "“{revision}” is not a date, and {path} is not in a git repository; give a date such as 2026-04-17",
        "「{revision}」不是日期，而 {path} 不在 git 儲存庫中；請改用日期，例如 2026-04-17",
    ),
    "revision-needs-git": (
        "“{revision}” is not a date, and git was not found; give a date such as 2026-04-17",
        "「{revision}」不是日期，且找不到 git；請改用日期，例如 2026-04-17",
    ),
    "no-editor": ("No editor is set: set $VISUAL or $EDITOR", "尚未設定編輯器：請設定 $VISUAL 或 $EDITOR"),
    "editor-not-found": (
        "The editor “{editor}” was not found; check $VISUAL and $EDITOR",
        "找不到編輯器「{editor}」；請檢查 $VISUAL 與 $EDITOR",
    ),
    "unknown-language": (
        "“{value}” is not a language here; use en or zh-TW",
        "不支援語言「{value}」；請用 en 或 zh-TW",
    ),
    "settings-syntax": (
        "{path} is not valid TOML: {detail}. Write Windows paths in 'single quotes'.",
        "{path} 不是有效的 TOML：{detail}。Windows 路徑請用 '單引號'。",
    ),
    "settings-name": (
        "{path}: “{name}” is not a setting; use {choices}",
        "{path}：沒有「{name}」這項設定；請用 {choices}",
    ),
    "settings-table": ("{path}: keys must be a [keys] table", "{path}：keys 必須寫成 [keys] 表格"),
    "settings-text": (
        "{path}: {name} must be one line of text in quotes ('single quotes' for a Windows path)",
        "{path}：{name} 必須是加引號的單行文字（Windows 路徑請用 '單引號'）",
    ),
    "settings-value": (
        "{path}: {name} cannot be “{value}”; use {choices}",
        "{path}：{name} 不能是「{value}」；請用 {choices}",
    ),
    "settings-clash": ("{path}: the key “{key}” is given to both {names}", "{path}：按鍵「{key}」同時指定給 {names}"),
    # Reading
    "no-such-path": (
        "{path} does not exist. To try ct-tui on a sample project, run `ct-tui demo`.",
        "{path} 不存在。想用範例專案試試，請執行 `ct-tui demo`。",
    ),
    "no-project": (
        "No lessons were found in {path} or above it: no _ct-workorders folder, and no agent's journal or memory. "
        "Name a project with -C, set one up with `ct-tui init`, or try `ct-tui demo`.",
        "{path} 及其上層都找不到教訓：沒有 _ct-workorders 資料夾，也沒有代理的日誌或記憶。請用 -C 指定專案、用 "
        "`ct-tui init` 建立，或試試 `ct-tui demo`。",
    ),
    "no-such-file": ("{path} does not exist", "{path} 不存在"),
    "not-a-file": ("{path} is not a regular file", "{path} 不是一般檔案"),
    "too-large": ("{path} is over the limit of {limit} MiB, and was not read", "{path} 超過 {limit} MiB 上限，未讀取"),
    "cr-line-endings": (
        "{path} ends its lines with CR alone. Save it with LF or CRLF.",
        "{path} 的換行只有 CR。請改用 LF 或 CRLF 儲存。",
    ),
    "not-utf8": (
        "{path} is not UTF-8 (line {line}). Save it as UTF-8.",
        "{path} 不是 UTF-8 編碼（第 {line} 行）。請另存為 UTF-8。",
    ),
    "binary": ("{path} is not UTF-8 text, and was skipped", "{path} 不是 UTF-8 文字檔，已略過"),
    "cannot-read": ("Cannot read {path}: {cause}", "無法讀取 {path}：{cause}"),
    "bad-yaml": ("{path} is not valid YAML: {detail}", "{path} 不是有效的 YAML：{detail}"),
    "bad-prefix-setting": (
        "{path}: {key} must be 2–4 capital letters, not “{value}”",
        "{path}：{key} 必須是 2–4 個大寫字母，而不是「{value}」",
    ),
    "newer-format": (
        "{path} was written by a newer ct-tui; upgrade to use it",
        "{path} 由較新的 ct-tui 寫入；請先升級",
    ),
    "no-git": ("git could not be run", "無法執行 git"),
    "editor-failed": ("Cannot start {editor}: {cause}", "無法啟動 {editor}：{cause}"),
    "worktree": (
        "This is a linked git worktree, whose learnings may be stale. The main checkout is {main}.",
        "這是 git 的連結 worktree，學習紀錄可能已過時。主要的 checkout 在 {main}。",
    ),
    "unknown-heading": (
        "The heading “{heading}” is neither an entry nor a known section",
        "標題「{heading}」不是條目，也不是已知的區段",
    ),
    "status-not-a-field": (
        "This is not read as a status, so the entry is unrated. Write it as “**Status**: 🟡”.",
        "這一行不會被當作狀態，因此條目視為未評。請寫成「**狀態**：🟡」。",
    ),
    "unclosed-fence": ("This code fence is never closed", "這個程式碼區塊沒有關閉"),
    "unclosed-comment": ("This HTML comment is never closed", "這個 HTML 註解沒有關閉"),
    "no-headings": (
        "This file has text but no headings. An entry starts like “### P1: title”, in UTF-8.",
        "這個檔案有內容卻沒有標題。條目應以「### P1: 標題」開頭，並存成 UTF-8。",
    ),
    "fields-without-entry": (
        "These fields have no entry heading, such as “### P1: title”",
        "這些欄位上方沒有條目標題（例如「### P1: 標題」）",
    ),
    "front-matter-broken": (
        "The front matter is not valid YAML ({detail}); its values are read as written",
        "Front matter 不是有效的 YAML（{detail}）；各值依原樣讀取",
    ),
    "front-matter-unclosed": ("The front matter has no closing ---", "Front matter 缺少結尾的 ---"),
    "front-matter-too-large": (
        "The front matter is over the limit of {limit} KiB, and was not read",
        "Front matter 超過 {limit} KiB 上限，未讀取",
    ),
    "broken-markers": (
        "{path}:{line}: this ct-tui marker is out of place. The file needs one begin and one end marker, in that "
        "order and each on its own line, or none",
        "{path}:{line}：這個 ct-tui 標記的位置不對。檔案中的 begin 與 end 標記須依序各一個、各占一行，或者都沒有",
    ),
    "block-would-hide": (
        "{path}:{line}: {cause}. Close it first, or it would hide the rules",
        "{path}:{line}：{cause}。請先補上結尾，否則規則會被藏在裡面",
    ),
    "link-dangles": ("{path} is a link that leads nowhere", "{path} 是一個失效的連結"),
    "link-not-markdown": (
        "{path} leads to {target}, which is not a Markdown file",
        "{path} 連到 {target}，那不是 Markdown 檔",
    ),
    "link-leaves-project": (
        "{path} leads to {target}, which is not among the project's own files",
        "{path} 連到 {target}，那不是這個專案自己的檔案",
    ),
    "link-as-text": (
        "Git has {path} as a link, but it was checked out as a plain file. Turn on core.symlinks and check it out "
        "again",
        "git 記錄的 {path} 是連結，但簽出成了一般檔案。請開啟 core.symlinks 後重新簽出",
    ),
    "one-text": ("--text works on one lesson at a time", "--text 一次只能用於一條教訓"),
    "text-for-publishing": ("--text goes with --to agents or --to claude", "--text 須搭配 --to agents 或 --to claude"),
    "empty-rule": ("The line needs some words", "這一行不能是空的"),
    "held-key": (
        "This affects every project, so a held key is ignored. Let go, then press it once",
        "這會影響所有專案，因此按住不放無效。請放開按鍵，再按一次",
    ),
    "unknown-project": ("No known project is called {name}", "沒有名為 {name} 的已知專案"),
    "ambiguous-project": (
        "Several projects are called {name}. Give the path of one: {paths}",
        "有多個專案名為 {name}。請改用路徑指定：{paths}",
    ),
}
