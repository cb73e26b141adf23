import re
from pathlib import Path

import pytest
from support import lesson

from ct_tui.markdown.links import with_links_moved


@pytest.mark.parametrize(
    ("text", "moved"),
    [
        ("[a](T0001.md#report) ![b](../img/x.png)", "[a](../T0001.md#report) ![b](../../img/x.png)"),
        ('[a](<my notes.md> "title")', '[a](<../my notes.md> "title")'),
        ("[guide]: docs/guide.md", "[guide]: ../docs/guide.md"),
        ("[a](_archive/old.md)", "[a](old.md)"),
        *((same, same) for same in ("[a](https://x.test/y) [b](#top) [c](/abs)", "`a[0](x)`", "```\n[a](b)\n```")),
        *((same, same) for same in ("[^1]: note", "[WIP]: not a link at all")),
    ],
)
def test_a_relative_link_leads_to_the_same_place_and_back(text, moved):
    here, there = Path("/farm/_ct-workorders"), Path("/farm/_ct-workorders/_archive")
    assert with_links_moved(text, here, there) == moved
    assert with_links_moved(moved, there, here) == text


@pytest.mark.parametrize("to", ["playbook", "global", "workflow", "archive"])
def test_links_survive_every_move(project, to):
    guide = project.write("# Pruning\n", project.root / "PRUNING.md")
    project.write(lesson("P1", status="🟢", Action="Follow [the guide](../PRUNING.md)"))
    if to == "archive":
        project.run("reject", "P1")
    project.run(*(("archive",) if to == "archive" else ("promote", "P1", "--to", to, "--prefix", "AB")), "--yes")
    links = [
        (path, link) for path, data in project.files().items() for link in re.findall(r"\]\((.+?)\)", data.decode())
    ]
    assert {(path.parent / link).resolve() for path, link in links} == {guide}
    assert any(path != project.learnings for path, _ in links)
    if to == "archive":
        project.run("restore", "P1")
        assert "(../PRUNING.md)" in project.text
