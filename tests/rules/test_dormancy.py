import pytest
from support import Project, lesson

from ct_tui.stores.tower import order_files


def active_on(project, day, body=""):
    project.write(f"---\nstatus: DONE\ncompleted_at: {day}\n---\n{body}\n", f"T{day[:4]}-work.md")


@pytest.fixture
def neighbour(project):
    """Registers a project beside this one, which has a global entry dated 2020-03-02."""
    project.write_global(lesson("GP001", status="🟡", day="2020-03-02", Source_projects="nursery"))
    active_on(project, "2021-01-01")

    def register(name, day, body=""):
        other = Project(project.root.parent / name, project.global_dir)
        active_on(other, day, body)
        project.run("projects", "add", other.root)
        return other

    return register


def proposals(project):
    return [(proposal["code"], proposal["ref"]) for proposal in project.json("evolve")["proposals"]]


@pytest.mark.parametrize(
    ("name", "day", "body", "due"),
    [
        ("乙案", "2020-03-03", "", True),
        ("乙案", "2020-03-02", "", False),
        ("乙案", "2021-01-01", "As GP001 says.", False),
        ("乙案", "2021-01-01", "As GP0012 says.", True),
        ("nursery", "2021-01-01", "", False),
    ],
)
def test_three_later_projects_that_never_cite_an_entry_put_it_to_sleep(project, neighbour, name, day, body, due):
    neighbour("甲案", "2021-01-01")
    neighbour(name, day, body)
    assert proposals(project) == [("sleep", "GP001")] * due


def test_only_the_three_most_recent_projects_count(project, neighbour):
    neighbour("old", "2020-06-01", "GP001")
    neighbour("a", "2021-01-01")
    neighbour("b", "2021-01-01")
    assert proposals(project) == [("sleep", "GP001")]


def test_with_two_readable_projects_the_answer_is_unknown(project, neighbour):
    neighbour("a", "2021-01-01")
    with (project.global_dir / "project-registry.md").open("a", encoding="utf-8") as registry:
        registry.write("| kiosk | KK | Q:\\work\\kiosk | 6 | 2026-01-01 | 3 |\n")
    listing = project.json("projects")
    assert listing["dormancy"] == "unknown"
    assert {row["name"]: row["reachable"] for row in listing["projects"]} == {
        "orchard": True,
        "a": True,
        "kiosk": False,
    }
    assert proposals(project) == []


def test_a_later_citation_proposes_waking_but_never_does_it(project, neighbour):
    neighbour("a", "2021-01-01")
    other = neighbour("b", "2021-01-01")
    project.run("evolve", "--apply")
    assert proposals(project) == []
    active_on(other, "2999-01-01", "GP001 saved us.")
    project.run("evolve", "--apply")
    assert proposals(project) == [("wake", "GP001")]


def test_registering_twice_adds_one_row(project, neighbour):
    other = neighbour("a", "2021-01-01")
    before = project.files()
    project.run("projects", "add", other.folder)
    assert project.files() == before


def test_evolve_lists_the_projects_own_files_once(project, neighbour, monkeypatch):
    listed = []
    markdown_files = order_files.markdown_files
    monkeypatch.setattr(order_files, "markdown_files", lambda folder: listed.append(folder) or markdown_files(folder))
    assert project.json("evolve")["projects"][0]["last_active"] == "2021-01-01"
    assert listed == [project.folder]
