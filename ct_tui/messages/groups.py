"""Lessons that may be one, and settling them together."""

TEXT = {
    "group-title": ("{n} lessons that may be one", "{n} 條可能相同的教訓"),
    "group-intro": (
        "● stays, confirmed; ✓ merges into it. [-Only in ●-] [+only here+]",
        "● 保留並確認；✓ 併入它。[-只有 ● 這樣寫-] [+只有這條這樣寫+]",
    ),
    "group-card": (
        "{n} lessons may be one. {@merge} settles them together, and {@skip} skips them all",
        "{n} 條教訓可能相同。按 {@merge} 一次處理，按 {@skip} 全部略過",
    ),
    "option-settle-group": ("Settle all {n} on one screen", "在同一個畫面處理這 {n} 條"),
    "member-stays": ("stays", "保留"),
    "member-goes": ("merges", "併入"),
    "member-differs": ("another lesson", "各自成立"),
    "what-differs": ("What differs: [-left-] [+right+]", "不同之處：[-左邊-] [+右邊+]"),
    "read-by": ("read by {reader}", "讀者：{reader}"),
    "do-merge": ("merge", "合併"),
    "do-tick-all": ("all", "全選"),
    "do-stays": ("keep", "保留"),
    "do-reject-all": ("reject all", "全否決"),
    "do-all-differ": ("differ", "都不同"),
    "this-one-stays": ("This one stays. Choose another to stay first", "這條會保留。請先改選要保留的那一條"),
    "nothing-ticked-to-go": (
        "Nothing is ticked. space ticks one to go, a ticks all, d says that all differ",
        "尚未勾選。按 space 勾選要併入的一條，a 全選，d 表示都不同",
    ),
    "only-judged-left": ("The others were judged before. space ticks one", "其餘都已審過。請按 space 逐條勾選"),
    "nothing-chosen": ("Nothing is chosen. Press an answer's number", "尚未選擇。請按答案的編號"),
    "read-the-group-first": ("Let go of the key, and read these first", "請先放開按鍵，看過這幾條再決定"),
    "repeats-stay": ("Still active, and much the same: {refs}", "內容相近且仍啟用：{refs}"),
    "two-or-more": ("Name at least two entries", "請至少指定兩個條目"),
    "option-merge-the-rest": (
        "Keep {refs} apart, and do the rest",
        "讓 {refs} 各自成立，其餘照做",
    ),
}
