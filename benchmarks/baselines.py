"""The least that each library can do, as programs for `python -c`."""

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("READY")
Empty().run()
"""

OPTION_LIST = """
from textual.app import App
from textual.widgets import OptionList
class Options(App):
    def compose(self):
        yield OptionList(*(f"READY {number}" for number in range(150)))
Options().run()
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
