"""What every screen asks of the app: its words, flows, dialogs, and keys in the order they were typed."""

import asyncio
from collections.abc import Awaitable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import Protocol, TypeVar, runtime_checkable
from unicodedata import normalize

from textual import events, work
from textual.actions import ActionParseResult
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from ct_tui.messages import Translator
from ct_tui.model.errors import CtError, FileError, Refused
from ct_tui.model.plans import Plan
from ct_tui.model.profile import Abilities
from ct_tui.ui.keys import NEEDS, Keymap
from ct_tui.ui.workers import Background

T = TypeVar("T")

# Longer than the delay before a held key starts to repeat.
_REPEAT_SECONDS = 0.9
_HANDLING_SECONDS = 2.0


@runtime_checkable
class ExplainsKeys(Protocol):
    def explain_if_dead(self, event: events.Key) -> None:
        """Say why, if no binding is going to take this key."""


@runtime_checkable
class HasStatus(Protocol):
    def show_status(self, text: str, style: str, hint: str) -> None:
        """Put a sentence on the status line at once, so that it is painted in one frame with what it is about."""


class Shell(App[None]):
    """Keys wait while a flow is on its way to a dialog or to the disk.

    Otherwise the letters typed after `n` could arrive as decisions, or a second `c` meet the card just decided.
    """

    keymap: Keymap
    tr: Translator
    abilities: Abilities  # of the project that is open

    def __init__(self) -> None:
        super().__init__()
        self.is_repeat = False  # the key that is being handled was held or double-tapped
        self.last_key = ""
        self.background = Background()
        self._flows = 0
        self._open_dialogs = set[DOMNode]()
        self.last_said = ("", "", "")  # text, style and hint
        self.takes_keys = asyncio.Event()
        self.takes_keys.set()
        self._typed: asyncio.Queue[events.Key | events.Paste] = asyncio.Queue()

    def on_load(self) -> None:
        self._deliver_keys()

    async def on_event(self, event: events.Event) -> None:
        """Queue keys and pastes for `_deliver_keys`. Any other event, and a forced quit, goes straight through."""
        if isinstance(event, events.Key) and not self.screen_stack:  # still on its way up when the app closed
            return
        is_forced_quit = isinstance(event, events.Key) and event.key == "ctrl+q"
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded and not is_forced_quit:
            self._typed.put_nowait(event)
        else:
            if isinstance(event, events.MouseDown):
                self.is_repeat = False
            await super().on_event(event)

    @work(group="keys")
    async def _deliver_keys(self) -> None:
        """Hand the queued keys to Textual one at a time, whenever no flow is holding them."""
        last_time = 0.0
        while True:
            key = await self._typed.get()
            while not self.takes_keys.is_set():
                await self.takes_keys.wait()
            if not self.screen_stack:  # typed after the key that quit
                return
            self.background.note_key()  # only now: a flow that holds the keys may be waiting for that work
            if isinstance(key, events.Key):
                self.is_repeat = key.key == self.last_key and key.time - last_time < _REPEAT_SECONDS
                self.last_key = key.key
                last_time = key.time
            target = self.focused or self.screen
            await super().on_event(key)
            if key.is_forwarded:
                await self._until_handled(target)

    async def _until_handled(self, target: DOMNode) -> None:
        """Wait until a key has bubbled up through each node's own queue, so that the next one cannot overtake it."""
        for node in target.ancestors_with_self:
            passed = asyncio.Event()
            if node.call_later(passed.set):
                with suppress(TimeoutError):  # a node that is being removed drops its queue
                    await asyncio.wait_for(passed.wait(), _HANDLING_SECONDS)

    async def on_key(self, event: events.Key) -> None:
        """The key has come all the way up, and Textual is about to look for its binding."""
        screen = self.screen
        if isinstance(screen, ExplainsKeys):
            screen.explain_if_dead(event)

    @contextmanager
    def _holding_keys(self) -> Iterator[None]:
        """For as long as a flow runs, keys wait unless it has a dialog open."""
        self._flows += 1
        self._update_gate()
        try:
            yield
        finally:
            self._flows -= 1
            self._update_gate()

    def _update_gate(self) -> None:
        if self._flows > len(self._open_dialogs):
            self.takes_keys.clear()
        else:
            self.takes_keys.set()

    def start(self, flow: Awaitable[object]) -> None:
        """Run a flow. A refusal becomes a message; any other failure is a bug, and ends the app."""
        hold = ExitStack()
        hold.enter_context(self._holding_keys())  # now, since the next key may come before the worker starts

        async def run() -> None:
            with hold:
                try:
                    await flow
                except CtError as error:
                    self.complain(error)
                if self._flows == 1:
                    await self.after_the_last_flow()

        self.run_worker(run(), group="flows")

    @property
    def is_idle(self) -> bool:
        return not self._flows

    async def after_the_last_flow(self) -> None:
        """A hook for what must be done once all flows have ended, before the next key is read."""

    def after_an_analysis(self) -> None:
        """A hook for when the open project has a new analysis."""

    async def ask(self, dialog: Screen[T | None]) -> T | None:
        """The dialog's answer, or None if it was closed. Only a flow may ask."""
        answer: asyncio.Future[T | None] = asyncio.Future()

        def take_answer(given: T | None) -> None:
            if not answer.cancelled():
                answer.set_result(given)

        await self.push_screen(dialog, take_answer)
        dialog.call_later(self._dialog_opened, dialog)  # once Textual has focused its first field
        try:
            return await answer
        finally:
            self.dialog_closed(dialog)

    def _dialog_opened(self, dialog: DOMNode) -> None:
        if dialog in self.screen_stack:
            self._open_dialogs.add(dialog)
            self._update_gate()

    def dialog_closed(self, dialog: DOMNode) -> None:
        self._open_dialogs.discard(dialog)
        self._update_gate()

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except CtError as error:
            self.complain(error)
            return True

    def say(self, text: str, style: str = "", hint: str = "") -> None:
        if self.screen_stack:  # work that ends while the app is closing has nobody to tell
            self._tell(self.screen, text, style, hint)

    def announce(self, text: str, style: str = "", hint: str = "") -> None:
        """Put a message on the status line beneath any dialogs, where it outlasts them."""
        if screens := [screen for screen in self.screen_stack if not screen.is_modal]:
            self._tell(screens[-1], text, style, hint)

    def _tell(self, screen: DOMNode, text: str, style: str, hint: str) -> None:
        if isinstance(screen, HasStatus):
            screen.show_status(text, style, hint)
        self.last_said = text, style, hint

    def has_command(self, name: str) -> bool:
        """Whether the command means anything in the project that is open."""
        return name not in NEEDS or self.abilities.allows(NEEDS[name])

    def refuse_held_key(self, plan: Plan) -> None:
        if plan.for_every_project and self.is_repeat:
            raise Refused("held-key")

    def complain(self, error: CtError) -> None:
        self.say(self.tr.reason(error.reason), "bad" if isinstance(error, FileError) else "warn")

    def explain_dead_key(self, event: events.Key, code: str) -> None:
        is_bopomofo = event.is_printable and not normalize("NFKC", event.character or "").isascii()
        key = event.character if event.is_printable and event.key != "space" else event.key
        self.say(self.tr("input-method" if is_bopomofo else code, key=key), "warn")

    def get_key_display(self, binding: Binding) -> str:
        return self.keymap.shown(binding.id) if binding.id in self.keymap.keys else super().get_key_display(binding)
