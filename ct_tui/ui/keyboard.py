"""Keys in the order they were typed, each to the screen that was meant.

Left to bubble through Textual's queues, the letters typed after `/` or `n` could arrive as decisions.
"""

from collections import deque
from collections.abc import Awaitable, Callable

from textual.events import Key
from textual.message_pump import MessagePump


class Keyboard:
    def __init__(self, app: MessagePump, handle: Callable[[Key], Awaitable[None]]) -> None:
        self._app, self._handle = app, handle
        self._typed_ahead: deque[Key] = deque()
        self.is_held = False

    async def receive(self, event: Key) -> None:
        self._typed_ahead.append(event)
        await self._replay()

    def hold(self) -> None:
        """While a dialog is on its way in or out."""
        self.is_held = True

    def release(self) -> None:
        self.is_held = False
        if self._typed_ahead:
            self._app.call_later(self._replay)

    async def _replay(self) -> None:
        while self._typed_ahead and not self.is_held:
            await self._handle(self._typed_ahead.popleft())
