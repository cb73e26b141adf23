"""What another program took from a file. These are stored, so a new field needs a default and none is renamed."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ct_tui.model.entry import Entry
from ct_tui.model.errors import because
from ct_tui.model.snapshot import Notice

OVERWRITTEN = "decisions-overwritten"


class LossCause(StrEnum):
    """How a text was lost. Each value is stored, and is the code of the notice that reports it."""

    FILE_SHRANK = "file-shrank"
    FILE_GONE = "file-gone"
    ERASED = "entries-erased"
    LATE_WRITE = "late-write"


WHOLE_FILE_CAUSES = (LossCause.FILE_SHRANK, LossCause.FILE_GONE)


class LostText(NamedTuple):
    """An entry, rule, section or whole file that another program took away, with all that putting it back needs."""

    path: Path
    text: str
    entry_id: str = ""  # empty for text that is no entry
    section: str = ""
    cause: LossCause = LossCause.ERASED
    copy: int | None = None  # the number of the whole copy that holds it
    is_whole_file: bool = False
    has_twin: bool = False  # it had a namesake already, so finding its id taken is no news. The name is stored
    continues: str = ""  # for lines that were appended to an entry: that entry's id

    @property
    def name(self) -> str:
        if self.entry_id:
            return self.entry_id
        return self.path.name if self.is_whole_file else f"“{self._opening}”"

    @property
    def title(self) -> str:
        """The text's first line without its markup, or a whole file's name."""
        if self.is_whole_file:
            return self.path.name
        return self.text.strip("\ufeff \r\n").partition("\n")[0].strip("#-*>| \r")

    @property
    def _opening(self) -> str:
        return self.title if len(self.title) <= 40 else f"{self.title[:39]}…"

    def is_of(self, lesson: Entry) -> bool:
        """Whether this is the text of that lesson. Namesakes in one file share an id, so their words decide."""
        if (self.path, self.entry_id) != (lesson.path, lesson.id):
            return False
        return not self.has_twin or self.text.split() == lesson.text.split()


class Losses(NamedTuple):
    """All that another program took away, and that nobody has mended or accepted yet."""

    texts: tuple[LostText, ...] = ()
    overwritten: tuple[Entry, ...] = ()  # entries that are back at their text from before a decision

    def apart_from(self, lessons: Sequence[Entry]) -> "Losses":
        """The losses other than the texts of these lessons."""
        return self._replace(texts=tuple(lost for lost in self.texts if not any(map(lost.is_of, lessons))))

    @property
    def notices(self) -> list[Notice]:
        """The losses as notices, one for each file and cause."""
        notices = []
        for (path, cause), group in groupby(self.texts, key=lambda lost: (lost.path, lost.cause)):
            texts = list(group)
            reason = because(cause.value, path=path, n=len(texts), refs=[lost.name for lost in texts])
            notices.append(Notice(reason, path))
        for path, entries in groupby(self.overwritten, key=lambda entry: entry.path):
            notices.append(Notice(because(OVERWRITTEN, refs=[entry.ref for entry in entries]), path))
        return notices
