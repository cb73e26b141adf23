"""The section of the local rules that has the tower call ct-tui."""

from zlib import crc32

from ct_tui.markdown.locating import comparable, says_the_same
from ct_tui.markdown.scan import content_end, scan

_ENGLISH = """\
## Learnings through ct-tui
For the tower alone. A Worker skips this section, and never runs ct-tui.
- Before dispatching a work order, run `ct-tui match <its file> --json`. Write the `trigger` and `action` of every \
`apply` match into the order. Offer me the `suggest` ones. Use a `consider` or `nearest` one only if it clearly fits.
- Name each lesson that you pass on by its id, and ask the Worker to say in the report how that lesson worked out.
- When an order's report teaches something, record it as below. Free text always goes on standard input, never in an \
argument. If I corrected you, add `"correction"` (what was right) and `"trigger"` (when it applies).
  ```sh
  ct-tui observe --input - <<'END'
  {"text": "<what happened>", "order": "<id>"}
  END
  ```
- If `observe` exits 1 and names an entry, read that entry. If it is the same lesson again, run \
`ct-tui verify <entry> --order <id>`; if not, repeat `observe` with `--yes`.
- Never run `confirm`, `reject` or `promote` yourself."""
_CHINESE = """\
## 透過 ct-tui 使用學習紀錄
本節只給塔台。Worker 請略過本節，也不要執行 ct-tui。
- 派工前執行 `ct-tui match <工單檔> --json`。`apply` 條目的 `trigger` 與 `action` 寫進工單；\
`suggest` 的先問我；`consider` 與 `nearest` 的確實相關才用。
- 交給 Worker 的每則教訓都要在工單裡寫出編號，並請 Worker 在回報中說明該教訓的效果。
- 工單回報有值得記的事，照下面的方式記錄。自由文字一律從標準輸入傳入，不要放在參數裡。\
若是我糾正了你，加上 `"correction"`（正確做法）與 `"trigger"`（何時適用）。
  ```sh
  ct-tui observe --input - <<'END'
  {"text": "<發生了什麼>", "order": "<工單編號>"}
  END
  ```
- `observe` 以 1 結束並指出某個條目時，先讀那個條目。確實是同一件事就執行 `ct-tui verify <條目> --order <工單編號>`；\
不是的話，加上 `--yes` 再執行一次 `observe`。
- 不要自己執行 `confirm`、`reject` 或 `promote`。"""
# Digests of the section as each earlier release wrote it, in either language, without its white space.
_EARLIER_DIGESTS = (0xBA408BDD, 0x9E5FF683, 0xC3D3CA1D, 0x8722157A)
_FIRST_CALL = "ct-tui match"


def calls(in_chinese: bool) -> str:
    return _CHINESE if in_chinese else _ENGLISH


def find_calls(rules: str) -> str:
    """The section of the local rules that holds the calls, or nothing."""
    at = rules.find(_FIRST_CALL)
    if at < 0:
        return ""
    starts = [heading.start for heading in scan(rules).headings]
    start = max((start for start in starts if start < at), default=0)
    limit = next((later for later in starts if later > at), len(rules))
    return rules[start : content_end(rules, start, limit)]


def are_current(section: str) -> bool:
    return any(says_the_same(section, text) for text in (_ENGLISH, _CHINESE))


def earlier_calls_in(section: str) -> str:
    """The lines that an earlier release wrote, if they are unedited. Someone may have added their own below."""
    lines = section.split("\n")
    for count in range(1, len(lines) + 1):
        opening = "\n".join(lines[:count]).rstrip()
        if crc32(comparable(opening).encode()) in _EARLIER_DIGESTS:
            return opening
    return ""
