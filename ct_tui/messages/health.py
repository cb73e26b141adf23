"""Health's findings: each one's heading (`health-`), sentence (`finding-`) and way out (`remedy-`)."""

TEXT = {
    "finding-dead-index-line": (
        "{n:index line lists/index lines list} a file that is gone",
        "{n} 行索引所列的檔案已不存在",
    ),
    "finding-dead-link": (
        "{n:lesson links/lessons link} to a memory that was retired or has gone",
        "{n} 條教訓連到已停用或已不存在的記憶",
    ),
    "finding-duplicate-id": ("{n} entries share the id {id}", "{n} 個條目共用編號 {id}"),
    "finding-ignored-file": ("Git ignores {refs}", "git 忽略了 {refs}"),
    "finding-incomplete": ("{n:pattern lacks/patterns lack} a required field", "{n} 個模式缺少必要欄位"),
    "finding-index-cut-off": (
        "{n:memory is/memories are} listed past the 200 lines or 25,000 characters that load",
        "{n} 則記憶列在會載入的前 200 行或 25,000 字之後",
    ),
    "finding-instructions-unread": (
        "{n:instruction or settings file/instruction or settings files} could not be read",
        "{n} 個指示檔或設定檔無法讀取",
    ),
    "finding-missing-entry": ("{n:entry is/entries are} cited but never written", "{n} 個條目被提到卻從未寫下"),
    "finding-missing-order": ("{n:cited work order has/cited work orders have} no file", "{n} 張被提到的工單沒有檔案"),
    "finding-missing-story": (
        "{n:shortened lesson has lost its/shortened lessons have lost their} story",
        "{n} 個已精簡的條目找不到故事",
    ),
    "finding-near-duplicate": ("{refs} may be one lesson ({terms})", "{refs} 可能是同一條教訓（{terms}）"),
    "finding-not-loaded": (
        "{n:published lesson does/published lessons do} not reach an agent",
        "{n} 條已發布的教訓沒有被代理載入",
    ),
    "finding-orphaned-copy": (
        "{n:retired entry has/retired entries have} copies still in force",
        "{n} 個已停用條目的副本仍生效",
    ),
    "finding-outdated-copy": (
        "{n:lesson has/lessons have} a copy in a rules file that may be out of date",
        "{n} 條教訓在規則檔中的副本可能已過時",
    ),
    "finding-relearned": (
        "{n:rejected lesson was/rejected lessons were} written again",
        "{n} 條已否決的教訓又被寫了回來",
    ),
    "finding-secret": (
        "{n:entry holds/entries hold} a secret that others can read",
        "{n} 個條目含有別人讀得到的機密",
    ),
    "finding-stale": ("{n:entry/entries} may be out of date", "{n} 個條目可能已過時"),
    "finding-still-said": (
        "{n:retired lesson looks/retired lessons look} like something that an instruction file still says",
        "{n} 條已停用的教訓，看起來仍寫在指示檔中",
    ),
    "finding-tier-unsupported": ("{n:entry is/entries are} rated above the evidence", "{n} 個條目的置信度高於證據"),
    "finding-two-verdicts": (
        "{n:entry has/entries have} two status lines that disagree, as after a merge that kept both sides",
        "{n} 個條目有兩行互相矛盾的狀態，通常是合併時兩邊都留下了",
    ),
    "finding-unindexed": (
        "The index lacks {n:memory/memories}, which the agent therefore never sees",
        "{n} 則記憶不在索引中，代理不知道它們存在",
    ),
    "finding-unrecognised": ("{n:thing/things} in the files could not be understood", "檔案中有 {n} 處無法辨識"),
    "finding-unreviewed": (
        "{n:lesson waits/lessons wait} for review",
        "{n} 條教訓等待審核",
    ),
    "finding-vanished": (
        "{n:confirmed lesson has/confirmed lessons have} gone from the agent's files",
        "{n} 條已確認的教訓從代理的檔案中消失了",
    ),
    "finding-waiting-candidate": ("{n:global candidate is/global candidates are} waiting", "{n} 個全域候選等待決定"),
    "health-dead-index-line": ("Index line with no file", "索引行沒有對應檔案"),
    "health-dead-link": (
        "Dead links",
        "失效的連結",
    ),
    "health-duplicate-id": ("Duplicate id", "編號重複"),
    "health-ignored-file": ("Ignored by git", "被 git 忽略"),
    "health-incomplete": ("Incomplete", "欄位不齊"),
    "health-index-cut-off": ("Past the index's limit", "超出索引上限"),
    "health-instructions-unread": ("Agent's file not read", "無法讀取代理的檔案"),
    "health-merge-conflict": ("Unresolved merge", "合併衝突未解決"),
    "health-missing-entry": ("Cited, never written", "被引用卻未寫下"),
    "health-missing-order": ("Missing work order", "缺少工單"),
    "health-missing-story": ("Missing story", "缺少故事"),
    "health-near-duplicate": ("Near-duplicate", "內容近似"),
    "health-not-loaded": ("Published, and not loaded", "已發布卻未載入"),
    "health-only": ("“{key}” is for the findings in Health ({@health})", "「{key}」用於「檢查」分頁（{@health}）"),
    "health-orphaned-copy": ("Copies still in force", "仍生效的副本"),
    "health-outdated-copy": ("Copy is out of date", "副本已過時"),
    "health-relearned": ("Rejected, and written again", "否決後又被寫回"),
    "health-secret": (
        "Secrets",
        "機密",
    ),
    "health-stale": ("May be out of date", "可能已過時"),
    "health-still-said": ("Retired, and still said", "已停用卻仍寫在指示中"),
    "health-sync-conflict": ("Second copy from a sync tool", "同步工具留下的副本"),
    "health-tier-unsupported": ("Rated above the evidence", "置信度高於證據"),
    "health-two-verdicts": (
        "Two verdicts",
        "兩種決定",
    ),
    "health-unindexed": ("Not in the index", "不在索引中"),
    "health-unreadable": ("Unreadable", "無法讀取"),
    "health-unrecognised": ("Not understood", "無法辨識"),
    "health-vanished": ("Confirmed, now missing", "已確認卻消失"),
    "health-waiting-candidate": ("Waiting to go global", "等待中的全域候選"),
    "remedy-dead-index-line": ("Remove those lines ({@reindex}).", "移除這些索引行（{@reindex}）。"),
    "remedy-dead-link": (
        "Open each at its line ({@edit}), and take the link out.",
        "逐一開到那一行（{@edit}），移除連結。",
    ),
    "remedy-duplicate-id": (
        "Give one the next free id ({@renumber}).",
        "將其中一個改為下一個可用編號（{@renumber}）。",
    ),
    "remedy-ignored-file": (
        "Stop ignoring it and commit it, or dismiss this if it is for this checkout alone.",
        "請取消 git 的忽略並提交；若本來就只給這個 checkout 使用，可忽略這項警告。",
    ),
    "remedy-incomplete": (
        "Add the missing fields, or dismiss this ({@dismiss}).",
        "補上缺少的欄位，或忽略（{@dismiss}）。",
    ),
    "remedy-index-cut-off": (
        "Retire or merge other memories, so that these move up.",
        "停用或合併其他記憶，讓這些往前移。",
    ),
    "remedy-instructions-unread": (
        "Mend the file. Until then, what loads is partly unknown.",
        "請修正檔案；在那之前，載入的內容無法完全確定。",
    ),
    "remedy-merge-conflict": (
        "Run `ct-tui resolve`. It keeps the lessons and verdicts of both sides, and names what only you can settle.",
        "請執行 `ct-tui resolve`。它會保留雙方的教訓與決定，並指出只能由你處理的部分。",
    ),
    "remedy-missing-entry": (
        "Write the lesson down under that id ({@write-missing}), or dismiss this ({@dismiss}).",
        "以該編號補寫條目（{@write-missing}），或忽略（{@dismiss}）。",
    ),
    "remedy-missing-order": (
        "Bring the order's file back, or dismiss this ({@dismiss}).",
        "找回工單檔案，或忽略（{@dismiss}）。",
    ),
    "remedy-missing-story": (
        "Get _archive/_learnings-stories.md back from git. If it was shortened here, restore it ({@restore}).",
        "請從 git 取回 _archive/_learnings-stories.md。若是在這台電腦精簡的，可以直接放回（{@restore}）。",
    ),
    "remedy-near-duplicate": (
        "Say whether they are one lesson, one replaces the other, or both hold ({@compare}).",
        "請判斷它們是同一條、其中一條被取代，還是各自成立（{@compare}）。",
    ),
    "remedy-not-loaded": (
        "Mend the cause, or publish to another file that this agent loads.",
        "請排除原因，或另外發布到該代理會載入的檔案。",
    ),
    "remedy-orphaned-copy": (
        "Retire the copies ({@with-copies}), or restore the entry ({@restore}). "
        "Retire one that is not on this machine where it is, then dismiss this ({@dismiss}).",
        "停用副本（{@with-copies}），或重新啟用該條目（{@restore}）。"
        "不在這台電腦上的副本，請到它所在之處停用，再忽略這個警告（{@dismiss}）。",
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
    "remedy-secret": (
        "Revoke the key, since the repository's history may have it. "
        "Then take it out of the lesson with {@edit}, or mask a record ({@reindex}).",
        "儲存庫的歷史可能已留有它，請先撤銷該金鑰，再用 {@edit} 從教訓移除，或遮蔽紀錄中的機密（{@reindex}）。",
    ),
    "remedy-stale": (
        "Reject it as resolved ({@reject}), or confirm that it still holds ({@confirm}).",
        "已解決就否決（{@reject}）；仍然適用就確認（{@confirm}）。",
    ),
    "remedy-still-said": (
        "Edit that line yourself, or dismiss this if it says something else.",
        "請自行修改那一行；若意思不同，可忽略這項警告。",
    ),
    "remedy-sync-conflict": ("Compare the two files, and keep one.", "比對這兩個檔案，只留下一個。"),
    "remedy-tier-unsupported": (
        "Its tier needs two work orders where it happened. Tick them ({@verify}), or dismiss this ({@dismiss}).",
        "這個置信度需要兩張發生過這件事的工單。請勾選（{@verify}），或忽略（{@dismiss}）。",
    ),
    "remedy-two-verdicts": (
        "Read both review lines, then confirm ({@confirm}) or reject ({@reject}) it. One status line is left.",
        "讀過兩行審核紀錄後，確認（{@confirm}）或否決（{@reject}）；只會留下一行狀態。",
    ),
    "remedy-unindexed": ("Add their lines ({@reindex}).", "補上索引行（{@reindex}）。"),
    "remedy-unreadable": (
        "Fix the file as the message says. It is never written meanwhile.",
        "請依訊息修正檔案；在此之前不會寫入它。",
    ),
    "remedy-unrecognised": (
        "Correct these lines, or leave them: the rest is read as usual.",
        "修正這些地方，或維持原樣：其餘內容照常讀取。",
    ),
    "remedy-unreviewed": (
        "Confirm or reject each, and commit the verdicts where a clone gets them.",
        "請逐條確認或否決，並把決定 commit 到其他 clone 拿得到的地方。",
    ),
    "remedy-vanished": (
        "Put it back ({@restore}), or reject it ({@reject}).",
        "放回（{@restore}），或就此否決（{@reject}）。",
    ),
    "remedy-waiting-candidate": (
        "Promote those that hold beyond this project ({@to-global}), and keep the rest here ({@keep}).",
        "跨專案適用的請晉升全域（{@to-global}），其餘留在本專案（{@keep}）。",
    ),
}
