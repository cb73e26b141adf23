"""A small project with something in every tab. Nothing in it depends on the day or on the machine."""

import pytest
from support import corpus, lesson

FROST = """### P7: 結霜前一晚先替幼苗覆蓋不織布，隔天日出後再掀開
- **觸發條件**：氣象預報夜間低於攝氏三度，而且苗圃裡有未滿一年的幼苗
- **模式**：沒有覆蓋時，嫩葉會在清晨凍傷（尤其是「低窪處」的那幾排），兩週都長不回來。
- **行動**：日落前蓋上不織布，四邊壓實；日出後一小時再掀開。
- **例子**：T0002 的東側苗圃凍傷四十株，T0003 補種之後又凍傷一次。

  | 位置 | 最低溫 | 結果 |
  |---|---|---|
  | 東側低窪處 | 零下一度 | 凍傷四十株，其中十二株必須重新補種 |
  | 西側坡地 | 二度 | 無損 |
- **來源**：2026-03-20 / orchard / T0002
- **驗證次數**：1
- **狀態**：🟡

"""
LEARNINGS = [
    "# Learnings\n\n## Tactical\n\n",
    lesson("P1", "Water at dawn, never at noon", "🟢", "T0001, T0004", 2, "2026-01-12"),
    lesson("P2", "Stake young trees on the windward side", "🟡", "T0001, T0005", 2, "2026-02-03"),
    lesson("P3", "Disinfect shears between blighted trees", day="2026-02-20", candidate="global"),
    lesson("P4", "Thin the fruit to one apple a cluster", day="2026-03-01"),
    lesson("P5", "Thin the fruit to one apple per cluster", day="2026-03-09"),
    lesson("P6", "Paint pruning cuts with tar", "❌ deprecated, was 🟢", Review="2026-03-11 rejected: wrong"),
    FROST,
    "## Episodic\n\n### E1: The tractor sank in the wet soil\n- **Event**: It took two days to pull it out\n",
    "- **Source**: 2026-03-22 / orchard / T0005\n\n",
    "## Open questions\n\n### Q1: Is dawn still right in a heat wave?\n- **Assumption**: P1 holds all year\n",
    "- **Status**: open\n",
]
FILLER = "".join(f"- 巡視第 {row} 排，一切正常。\n" for row in range(1, 60))


@pytest.fixture
def grove(project):
    project.write("".join(LEARNINGS))
    project.write(corpus("card"), "_workflows/blight-scan.md")
    project.write("gp-prefix: TREE\n", "_tower-config.yaml")
    shears = lesson("GP001", "Disinfect shears between blighted trees", "🟡", Source=None, Source_projects="vineyard")
    project.write_global(shears)
    project.orders(5)
    report = (
        "清晨發現東側苗圃的幼苗嫩葉凍傷，低窪處最嚴重，前一晚沒有覆蓋不織布。\n\n西側坡地的幼苗沒有凍傷，不必補種。"
    )
    project.order("T0002", "修復 BUG-007 苗圃凍傷", f"## 紀錄\n\n{FILLER}\n## 回報\n\n{report}\n\n{FILLER}")
    project.order("T0003", "BUG-007 補種", "## 回報\n\n補種的幼苗在低窪處再次凍傷，不織布四邊沒有壓實，被風吹開。")
    return project
