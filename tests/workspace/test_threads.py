"""The dashboard analyses on one thread while it writes on another."""

import threading

from ct_tui.model.lazy import lazy
from ct_tui.model.plans import Target
from ct_tui.workspace import decisions

PATIENCE = 10


def started(work):
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def test_publishing_goes_on_while_the_analysis_waits_for_the_rules_files(five, monkeypatch):
    workspace = five.workspace()
    snapshot = workspace.snapshot()
    is_waiting, analysts = threading.Event(), []
    document = workspace.project_reader.document

    def read(path):
        if threading.current_thread() in analysts:
            is_waiting.set()
        return document(path)

    def analyse():
        analysts.append(threading.current_thread())
        workspace.analysis(snapshot).prepare()

    def publish():
        with workspace.project_reader.holding():
            started(analyse)
            assert is_waiting.wait(PATIENCE)
            workspace.commit_unseen(decisions.Publish((snapshot.resolve("P1"),), Target.AGENTS))

    monkeypatch.setattr(workspace.project_reader, "document", read)
    writer = started(publish)
    writer.join(PATIENCE)
    assert not writer.is_alive() and "(P1)" in (five.root / "AGENTS.md").read_text("utf-8")
    analysts[0].join(PATIENCE)
    assert not analysts[0].is_alive()


def test_a_lazy_value_holds_no_other_thread_up_and_is_the_same_for_all():
    both_inside, got = threading.Barrier(2, timeout=PATIENCE), []

    class Slow:
        @lazy
        def value(self):
            both_inside.wait()
            return object()

    slow = Slow()
    for thread in [started(lambda: got.append(slow.value)) for _ in range(2)]:
        thread.join(PATIENCE)
    assert got == [slow.value, slow.value]
