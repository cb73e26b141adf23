"""Sprints, Health, all projects, and starting with none."""

from support import Project, lesson
from ui_support import dashboard

from ct_tui.workspace.opening import open_or_new


def codes(project, code=0):
    return {finding["code"] for finding in project.json("check", code=code)["findings"]}


async def test_a_finished_review_shows_its_report_and_the_next_opens_on_what_is_new(project):
    project.write(lesson("P1", "Mulch") + lesson("P2", "Stake"))
    async with dashboard(project, "review") as person:
        await person.does("W", sees="whole backlog already")
        await person.does("c", "F", sees="Learnings review: orchard")
        await person.does("y", sees="clipboard")
        assert "Stake" in person.app.clipboard
        await person.sees("since the last review")
    project.append(lesson("P3", "Graft"))
    async with dashboard(project, "review") as person:
        assert "Graft" in person.screen and "Mulch" not in person.screen
        await person.does("W", sees="Mulch")
        await person.does("W", sees="0 of 1")
        await person.does("u", sees="all time")


async def test_one_key_renumbers_a_twin_and_one_undoes_it(project):
    before = project.write(lesson("P1", "Mulch") + lesson("P1", "Stake")).read_bytes()
    project.orders(1)
    async with dashboard(project, "health") as person:
        await person.does("D", sees="Only a warning")
        await person.does("j", "f", sees="u takes it back")
        assert {ref: entry["title"] for ref, entry in project.entries().items()} == {"P1": "Mulch", "P2": "Stake"}
        await person.does("u", sees="Undid")
    assert project.learnings.read_bytes() == before


async def test_a_double_tap_clears_one_finding(project):
    project.write("".join(lesson(f"P{n // 2 + 1}", title) for n, title in enumerate(["Mulch", "Net", "Graft", "Mow"])))
    async with dashboard(project, "health") as person:
        await person.does("ff", sees="Ignored a double key press")
    assert sum("#" in ref for ref in project.entries()) == 2


async def test_a_missing_entry_is_written_from_the_sentence_that_cites_it(project):
    project.write(lesson("P1"))
    project.order("T0001", body="Per lesson P2, net the cherries before they colour.")
    async with dashboard(project, "health") as person:
        await person.does("f", "enter", sees="Recorded P2")
    assert "net the cherries" in project.entry("P2")["text"]


async def test_a_missing_entry_starts_from_the_line_that_states_it(project):
    project.write(lesson("P1"))
    project.order("T0001", body="Next week we write up lesson P2 and the other things that came up in the east field.")
    project.order("T0002", body="- **P2** Net the cherries early")
    async with dashboard(project, "health") as person:
        await person.does("f", "enter", sees="Recorded P2")
    assert project.entry("P2")["title"] == "Net the cherries early" and "Next week" not in project.text


async def test_a_tier_without_evidence_is_mended_by_ticking_orders(project):
    project.write(lesson("P1", status="🟢"))
    project.orders(2)
    async with dashboard(project, "health") as person:
        await person.does("f", sees="helped")


async def test_the_cursor_goes_to_the_next_row_though_others_came_above(project):
    titles = enumerate(["Mulch", "Stake", "Graft", "Water", "Thin"], 1)
    cards = {number: lesson(f"P{number}", title, day=f"2026-03-{20 - number}") for number, title in titles}
    project.write(cards[3] + cards[4] + cards[5])
    async with dashboard(project, "review") as person:
        person.press("j")
        await person.until(lambda: person.ref == "P4")
        project.write(cards[1] + cards[2] + cards[3] + cards[4].replace("🔵", "❌ deprecated") + cards[5])
        await person.until(lambda: person.ref != "P4")
        assert person.ref == "P5"


async def test_a_long_list_is_rolled_up_and_dismissed_after_one_preview(project):
    project.write(lesson("P1", orders="T0001-T0009"))
    async with dashboard(project, "health") as person:
        await person.sees("▸ ! Missing work order")
        await person.does("D", sees="For these 9")
        await person.does("enter", sees="u takes it back")
        await person.until(lambda: "Missing work order" not in person.screen)
    assert codes(project) == set()


async def test_the_key_that_mends_never_dismisses(project):
    project.write(lesson("P1", orders="T0001-T0009"))
    async with dashboard(project, "health") as person:
        await person.sees("D Dismiss all 9")
        await person.does("f", sees="▾ ! Missing work order")
        await person.does("f", sees="No key can mend this")
    assert codes(project) == {"missing-order"}


async def test_after_the_last_finding_the_cursor_goes_to_one_that_is_left(project):
    project.write(lesson("P1", orders="T0001, T0002"))
    async with dashboard(project, "health") as person:
        await person.does("j", "D", sees="0 errors, 1 warning")
        person.press("D")
        await person.until(lambda: "Missing work order" not in person.screen)
    assert codes(project) == set()


async def test_a_near_duplicate_is_told_apart_and_retired_entries_are_archived(grove):
    async with dashboard(grove, "health") as person:
        await person.does("f", "3", sees="u takes it back")
        await person.does("G", "f", "enter", sees="tokens")
        await person.until(lambda: "Paint pruning" not in grove.text)
        await person.does("4", sees="Paint pruning")
    assert "near-duplicate" not in codes(grove)


def neighbour(project, name, text):
    other = Project(project.root.parent / name, project.global_dir)
    other.write(text)
    project.run("projects", "add", other.root, "--yes")
    return other


async def test_projects_are_listed_searched_and_switched_between(project):
    project.write(lesson("P1", "Mulch"))
    vineyard = neighbour(project, "vineyard", lesson("P1", "Trellis") + lesson("P2", "Net the grapes"))
    neighbour(project, "gone", "").folder.rename(project.root.parent / "elsewhere")
    async with dashboard(project) as person:
        await person.does("O", sees="2 waiting")
        await person.sees("no Control Tower folder")
        await person.does("grapes", sees="Net the grapes")
        await person.does("enter", sees="ct-tui  vineyard")
        await person.does("x", sees="Rejected P2")
        vineyard.append(lesson("P3", "Crush"))
        await person.sees("Crush")
    assert (vineyard.entry("P2")["state"], project.entry("P1")["state"]) == ("deprecated", "active")


async def test_a_lesson_learned_apart_is_shared(project):
    project.write(lesson("P1", "Disinfect shears between blighted trees", "🟡"))
    neighbour(project, "vineyard", lesson("P4", "Disinfect shears between blighted vines", "🟡"))
    async with dashboard(project) as person:
        await person.does("O", sees="Learned in more than one project")
        await person.until(lambda: person.screen.count("waiting") == 2)
        await person.does("down", "down", "enter", sees="Nothing is written yet")
        await person.does("enter", sees="u takes it back")
    assert project.entry("GP001")["tier"] == "reliable"


async def test_with_no_project_the_known_ones_init_and_the_demo_are_offered(project, tmp_path):
    project.write(lesson("P1", "Mulch"))
    project.run("projects", "add", project.root, "--yes")
    (empty := tmp_path / "empty").mkdir()

    class Nowhere:
        def workspace(self):
            return open_or_new(str(empty), str(project.global_dir))

    for key, shown in (("2", "Mulch"), ("5", "ct-tui  ferryline"), ("3", "No active entries yet")):
        assert not list(empty.iterdir())
        async with dashboard(Nowhere(), "start") as person:
            await person.sees("No lessons were found")
            await person.does(key, sees=shown)
    assert (empty / "_ct-workorders/_learnings.md").is_file()


async def test_z_shortens_the_marked_lessons_and_r_brings_a_story_back(project):
    project.write(lesson("P1", "Mulch", Example="The leeks froze") + lesson("P2", "Stake", Example="A whip snapped"))
    for ref in ("P1", "P2"):
        project.run("confirm", ref, "--text", f"Follow {ref} in every bed.")
    async with dashboard(project) as person:
        await person.goes_to("P1")
        await person.does("space", "Z", sees="_learnings-stories.md")
        person.press("enter")
        await person.until(lambda: person.project.snapshot.resolve("P1").is_shortened)
        assert "leeks" not in project.text
        assert "snapped" in project.text
        await person.goes_to("P1")
        await person.sees("The leeks froze")
        await person.does("r", sees="Put back the story")
        assert "leeks" in project.text
