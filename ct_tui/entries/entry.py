"""What an entry's text says. Each fact is worked out when it is first asked for."""

import re
from collections.abc import Callable
from datetime import date as Date
from typing import Self, cast

from ct_tui.entries.fields import first_paragraph, prose_after, read_fields
from ct_tui.entries.reviews import read_review
from ct_tui.entries.status import read_status, says_unrated
from ct_tui.entries.titles import title_from_prose, written_title
from ct_tui.entries.vocabulary import BOOKKEEPING
from ct_tui.entries.wording import find_wording
from ct_tui.markdown.dates import DATE, first_date
from ct_tui.markdown.escape import unescape
from ct_tui.markdown.language import Language, language_of
from ct_tui.markdown.links import with_bare_targets
from ct_tui.markdown.locating import comparable
from ct_tui.markdown.scan import Outline, scan
from ct_tui.model.entry import (
    GLOBAL_ID,
    TIERLESS_KINDS,
    Entry,
    Field,
    Kind,
    Place,
    ReviewLine,
    State,
    Tier,
    rank,
)
from ct_tui.model.lazy import lazy
from ct_tui.model.profile import NO_STORE

# The start of any line that could be a status field, and the usual shape of one.
_STATUS_LABEL = re.compile(
    r"\n[-*+#:：_ \t\xa0\u3000]*+"
    r"(?:狀態|状态|状態|狀态|置信度|成熟度|(?ai:status|confidence|maturity))"
)
_PLAIN_STATUS = re.compile(r"\n(?:- )?\*\*(?:狀態|Status)\*\*[:：] ?([🔵🟡🟢⭐])")
# A part of any label that could be a count's, and the usual shape of that field.
_COUNT_WORDS = ("次數", "次数", "erifications", "ERIF")
_PLAIN_COUNT = r"\n(?:- )?\*\*(?:驗證次數|Verifications)\*\*[:：] ?(\d{1,9})"


# Ids and dates, which our own decisions add to a source.
_REFERENCE = r"[A-Za-z-]*\d[A-Za-z0-9-]*"
# A field of the tower's own making that holds nothing but dates and global ids, as in `Last seen` or `Promoted as`.
_ONLY_A_MARKER = rf"\W*+(?:(?:{DATE}|{GLOBAL_ID})\W*+)+"


class MarkdownEntry(Entry):
    """A heading with labelled fields under it."""

    profile = NO_STORE
    is_list_item = False

    def __init__(self, entry_id: str, kind: Kind, text: str, eol: str, place: Place) -> None:
        self.id = entry_id
        self.kind = kind
        self.text = text
        self.eol = eol
        self.place = place

    def at(self, place: Place) -> Self:
        """This entry in another place, keeping all that was worked out from its text."""
        if place == self.place:
            return self
        moved = object.__new__(type(self))
        moved.__dict__.update(self.__dict__, place=place)
        if place.ref != self.ref:
            moved.__dict__.pop("key", None)
        return moved

    def rewritten(self, text: str) -> Self:
        return type(self)(self.id, self.kind, text, self.eol, self.place)

    def as_it_was(self, substance: str) -> Self:
        """The entry when it had this `substance`. It is for showing a change, and never written."""
        return self.rewritten(substance)

    @property
    def verdicts(self) -> "MarkdownEntry":
        """What holds this entry's status and review lines: the entry itself, unless a record does."""
        return self

    def with_verdicts(self, change: "Callable[[MarkdownEntry], MarkdownEntry]") -> Self:
        """The entry after a change to its status and review lines, wherever it keeps those."""
        return cast(Self, change(self))

    @property
    def heading(self) -> str:
        return self.text[: self.text.find("\n")].rstrip() if "\n" in self.text else self.text

    @lazy
    def outline(self) -> Outline:
        return scan(self.text)

    @lazy
    def fields(self) -> tuple[Field, ...]:
        return self._read_fields()

    def _read_fields(self) -> tuple[Field, ...]:
        return read_fields(self.text, self.outline)

    def _status_fields(self) -> tuple[Field, ...]:
        # Counting and listing need every entry's tier, and none of its other fields.
        return read_fields(self.text, self.outline, "status") if _STATUS_LABEL.search(self.text) else ()

    @lazy
    def title(self) -> str:
        return self._read_title()

    def _read_title(self) -> str:
        return self.written_title or unescape(title_from_prose(self, self.preamble))

    @lazy
    def written_title(self) -> str:
        return self._read_written_title()

    def _read_written_title(self) -> str:
        return written_title(self)

    @lazy
    def stated_wording(self) -> str:
        found = find_wording(self.text)
        return found.words if found else ""

    @lazy
    def own_words(self) -> str:
        return self._read_own_words()

    def _read_own_words(self) -> str:
        """What the lesson says, without its bookkeeping, in a form that reformatting does not change."""
        said = [self.written_title, self.stated_wording, self.preamble]
        for field in self.fields:
            if field.meaning in (*BOOKKEEPING, "projects", "origin"):
                said.append(prose_after(field))
            elif field.meaning == "source":
                rest = prose_after(field)
                source = re.sub(_REFERENCE, "", field.value.removesuffix(rest))
                said += re.findall(r"\w+", source)
                said.append(rest)
            elif field.meaning or (field.style != "yaml" and not re.fullmatch(_ONLY_A_MARKER, field.value)):
                said += [field.full_label, field.value]
        return comparable(with_bare_targets("\n".join(said)))

    @lazy
    def status_field(self) -> Field | None:
        """The status field that counts: one with a tier or state, else one that says it has none."""
        fields = self._status_fields()
        if rivals := self.rival_statuses:
            # Until a person decides, it is live, at the lower tier.
            readings = {field: read_status(field.first_line) for field in rivals}
            return min(rivals, key=lambda field: (readings[field][1] is not State.ACTIVE, rank(readings[field][0])))
        if len(fields) > 1:
            fields = tuple(sorted(fields, key=self._was_once_unread))
        rated = (field for field in fields if read_status(field.first_line) != (None, State.ACTIVE))
        return next(rated, None) or next((field for field in fields if says_unrated(field.first_line)), None)

    @lazy
    def rival_statuses(self) -> tuple[Field, ...]:
        """The status fields that have one label and say different things."""
        if self.kind in TIERLESS_KINDS or not self._has_two_status_lines():
            return ()
        groups: dict[tuple[str, bool], list[Field]] = {}
        for field in self._status_fields():
            if read_status(field.first_line) != (None, State.ACTIVE) or says_unrated(field.first_line):
                label = (field.label.casefold(), self._was_once_unread(field))
                groups.setdefault(label, []).append(field)
        for group in groups.values():
            readings = {read_status(field.first_line) for field in group}
            if len(readings) > 1:
                return tuple(group)
        return ()

    def _has_two_status_lines(self) -> bool:
        first = _STATUS_LABEL.search(self.text)
        return self.is_whole_file or bool(first and _STATUS_LABEL.search(self.text, first.end()))

    @property
    def has_two_verdicts(self) -> bool:
        return bool(self.rival_statuses)

    def _plain_status(self) -> tuple[Tier | None, State] | None:
        """The tier and state, if they are plain without reading the fields. Counting needs them of every entry."""
        label = _STATUS_LABEL.search(self.text)
        if not label:
            return None, State.ACTIVE
        line = _PLAIN_STATUS.match(self.text, label.start())
        if not line or self._may_hide(label.start()):
            return None
        return None if _STATUS_LABEL.search(self.text, line.end()) else read_status(line[1])

    def _may_hide(self, offset: int) -> bool:
        """Whether a fence or a comment may be open at this offset."""
        return any(self.text.find(opener, 0, offset) >= 0 for opener in ("```", "~~~", "<!--"))

    def _plain_count(self) -> int | None:
        """The count, if it is plain without reading the fields. The queue needs it of every entry."""
        mentions = sum(map(self.text.count, _COUNT_WORDS))
        if not mentions:
            return 0
        line = re.search(_PLAIN_COUNT, self.text)
        if mentions > 1 or not line or self._may_hide(line.start()):
            return None
        return int(line[1])

    def _was_once_unread(self, field: Field) -> bool:
        """Whether a status is indented or Simplified. Release 1.0 missed those, and wrote a second one."""
        return self.text.startswith("  ", field.start) or language_of(field.label) is Language.SIMPLIFIED

    @lazy
    def _status(self) -> tuple[Tier | None, State]:
        reading = self._plain_status()
        if reading is None:
            reading = read_status(self.status_field.first_line if self.status_field else "")
        tier, state = reading
        if state is not State.ACTIVE and self.rival_statuses:
            state = State.ACTIVE
        if self.kind is Kind.EPISODE and self.value("tag").lower().startswith(("歸檔", "归档", "archived")):
            state = State.DEPRECATED
        if self.kind in TIERLESS_KINDS:
            return None, state
        return tier, state

    @property
    def tier(self) -> Tier | None:
        return self._status[0]

    @property
    def state(self) -> State:
        return self._status[1]

    @lazy
    def count(self) -> int:
        plain = None if self.is_whole_file else self._plain_count()
        if plain is not None:
            return plain
        number = re.match(r"[*`\s]*(\d{1,9})", self.value("count"))
        return int(number[1]) if number else 0

    @lazy
    def date(self) -> Date | None:
        return first_date(self.heading) or first_date(self._sources)

    @lazy
    def reviews(self) -> tuple[ReviewLine, ...]:
        if not any(label in self.text for label in ("Review", "審核", "审核")):
            return ()
        lines = (read_review(field.first_line) for field in self.fields if field.meaning == "review")
        return tuple(review for review in lines if review)

    @property
    def _sources(self) -> str:
        return "\n".join(first_paragraph(field.value) for field in self.fields if field.meaning == "source")

    @property
    def preamble(self) -> str:
        """What stands between the heading and the first field."""
        end = self.fields[0].start if self.fields else None
        return self.text[len(self.heading) : end].strip()

    @property
    def prose(self) -> str:
        values = (
            field.value.partition("\n")[2] if field.meaning in BOOKKEEPING else field.value
            for field in self.fields
            if field.meaning not in ("source", "projects", "origin")
        )
        return "\n".join(filter(None, [self.title, self.preamble, *values]))
