"""What the state folder remembers of a project, apart from its entries' reviewed texts.

Each thing is stored among those texts, in the fields of a `ReviewedText`. An entry's key always holds a colon, and
none of the keys here does. The keys and the use of the fields are a stored format.
"""

from typing import NamedTuple

from ct_tui.model.changes import ReviewedText, ReviewedTextChange
from ct_tui.model.entry import Entry, Layer
from ct_tui.rules.changed import ReviewedTexts, digest

_DISMISSED = "dismissed "
_LAST_REVIEW = "last-review"
_PLAYBOOK_PREFIX = "playbook-prefix"


class Dismissal(NamedTuple):
    """A warning that a person has put away, until what it is about changes."""

    code: str
    about: str  # the refs, or the file
    state: str  # a digest of what it is about

    @staticmethod
    def any_in(reviewed: ReviewedTexts) -> bool:
        return any(key.startswith(_DISMISSED) for key in reviewed[Layer.PROJECT])

    @property
    def key(self) -> str:
        return f"{_DISMISSED}{self.code} {digest(self.about)}"

    def is_in(self, reviewed: ReviewedTexts) -> bool:
        stored = _stored(self.key, reviewed)
        return stored is not None and stored.text == self.state

    def saving(self, reviewed: ReviewedTexts) -> ReviewedTextChange:
        return _change(self.key, reviewed, ReviewedText(self.state))


class LastReview(NamedTuple):
    """The finished review with which the present sprint began."""

    record: str  # the name of its record in the state folder

    @staticmethod
    def read(reviewed: ReviewedTexts) -> "LastReview | None":
        stored = _stored(_LAST_REVIEW, reviewed)
        return LastReview(stored.text) if stored else None

    def saving(self, reviewed: ReviewedTexts) -> ReviewedTextChange:
        return _change(_LAST_REVIEW, reviewed, ReviewedText(self.record))


class TypedPrefix(NamedTuple):
    """The prefix for playbooks that the person typed, since CT's settings give none."""

    letters: str = ""

    @staticmethod
    def read(reviewed: ReviewedTexts) -> "TypedPrefix":
        stored = _stored(_PLAYBOOK_PREFIX, reviewed)
        return TypedPrefix(stored.text) if stored else TypedPrefix()

    def saving(self, reviewed: ReviewedTexts) -> ReviewedTextChange:
        return _change(_PLAYBOOK_PREFIX, reviewed, ReviewedText(self.letters))


class SeenNews(NamedTuple):
    """The work orders and gone names that a lesson's cards had shown, up to its last confirm or skip here."""

    names: tuple[str, ...]
    confirms: int  # how many the lesson had then. If it has more now, another machine made them

    @staticmethod
    def read(lesson: Entry, reviewed: ReviewedTexts) -> "SeenNews | None":
        stored = _stored(_news_key(lesson), reviewed)
        if stored is None:
            return None
        confirms = int(stored.evidence) if stored.evidence.isdecimal() else -1
        return SeenNews(tuple(stored.text.split()), confirms)

    def saving(self, lesson: Entry, reviewed: ReviewedTexts) -> ReviewedTextChange:
        stored = ReviewedText(" ".join(self.names), evidence=str(self.confirms))
        return _change(_news_key(lesson), reviewed, stored)


def _news_key(lesson: Entry) -> str:
    """A key of the project's even for a global lesson, which has other orders in each project."""
    return f"seen {lesson.layer} {lesson.key.replace(':', ' ')}"


def _stored(key: str, reviewed: ReviewedTexts) -> ReviewedText | None:
    return reviewed[Layer.PROJECT].get(key)


def _change(key: str, reviewed: ReviewedTexts, after: ReviewedText) -> ReviewedTextChange:
    return ReviewedTextChange(Layer.PROJECT, key, _stored(key, reviewed), after)
