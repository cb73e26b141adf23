"""Episodes and questions have no tier: they are either waiting or settled."""

import re

from ct_tui.model.entry import Entry

# Values of an episode's review tag.
WAITING, FILED = "待 review", "歸檔"


def tag_of(episode: Entry) -> str:
    return field.first_line if (field := episode.field("tag")) else ""


def distilled_into(episode: Entry) -> str | None:
    done = re.match(r"(?:已 ?[Dd]istill|[Dd]istilled)[^A-Z]*([A-Z][\w-]*)?", episode.value("tag"))
    return done[1] or "?" if done else None


def is_decided(question: Entry) -> bool:
    return bool(question.value("decision") or re.match(r"(?i)\W*(?:decided|已決)", question.value("status")))
