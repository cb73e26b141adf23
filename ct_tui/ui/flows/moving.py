"""Move about, fold, mark and filter."""

from ct_tui.analysis.query import Query
from ct_tui.model.errors import Refused
from ct_tui.ui.board import identity
from ct_tui.ui.desk import Desk
from ct_tui.ui.flows.deciding import ask_about_sign
from ct_tui.ui.tabs.base import Header
from ct_tui.ui.tabs.patterns import GROUPINGS


def _step(desk: Desk, rows: int) -> None:
    view = desk.view
    view.pane.step(rows)
    if view.pane is view.rows:
        view.moved()


def _page(desk: Desk) -> int:
    return max(1, desk.view.pane.size.height - 1)


def run_down(desk: Desk) -> None:
    _step(desk, 1)


def run_up(desk: Desk) -> None:
    _step(desk, -1)


def run_page_down(desk: Desk) -> None:
    _step(desk, _page(desk))


def run_page_up(desk: Desk) -> None:
    _step(desk, -_page(desk))


def run_first(desk: Desk) -> None:
    desk.view.pane.jump(to_end=False)
    desk.view.moved()


def run_last(desk: Desk) -> None:
    desk.view.pane.jump(to_end=True)
    desk.view.moved()


def run_read_on(desk: Desk) -> None:
    desk.view.detail.step(desk.view.detail.size.height // 2)


def run_read_back(desk: Desk) -> None:
    desk.view.detail.step(-(desk.view.detail.size.height // 2))


def run_pane(desk: Desk) -> None:
    view = desk.view
    panes = [pane for pane in (view.rows, view.detail, view.evidence) if pane.display]
    view.activate(panes[(panes.index(view.pane) + 1) % len(panes)] if view.pane in panes else panes[0])


def pick(desk: Desk, index: int) -> None:
    view = desk.view
    view.activate(view.rows)
    if isinstance((row := view.rows.rows[index]).item, Header):
        _set_fold(desk, row.group, row.group not in view.tab.folded)
    else:
        view.rows.select(index)
        view.moved()


def _set_fold(desk: Desk, group: str, folded: bool) -> None:
    view = desk.view
    if not group:
        raise Refused("no-groups")
    (view.tab.folded.add if folded else view.tab.folded.discard)(group)
    view.rebuild(hold=False)
    view.rows.select(next((n for n, row in enumerate(view.rows.rows) if row.group == group), 0))
    view.moved()


def run_fold(desk: Desk) -> None:
    view = desk.view
    if view.pane is not view.rows:
        run_back(desk)
    else:
        _set_fold(desk, view.row.group if view.row else "", folded=True)


def run_unfold(desk: Desk) -> None:
    view = desk.view
    if view.row and isinstance(view.row.item, Header):
        _set_fold(desk, view.row.group, folded=False)
    else:
        view.activate(view.detail)


def run_open(desk: Desk) -> None:
    view, row = desk.view, desk.view.row
    if row is None:
        raise Refused("no-entry-here")
    if isinstance(row.item, Header):
        run_unfold(desk)
    elif row.group == "signs":
        ask_about_sign(desk, row.item)
    elif view.tab.name == "health" and row.entry:
        view.go_to(row.entry)
    else:
        view.toggle_class("-zoomed")
        view.activate(view.detail if view.has_class("-zoomed") else view.rows)


def run_back(desk: Desk) -> None:
    view, board = desk.view, desk.board
    view.say("")
    if view.pane is not view.rows or view.has_class("-zoomed"):
        view.remove_class("-zoomed")
        view.activate(view.rows)
    elif board.marks:
        board.marks.clear()
        view.rebuild()
    elif board.query.tests:
        board.query = Query()
        view.rebuild(hold=False)


def run_mark(desk: Desk) -> None:
    marks, who = desk.board.marks, identity(desk.entry())
    if who in marks:
        del marks[who]
    else:
        marks[who] = None
    desk.view.rows.step(1)
    desk.view.moved()


def run_mark_all(desk: Desk) -> None:
    """The cursor's group, or every row where there are no groups."""
    desk.entry()
    view, marks = desk.view, desk.board.marks
    group = {
        identity(row.entry): None for row in view.rows.rows if row.entry and view.row and row.group == view.row.group
    }
    desk.board.marks = (
        {who: None for who in marks if who not in group} if group.keys() <= marks.keys() else marks | group
    )
    view.rebuild()


def run_regroup(desk: Desk) -> None:
    board = desk.board
    if desk.view.tab.name != "patterns":
        raise Refused("regroup-where")
    board.grouping = GROUPINGS[(GROUPINGS.index(board.grouping) + 1) % len(GROUPINGS)]
    desk.view.rebuild(hold=False)


async def run_filter(desk: Desk) -> None:
    from ct_tui.ui.filter_bar import FilterBar

    bar = FilterBar(desk)
    await desk.view.mount(bar)
    desk.view.takes_keys = bar.take
    bar.open()
