"""What is known of an entry when its card is drawn. A section of the card is a function from this to lines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ct_tui.analysis.elsewhere import LearnedIn
from ct_tui.analysis.evidence import Evidence
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.lines import BLANK, Line, divider
from ct_tui.rules.queue import QueueItem
from ct_tui.workspace.analysis import Analysis, Finding


class Facts(NamedTuple):
    entry: Entry
    snapshot: Snapshot
    analysis: Analysis | None  # None for the first frames
    evidence: list[Evidence] | None  # None while it is being looked for
    tr: Translator
    width: int
    waiting: QueueItem | None = None  # why it is in the queue, on a card that asks for a verdict
    elsewhere: Sequence[LearnedIn] = ()  # the same lesson in other projects
    findings: Sequence[Finding] = ()  # all of Health's that are open
    sharing_the_card: Sequence[Entry] = ()  # the other lessons of its group, where the queue gives them one card

    @property
    def earlier(self) -> str | None:
        """The text that the entry had, if the card shows a change."""
        return self.waiting.earlier if self.waiting else None

    def titled(self, code: str, lines: Iterable[Line]) -> Iterator[Line]:
        """The lines under a heading with this message, or nothing if there are none."""
        if found := list(lines):
            yield BLANK
            yield divider(self.tr(code), self.width)
            yield from found


# A section runs on the screen's thread at every move of the cursor, so it reads no file. It may give no lines.
Section = Callable[[Facts], Iterable[Line]]
