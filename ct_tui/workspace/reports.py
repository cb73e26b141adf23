"""What happened in a sprint."""

from ct_tui.analysis.report import summarise as summarise
from ct_tui.rules.queue import QueueItem as QueueItem
from ct_tui.rules.queue import Sprint as Sprint
