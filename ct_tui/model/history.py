"""What git remembers of a lesson."""

from datetime import date
from typing import NamedTuple


class Commit(NamedTuple):
    name: str  # its whole hash
    day: date
    time: int  # in seconds, to tell two of one day apart
    subject: str

    @property
    def short_name(self) -> str:
        return self.name[:8]
