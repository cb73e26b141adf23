from ct_tui.present.lines import Span, line
from ct_tui.ui.shell import Shell
from ct_tui.ui.widgets.prose import TextPane


class Bare(Shell):
    CSS = "Prose { height: auto; }"


def numbered(count):
    return lambda width: [line(Span(f"row {number}")) for number in range(count)]


async def test_the_scroll_bar_follows_a_text_that_grows_after_the_cursor_came_to_rest():
    app, pane = Bare(), TextPane()
    async with app.run_test(size=(40, 10)) as pilot:
        await app.mount(pane)
        pane.show(numbered(3))
        await app.workers.wait_for_complete([worker for worker in app.workers if worker.node is pane])
        pane.show(numbered(90), keep_place=True)
        await pilot.pause()
        assert pane.virtual_size.height == 90
