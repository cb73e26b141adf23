import os
import stat

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_state_folder_is_the_users_alone_even_if_it_was_made_earlier(five):
    five.run("reject", "P1")
    state = five.workspace().state
    assert mode(state) == 0o700
    state.chmod(0o755)
    five.run("status")
    assert mode(state) == 0o700


def test_in_a_folder_with_other_files_only_our_parts_are_closed(five):
    five.run("reject", "P1")
    state = five.workspace().state
    (state / "photos").mkdir()
    for path in (state, *state.iterdir()):
        path.chmod(0o755)
    five.run("status")
    modes = {path.name: mode(path) for path in (state, *state.iterdir()) if path.is_dir()}
    assert modes == dict.fromkeys(("journal", "reviewed", "copies", "written"), 0o700) | {
        "state": 0o755,
        "photos": 0o755,
    }
