"""The least that each library can do, as programs for `python -c`."""

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("READY")
Empty().run()
"""

# A list, and beside it a screenful of styled text that changes with every move.
LIST_AND_TEXT = """
import random
from textual.app import App
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static
class Plain(App):
    CSS = "OptionList { width: 2fr; height: 100%; } VerticalScroll { width: 3fr; border: round $primary; }"
    def compose(self):
        yield Horizontal(OptionList(*(f"READY {number}" for number in range(150))), VerticalScroll(Static()))
    def on_option_list_option_highlighted(self, event):
        pick = random.Random(event.option_index)
        def words(count):
            return " ".join("".join(pick.choices("abcdefgh工單規則", k=4)) for _ in range(count))
        rows = (part for _ in range(34) for part in ((words(1) + "  ", "bold $secondary"), words(7) + "\\n"))
        self.query_one(Static).update(Content.assemble(*rows))
Plain().run()
"""

WATCHER = """
import asyncio, sys
from watchfiles import awatch
async def main():
    print("READY", flush=True)
    async for _ in awatch(sys.argv[1]):
        print("CHANGED", flush=True)
asyncio.run(main())
"""
