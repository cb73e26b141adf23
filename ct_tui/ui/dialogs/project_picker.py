"""All projects: what waits in each, the lessons that two learned apart, and a search of them all."""

import asyncio
from collections.abc import Awaitable, Iterable, Iterator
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


class Picked(NamedTuple):
    visited: Visited
    entry: Entry | None = None


class ProjectsDialog(ListDialog[Picked | Request]):
    AUTO_FOCUS = "TextField"
    BINDINGS: ClassVar[list[BindingType]] = [dialog_key("enter", "choose", "do-choose")]

    def __init__(self, project: OpenProject, known: list[KnownProject]) -> None:
        super().__init__(project.tr("key-projects"))
        self._project, self._known = project, known
        self._visits: dict[int, Counted] = {}
        self._visits_shown = 0
        self._elsewhere: list[tuple[Entry, list[LearnedIn]]] = []
        self._choices: list[Choice[Picked | Request | None]] = []

    def body(self) -> Iterable[Widget]:
        self._field, self.options = TextField(placeholder=self.app.tr("projects-search")), OptionList(compact=True)
        self.options.can_focus = False
        return self._field, self.options

    def on_mount(self) -> None:
        self._fill()
        self._project.changed.subscribe(self, lambda entry: self._fill())
        self.set_interval(_REDRAW_SECONDS, self._show_new_visits)
        self.run_worker(self._visit_each())
        self.run_worker(self._look_for_shared_lessons())

    async def _visit_each(self) -> None:
        """One after another, since many threads at once leave the screen's no turn to draw."""
        for number, known in enumerate(self._known):
            look = partial(self._look_at, known)
            visiting = aside(look) if number else in_turn(look)  # the first is the open one
            self.run_worker(self._note_visit(number, visiting))
            await asyncio.wait([visiting], timeout=_HEAD_START_SECONDS)

    def _look_at(self, known: KnownProject) -> Counted:
        visited = visit(self._project.workspace, known)
        return visited, visited.waiting()

    async def _note_visit(self, number: int, visiting: Awaitable[Counted]) -> None:
        self._visits[number] = await visiting
        if len(self._visits) == len(self._known):
            self._show_new_visits()

    def _show_new_visits(self) -> None:
        if self._visits_shown < len(self._visits):
            self._visits_shown = len(self._visits)
            self._fill()

    async def _look_for_shared_lessons(self) -> None:
        """CT's own have the global layer, and come with the analysis."""
        project = self._project
        await project.has_read_the_others.wait()
        lessons = [entry for entry in project.snapshot.entries if not entry.profile.heeds_tiers]
        self._elsewhere = await aside(lambda: [(each, found) for each in lessons if (found := project.elsewhere(each))])
        self._fill()

    def on_input_changed(self) -> None:
        self.options.highlighted = None
        self._fill()

    def _fill(self) -> None:
        try:
            self._choices = list(self._found() if self._field.value.strip() else self._overview())
        except UsageError as error:
            self.app.complain(error)
            return
        at, shown = self.options.highlighted, self._choices
        self.options.set_options(ListOption(self.prompt((), c.label, c.notes), disabled=not c.value) for c in shown)
        self.options.highlighted = at or next((n for n, choice in enumerate(shown) if choice.value), None)
        self.status.tell("")

    def _overview(self) -> Iterator[Choice[Picked | Request | None]]:
        tr, analysis = self.app.tr, self._project.analysis
        for number, known in enumerate(self._known):
            if number in self._visits:
                visited, waiting = self._visits[number]
                yield Choice(Picked(visited), *visited_lines(visited, waiting, not number, tr))
            else:
                yield Choice(Picked(Visited(known)), *project_lines(known, tr, muted("…")))
        if len(self._known) == 1:
            yield Choice(None, BLANK, [line(tr("projects-only-one"))])
        shares, here = analysis.shares if analysis else [], self._known[0].name
        if shares or self._elsewhere:
            yield Choice(None, BLANK, [heading(tr("learned-apart")), line(tr("learned-apart-intro"))])
        for ours, name, theirs in shares:
            yield Choice(Share(ours, name, theirs), entry_of(here, ours, tr), [entry_of(name, theirs, tr)])
        for ours, found in self._elsewhere:
            rows = [entry_of(name, theirs, tr) for name, theirs in found]
            yield Choice(ChooseTarget((ours,), tuple(found)), entry_of(here, ours, tr), rows)

    def _found(self) -> Iterator[Choice[Picked | Request | None]]:
        query, tr = self._project.workspace.query(self._field.value), self.app.tr
        visits = (visited for _, (visited, _) in sorted(self._visits.items()))
        found = [(visited, entry) for visited in visits for entry in filter(query.accepts, visited.entries)]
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
