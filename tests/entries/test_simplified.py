"""Simplified Chinese means the same, and is answered in kind."""

import pytest
from opencc_purepy import OpenCC
from support import corpus

from ct_tui.entries import reviews, status, vocabulary
from ct_tui.markdown import tables
from ct_tui.markdown.language import language_of, simplified
from ct_tui.stores.tower.grammar import learnings, playbooks

to_simplified = OpenCC("t2s").convert
FACTS = ("kind", "tier", "state", "zone", "count", "sharing", "date", "recurrences")


@pytest.mark.parametrize("module", [vocabulary, status, reviews, playbooks, learnings, tables])
def test_every_fixed_word_is_converted_as_opencc_does(module):
    words = repr([value for name, value in vars(module).items() if name.isupper()])
    assert {each for each in words if simplified(each) != to_simplified(each)} == set()


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("template", "_learnings.md"),
        ("journal", "_learnings.md"),
        ("playbook", "_playbooks/a.md"),
        ("card", "_workflows/a.md"),
    ],
)
def test_a_file_reads_the_same_in_either_script(project, name, path):
    def facts(text):
        project.write(text, path)
        entries = project.workspace().snapshot().entries
        return [[entry[fact] for fact in FACTS] for entry in project.entries().values()], [
            [field.meaning for field in entry.fields] for entry in entries
        ]

    assert facts(to_simplified(corpus(name))) == facts(corpus(name))


@pytest.mark.parametrize(
    ("labels", "prose", "language"),
    [("Status", "状态", "en"), ("狀態", "发现", "zh-Hant"), ("状态", "", "zh-Hans"), ("描述", "发现问题", "zh-Hans")],
)
def test_the_labels_give_the_language(labels, prose, language):
    assert language_of(labels, prose) == language


def test_an_entry_is_answered_in_its_script_and_a_reason_is_left_as_typed(project):
    project.write("### P1: 冬末修剪\n- **验证次数**：3\n- **状态**：🟢 可靠（两次）\n")
    project.run("reject", "P1", "--reason", "規則已變")
    assert "- **状态**：❌ 废弃，原 🟢 可靠（两次）\n- **审核**：" in project.text and "規則已變" in project.text
    project.run("restore", "P1")
    project.run("confirm", "P1", "--yes")
    assert "- **状态**：⭐ 规则（两次）\n" in project.text
    assert project.entry("P1")["confirmed"]
