import pytest
from support import lesson


@pytest.fixture
def filled(project):
    project.write(
        "## Tactical\n"
        + lesson("P1", "每張工單回報後要檢查", "🟡", "T0010-T0012", day="2026-04-17", candidate="global")
        + lesson("A1", "Pruning in the rain", None, day="2026-04-16")
        + lesson("P2", "Rain pruning, see https://example.com", "💤 dormant, was 🟡", day="2026-01-01")
    )
    project.write_global(lesson("GP001", status="⭐"))
    return project


@pytest.mark.parametrize(
    ("query", "refs"),
    [
        ("工單", "P1"),
        ("ＲＡＩＮ pruning", "A1 P2"),
        ('"rain pruning"', "P2"),
        ('rain -"rain pruning"', "A1"),
        ("「the rain」", "A1"),
        ("https://example.com", "P2"),
        ("tier:tentative", "P1 P2"),
        ("tier：🟡 state:active", "P1"),
        ("tier:⭐\ufe0f,unrated", "A1 GP001"),
        ("tier:初步 -state:休眠", "P1"),
        ("-layer:project", "GP001"),
        ("zone:tactical kind:anti-pattern", "A1"),
        ("order:t0011", "P1"),
        ("since:2026-04-17", "P1"),
        ("is:candidate", "P1"),
    ],
)
def test_filter(filled, query, refs):
    assert list(filled.entries(query)) == list(filled.entries(*query.split())) == refs.split()


@pytest.mark.parametrize("query", ["teir:", "tier:green", "since:soon", "order:"])
def test_a_mistyped_filter_is_named(filled, query):
    assert query in filled.run("list", query, code=2).err
