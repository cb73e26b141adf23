"""Where an entry stands apart from its tier: why it was retired, or whether an episode or question is settled."""

import re
from enum import StrEnum

from ct_tui.entries.publications import publications
from ct_tui.entries.status import retirement_remark
from ct_tui.markdown.dates import first_date
from ct_tui.model.entry import Entry, Event, ReviewLine

# Values of an episode's review tag.
WAITING = "待 review"
FILED = "歸檔"


class Standing(StrEnum):
    """What people are shown in place of a tier, where the lesson's agent heeds none."""

    UNREVIEWED = "unreviewed"
    KEPT = "kept"
    PUBLISHED = "published"


def files_published_to(entry: Entry) -> list[str]:
    """The files that have the lesson's line, as its review lines name them."""
    return [line.subject for line in publications(entry) if line.subject not in entry.gone_from]


def standing_of(entry: Entry) -> Standing:
    if not entry.reviews:
        return Standing.UNREVIEWED
    if files_published_to(entry):
        return Standing.PUBLISHED
    return Standing.KEPT if entry.confirmed else Standing.UNREVIEWED


def retirement(entry: Entry) -> ReviewLine:
    """Why the entry was retired: our last review line if it says so, else whatever the tower wrote in the status."""
    last = entry.reviews_of(
        Event.REJECTED,
        Event.PUT_TO_SLEEP,
        Event.WITHDRAWN,
        Event.MERGED_INTO,
        Event.SUPERSEDED_BY,
        Event.RETIRED_WITH_ORIGIN,
        Event.RESTORED,
    )[-1:]
    if last and last[0].event is not Event.RESTORED:
        return last[0]
    remark = retirement_remark(entry.value("status").partition("\n")[0])
    return ReviewLine(first_date(remark), Event.UNRECORDED, detail=remark)


def tag_of(episode: Entry) -> str:
    field = episode.field("tag")
    return field.first_line if field else ""


def distilled_into(episode: Entry) -> str | None:
    """The id in a tag such as "distilled into P3" or "已 distill → P3", or "?" where such a tag names none."""
    done = re.match(r"(?:已 ?[Dd]istill|[Dd]istilled)[^A-Z]*([A-Z][\w-]*)?", episode.value("tag"))
    if not done:
        return None
    return done[1] or "?"


def is_decided(question: Entry) -> bool:
    return bool(question.value("decision") or re.match(r"(?i)\W*(?:decided|已決)", question.value("status")))
