"""One project's frame: the header, the tabs, and the keys that look at entries and write nothing."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult, SuspendNotSupported
from textual.binding import BindingType
from textual.events import Key
from textual.screen import Screen
from textual.widgets import ContentSwitcher

from ct_tui.desktop.editor import editor_command, run_editor
from ct_tui.model.entry import Entry, Kind
from ct_tui.model.errors import CtError, Refused, UsageError
from ct_tui.present.frame import alerts, header, tab_bar
from ct_tui.present.losses import erased_sentence, loss_sentence
from ct_tui.present.notices import notice_text
from ct_tui.present.weight import HEAVIEST
from ct_tui.ui import later
from ct_tui.ui.keys import TABS, command, commands
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.shell import Shell
from ct_tui.ui.tabs import TAB_CLASSES
from ct_tui.ui.tabs.base import ListTab
from ct_tui.ui.tabs.patterns import PatternsTab
from ct_tui.ui.widgets.key_line import Hint, KeyLine, row_width
from ct_tui.ui.widgets.prose import Prose, StatusLine, plain
from ct_tui.workspace.live import Query

_WIDTHS = [(0, "-narrow"), (70, "-compact"), (100, "-normal"), (120, "-roomy"), (170, "-wide")]
_HEIGHTS = [(0, "-tiny"), (20, "-short"), (30, "-tall")]
_MOST_OWN_KEYS = 5  # in the footer, before the two that every tab has
_ON_THE_CARD = ("evidence", "code", "twin", "keep")
ONE_PROJECT_ONLY = ("since", "widen", "finish", "report")  # each project has a sprint of its own
# Why a command is unavailable. For any other, it is that the cursor is on no entry.
_WHY_NOT = {"regroup": "regroup-where", "clear": "health-only", "dismiss": "health-only"}


class BrowseScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS
    BINDINGS: ClassVar[list[BindingType]] = [
        *(command(name, f"open_tab({name!r})") for name in TABS),
        *commands("filter", "back", "evidence", "match", "copy", "edit"),
        *(command(name, f"app.{name}") for name in ("projects", "help", "palette", "theme", "language")),
        command("quit"),
    ]

    app = getters.app(Shell)

    def __init__(self, project: OpenProject, tab: str) -> None:
        super().__init__()
        self.project = project
        # Each tab is mounted when it is first opened.
        self.tabs = {kind.NAME: kind(project) for kind in TAB_CLASSES if project.app.has_command(kind.NAME)}
        self.tab: ListTab = self.tabs[tab]
        self._header = Prose(id="header")
        self._alerts = Prose(id="alerts")
        self._status = StatusLine()
        self._footer = KeyLine()

    def compose(self) -> ComposeResult:
        # Textual would apply the breakpoints only after the first frame.
        for size, breakpoints in zip(self.app.size, (_WIDTHS, _HEIGHTS), strict=True):
            reached = [name for least, name in breakpoints if size >= least]
            self.add_class(reached[-1], update=False)
        self._switcher = ContentSwitcher(self.tab, initial=self.tab.NAME)
        yield self._header
        yield self._alerts
        yield self._switcher
        yield self._status
        yield self._footer

    def on_mount(self) -> None:
        self.project.changed.subscribe(self, self._project_changed, immediate=True)
        self.project.recounted.subscribe(self, self._recounted, immediate=True)
        self._paint_frame()
        self.tab.take_focus()
        if notices := self.project.snapshot.notices:
            self._status.tell(notice_text(notices[0], self.app.tr), "warn")
        self.app.call_later(self.call_after_refresh, self._after_first_frame)  # the app paints nothing until it runs

    async def _after_first_frame(self) -> None:
        later.load()
        self.run_worker(self.project.keep_current())
        self._go_on_if_done()

    def on_resize(self) -> None:
        self.call_later(self.tab.keep_focus)
        self._paint_footer()

    def _project_changed(self, go_to: Entry | None) -> None:
        self.tab.rebuild()
        if go_to:
            self.tab.select(go_to)
        self._paint_frame()
        self._go_on_if_done()

    def _recounted(self, _: None) -> None:
        if self.tab.row:
            self.tab.show_banner()
        else:
            self.tab.rebuild()
        self._paint_frame()

    def _go_on_if_done(self) -> None:
        """Start an empty flow if this project's queue is done, since the app goes on to the next after any flow."""
        if self.project.round and not self.project.waiting and self.app.is_idle:
            self.app.start(asyncio.sleep(0))

    def _paint_frame(self) -> None:
        project = self.project
        tr = self.app.tr
        name = project.workspace.roots.name
        heeds_tiers = project.workspace.abilities.heeds_tiers
        top = partial(header, name, project.snapshot, heeds_tiers, len(project.selection.present), tr)
        tabs = [(name, self.app.keymap.shown(name), tab.badge()) for name, tab in self.tabs.items()]
        self._header.show(lambda width: [top(width), tab_bar(tabs, self.tab.NAME, tr, width)])
        self._paint_alerts()
        self.tab.keep_focus()
        self._paint_footer()
        self._paint_card_keys()

    def _paint_alerts(self) -> None:
        reading = self.project.reading
        tr = self.app.tr
        erased = erased_sentence(reading.erased, self.project.erasers, tr) if reading.erased else ""
        lost = loss_sentence(reading.losses.apart_from(reading.erased), tr)
        self._alerts.show(list(alerts(reading.conflicts, erased, lost, tr)))

    def on_list_tab_moved(self) -> None:
        if self.tab.is_mounted:  # the tab that moved may have been left for one that is still being built
            self._paint_footer()
            self._paint_card_keys()

    def _paint_card_keys(self) -> None:
        """Name on the card's lower border the keys for what it shows, which would make the footer unsteady."""
        names = [name for name in self.further_commands() if name in _ON_THE_CARD]
        hints = [f"{self.app.keymap.shown(name)} {self.tab.hint_label(name)}" for name in names]
        self.tab.card.border_subtitle = plain(" · ".join(hints))

    def _offered(self, names: Iterable[str]) -> list[str]:
        """Those of the commands that have a key and mean something in this project."""
        offered = [name for name in dict.fromkeys(names) if self.app.keymap.keys[name] and self.app.has_command(name)]
        if self.project.round:
            return [name for name in offered if name not in ONE_PROJECT_ONLY]
        return offered

    def footer_commands(self) -> list[str]:
        own = [name for name in self._offered(self.tab.hints()) if name != "undo"]
        return own[:_MOST_OWN_KEYS] + self._offered(["undo", "help"])

    def further_commands(self) -> list[str]:
        """The commands that suit the card in view and are not in the footer, for the help."""
        in_footer = self.footer_commands()
        suited = self._offered([*self.tab.hints(), *self.tab.further_hints(), "quit"])
        return [name for name in suited if name not in in_footer]

    def _paint_footer(self) -> None:
        keymap = self.app.keymap
        hints = [
            Hint(keymap.keys[name][0], keymap.shown(name), self.tab.hint_label(name)) for name in self.footer_commands()
        ]
        room = self.app.size.width - 2
        while len(hints) > 1 and row_width(hints) > room:
            del hints[-2]  # help stays, since it leads to the others
        self._footer.show(hints)

    def show_status(self, text: str, style: str, hint: str) -> None:
        self._status.tell(text, style, hint)

    def explain_if_dead(self, event: Key) -> None:
        if event.key not in self.active_bindings:
            name = self.app.keymap.command_of(event.key, event.character)
            self.app.explain_dead_key(event, self._why_not(name) if name else "unbound")

    async def run_command(self, name: str) -> None:
        """Run the action that a command's key would, for the palette or a click."""
        await self.app.takes_keys.wait()
        self.app.is_repeat = False
        active = next((each for each in self.active_bindings.values() if each.binding.id == name), None)
        if not active or not await self.app.run_action(active.binding.action, active.node):
            key = self.app.keymap.how_to(name)
            self.app.say(self.app.tr(self._why_not(name), key=key), "warn")

    def _why_not(self, command: str) -> str:
        """The code of the message that says why a command is unavailable."""
        if not self.app.has_command(command):
            return "not-in-this-project"
        if command in ONE_PROJECT_ONLY:
            return "one-project-only"
        if command in ("verify", "distill") and self.tab.entry:
            return "not-for-this-lesson"
        return _WHY_NOT.get(command, "no-entry-here")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        name = str(parameters[0]) if action == "open_tab" else action.replace("_", "-")
        if not self.app.has_command(name):
            return False
        return self.tab.entry is not None or action != "evidence"

    @property
    def entry(self) -> Entry:
        if self.tab.entry is None:
            raise Refused("no-entry-here")
        return self.tab.entry

    @property
    def targets(self) -> tuple[Entry, ...]:
        """The marked entries, else the one under the cursor."""
        return tuple(self.project.selection.present.values()) or (self.entry,)

    async def action_open_tab(self, name: str) -> None:
        tab = self.tabs[name]
        self.tab = tab
        with self.app.batch_update():
            if tab.is_attached:
                tab.rebuild(hold=False)
            else:
                await self._switcher.mount(tab)
            self._switcher.current = name
            tab.leave_card()
            self._paint_frame()
        self._go_on_if_done()

    async def go_to(self, entry: Entry) -> None:
        """Open the tab where this entry lives, whatever filter or fold hides it."""
        if entry.kind is Kind.QUESTION:
            home = "questions"
        elif entry.is_active:
            home = "patterns"
        else:
            home = "archive"
        await self.action_open_tab(home)
        if not self.tab.select(entry):
            self.tab.folded.clear()
            self._filter(Query())
            self.tab.select(entry)

    async def _go_to_heaviest(self) -> None:
        """Open the first tab by cost, on the tower's heaviest lesson."""
        analysis = self.project.analysis
        weight = analysis.tower_weight if analysis else None
        if weight is None:
            return
        await self.action_open_tab("patterns")
        assert isinstance(self.tab, PatternsTab)
        self.tab.grouping = "cost"
        self.tab.folded.clear()
        self._filter(Query())
        self.tab.select(weight.entries[0].entry)

    async def action_follow(self, link: str) -> None:
        """A click on an entry's id, a work order, a command or the tower's bar."""
        kind, _, target = link.partition(":")
        if kind == "command":
            self.run_worker(self.run_command(target))
        elif kind == HEAVIEST:
            await self._go_to_heaviest()
        elif kind == "evidence" and self.app.takes_keys.is_set():
            self.app.start(later.evidence.open_evidence(self.project, self.entry, int(target)))
        elif entry := self.project.snapshot.by_ref.get(target):
            await self.go_to(entry)

    def _filter(self, query: Query) -> None:
        self.tab.filter = query
        self.tab.rebuild(hold=False)
        self.tab.card.search(words_of(query))
        with suppress(UsageError):  # other entries may mention the id, and the next key must not land on one
            if self.tab.select(self.project.snapshot.resolve(query.text)):
                self.tab.card.jump(to_end=False)
        self._paint_frame()

    def action_filter(self) -> None:
        bar: later.search.PromptBar
        if self.tab.is_reading:
            bar = later.search.SearchBar(self.tab.card)
        else:
            parse = partial(self.project.workspace.query, entries=self.project.snapshot.entries)
            bar = later.search.FilterBar(self.tab.filter, parse=parse, apply=self._filter)
        self.app.start(self.app.ask(bar))

    def action_back(self) -> None:
        """Step back once: leave the card, else drop the marks, else drop the filter."""
        self._status.tell("")
        self.clear_selection()
        if self.tab.is_reading:
            self.tab.leave_card()
            self.tab.card.search(words_of(self.tab.filter))
        elif self.project.selection.present:
            self.project.selection.clear()
            self._project_changed(None)
        elif self.tab.filter.tests:
            self._filter(Query())

    def action_evidence(self) -> None:
        self.app.start(later.evidence.open_evidence(self.project, self.entry))

    def action_match(self) -> None:
        async def find() -> None:
            await self.project.analysed()
            if ref := await self.app.ask(later.match.MatchDialog(self.project.reader.match)):
                await self.action_follow(f"entry:{ref}")

        self.app.start(find())

    def action_copy(self) -> None:
        selected = self.get_selected_text()
        self.app.copy_to_clipboard(selected or "\n\n".join(entry.whole.text for entry in self.targets))
        what = self.app.tr("the-selection") if selected else [entry.ref for entry in self.targets]
        self._status.tell(self.app.tr("copied", refs=what), "good")
        self.clear_selection()

    def action_quit(self) -> None:
        if self.app.last_key == "ctrl+c" and self.get_selected_text():
            self.action_copy()
        else:
            self.app.exit()

    def action_edit(self) -> None:
        place = self.tab.place_to_edit()
        if not place:
            raise Refused("no-entry-here")
        self._edit(*place)

    def action_twin(self) -> None:
        analysis = self.project.analysis
        twins = analysis.twins.of(self.entry) if analysis else []
        if not twins:
            raise Refused("no-twin", ref=self.entry.ref)
        self._edit(twins[0].path, twins[0].line)

    def _edit(self, path: Path, line_number: int) -> None:
        """Hand the terminal to the person's editor, and read the files again when it ends."""
        command_line = editor_command(path, line_number)
        try:
            with self.app.suspend():
                try:  # an exception that left this block would leave the app suspended
                    run_editor(command_line)
                except CtError as error:
                    self.app.complain(error)
        except SuspendNotSupported:
            raise Refused("cannot-suspend") from None
        self.project.check_files()


def words_of(query: Query) -> list[str]:
    """The words that a filter looks for in the text, to mark on the card: of `tier:rule -old cache`, only `cache`."""
    return [word.strip('"') for word in query.text.split() if ":" not in word and not word.startswith("-")]
