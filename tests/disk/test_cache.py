import os
import pickle
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Project, lesson

from ct_tui.disk import cache as cache_module
from ct_tui.disk.cache import MOST_PROJECTS, Cache
from ct_tui.stores.tower import order_files

WORDS = [
    "graft pear scions",
    "oil steel shears",
    "沖洗滴灌過濾器",
    "net ripe berries",
    "see P1",
    "see P2",
    "see P9",
    "P1 候選",
]
DRAFT = "graft pear scions, oil steel shears " + " ".join(f"x{a}{b}" for a in "bcfghjklmnpq" for b in "bcfghjklmnpq")
THREE_CHECKS = [
    ("show", "P1"),
    ("check",),
    ("evolve",),
    ("match", "graft pears 過濾器", "--all"),
    ("match", DRAFT, "--all"),
]


def answers(project):
    return [project.json(*question) for question in THREE_CHECKS]


@pytest.fixture
def settled(monkeypatch):
    """As if every file were old enough for its stats to be trusted."""
    monkeypatch.setattr(order_files, "SETTLED_NS", -1)


@pytest.fixture
def cache(tmp_path):
    return lambda project="orchard": Cache(tmp_path / "kept", tmp_path / project)


def test_a_value_is_built_once_for_its_key_and_the_outdated_one_is_offered_for_reuse(cache):
    assert cache().remember("sum", b"a", lambda old: [old, 1]) == [None, 1]
    assert cache().remember("sum", b"a", lambda old: "built again") == [None, 1]
    assert cache().remember("sum", b"b", lambda old: [old, 2]) == [[None, 1], 2]
    assert cache("vineyard").load("sum") is None


def test_a_second_run_parses_no_order_and_no_lesson(sample, settled, monkeypatch):
    first = answers(sample)
    for slow in (
        "stores.tower.order_files.read_orders",
        "analysis.similarity._terms_of",
        "analysis.matching.brief_terms",
    ):
        monkeypatch.setattr(f"ct_tui.{slow}", None)
    assert answers(sample) == first


def test_an_edit_that_leaves_the_stats_alone_is_seen_while_the_file_is_young(project, monkeypatch):
    monkeypatch.setattr(order_files, "signature", lambda status: (0, 0, 0, 0))
    project.write(lesson("P1", orders="T0009"))
    for cited, found in (("P1", 2), ("P2", 1)):
        os.utime(project.order("T0001", body=f"We followed {cited}."), (0, 0) if os.name != "nt" else None)
        assert len(project.json("show", "P1")["evidence"]) == found


def flip_a_value(path):
    path.write_bytes(path.read_bytes().replace(b"DONE", b"OPEN"))


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE kept (other)")


DAMAGE = {
    "garbage": lambda path: path.write_bytes(b"not a database" * 500),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "emptied": lambda path: path.write_bytes(b""),
    "a flipped value": flip_a_value,
    "foreign": foreign,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_changes_no_answer_and_is_mended(sample, settled, tmp_path, damage):
    right = answers(sample)
    path = Cache(tmp_path / "cache", sample.workspace().roots.folder).path
    DAMAGE[damage](path)
    assert answers(sample) == right
    assert Cache(path.parent, sample.workspace().roots.folder).load("orders")


def test_a_cache_that_is_locked_or_cannot_be_written_changes_no_answer(sample, tmp_path, monkeypatch):
    right = answers(sample)
    path = Cache(tmp_path / "cache", sample.workspace().roots.folder).path
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert answers(sample) == right
    assert Cache(path.parent, sample.workspace().roots.folder).load("orders"), "a lock is no damage"
    monkeypatch.setenv("CT_TUI_CACHE_DIR", str(path / "under-a-file"))
    assert answers(sample) == right


def test_a_read_only_cache_is_read_and_left_alone(cache, monkeypatch):
    cache().save("sum", 1)
    # Permissions would not stop root.
    monkeypatch.setattr(Cache, "_connect", lambda self: sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True))
    cache().save("sum", 2)
    assert cache().load("sum") == 1


def test_what_other_code_or_another_project_saved_is_not_used(cache, monkeypatch):
    cache().save("sum", 1)
    shutil.copyfile(cache().path, cache("vineyard").path)
    assert (cache().load("sum"), cache("vineyard").load("sum")) == (1, None)
    monkeypatch.setattr(cache_module, "code_version", lambda: b"next")
    assert cache().load("sum") is None


@pytest.mark.parametrize("named", [os.getcwd, pickle.Pickler, order_files.read_order_text])
def test_only_our_own_values_are_loaded(cache, named):
    cache().save("sum", named)
    assert cache().load("sum") is None


def test_the_projects_saved_longest_ago_are_dropped(cache):
    for number in range(MOST_PROJECTS + 2):
        (each := cache(f"project{number}")).save("sum", number)
        os.utime(each.path, (1e9 + number, 1e9 + number))
        (each.path.parent / "notes.sqlite").touch()
    assert [cache(f"project{number}").path.exists() for number in range(3)] == [False, False, True]
    assert len(list(each.path.parent.iterdir())) == MOST_PROJECTS + 1


words, numbers = st.sampled_from(WORDS), st.integers(1, 3)
edits = st.tuples(
    st.sampled_from(["order", "order", "remove", "move", "binary", "entry", "entry", "tier"]), numbers, words
)


def edit(project, entries, kind, number, text):
    path = project.folder / f"T000{number}-work.md"
    if kind == "order":
        project.order(f"T000{number}", text, f"The pickers say that we {text} today.")
    elif kind == "binary":
        path.write_bytes(b"\0" * 20)
    elif kind == "remove":
        path.unlink(missing_ok=True)
    elif kind == "move" and path.exists():
        path.replace(project.write("", f"_archive/T000{number}-{text}.md"))
    elif kind == "entry":
        entries[number] = lesson(f"P{number}", text, orders=f"T000{number}")
    elif kind == "tier" and number in entries:
        entries[number] = entries[number].replace("🔵", "🟡")
    project.write("".join(entries.values()))


@settings(max_examples=8)
@given(st.lists(edits, min_size=3, max_size=6), st.booleans())
def test_after_any_edits_the_answers_are_those_of_no_cache(run, trusts_stats):
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        project, entries = Project(Path(scratch, "orchard"), Path(scratch, "global")), {1: lesson("P1", WORDS[0])}
        if trusts_stats:
            patch.setattr(order_files, "SETTLED_NS", -1)
        for step, each in enumerate(run):
            # Longer than a tick of the clock that stamps files, which the product otherwise waits out.
            time.sleep(0.02 * trusts_stats)
            edit(project, entries, *each)
            patch.setenv("CT_TUI_CACHE_DIR", str(Path(scratch, "kept")))
            cached = answers(project)
            patch.setenv("CT_TUI_CACHE_DIR", str(Path(scratch, f"fresh{step}")))
            assert cached == answers(project)


def test_the_code_version_covers_a_package_that_is_added(tmp_path, monkeypatch):
    monkeypatch.setattr(cache_module, "__file__", str(tmp_path / "ct_tui" / "disk" / "cache.py"))
    (new := tmp_path / "ct_tui" / "stores" / "another").mkdir(parents=True)
    before = cache_module.code_version.__wrapped__()
    (new / "reader.py").write_text("")
    assert cache_module.code_version.__wrapped__() != before
