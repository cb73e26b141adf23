import pytest
from support import SAVED_AS, corpus, lesson

FACTS = ("title", "date", "kind", "tier", "state", "zone", "count", "sharing")
TEMPLATE = {
    "P1": ("疏果之前先數過每一枝", "2026-03-31", "pattern", "tentative", "active", "strategic", 2, "candidate"),
    "P2": ("Oil the shears <name> [FG-CANDIDATE]", "2026-04-02", "pattern", "reliable", "active", "tactical", 3, None),
    "A1": ("Watering at noon", None, "anti-pattern", None, "active", "tactical", 0, None),
    "P3": ("Ends with a table", None, "pattern", None, "active", "tactical", 0, None),
    "E1": ("A ladder sank into the mud", None, "episode", None, "active", "episodic", 0, None),
    "SEQ1": ("Harvest", "2026-04-17", "sequence", "reliable", "active", "strategic", 2, None),
    "Q1": ("Is one pruning a year enough?", None, "question", None, "active", None, 0, None),
    "P4": ("Burn the cuttings", None, "pattern", None, "deprecated", None, 0, None),
    "P5": ("Net the cherries", None, "pattern", "observed", "dormant", None, 0, None),
}
JOURNAL = {
    "L001": ("嫁接要在清晨", "2026-04-17", "pattern", None, "active", None, 0, "project"),
    "L002": ("A date in a field", "2026-04-18", "pattern", "tentative", "active", None, 0, None),
    "L003": ("授粉樹要種在上風處", "2026-04-11", "pattern", None, "active", None, 0, "promoted"),
    "L-cand-004": ("Nested, though an entry", None, "pattern", None, "active", None, 0, "candidate"),
    "L005": ("A bold line is the title", None, "pattern", None, "active", None, 0, None),
    "L006": ("先鬆土，再施肥", None, "pattern", "tentative", "active", None, 0, None),
    "L007#1": ("Ends in a fence", "2026-05-01", "pattern", None, "active", None, 0, None),
    "L007#2": ("Shares an id, and ends in a quote", "2026-05-02", "pattern", None, "active", None, 0, None),
    "L008": ("Prose alone", "2026-05-03", "pattern", None, "active", None, 0, None),
}


def notices(project, code=0):
    return [(notice["code"], notice["line"]) for notice in project.json("list", code=code)["notices"]]


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize(("name", "expected"), [("template", TEMPLATE), ("journal", JOURNAL)])
def test_a_file_reads_the_same_however_it_was_saved(project, name, expected, saved_as):
    project.write(SAVED_AS[saved_as](corpus(name)))
    assert {ref: tuple(entry[fact] for fact in FACTS) for ref, entry in project.entries().items()} == expected
    assert notices(project) == []


@pytest.mark.parametrize(
    ("status", "tier", "state"),
    [
        ("⭐\ufe0f", "rule", "active"),
        ("🟡 reliable", "tentative", "active"),
        ("Validated, twice", "reliable", "active"),
        ("實驗中", "tentative", "active"),
        ("規則尚未確定", None, "active"),
        ("newer than the rest", None, "active"),
        ("see below\n  🟢", None, "active"),
        ("❌ 廢棄，原 🟢", "reliable", "deprecated"),
        ("Deprecated", None, "deprecated"),
        ("💤 was 🟡", "tentative", "dormant"),
        ("⏸\ufe0f 撤回候選", None, "withdrawn"),
    ],
)
def test_tier_and_state_come_from_the_first_line_of_the_status(project, status, tier, state):
    project.write(lesson("P1", status=status))
    assert (project.entry("P1")["tier"], project.entry("P1")["state"]) == (tier, state)


@pytest.mark.parametrize(
    "field",
    [
        "**STATUS**: 🟢",
        "* **Status:** 🟢",
        "**狀態**（待複查）：🟢",
        "**Status**: done\n**置信度**：🟢",
        "#### 狀態\n\n🟢",
    ],
)
def test_spellings_of_a_field(project, field):
    project.write(f"### P1: Mulch\n{field}\n")
    assert project.entry("P1")["tier"] == "reliable"


@pytest.mark.parametrize(
    ("value", "sharing", "global_id"),
    [
        ("已晉升 Global（GP012）", "promoted", "GP012"),
        ("Promoted to global as GA3", "promoted", "GA3"),
        ("Project for now, global later", "project", None),
        ("global, unless Project says no", "candidate", None),
        ("不升 Global", "project", None),
    ],
)
def test_sharing(project, value, sharing, global_id):
    project.write(lesson("P1", candidate=value))
    assert (project.entry("P1")["sharing"], project.entry("P1")["global_id"]) == (sharing, global_id)


def test_an_entry_ends_before_rules_and_the_end_of_a_fold(orchard):
    assert orchard.entry("P1")["text"].endswith("晉升全局")
    assert orchard.entry("P5")["text"].endswith("was 🔵")


def test_ids_are_kept_as_written_and_found_in_any_case(project):
    project.write(lesson("P2", "Short") + lesson("P002", "Padded"))
    assert [project.entry(ref)["title"] for ref in ("p2", "Ｐ002")] == ["Short", "Padded"]


def test_a_heading_that_is_not_understood_is_a_notice_with_its_line(project):
    project.write("# Learnings\n\n## Musings on compost\nSome text.\n")
    assert notices(project) == [("unknown-heading", 3)]


def test_a_heading_with_entry_fields_is_read_whatever_its_id(project):
    project.write("## ZZ7: Odd prefix\n**Action**: Rake\n\n## No id\n**Action**: Hoe\n")
    assert [entry["title"] for entry in project.entries().values()] == ["Odd prefix", "No id"]


@pytest.mark.parametrize(("opener", "code"), [("```sh", "unclosed-fence"), ("<!-- note", "unclosed-comment")])
def test_something_unclosed_hides_no_later_entry(project, opener, code):
    project.write(f"### P1: One\n{opener}\n\n### P2: Two\n```sh\nls\n```\n\n### P3: Three\n")
    assert list(project.entries()) == ["P1", "P2", "P3"]
    assert notices(project) == [(code, 2)]


def test_entries_in_a_comment_are_not_read(project):
    project.write("<!--\n### P1: Template\n-->\n### P2: Real\n")
    assert list(project.entries()) == ["P2"]


def test_only_a_newline_splits_lines(project):
    project.write("### P1: One\nform\x0cfeed\u2028### P2: Not a heading\n### P3: Three\n")
    assert {ref: entry["line"] for ref, entry in project.entries().items()} == {"P1": 1, "P3": 3}


@pytest.mark.parametrize("encoding", ["cp950", "utf-16"])
def test_another_encoding_is_named_and_the_rest_loads(project, encoding):
    project.write("### P1: 疏果\n".encode(encoding))
    project.write_global(lesson("GP001"))
    ran = project.run("list", code=3)
    assert "GP001" in ran.out
    assert "_learnings.md is not UTF-8" in ran.err
    assert project.refusal("confirm", "P1", code=3) == "not-utf8"
    assert project.refusal("observe", "Frost", "--order", "T0001", code=3) == "not-utf8"


def test_a_file_over_the_limit_is_refused_with_the_limit(project):
    with project.learnings.open("wb") as file:
        file.truncate((32 << 20) + 1)
    assert "32 MiB" in project.run("list", code=3).err


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("P1: --force loses work", "--force loses work"),
        ("P1 - .env leaks", ".env leaks"),
        ("P1. -5 °C kills buds", "-5 °C kills buds"),
        ("P1-2026-04-17 - Mulch", "Mulch"),
        ("~~P1: Struck~~", "Struck"),
        ("**P1** (2026-04-17): Bold id ###", "Bold id"),
    ],
)
def test_a_title_loses_only_what_separates_it_from_the_id(project, heading, title):
    project.write(f"### {heading}\n")
    assert project.entry("P1")["title"] == title


def test_lines_that_end_in_cr_alone_are_named_as_the_cause(project):
    project.write(lesson("P1").replace("\n", "\r"))
    assert "_learnings.md ends its lines with CR alone" in project.run("list", code=3).err
    assert project.refusal("confirm", "P1", code=3) == "cr-line-endings"


def test_no_break_spaces_from_a_web_page_read_as_spaces(project):
    def saved_with(space):
        project.write(lesson("P1") + lesson("P2", "Mulch in May", "🟡", "T0001, T0002", 2).replace(" ", space))
        project.write_global(lesson("GP001", Source_projects="vineyard, orchard").replace(" ", space))
        project.write("# Playbook: Pick pears\n\n> 置信度: 🟢 可靠\n".replace(" ", space), "_playbooks/pick.md")
        project.write("# T0001 Buy mulch\n\n- **Status**: DONE\n".replace(" ", space), "T0001-buy.md")
        order = project.json("show", "P2")["evidence"][0]
        project.run("confirm", "P2")
        project.run("reject", "GP001", "pick")
        # A no-break space takes more bytes, so only the cost may differ.
        entries = {ref: entry | {"tokens": None} for ref, entry in project.entries().items()}
        return entries, order["title"], order["status"]

    assert saved_with("\xa0") == saved_with(" ")


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ("- **Verifications**: 3", 3),
        ("**驗證次數**：12（同專案）", 12),
        ("- **Verifications**: **4**", 4),
        ("```\n- **Verifications**: 3\n```", 0),
        ("<!--\n- **Verifications**: 3\n-->", 0),
        ("- **验证次数**：2\n- **驗證次數**：5", 2),
        ("- **Action**: Count the verifications", 0),
    ],
)
def test_a_count_is_read_from_its_first_field_alone(project, lines, count):
    project.write(f"### P1: Mulch in autumn\n- **Trigger**: Frost is forecast\n{lines}\n")
    assert project.workspace().snapshot().resolve("P1").count == count
