"""The stages as a picture, and each entry's next step with its gate."""

from collections.abc import Awaitable, Iterable

from ct_tui.present import pipeline
from ct_tui.present.lines import Line
from ct_tui.present.topics import TopicGroup
from ct_tui.ui import later
from ct_tui.ui.tabs.topics import TopicTab


class PipelineTab(TopicTab):
    NAME = "pipeline"
    HINTS = ("undo", "filter")

    def banner(self, width: int) -> Iterable[Line]:
        return pipeline.stages(self.project.snapshot, self.tr, width) if self.project.snapshot.entries else ()

    def hints(self) -> tuple[str, ...]:
        group = self.row.group if self.row else ""
        if group in self.folded:
            return ("unfold", *self.HINTS)
        if not self.topic or not self.topic.step:
            return ("promote", *self.HINTS) if group == "distill" else self.HINTS
        if group.startswith("not-"):
            return ("verify", "promote-to", *self.HINTS)
        others = {"global": ("keep", "mark-all"), "validate": ("apply",), "sleep": ("apply",), "demote": ("apply",)}
        return ("promote", *others.get(group, ()), *self.HINTS)

    def groups(self) -> Iterable[TopicGroup]:
        project = self.project
        return later.next_steps.step_groups(project.snapshot, project.workspace.roots.name, project.analysis, self.tr)

    def next_step(self) -> Awaitable[object] | None:
        if self.row and self.row.group == "distill" and self.row.entry:
            return later.forms.distill(self.project, self.row.entry)
        return super().next_step()
