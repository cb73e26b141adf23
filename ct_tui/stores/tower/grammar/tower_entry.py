"""What an entry says that only CT has: its work orders, its source projects and its sharing."""

import re
from typing import Self

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.fields import first_paragraph
from ct_tui.entries.status import SAYS_NO_CANDIDATE
from ct_tui.entries.vocabulary import BOOKKEEPING
from ct_tui.markdown.escape import project_name
from ct_tui.model.entry import (
    GLOBAL_ID,
    Entry,
    Event,
    Layer,
    Place,
    Sharing,
)
from ct_tui.model.identity import distinct_projects
from ct_tui.model.ids import canonical_order, cited_ids, is_order
from ct_tui.model.lazy import lazy
from ct_tui.model.paths import LEARNINGS_FILE, RETIRED_FILE
from ct_tui.model.profile import Decision, Profile, Source, WhenRead
from ct_tui.stores.tower.grammar.stories import StoriesFile

_PROMOTED = r"(?i)已[晉晋]升 ?(?:Global|Layer 2)|promoted to global"

CONTROL_TOWER = Profile(
    "control-tower",
    decisions=frozenset(Decision),
    evidence=Source.ORDERS,
    when_read=WhenRead.AT_START,
    keeps_records=False,
    is_tidied_by_its_agent=False,
    heeds_tiers=True,
    has_short_ids=True,
    also_called=("ct",),
)


class TowerEntry(MarkdownEntry):
    """An entry in CT's files, which also cites work orders and may be shared with the global layer."""

    profile = CONTROL_TOWER
    _stories: StoriesFile | None = None  # where to look for its story, if it is shortened

    def with_stories(self, stories: StoriesFile | None) -> Self:
        """This entry, able to read its story from that file."""
        entry = super().rewritten(self.text)
        entry._stories = stories
        return entry

    def rewritten(self, text: str) -> Self:
        entry = super().rewritten(text)
        entry._stories = self._stories
        return entry

    def at(self, place: Place) -> Self:
        moved = super().at(place)
        if moved is not self:
            moved.__dict__.pop("_with_story", None)
        return moved

    @property
    def may_be_shortened(self) -> bool:
        """A quick test, which reads no field."""
        return "shortened" in self.text or "已精" in self.text

    @lazy
    def _story_digest(self) -> str:
        if not self.may_be_shortened or not self.is_lesson or self.layer is not Layer.PROJECT:
            return ""
        lines = self.reviews_of(Event.SHORTENED, Event.STORY_BACK)
        return lines[-1].detail if lines and lines[-1].event is Event.SHORTENED else ""

    @property
    def story_digest(self) -> str:
        return self._story_digest

    @lazy
    def _with_story(self) -> Entry | None:
        from ct_tui.stores.tower.grammar.story_parts import with_story

        story = self._stories.by_digest.get(self.story_digest) if self._stories else None
        if not self._stories or not story:
            return None
        return super().rewritten(with_story(self, story.pieces(self._stories.path, self.path)))

    @property
    def whole(self) -> Entry:
        return (self._stories and self._with_story) or self

    def _read_title(self) -> str:
        if self.written_title or self.whole is self:
            return super()._read_title()
        return self.whole.title

    @property
    def prose(self) -> str:
        return super().prose if self.whole is self else self.whole.prose

    def value(self, meaning: str) -> str:
        if meaning in BOOKKEEPING or self.whole is self:
            return super().value(meaning)
        return self.whole.value(meaning)

    @property
    def _home_file(self) -> str:
        return LEARNINGS_FILE if self.is_archived else self.path.name

    @property
    def is_archived(self) -> bool:
        return self.layer is Layer.PROJECT and self.path.name == RETIRED_FILE

    @lazy
    def source_orders(self) -> tuple[str, ...]:
        return tuple(filter(is_order, self.ids_in(self._sources)))

    @lazy
    def source_projects(self) -> tuple[str, ...]:
        named = re.sub(r"[(（][^()（）]*[)）]", "", first_paragraph(self.value("projects")))
        # A field such as `orchard, harbour`, or else a source such as `2026-03-02 / orchard / T0012`.
        names = re.split(r"[,，、;；/\n]| \+ ", named) if named else re.findall(r"\d / ([^/\n]+) /", self._sources)
        names += [review.subject for review in self.reviews_of(Event.VERIFIED_IN_PROJECT)]
        names += [review.subject.partition(" / ")[0] for review in self.reviews_of(Event.COPIED_FROM)]
        return distinct_projects(name for name in map(project_name, names) if name.strip("—–無无"))

    @lazy
    def citations(self) -> tuple[str, ...]:
        return self.ids_in(self.whole.text)

    def ids_in(self, text: str) -> tuple[str, ...]:
        """What the text cites, each order once however it is spelt."""
        return tuple(dict.fromkeys(canonical_order(cited, self.place.prefix) for cited in cited_ids(text)))

    @lazy
    def tags(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(re.findall(r"\[([FW][GF]-CANDIDATE|SESSION-EVIDENCE:[^]\n]{0,80})]", self.text)))

    @property
    def _remarks(self) -> str:
        """Where sharing is noted when it has no field."""
        return self.value("status").partition("\n")[0] + " " + self.heading

    @lazy
    def _sharing(self) -> tuple[Sharing | None, str | None]:
        """How a project's entry says that it is shared, and the id of its global copy if it names one."""
        if self.layer is Layer.GLOBAL:
            return None, None
        field = self.field("sharing")
        line = field.first_line if field else self._remarks
        if re.search(_PROMOTED, line):
            global_id = re.search(rf"(?<![A-Za-z]){GLOBAL_ID}", line)
            return Sharing.PROMOTED, global_id[0] if global_id else None
        if re.search(SAYS_NO_CANDIDATE, line):
            return None, None
        if field:
            # `**candidate**: global`, `**儲存目標**：專案內` or `**候選 global**：是`
            yes = "|^(?:是|✅|yes)" if "global" in field.label.lower() else ""
            said = re.search(rf"(?i)(project|專案內|专案内|项目内|不升 ?global)|global{yes}", line)
        else:
            # `🟡 (project-only)`, or a heading that ends in `(candidate: global)`
            said = re.search(r"(?i)(project-only|project-specific)|candidate\W{1,6}global", line)
        if not said:
            return None, None
        sharing = Sharing.PROJECT if said[1] else Sharing.CANDIDATE
        return sharing, None

    @property
    def sharing(self) -> Sharing | None:
        return self._sharing[0]

    @property
    def global_id(self) -> str | None:
        # Matching asks this of every entry, and few have one.
        if not self.is_lesson or not re.search(_PROMOTED, self.text) or self.sharing is not Sharing.PROMOTED:
            return None
        ours = [line.subject for line in self.reviews_of(Event.COPIED_TO_GLOBAL)]
        return ours[-1] if ours else self._sharing[1]
