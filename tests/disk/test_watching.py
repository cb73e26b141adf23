import asyncio
import os

from support import lesson

from ct_tui.disk import watching


def test_a_new_order_is_due_at_once_and_an_edit_later_the_more_orders_there_are(project, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(watching.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(watching, "_SECONDS_PER_ORDER", 10)
    project.orders(3)
    os.utime(project.folder, (0, 0))
    schedule = watching.OrderSchedule(project.folder)
    due = []
    for now[0] in (29, 31, 32):
        due.append(schedule.is_due())
    assert due == [False, True, False]
    project.order("T0009")
    assert schedule.is_due()


async def test_a_decision_sends_nobody_to_the_work_orders_but_an_order_does(project, monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.2)
    monkeypatch.setattr(watching, "_POLLS_PER_ORDER_CHECK", 10_000)
    project.write(lesson("P1"))
    calls = asyncio.Queue()
    task = asyncio.create_task(project.workspace().watch(calls.put_nowait))
    await calls.get()
    project.run("confirm", "P1")
    assert [await calls.get() for _ in range(3)] == [False] * 3
    project.order("T0001")
    assert True in [await calls.get() for _ in range(3)]
    task.cancel()


async def test_cancelling_does_not_wait_for_the_watchers_timeout(project, monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 60)
    project.write(lesson("P1"))
    others = asyncio.all_tasks()
    changed = asyncio.Event()
    task = asyncio.create_task(project.workspace().watch(lambda orders_too: changed.set()))
    while not changed.is_set():
        project.append("\n")
        await asyncio.sleep(0.1)
    task.cancel()
    _, still_running = await asyncio.wait(asyncio.all_tasks() - others, timeout=20)
    assert not still_running
