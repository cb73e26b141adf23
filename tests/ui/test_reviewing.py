from contextlib import contextmanager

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
        await person.does("space", "space", "z", sees="Put 2 lessons to sleep")
        await person.does("4", sees="Dormant")
        assert standing(three) == {"P1": "dormant", "P2": "dormant", "P3": "observed"}
        await person.does("u", sees="Undid: sleep P1, P2")


async def test_letters_typed_into_the_filter_are_never_decisions(three):
    before = three.text
    async with dashboard(three) as person:
        await person.does("/", "mulch", "enter", sees="─ / mulch")
        assert "Stake" not in person.screen
        await person.does("/", " tier:x", sees="“tier:x” is not known")
        await person.does("escape", sees="Stake")
    assert three.text == before


async def test_rejecting_with_a_common_or_a_typed_reason(three):
    async with dashboard(three) as person:
        await person.does("X", "3", sees="Rejected P1")
        await person.does("j", "X", "4", "cost", "enter", sees="Rejected P2")
    assert "rejected alone: resolved" in three.entry("P1")["text"]
    assert "rejected alone: cost" in three.entry("P2")["text"]


async def test_a_sprint_is_set_inside_the_dashboard(three):
    three.append(lesson("P4", day="2026-06-01"))
    async with dashboard(three) as person:
        await person.does("S", "2026-13-01", "enter", sees="is not a real date")
        await person.does("escape", "S", "2026-05-01", "enter", sees="0 of 1")
        assert person.ref == "P4"


async def test_full_width_letters_act_and_bopomofo_only_hints(three):
    async with dashboard(three) as person:
        await person.does("ㄏ", sees="An input method is on")
        await person.does("i", sees="“i” does nothing here")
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
        await person.does("left", sees="This group is folded")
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
        await person.does("h", sees="confirm “")
        await person.does("j", "enter", sees="Undid: confirm P1")
    assert standing(three) == {"P1": "observed", "P2": "observed", "P3": "deprecated"}


async def test_copy_and_a_missing_editor(three):
    async with dashboard(three) as person:
        await person.does("y", sees="clipboard")
        assert person.app.clipboard == lesson("P1", "Mulch").strip()
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("EDITOR", "no-such-editor")
            await person.does("e", sees="“no-such-editor” was not found")


async def test_a_refused_key_says_why(project):
    async with dashboard(project, "archive") as person:
        await person.does("c", sees="There is no entry under the cursor")
        await person.does("b", sees="Only the Patterns tab")


async def test_every_released_key_name_can_be_moved_and_keys_can_be_swapped(three):
    released = (
        "confirm reject reject-why promote promote-to verify merge skip sleep restore undo redo reapply new distill "
        "apply add-project edit evidence match since report copy history recover filter regroup mark mark-all back "
        "down up first last page-down page-up read-on read-back open fold unfold pane patterns review pipeline archive "
        "questions health help palette theme language quit"
    )
    keys = dict.fromkeys(released.split(), "") | {"confirm": "x", "reject": "c", "down": ",", "language": "ctrl+p"}
    async with dashboard(three, keys=keys) as person:
        await person.does("x", ",", "c", sees="Rejected P2")
        await person.does("q", sees="“q” does nothing")
        await person.does("ctrl+p", sees="審核")
    assert standing(three) == {"P1": "tentative", "P2": "deprecated", "P3": "observed"}


async def test_a_small_pane_has_rows_from_the_first_frame(three):
    async with dashboard(three, size=(45, 12)) as person:
        assert all(title in person.screen for title in ("Mulch", "Stake", "Graft"))
        await person.does("enter", sees="tower ignores it")
        await person.does("J", sees="Planning: Mulch")


async def test_the_queue_gives_way_to_the_card_and_the_keys_still_move_through_it(three):
    async with dashboard(three, "review", size=(80, 24)) as person:
        assert "Graft" in person.screen and "Stake" not in person.screen
        await person.does("j", sees="Stake")
        await person.pilot.resize_terminal(140, 40)
        await person.does("j", "x", sees="Rejected P1")


async def test_text_on_the_card_is_selected_and_copied(grove):
    async with dashboard(grove) as person:
        await person.goes_to("P7")
        await person.sees("日落前")
        x, y = person.place_of("日落前")
        await person.pilot.mouse_down(offset=(x, y))
        await person.pilot.hover(offset=(x + 14, y))
        await person.pilot.mouse_up(offset=(x + 14, y))
        await person.does("ctrl+c", sees="Sent the selection")
        assert person.app.clipboard.startswith("日落前蓋上不織")


async def test_the_card_is_searched_and_a_filter_finds_its_word_in_it(project):
    project.write(lesson("P1", Example="\n" + "".join(f"  - row {n}\n" for n in range(400)) + "  - the Ｎeedle"))
    async with dashboard(project, "review") as person:
        await person.does("tab", "/", "needle", sees="the Ｎeedle")
        await person.does("x", sees="“needlex” is not in this text")
        await person.does("escape", "g", sees="Planning")
        await person.does("escape", "/", "needle", "enter", sees="the Ｎeedle")
    assert project.entry("P1")["state"] == "active"


async def test_an_editor_that_cannot_start_gives_the_screen_back(three, tmp_path, monkeypatch):
    (editor := tmp_path / "editor.exe").write_text("not a program")
    editor.chmod(0o755)
    monkeypatch.setenv("EDITOR", str(editor))
    resumed = []

    @contextmanager
    def suspend():  # as Textual's, which resumes only if nothing was raised
        yield
        resumed.append(True)

    async with dashboard(three) as person:
        monkeypatch.setattr(person.app, "suspend", suspend)
        await person.does("e", sees="editor.exe")
    assert resumed
