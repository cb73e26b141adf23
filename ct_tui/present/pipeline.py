"""The pipeline's four stages as a chart."""

from collections.abc import Iterator

from ct_tui.messages import Translator
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.layout import pad
from ct_tui.present.lines import Line, Span, line, strong
from ct_tui.rules.pipeline import stage_counts

_STAGE_STYLES = ("observed", "reliable", "accent", "rule")
_LABELS = 21  # cells to the left of a bar
_LONGEST_BAR = 60


def stages(snapshot: Snapshot, tr: Translator, width: int) -> Iterator[Line]:
    counts = stage_counts(snapshot)
    room = min(width - _LABELS, _LONGEST_BAR)
    most = max(counts) or 1
    for level, count in enumerate(counts):
        filled = max(round(room * count / most), min(count, 1))
        yield line(pad(tr(f"stage-{level}"), 15), strong(f"{count:>4} "), Span("▆" * filled, _STAGE_STYLES[level]))
