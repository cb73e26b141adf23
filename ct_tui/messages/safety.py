"""Saving beside other programs: whole copies, lost work and recovery."""

TEXT = {
    "read-only": ("{path} is read-only, so nothing was written", "{path} 是唯讀檔案，因此未寫入"),
    "cannot-write": ("Cannot write {path}: {cause}", "無法寫入 {path}：{cause}"),
    "busy": (
        "{path} keeps changing, so nothing was written. Try again.",
        "{path} 持續變動中，因此未寫入。請再試一次。",
    ),
    "locked": ("Another ct-tui has held {path} for too long", "另一個 ct-tui 佔用 {path} 太久"),
    "interrupted": (
        "The write stopped part way. {cause}. Finish or undo it ({@recover}).",
        "寫入中途停止。{cause}。請完成或復原它（{@recover}）。",
    ),
    "was-interrupted": (
        "An earlier write was interrupted. Finish or undo it ({@recover}).",
        "先前有一次寫入中斷。請完成或復原它（{@recover}）。",
    ),
    "decisions-overwritten": (
        "Your decision on {refs} was overwritten by an older copy of the file.",
        "你對 {refs} 的決定被舊版檔案覆寫。",
    ),
    "entries-erased": (
        "{refs}, which you added, went missing when another program saved {path}.",
        "你新增的 {refs} 在其他程式儲存 {path} 後不見了。",
    ),
    "file-shrank": (
        "{path} has lost most of its entries. Missing ({n}): {refs}.",
        "{path} 的條目少了一大半。遺失 {n} 項：{refs}。",
    ),
    "file-gone": ("{path} has been deleted or emptied. It held {refs}.", "{path} 已被刪除或清空，原本有 {refs}。"),
    "late-write": (
        "Another program wrote {refs} to {path} just as ct-tui replaced it, so that text is only in a backup.",
        "其他程式寫入 {refs} 時，ct-tui 正好在更新 {path}，因此那段內容只留在備份中。",
    ),
    "loss-remedies": (
        "`ct-tui reapply` puts it back; if this was meant, `ct-tui dismiss {code}`.",
        "`ct-tui reapply` 可放回；若是刻意的，請執行 `ct-tui dismiss {code}`。",
    ),
    "put-back": ("Put {refs} back in {path} ({n} in all)", "已將 {refs} 放回 {path}（共 {n} 項）"),
    "put-back-as": (
        "{ref} is now {id}, since another entry had taken its id",
        "{ref} 的編號已被其他條目使用，因此改為 {id}",
    ),
    "nothing-lost": ("Nothing was lost or overwritten", "沒有遺失或被覆寫的內容"),
    "loss-accepted": ("The loss of {refs} is no longer reported", "不再提醒 {refs} 的遺失"),
    "no-such-loss": ("No lost text is reported under the code {code}", "沒有代碼為 {code} 的遺失通知"),
    "verb-accept-loss": ("accept the loss of", "接受遺失"),
    "on-another-branch": (
        "“{what}” was made on the git branch {branch}, so nothing was changed here. Check that branch out to undo it.",
        "「{what}」是在 git 分支 {branch} 上做的，因此這裡未做任何變更。請切換到該分支再復原。",
    ),
    "no-backup-kept": (
        "The change is saved and can be undone, but no backup of {path} could be kept. {cause}",
        "變更已儲存，也可以復原，但無法保留 {path} 的備份。{cause}",
    ),
    "copy-rescued": (
        "Another version of {path} may have changes that the file lacks. It is kept as backup {number} (`ct-tui "
        "backups`).",
        "{path} 的另一個版本可能含有檔案中沒有的內容，已保留為備份 {number}（`ct-tui backups`）。",
    ),
    "save-not-taken": (
        "Another program began to save {path} and did not finish. The file was left whole, without that save.",
        "其他程式開始儲存 {path} 卻沒有完成。檔案保持完整，但不含那次儲存的內容。",
    ),
    "failed-after-rescue": ("{cause} · {warning}", "{cause} · {warning}"),
    "unresolved-merge": (
        "{path} has an unresolved git merge at line {line}, so nothing was written. Resolve it first.",
        "{path} 第 {line} 行有尚未解決的 git 合併衝突，因此未寫入。請先解決衝突。",
    ),
    "would-be-too-large": (
        "That would take {path} past {limit} MiB, more than ct-tui opens, so nothing was written",
        "這會使 {path} 超過 ct-tui 能開啟的 {limit} MiB，因此未寫入",
    ),
    "settings-too-deep": (
        "{path} has a value that is nested too deeply or is too long to read",
        "{path} 中有巢狀過深或過長的值，無法讀取",
    ),
    "reviewed-damaged": (
        "{path} is damaged, so skips and the “changed” flag start afresh. No decision is lost.",
        "{path} 已損毀，因此略過的紀錄與「已變更」標記將重新開始。你的決定都還在。",
    ),
    "cmd-backups": ("list the whole copies of the files, or bring one back", "列出檔案的完整備份，或還原其中一份"),
    "opt-backups": ("bring back the copy with this number", "還原這個編號的備份"),
    "opt-discard": (
        "leave the files as they are, and give up the records that are interrupted or cannot be read",
        "讓檔案維持現狀，並捨棄中斷或無法讀取的操作紀錄",
    ),
    "record-damaged": ("The undo record {path} is damaged", "操作紀錄 {path} 已損毀"),
    "record-newer": ("The undo record {path} is from a newer ct-tui", "操作紀錄 {path} 來自較新版的 ct-tui"),
    "record-in-the-way": (
        "{record}, and may be the step that you mean, so nothing was changed. "
        "Choose a step ({@history}), or give the record up with `ct-tui recover --discard`.",
        "{record}，而它可能正是你要的那一步，因此未做任何變更。"
        "請指定步驟（{@history}），或以 `ct-tui recover --discard` 捨棄該紀錄。",
    ),
    "cannot-recover": (
        "A write was interrupted, and can be neither finished nor undone. {record}. "
        "Check the files against their backups (`ct-tui backups`), then run `ct-tui recover --discard`.",
        "有一次寫入中斷，且無法完成或復原。{record}。"
        "請對照備份檢查檔案（`ct-tui backups`），再執行 `ct-tui recover --discard`。",
    ),
    "edited-since-interrupted": (
        "What the interrupted write put in {path} has been edited since, so it was not undone. "
        "Finish the write, or leave the files as they are with `ct-tui recover --discard`.",
        "中斷的寫入在 {path} 留下的內容之後又被修改過，因此未復原。"
        "請完成該次寫入，或以 `ct-tui recover --discard` 讓檔案維持現狀。",
    ),
    "id-taken-since": (
        "Another entry in {path} has since taken the id, so the write was not finished. Undo it, and decide again.",
        "{path} 中已有其他條目用了同一個編號，因此未完成寫入。請復原後再重新決定。",
    ),
    "changed-since-interrupted": (
        "{path} has changed where the interrupted write would go, so nothing was written. "
        "Try the other choice, or leave the files as they are with `ct-tui recover --discard`.",
        "{path} 在中斷的寫入所涉及之處已有變動，因此未寫入。"
        "請改選另一項，或以 `ct-tui recover --discard` 讓檔案維持現狀。",
    ),
    "records-discarded": (
        "Discarded undo record {numbers}. No file was changed.",
        "已捨棄操作紀錄 {numbers}，未變更任何檔案。",
    ),
    "verb-backups": ("restore a backup of", "還原備份"),
    "backup-restored": ("{path} is back as it was in backup {number}", "已將 {path} 還原為備份 {number}"),
    "backup-is-current": ("{path} is already the same as backup {number}", "{path} 的內容已與備份 {number} 相同"),
    "unknown-backup": (
        "There is no backup {number} here (`ct-tui backups` lists them)",
        "沒有備份 {number}（`ct-tui backups` 可列出）",
    ),
    "sprint-by-dates": (
        "Going by the entries' own dates, so edits and undated entries are missed: {cause}",
        "改依條目本身的日期判斷，因此看不出修改，也會漏掉沒有日期的條目：{cause}",
    ),
    "git-absent": ("{path} is not in a git repository", "{path} 不在 git 儲存庫中"),
    "git-no-commit": ("the repository has no commit yet", "這個儲存庫還沒有任何 commit"),
    "git-shallow": (
        "this is a shallow clone, which lacks the older commits (`git fetch --unshallow`)",
        "這是淺層（shallow）clone，缺少較早的 commit（`git fetch --unshallow`）",
    ),
    "git-partial": (
        "this is a partial clone, which lacks files that are needed (clone it without `--filter`)",
        "這是部分（partial）clone，缺少所需的檔案（請不加 `--filter` 重新 clone）",
    ),
    "git-failed": ("git failed ({detail})", "git 執行失敗（{detail}）"),
    "git-ignores": ("git ignores {path}", "git 忽略了 {path}"),
    "git-too-young": ("git has no copy of {path} from before {day}", "git 中沒有 {path} 在 {day} 之前的版本"),
    "git-distrusts": (
        "git will not read the repository around {path}, which another user owns "
        "(“dubious ownership”; if you trust it, add it to git's safe.directory)",
        "{path} 所在的儲存庫屬於其他使用者，git 拒絕讀取（若你信任它，請加入 git 的 safe.directory）",
    ),
    "revision-unreadable": (
        "“{revision}” is not a date, and {cause}; give a date such as 2026-04-17",
        "「{revision}」不是日期，而 {cause}；請改用日期，例如 2026-04-17",
    ),
    "backups-empty": (
        "There is no backup yet. Each write keeps a whole copy of the file as it was.",
        "還沒有備份。每次寫入都會保留檔案原本的完整副本。",
    ),
    "backups-usage": (
        "Use `ct-tui backups`, or `ct-tui backups restore N` with a number from that list",
        "請使用 `ct-tui backups`，或以清單中的編號執行 `ct-tui backups restore N`",
    ),
    "backup-size": ("{size} bytes", "{size} 位元組"),
    "backup-rescued": ("rescued", "搶救保留"),
}
