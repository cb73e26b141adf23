from support import lesson

from ct_tui.stores.tower.grammar.learnings import observations, waiting_observations

TABLE = """## 觀察紀錄

| 工單 | 日期 | 觀察 |
|---|---|---|
| OR-T0001, T0001 | 2026-03-02 | The frost of 2026-05-01 was forecast |
| — | 2026/3/3 | Bees come before nine |
| T0002 | — | Nobody dated this one |
| — | — | — |
"""


def test_rows_wait_when_they_are_newer_than_the_latest_lesson(project):
    project.write(lesson("P1", day="2026-03-02") + TABLE)
    document = project.workspace().snapshot().documents[project.learnings]
    assert [row.orders for row in observations(document, "OR")] == [("T0001",), (), ("T0002",)]
    assert [row.text for row in waiting_observations(document)] == ["Bees come before nine"]
