"""All projects: what waits in each, the lessons that two learned apart, and a search of them all."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option as ListOption

from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused, UsageError, because
from ct_tui.model.identity import KnownProject
from ct_tui.model.plans import Request
from ct_tui.present.lines import BLANK, heading, line, muted
from ct_tui.present.project_rows import entry_of, project_lines, visited_lines
from ct_tui.ui.dialogs.choice import Choice, ListDialog
from ct_tui.ui.keys import dialog_key
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.widgets.field import TextField
from ct_tui.ui.workers import aside, in_turn
from ct_tui.workspace.decisions import ChooseTarget, Share
from ct_tui.workspace.everywhere import LearnedIn
from ct_tui.workspace.known_projects import Visited, visit

_MOST_FOUND = 100
_HEAD_START_SECONDS = 1.0  # after which a slow project no longer holds up the next
_REDRAW_SECONDS = 0.5  # drawing the list takes longer than reading a project

Counted = tuple[Visited, int | None]  # with the length of its queue


def _counted(read: Callable[[KnownProject], Visited], known: KnownProject) -> Counted:
    visited = read(known)
    return visited, visited.waiting()


class Picked(NamedTuple):
    visited: Visited
    entry: Entry | None = None


class ProjectsDialog(ListDialog[Picked | Request]):
    AUTO_FOCUS = "TextField"
    BINDINGS: ClassVar[list[BindingType]] = [dialog_key("enter", "choose", "do-choose")]

    def __init__(self, project: OpenProject, known: list[KnownProject]) -> None:
        super().__init__(project.tr("key-projects"))
        self._project = project
        self._known = known
        self._visits: dict[int, Counted] = {}
        self._visits_shown = 0
        self._elsewhere: list[tuple[Entry, list[LearnedIn]]] = []
        self._choices: list[Choice[Picked | Request | None]] = []

    def body(self) -> Iterable[Widget]:
        self._field = TextField(placeholder=self.app.tr("projects-search"))
        self.options = OptionList(compact=True)
        self.options.can_focus = False
        return self._field, self.options

    def on_mount(self) -> None:
        self._fill()
        self._project.changed.subscribe(self, lambda entry: self._fill())
        self.set_interval(_REDRAW_SECONDS, self._show_new_visits)
        self.run_worker(self._visit_each())
        self.run_worker(self._look_for_shared_lessons())

    async def _visit_each(self) -> None:
        """Read the projects one after another, since many threads at once leave the screen's no turn to draw."""
        for number, known in enumerate(self._known):
            if number == 0:  # the open one
                visiting = in_turn(partial(_counted, partial(visit, self._project.workspace), known))
            else:
                visiting = aside(partial(_counted, self._project.everywhere.look_at, known))
            self.run_worker(self._note_visit(number, visiting))
            await asyncio.wait([visiting], timeout=_HEAD_START_SECONDS)

    async def _note_visit(self, number: int, visiting: Awaitable[Counted]) -> None:
        self._visits[number] = await visiting
        if len(self._visits) == len(self._known):
            self._show_new_visits()

    def _show_new_visits(self) -> None:
        if self._visits_shown < len(self._visits):
            self._visits_shown = len(self._visits)
            self._fill()

    async def _look_for_shared_lessons(self) -> None:
        """Find other agents' lessons that another project has too. CT's own come with the analysis."""
        project = self._project
        await project.has_read_the_others.wait()
        lessons = [entry for entry in project.snapshot.entries if not entry.profile.heeds_tiers]

        def find() -> list[tuple[Entry, list[LearnedIn]]]:
            looked_up = ((lesson, project.elsewhere(lesson)) for lesson in lessons)
            return [(lesson, found) for lesson, found in looked_up if found]

        self._elsewhere = await aside(find)
        self._fill()

    def on_input_changed(self) -> None:
        self.options.highlighted = None
        self._fill()

    def _fill(self) -> None:
        """List what the search finds, or the overview while nothing is typed, keeping the highlight's place."""
        try:
            self._choices = list(self._found() if self._field.value.strip() else self._overview())
        except UsageError as error:
            self.app.complain(error)
            return
        at = self.options.highlighted
        options = [
            ListOption(self.prompt((), each.label, each.notes), disabled=not each.value) for each in self._choices
        ]
        self.options.set_options(options)
        enabled = (place for place, choice in enumerate(self._choices) if choice.value)
        self.options.highlighted = at or next(enabled, None)
        self.status.tell("")

    def _overview(self) -> Iterator[Choice[Picked | Request | None]]:
        """Every project, and then the lessons that the open project and another learned apart."""
        tr = self.app.tr
        analysis = self._project.analysis
        for number, known in enumerate(self._known):
            if number in self._visits:
                visited, waiting = self._visits[number]
                is_open = number == 0
                yield Choice(Picked(visited), *visited_lines(visited, waiting, is_open, tr))
            else:
                yield Choice(Picked(Visited(known)), *project_lines(known, tr, muted("…")))
        if len(self._known) == 1:
            yield Choice(None, BLANK, [line(tr("projects-only-one"))])
        shares = analysis.shares if analysis else []
        here = self._known[0].name
        if shares or self._elsewhere:
            yield Choice(None, BLANK, [heading(tr("learned-apart")), line(tr("learned-apart-intro"))])
        for ours, name, theirs in shares:
            yield Choice(Share(ours, name, theirs), entry_of(here, ours, tr), [entry_of(name, theirs, tr)])
        for ours, found in self._elsewhere:
            rows = [entry_of(name, theirs, tr) for name, theirs in found]
            yield Choice(ChooseTarget((ours,), tuple(found)), entry_of(here, ours, tr), rows)

    def _found(self) -> Iterator[Choice[Picked | Request | None]]:
        """The entries that match the search, in the projects that have been read so far."""
        entries = [entry for visited, _ in self._visits.values() for entry in visited.entries]
        query = self._project.workspace.query(self._field.value, entries)
        tr = self.app.tr
        found = []
        for number in sorted(self._visits):
            visited, _ = self._visits[number]
            found += [(visited, entry) for entry in visited.entries if query.accepts(entry)]
        for visited, entry in found[:_MOST_FOUND]:
            yield Choice(Picked(visited, entry), entry_of(visited.project.name, entry, tr))
        if more := found[_MOST_FOUND:]:
            yield Choice(None, line(tr("cut-short", n=len(more))))
        if not found:
            yield Choice(None, line(tr("list-no-match", query=query.text)))

    def action_choose(self) -> None:
        chosen = None if self.options.highlighted is None else self._choices[self.options.highlighted].value
        if isinstance(chosen, Picked) and not chosen.visited.workspace:
            problem = chosen.visited.problem or because("project-not-read")
            raise Refused(problem.code, **problem.values)
        if chosen:
            self.close(chosen)

    async def on_option_list_option_selected(self) -> None:
        await self.run_action("choose")
