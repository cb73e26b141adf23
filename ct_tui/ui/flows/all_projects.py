"""In a review of all projects: going on to the next one, and going back to the one that a decision was made in."""

from collections.abc import Awaitable, Callable
from functools import partial

from ct_tui.model.errors import Refused
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.round import Round
from ct_tui.ui.workers import in_turn
from ct_tui.workspace.everywhere import Stop

OpenStop = Callable[[Round, Stop], Awaitable[OpenProject]]


async def go_on(project: OpenProject, all_projects: Round, open_stop: OpenStop) -> None:
    """Open the next project in which something waits, once nothing is left in this one."""
    whole_queue = partial(project.workspace.queue, project.snapshot, project.reading.sprint)
    # What has come back for its orders or its code joins the queue with the analysis.
    still_to_come = [] if project.analysis else await in_turn(whole_queue)
    if still_to_come:
        return
    if stop := await all_projects.next_stop():
        await open_stop(all_projects, stop)
    else:
        project.recounted.publish(None)


async def step_back(project: OpenProject, all_projects: Round, open_stop: OpenStop, is_redo: bool) -> None:
    """Undo or redo in whichever project the last such step was, and show that project."""
    other = await in_turn(partial(all_projects.everywhere.latest_to_reverse, is_redo))
    if other and other.folder != all_projects.current.folder:
        stop = await all_projects.stop_at(other, anew=True)
        if stop.visited.problem or not stop.visited.workspace:
            raise Refused("about-entry", ref=other.name, what=stop.visited.problem)
        project = await open_stop(all_projects, stop)
    history = project.workspace.history
    await project.write(history.redo if is_redo else history.undo)
