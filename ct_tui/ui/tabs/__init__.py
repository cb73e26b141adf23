"""One file a tab. Each says which rows it lists, and what a row looks like in full."""

from ct_tui.ui.tabs.archive import ArchiveTab
from ct_tui.ui.tabs.base import ListTab
from ct_tui.ui.tabs.health import HealthTab
from ct_tui.ui.tabs.patterns import PatternsTab
from ct_tui.ui.tabs.pipeline import PipelineTab
from ct_tui.ui.tabs.questions import QuestionsTab
from ct_tui.ui.tabs.review import ReviewTab

TAB_CLASSES: tuple[type[ListTab], ...] = (PatternsTab, ReviewTab, PipelineTab, ArchiveTab, QuestionsTab, HealthTab)
