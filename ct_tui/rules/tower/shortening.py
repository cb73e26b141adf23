"""Which lessons can be shortened, and what that would save."""

from ct_tui.entries.approval import wording_of
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.language import tokens
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.paths import LEARNINGS_FILE
from ct_tui.model.profile import Decision
from ct_tui.rules.track_record import is_disputed
from ct_tui.stores.tower.grammar.story_parts import without_story

_TWO_REVIEW_LINES = 25  # tokens


def why_never_shortened(lesson: Entry) -> str | None:
    """The code of the refusal, if this entry cannot be shortened whatever its wording."""
    is_in_learnings = lesson.layer is Layer.PROJECT and lesson.path.name == LEARNINGS_FILE
    if not lesson.is_active:
        return "shorten-retired"
    if not (lesson.is_lesson and is_in_learnings and lesson.profile.allows(Decision.ARCHIVE)):
        return "shorten-elsewhere"
    if lesson.kind is Kind.SEQUENCE:
        return "shorten-sequence"
    if lesson.lacks_its_story:
        return "missing-story"
    if isinstance(lesson, MarkdownEntry) and lesson.outline.unclosed:
        return "shorten-unclosed"
    return None


def story_tokens(lesson: Entry) -> int:
    """About how many tokens less the tower would load if this lesson were shortened. 0 if it cannot be."""
    if why_never_shortened(lesson) or not isinstance(lesson, MarkdownEntry):
        return 0
    kept, pieces = without_story(lesson)
    if not pieces:
        return 0
    return max(1, tokens(lesson.text) - tokens(kept) - _TWO_REVIEW_LINES)


def is_ready_to_shorten(lesson: Entry) -> bool:
    """Whether the lesson has a story to move, and a wording that nothing has put in doubt."""
    if not wording_of(lesson) or is_disputed(lesson) or lesson.has_two_verdicts:
        return False
    return story_tokens(lesson) > 0
