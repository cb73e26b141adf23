"""What a decision says: what it did, what it warns of, and what it must ask first."""

TEXT = {
    "about-file": ("one line in this file", "在這個檔案加上一行規則"),
    "about-for-all": (
        "one line that loads at every start, in every project",
        "一行規則，每個專案每次啟動都會載入",
    ),
    "about-once-for-all": (
        "one line that loads in every project, {names} among them",
        "一行規則，所有專案都會載入，包括 {names}",
    ),
    "agents-unmeasured": (
        "Cursor, Copilot's agent and, once it is pushed, Jules",
        "Cursor、Copilot 的代理，以及推送之後的 Jules",
    ),
    "already-confirmed": ("{ref} was already confirmed{lacks}", "{ref} 先前已確認{lacks}"),
    "and-lacks": ("; {next}", "；{next}"),
    "already-distinct": ("{refs} are already noted as different lessons", "{refs} 先前已註記為各自成立"),
    "already-published": ("{ref} is already in {file}", "{ref} 已在 {file} 中"),
    "already-registered": ("{name} is already in the list of projects", "{name} 已在專案清單中"),
    "already-said": ("{ref} is also in {twin}, which is loaded already", "{ref} 也寫在 {twin}，該處已經會載入"),
    "already-set-up": ("{path} is already there", "{path} 已存在"),
    "also-resembles": (
        "If it repeats {ref} “{title}”, undo this and verify that",
        "若這是 {ref}「{title}」的重現，請復原並改為驗證它",
    ),
    "archived": (
        "Archived {refs} in {path}; the tower loads about {tokens} fewer tokens",
        "已將 {refs} 封存至 {path}；塔台每次約少載入 {tokens} tokens",
    ),
    "as-kept": (
        "(confirmed)",
        "（已確認）",
    ),
    "as-unreviewed": (
        "(unreviewed)",
        "（未審核）",
    ),
    "asked": ("Opened question {ref}", "已新增問題 {ref}"),
    "asks-for-words": (
        "{about}; it needs your rule first",
        "{about}；需要先寫下你的規則",
    ),
    "asks-for-your-words": ("It has no ready line, so it needs your rule", "它沒有現成的一行，需要你的規則"),
    "back-masked": (
        "{ref} is back with •••• in place of its secret, which its record does not keep",
        "{ref} 已放回，但紀錄不保存機密，因此該處以 •••• 代替",
    ),
    "backup-is-current": ("{path} is already the same as backup {number}", "{path} 的內容已與備份 {number} 相同"),
    "backup-restored": ("Restored {path} from backup {number}", "已將 {path} 還原為備份 {number}"),
    "brief-made": (
        "Wrote skill brief {path} from {ref} (nothing is installed)",
        "已由 {ref} 寫成 Skill brief {path}（不會安裝任何東西）",
    ),
    "calls-added": (
        "Added lines to {path} that have the tower call ct-tui",
        "已在 {path} 加入讓塔台呼叫 ct-tui 的規則",
    ),
    "calls-edited": (
        "The ct-tui lines in {path} were edited, so they are left alone. To get the current ones, delete them and "
        "run this again.",
        "{path} 已有呼叫 ct-tui 的指示，但經過修改，因此維持原樣。若要換成新版，請刪除後再執行一次。",
    ),
    "calls-outdated": (
        "{path} has the lines that an earlier ct-tui wrote. Run this again with --yes to bring them up to date.",
        "{path} 中是舊版 ct-tui 寫的指示。加上 --yes 再執行一次即可更新。",
    ),
    "calls-present": ("{path} already tells the tower to call ct-tui", "{path} 已有讓塔台呼叫 ct-tui 的規則"),
    "calls-updated": ("Brought the tower's ct-tui lines in {path} up to date", "已更新 {path} 中給塔台的 ct-tui 指示"),
    "cannot-distill": ("{ref} stays an episode: {why}", "{ref} 仍是事件：{why}"),
    "card-corrects": ("Repeats or refutes “{title}”? {@merge} compares", "是重複還是推翻「{title}」？按 {@merge} 對照"),
    "card-made": ("Made workflow card {card} from {ref}", "已由 {ref} 建立 Workflow 卡 {card}"),
    "card-needs": ("Not ready: {missing}", "尚未達標：{missing}"),
    "card-or-playbook": (
        "A card is for what repeats within one order. What repeats between orders is a playbook.",
        "Workflow 卡適用於同一張工單內重複的工作；跨工單重複的請做成 Playbook。",
    ),
    "card-ready": ("It is ready for {tier} ({@promote})", "已可升為 {tier}（{@promote}）"),
    "card-replaced": ("Replaced by “{title}”? {@merge} compares", "是否被「{title}」取代？按 {@merge} 對照"),
    "card-replaces": ("Replaces “{title}”? {@merge} compares", "是否取代「{title}」？按 {@merge} 對照"),
    "card-similar": ("Much like “{title}”; {@merge} compares", "與「{title}」相近，按 {@merge} 對照"),
    "choose-target": ("Publish or promote {refs} to", "將{refs}發布或晉升至"),
    "cited-as": ("{where}: “{sentence}”", "{where}：「{sentence}」"),
    "code-gone": (
        "{ref} names {names}, which the code no longer has",
        "{ref} 提到的 {names} 已不在程式碼中",
    ),
    "compare-replacing": (
        "The right one is said to replace the left. Does it?",
        "內文說右邊的取代了左邊的。是這樣嗎？",
    ),
    "compare-similar": ("How do these two lessons relate?", "這兩條教訓是什麼關係？"),
    "compare-with": (
        "It resembles {ref} “{title}”, and may repeat or refute it: compare the two ({@compare})",
        "它與 {ref}「{title}」相似，可能是重複，也可能相反：請對照兩者（{@compare}）",
    ),
    "confirmed": ("Confirmed {ref} {step}", "已確認 {ref} {step}"),
    "confirms-too": ("{about}; also confirms it", "{about}；並一併確認"),
    "conflict-left": ("{path}, line {line}, is left for you: {why}", "{path} 第 {line} 行留待你處理：{why}"),
    "conflicts-not-ours": (
        "These have conflicts that are yours to settle: {paths}",
        "這些檔案的衝突要由你自行解決：{paths}",
    ),
    "copies-stay-retired": (
        "{refs} was retired with it, and must be restored separately ({@restore})",
        "{refs} 當初一併停用，須另外重新啟用（{@restore}）",
    ),
    "copy-in-checkout": ("a line in {path} (“{words}”)", "{path} 中的一行（「{words}」）"),
    "copy-rescued": (
        "Another version of {path} may have changes that the file lacks. It is kept as backup {number} (`ct-tui "
        "backups`).",
        "{path} 的另一個版本可能含有檔案中沒有的內容，已保留為備份 {number}（`ct-tui backups`）。",
    ),
    "copy-retired": ("Retired its copy {ref}", "已停用副本 {ref}"),
    "copy-shared": ("That copy also comes from {refs}, so it stays", "該副本也源自 {refs}，因此保留"),
    "corrected": (
        "A correction from you starts at 🟡, so the tower suggests it from now on",
        "你提供的正確做法直接列為 🟡，塔台從現在起會建議它",
    ),
    "correction-lacks-trigger": (
        "It has no trigger, and the tower matches by trigger. Say when it applies with --trigger",
        "它沒有觸發條件，而塔台是靠觸發條件比對的。請用 --trigger 說明何時適用",
    ),
    "creates-global": ("This creates the global folder {path}", "這會建立全域資料夾 {path}"),
    "decided": ("Recorded the decision on {ref}", "已記錄 {ref} 的決議"),
    "demoted": ("Demoted {ref} {before} → {after}: {cause}", "已降級 {ref} {before} → {after}：{cause}"),
    "dismissed": (
        "Dismissed {n:warning/warnings}. A warning comes back if its entry is edited",
        "已忽略 {n} 個警告。相關條目被修改時，警告會再出現",
    ),
    "dispute-ended": ("Ended the dispute over {ref}", "已結束 {ref} 的爭議"),
    "disputed": (
        "Noted that {ref} failed in {names}. It is disputed: the tower will not apply it until you confirm it again",
        "已記下 {ref} 在 {names} 失效，列為有爭議。在你再次確認之前，塔台不會直接套用",
    ),
    "distill-failed": ("Noted why {ref} stays an episode: {why}", "已註記 {ref} 仍是事件的原因：{why}"),
    "distilled": ("Distilled {ref} into {into} ({zone})", "已將 {ref} 萃取為 {into}（{zone}）"),
    "distinct": ("Noted that {refs} each hold", "已註記 {refs} 各自成立"),
    "edit-confirmed": (
        "Confirmed {ref} as you edited it",
        "已確認 {ref} 經你編輯後的內容",
    ),
    "erased-back": (
        "Put back {n:confirmed lesson/confirmed lessons}",
        "已放回 {n} 條已確認的教訓",
    ),
    "figure-range": ("The number for {name} must be from 0 to {most}", "{name}必須介於 0 與 {most} 之間"),
    "figure-zero": ("“{name}” cannot be zero: a rate is divided by it", "{name}不能是 0：它是比率的分母"),
    "finished": ("Finished: {what}", "已完成：{what}"),
    "group-intro": (
        "The lesson at ● stays and is confirmed (s picks another); words that differ from it are marked. "
        "Tick those to merge into it with space, or all with a.",
        "標有 ● 的教訓會保留並確認（按 s 改選），與它不同的字詞已標示出來。請用空白鍵勾選要併入它的教訓，或按 a 全選。",
    ),
    "has-copies": ("{refs} has copies that stay in force on their own: {copies}", "{refs} 有副本會繼續生效：{copies}"),
    "heir-raised": (
        "Promoted {ref} to {tier}, so that the tower goes on suggesting the lesson",
        "已將 {ref} 晉升為 {tier}，塔台才會繼續建議這條教訓",
    ),
    "ignored-file": (
        "Git ignores {file}, so only this checkout gets the line",
        "git 忽略了 {file}，因此只有這個 checkout 會有這一行",
    ),
    "index-in-step": ("Every index is up to date", "所有索引都是最新的"),
    "is-disputed": (
        "{ref} is disputed: it failed, and has not been confirmed since",
        "{ref} 有爭議：它曾經失效，之後尚未再次確認",
    ),
    "joined": (
        "Added this project's {ref} to the sources of {into}, which is now {tier}",
        "已將本專案的 {ref} 列為 {into} 的來源，後者目前為 {tier}",
    ),
    "journal-added": (
        "Added {path} to this project's journals. Commit {list}, and every clone reads it too",
        "已將 {path} 加入這個專案的日誌。提交 {list} 後，每個 clone 都會讀取它",
    ),
    "journal-added-here": (
        "Added {path} to this project's journals. Git ignores it, so only this machine remembers that",
        "已將 {path} 加入這個專案的日誌。git 會忽略它，因此只有這台電腦會記住",
    ),
    "journal-read-already": (
        "{path} is read already",
        "已經會讀取 {path}",
    ),
    "journal-removed": (
        "Stopped reading {path}. The file is untouched",
        "已停止讀取 {path}，檔案本身沒有變動",
    ),
    "kept": ("Kept {ref} in this project", "已將 {ref} 留在本專案"),
    "kept-episodic": ("It is only an episode for now, not a pattern: {why}", "暫時只記為事件，還不是模式：{why}"),
    "label-taken": (
        "Another line in {file} also ends with ({label}), and stays",
        "{file} 中另有一行也以 ({label}) 結尾，該行會保留",
    ),
    "lacks": ("lacks {fields}", "缺少{fields}"),
    "leads-passed-on": (
        "its work orders are now among the evidence of {into}, not yet counted",
        "它的工單已列入 {into} 的證據，尚未計入次數",
    ),
    "learned-there": (
        "{project} learned much the same, as {ref} “{title}”",
        "{project} 也學到相近的教訓：{ref}「{title}」",
    ),
    "left-as-it-is": ("Not moved: {refs}", "未移動：{refs}"),
    "left-out": (
        "The rule leaves out these parts of {ref}: {parts}",
        "這條規則不含 {ref} 的下列部分：{parts}",
    ),
    "line-joined": (
        "{labels} published the same words, so that line now names this lesson too",
        "{labels} 已發布過相同的文字，因此只在那一行加上這條教訓的標籤",
    ),
    "line-moved": (
        "That line is not where ct-tui published it, so take it out yourself",
        "那一行不在 ct-tui 當初發布的位置，請自行刪除",
    ),
    "line-shared": (
        "That line no longer names it, and stays for {labels}",
        "那一行已不再標示它，但因 {labels} 而保留",
    ),
    "line-unclaimed": (
        "No review line says that ct-tui published that. To take it out, retire the copies ({@with-copies})",
        "沒有任何審核紀錄顯示那一行由 ct-tui 發布。若要移除，請再停用副本（{@with-copies}）",
    ),
    "links-stay": (
        "Links to {ref} stay in {places}",
        "{places} 仍有指向 {ref} 的連結",
    ),
    "loaded-by": ("{path} is loaded at every start by {agents}", "{path} 會在每次啟動時載入：{agents}"),
    "loaded-by-none": (
        "No agent loads {path} at a start in the project's root",
        "從專案根目錄啟動時，沒有代理會載入 {path}",
    ),
    "loaded-everywhere-by": ("{path} is loaded in every project by {agents}", "{path} 會在所有專案載入：{agents}"),
    "long-rule": (
        "The line for {ref} is a whole paragraph. Agents load it at every start, so consider shortening it ({@text})",
        "{ref} 這一行長達一整段。每次啟動都會載入，建議改短（{@text}）",
    ),
    "loss-accepted": ("Stopped reporting the loss of {refs}", "已停止提醒 {refs} 的遺失"),
    "lowered": (
        "Lowered it from {before} to {after}, because the tower reads only the status",
        "狀態已從 {before} 降為 {after}，因為塔台只看狀態",
    ),
    "make-room": ("Which memory should sleep, to make room for {ref}?", "要讓哪一則記憶休眠，騰出位置給 {ref}？"),
    "may-hold-another": (
        "The text of {ref} may hold a second lesson, which is removed with it",
        "{ref} 的內容可能還包含另一條教訓，會一起移除",
    ),
    "merge-itself": ("{ref} cannot be merged into itself", "{ref} 不能併入自己"),
    "merge-mended": ("Merged both sides of {path}", "已合併 {path} 的雙方內容"),
    "merge-takes-away": (
        "{ref} is read by {loses}, and {into} by {keeps}. A merge takes the lesson away from "
        "{loses} (on a command line, --yes allows that).",
        "{ref} 的讀者是 {loses}，{into} 的讀者是 {keeps}。合併後 {loses} "
        "就讀不到這條教訓（在命令列上可用 --yes 同意）。",
    ),
    "merged": ("Merged {ref} into {into}", "已將 {ref} 併入 {into}"),
    "name-taken": (
        "{path} would take a name that is in use; choose another ({@name})",
        "{path} 的名稱已被使用，請換一個（{@name}）",
    ),
    "needs-prefix": (
        "No gp-prefix is set in _tower-config.yaml; give 2–4 capital letters ({@prefix})",
        "_tower-config.yaml 未設定 gp-prefix；請提供 2–4 個大寫字母（{@prefix}）",
    ),
    "needs-wording": (
        "{ref} needs your rule: {why}. Give it one line with {@word} first.",
        "{ref} 需要你的規則：{why}。請先用 {@word} 寫成一行。",
    ),
    "no-action": (
        "{ref} has no field that says what to do: check that the new text gives an instruction",
        "{ref} 沒有說明做法的欄位：請確認新的內容能夠照著做",
    ),
    "no-backup-kept": (
        "The change is saved and can be undone, but no backup of {path} could be kept. {cause}",
        "變更已儲存，也可以復原，但無法保留 {path} 的備份。{cause}",
    ),
    "no-story": ("{ref} has no story to move", "{ref} 沒有可移出的故事"),
    "nominated": ("Marked {ref} as a global candidate", "已將 {ref} 標為全域候選"),
    "not-loaded": ("{why}", "{why}"),
    "nothing-automatic": ("There are no automatic proposals to apply", "沒有可自動套用的提案"),
    "nothing-lost": ("Nothing was lost or overwritten", "沒有遺失或被覆寫的內容"),
    "nothing-to-archive": ("No retired entry is left to archive", "沒有可封存的已停用條目"),
    "nothing-to-redo": ("Nothing to redo", "沒有可重做的操作"),
    "nothing-to-resolve": ("No conflict to mend in the lessons' files", "教訓檔案中沒有需要修復的衝突"),
    "nothing-to-undo": ("Nothing to undo", "沒有可復原的操作"),
    "now-kept": (
        "as it now reads{lacks}",
        "目前的內容{lacks}",
    ),
    "observed": ("Recorded {ref} ({kind})", "已記錄 {ref}（{kind}）"),
    "order-has-no-file": ("Recorded, though {order} has no file here", "已記錄，但這裡找不到 {order} 的檔案"),
    "other-checkout": (
        "That is another checkout, which ct-tui does not write from here",
        "那是另一個 checkout，ct-tui 不會從這裡寫入",
    ),
    "out-of-reach": ("ct-tui cannot retire that, so do it by hand", "ct-tui 無法代為停用，請自行處理"),
    "playbook-archived": (
        "Moved {ref} to {path}, where the tower does not match it",
        "已將 {ref} 移到 {path}，塔台不會再比對它",
    ),
    "playbook-gate": (
        "{ref} is not ready for a playbook: {missing}. To make one anyway, give a reason ({@override}).",
        "{ref} 還不能建立 Playbook：{missing}。若仍要建立，請寫下理由（{@override}）。",
    ),
    "playbook-linked": ("Linked {refs} to playbook {playbook}", "已將 {refs} 連結到 Playbook {playbook}"),
    "playbook-made": ("Made playbook {playbook} from {refs}", "已由 {refs} 建立 Playbook {playbook}"),
    "playbook-still-matched": (
        "The tower still matches the file of {ref}, whatever its status, until you archive it ({@archive})",
        "不論狀態為何，塔台仍會比對 {ref} 的檔案，直到你封存它（{@archive}）",
    ),
    "private-lesson": (
        "{ref} is private. This line enters the repository in {file}, under the label {label}.",
        "{ref} 是私人教訓。這一行會以 {label} 為標籤，隨 {file} 進入儲存庫。",
    ),
    "private-not-indexed": (
        "{refs} is private, so it is not listed in {path}, which is shared",
        "{refs} 是私人的，因此不列入共用的 {path}",
    ),
    "project-above": ("This folder is inside the project {path}", "這個資料夾位於專案 {path} 之中"),
    "project-left": (
        "Removed this project from the sources of {ref}, which stays in force for {names}",
        "已將本專案移出 {ref} 的來源；它仍適用於 {names}",
    ),
    "promoted": ("Promoted {ref} {step}", "已晉升 {ref} {step}"),
    "published": (
        "Published {ref} to {file} ({tokens} tokens)",
        "已將 {ref} 發布到 {file}（{tokens} tokens）",
    ),
    "put-back": ("Put {refs} back in {path} ({n} in all)", "已將 {refs} 放回 {path}（共 {n} 項）"),
    "put-back-as": (
        "Renumbered {ref} to {id}, since another entry had taken its id",
        "已將 {ref} 改為 {id}，因為原編號已被其他條目使用",
    ),
    "reader-private-agent": (
        "your own {name}",
        "你自己的 {name}",
    ),
    "reapplied": ("Put back your decision on {ref}", "已放回你對 {ref} 的決定"),
    "record-anyway": ("Record it anyway", "仍然記錄"),
    "record-backtest": ("Record a backtest", "記錄回測"),
    "record-damaged": ("The undo record {path} is damaged", "操作紀錄 {path} 已損毀"),
    "record-masked": (
        "Masked the secret in {path}. Revoke it too, if that file was ever committed",
        "已遮蔽 {path} 中的機密。如果該檔案曾經提交，請一併撤銷該機密",
    ),
    "record-newer": ("The undo record {path} is from a newer ct-tui", "操作紀錄 {path} 來自較新版的 ct-tui"),
    "record-trial": ("Record a live run", "記錄實戰"),
    "records-discarded": (
        "Discarded undo record {numbers}. No file was changed.",
        "已捨棄操作紀錄 {numbers}，未變更任何檔案。",
    ),
    "redone": ("Redid: {what}", "已重做：{what}"),
    "registered": ("Added {name} to CT's list of projects", "已將 {name} 加入 CT 的專案清單"),
    "reindexed": (
        "Updated {path}: {added:line/lines} added, {removed} removed",
        "已更新 {path}：新增 {added} 行，移除 {removed} 行",
    ),
    "rejected": ("Rejected {ref}", "已否決 {ref}"),
    "renumbered": (
        "Renumbered {ref} to {id}. Work orders that cite it keep the old id",
        "已將 {ref} 改為 {id}。提到它的工單仍保留舊編號",
    ),
    "repeat-counted": ("{ref} was learned {n} times", "{ref} 已學到 {n} 次"),
    "repeats-stay": ("Still active, and much the same: {refs}", "內容相近且仍啟用：{refs}"),
    "republished": (
        "Published {ref} anew to {file} ({tokens} tokens)",
        "已將 {ref} 重新發布到 {file}（{tokens} tokens）",
    ),
    "resembles": (
        "This resembles {ref} “{title}”, so nothing was recorded. Verify that in {order} ({@verify}), or record "
        "it anyway ({@anyway}).",
        "這與 {ref}「{title}」相似，因此未記錄。可改為在 {order} 驗證它（{@verify}），或仍然記錄（{@anyway}）。",
    ),
    "restored": ("Restored {ref} {tier}", "已重新啟用 {ref} {tier}"),
    "retire-too": (
        "Retire them too ({@with-copies}), or Health will list them",
        "可一併停用（{@with-copies}），否則會列入檢查結果",
    ),
    "review-finished": ("Finished the review. The next sprint starts here.", "已結束本期審核，下一期從現在開始。"),
    "rule-edited": ("It is no longer as it was written, so remove it yourself", "它寫入後又被修改過，請自行移除"),
    "rule-made": ("Published {ref} to {file}", "已將 {ref} 發布到 {file}"),
    "rule-passed-on": (
        "{ref} leaves {copy} to {into}. Publishing {into} to that file replaces it",
        "{ref} 留下的{copy}改歸 {into}。將 {into} 發布到該檔案即可取代它",
    ),
    "rule-removed": ("Removed {ref} from {file}", "已從 {file} 移除 {ref}"),
    "rule-replaced": ("Published {ref} anew to {file}", "已將 {ref} 重新發布到 {file}"),
    "run-recorded": ("Recorded {order} on {ref}. {then}", "已在 {ref} 記錄 {order}。{then}"),
    "run-repeated": (
        "An earlier row has the same order, day and figures. If it is the same run, take this back ({@undo}).",
        "先前已有相同工單、日期與數字的紀錄。若是同一次執行，請復原（{@undo}）。",
    ),
    "same-incident": (
        "{orders} are about one incident ({incident}), so they may be one occurrence. If so, take this back ({@undo})",
        "{orders} 屬於同一事故（{incident}），可能只算發生一次。若是如此，請復原（{@undo}）",
    ),
    "save-not-taken": (
        "Another program began to save {path} and did not finish. The file was left whole, without that save.",
        "其他程式開始儲存 {path} 卻沒有完成。檔案保持完整，但不含那次儲存的內容。",
    ),
    "sections-empty": ("Still empty: {sections}", "仍是空白的區段：{sections}"),
    "set-up": ("Made {path}, with its three zones", "已建立 {path} 與三個分區"),
    "shared": ("Promoted {ref} to global, as {into}", "已將 {ref} 晉升全域（{into}）"),
    "shortened": (
        "Shortened {ref}: its story is in {path}, and the tower loads about {tokens} tokens less",
        "已精簡 {ref}：故事移至 {path}，塔台約少載入 {tokens} tokens",
    ),
    "shows-change-first": (
        "{about}; it has changed since its review, and you will see how",
        "{about}；審核後內容有變，會先給你看變更",
    ),
    "similar-global": (
        "{ref} “{title}” is similar. Instead of making a copy, add this project to its sources, which counts "
        "towards 🟢 ({@into}).",
        "{ref}「{title}」內容相似。建議不另外複製，改將本專案列為它的來源，它才能升到 🟢（{@into}）。",
    ),
    "skipped": ("Skipped {ref} until it changes", "已略過 {ref}，有變動時會再出現"),
    "stage-next": (
        "Next, read and `git add` {paths}. Then commit, or continue the rebase or cherry-pick",
        "接下來請檢查並 `git add` {paths}，然後提交，或繼續 rebase、cherry-pick",
    ),
    "stays-kept": (
        "as learned again",
        "（再次學到）",
    ),
    "still-in-force": (
        "{ref} is still in force through {copies}. {then}",
        "{ref} 仍透過這些地方生效：{copies}。{then}",
    ),
    "story-back": ("Put back the story of {ref}", "已放回 {ref} 的故事"),
    "superseded": ("Superseded {ref} with {by}", "已用 {by} 取代 {ref}"),
    "supports-only": (
        "rated {tier}, but the evidence supports only {supported}",
        "標示為 {tier}，但證據只支持 {supported}",
    ),
    "taken-from": (
        "It is no longer read by {loses}",
        "{loses} 不會再讀到它",
    ),
    "target-file": ("{file}", "{file}"),
    "text-back": ("Put {ref} back in {path}", "已將 {ref} 放回 {path}"),
    "text-removed": ("Took its text out of {path}", "已從 {path} 移除內容"),
    "their-words-differ": (
        "{label} is published for every project in other words: “{words}”. If {ref} means "
        "the same, publish it with those words ({@text}), and the two share the line",
        "{label} 已用不同的文字發布給所有專案：「{words}」。若 {ref} 的意思相同，"
        "請用這段文字發布（{@text}），兩者就會共用一行",
    ),
    "these-words": ("{words}", "{words}"),
    "too-long": (
        "Codex reads only {limit} KiB of a project's files together, and {file} ends past that. Shorten them",
        "Codex 只讀取專案指示檔合計的前 {limit} KiB，{file} 的結尾已超出。請縮短這些檔案",
    ),
    "twin-copy": ("{twin}, which looks like it", "看起來相同的 {twin}"),
    "twin-is-yours": (
        "Those are your own words, so they stay until you edit them",
        "那是你自己寫的，會保留到你修改為止",
    ),
    "twin-stays": ("The same text is also in {refs}", "相同的內容也寫在 {refs}"),
    "unanswered": ("you must first agree ({@checked}) that {questions}", "需要你確認（{@checked}）：{questions}"),
    "undone": ("Undid: {what}", "已復原：{what}"),
    "unregistered": (
        "Removed {name} from the list of projects. Its files are untouched",
        "已將 {name} 移出專案清單，它的檔案不受影響",
    ),
    "verified": ("Verified {ref} in {names}: {step}", "已驗證 {ref}（{names}）：{step}"),
    "which-words": ("Which words should stand in {file}?", "{file} 中要用哪一段文字？"),
    "withdrawal-due": (
        "That makes {n} failures: consider withdrawing it ({@withdraw})",
        "已失效 {n} 次，可考慮撤回（{@withdraw}）",
    ),
    "worded": (
        "Saved your rule for {ref}: “{words}”",
        "已儲存你為 {ref} 寫的規則：「{words}」",
    ),
    "wording-in-doubt": (
        "Does this rule hold for {ref} as it now reads? “{words}”",
        "這條規則仍適用於 {ref} 現在的內容嗎？「{words}」",
    ),
    "wording-kept": (
        "{ref} keeps your rule, which {@word} changes: “{words}”",
        "{ref} 沿用你的規則（可用 {@word} 修改）：「{words}」",
    ),
    "words-replaced": ("It takes the place of: {line}", "將取代這一行：{line}"),
    "write-missing": ("{id} is cited, but was never written. {said}", "{id} 被提到，卻從未寫下。{said}"),
}
