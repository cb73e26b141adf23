import pytest
from support import lesson
from ui_support import dashboard

from ct_tui.model.errors import UsageError


@pytest.fixture
def three(project):
    project.write(lesson("P1", "Mulch") + lesson("P2", "Stake") + lesson("P3", "Graft"))
    project.orders(3)
    return project


def standing(project):
    return {ref: e["tier"] if e["state"] == "active" else e["state"] for ref, e in project.entries().items()}


async def test_a_review_takes_one_key_a_card_and_ends_with_a_summary(three):
    before = three.text
    async with dashboard(three, "review") as person:
        await person.does("cxs", sees="Review done: 3 entries")
        await person.sees("Skipped P1")
        assert standing(three) == {"P1": "observed", "P2": "deprecated", "P3": "tentative"}
        await person.does("uuu", sees="Undid: confirm P3")
        assert (three.text, person.ref) == (before, "P3")
        await person.does("U", sees="Redid: confirm P3")


async def test_in_a_list_a_double_tap_cannot_hit_a_neighbour(three):
    async with dashboard(three) as person:
        await person.does("xx", sees="P1 is deprecated; restore it first (r)")
    assert standing(three) == {"P1": "deprecated", "P2": "observed", "P3": "observed"}


async def test_a_double_tap_never_makes_a_rule(project):
    project.write(lesson("P1", status="🟡", count=3, orders="T0001-T0003"))
    async with dashboard(project) as person:
        await person.does("cc", sees="already confirmed")
        assert standing(project) == {"P1": "reliable"}
        await person.does("k", "c", sees="🟢 → ⭐")


async def test_marked_entries_are_decided_as_one_undo_step(three):
    async with dashboard(three) as person:
        await person.does("space", "space", "z", sees="Put P2 to sleep")
        await person.does("4", sees="Dormant")
        assert standing(three) == {"P1": "dormant", "P2": "dormant", "P3": "observed"}
        await person.does("u", sees="Undid: sleep P1, P2")


async def test_letters_typed_into_the_filter_are_never_decisions(three):
    before = three.text
    async with dashboard(three) as person:
        await person.does("/", "mulch", "enter", sees="/ mulch")
        assert "Stake" not in person.screen
        await person.does("/", " tier:x", sees="“tier:x” is not known")
        await person.does("escape", sees="Stake")
    assert three.text == before


async def test_only_ticked_evidence_counts(three):
    three.order("T0002", body="Weeds again, so we applied P1.")
    three.order("T0003", body="P1 did not apply here.")
    async with dashboard(three) as person:
        await person.does("v", sees="Weeds again")
        await person.does("o", sees="5▶ Weeds again")
        await person.does("escape", "space", "enter", sees="Verified P1 in T0002")
    assert (three.entry("P1")["recurrences"], three.entry("P1")["tier"]) == (2, "reliable")


async def test_rejecting_with_a_common_or_a_typed_reason(three):
    async with dashboard(three) as person:
        await person.does("X", "3", sees="Rejected P1")
        await person.does("j", "X", "4", "cost", "enter", sees="Rejected P2")
    assert "rejected: resolved" in three.entry("P1")["text"]
    assert "rejected: cost" in three.entry("P2")["text"]


async def test_a_sprint_is_set_inside_the_dashboard(three):
    three.append(lesson("P4", day="2026-06-01"))
    async with dashboard(three) as person:
        await person.does("S", "2026-13-01", "enter", sees="is not a real date")
        await person.does("escape", "S", "2026-05-01", "enter", sees="0 of 1")
        assert person.ref == "P4"


async def test_full_width_letters_act_and_bopomofo_only_hints(three):
    async with dashboard(three) as person:
        await person.does("ㄏ", sees="An input method is on")
        await person.does("w", sees="“w” does nothing here")
        assert "confirmed" not in three.text
        await person.does("ｊｃ", sees="Confirmed P2")


async def test_keys_follow_the_settings(three):
    async with dashboard(three, keys={"confirm": "y"}) as person:
        await person.does("c", sees="“c” does nothing")
        await person.sees("y confirm")
        await person.does("y", sees="Confirmed P1")


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"keys": {"approve": "a"}}, "settings-name"),
        ({"keys": {"confirm": "hyper+c"}}, "settings-value"),
        ({"keys": {"confirm": "a", "reject": "a"}}, "settings-clash"),
        ({"theme": "plaid"}, "settings-value"),
    ],
)
async def test_a_wrong_key_or_theme_is_named_before_the_screen_opens(three, settings, code):
    with pytest.raises(UsageError, match=code):
        await dashboard(three, **settings).__aenter__()


async def test_the_theme_is_remembered_until_the_settings_name_another(three, tmp_path):
    async with dashboard(three) as person:
        person.press("t")
        await person.until((tmp_path / "state/theme").exists)
    for settings, theme in (({}, "light"), ({"theme": "nord"}, "nord")):
        async with dashboard(three, **settings) as person:
            assert person.app.theme == theme


async def test_the_mouse_picks_rows_tabs_and_footer_keys(three):
    async with dashboard(three) as person:
        await person.clicks("Graft")
        await person.until(lambda: person.ref == "P3")
        await person.clicks("reject")
        await person.sees("Rejected P3")
        await person.clicks("Archive")
        await person.sees("Deprecated")


async def test_groups_fold_and_regroup(three):
    async with dashboard(three) as person:
        await person.does("left", sees="3 entries are folded here")
        await person.does("right", "b", sees="by layer")
        assert "Graft" in person.screen


async def test_the_palette_runs_a_command_behind_the_same_gates(three):
    async with dashboard(three) as person:
        await person.does("ctrl+p", sees="Search commands")
        await person.pilot.press(*"restore")
        await person.sees("Restore  (r)")
        await person.does("enter", sees="P1 is active")


async def test_history_undoes_the_chosen_step(three):
    async with dashboard(three) as person:
        await person.does("c", "G", "x", sees="Rejected P3")
        await person.does("h", "j", "enter", sees="Undid: confirm P1")
    assert standing(three) == {"P1": "observed", "P2": "observed", "P3": "deprecated"}


async def test_copy_and_a_missing_editor(three):
    async with dashboard(three) as person:
        await person.does("y", sees="clipboard")
        assert person.app.clipboard == lesson("P1", "Mulch").strip()
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("EDITOR", "no-such-editor")
            await person.does("e", sees="“no-such-editor” was not found")
