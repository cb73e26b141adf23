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
        "Your decision on {refs} was overwritten by an older copy of the file ({@reapply} puts it back).",
        "你對 {refs} 的決定被舊版檔案覆寫（{@reapply} 可重新套用）。",
    ),
}
