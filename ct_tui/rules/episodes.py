"""Episodes and questions have no tier: they are either waiting or settled."""

import re

from ct_tui.model.entry import Entry


def distilled_into(episode: Entry) -> str | None:
    done = re.match(r"(?:已 ?[Dd]istill|[Dd]istilled)[^A-Z]*([A-Z][\w-]*)?", episode.value("tag"))
    return done[1] or "?" if done else None


def is_decided(question: Entry) -> bool:
    return bool(question.value("decision") or re.match(r"(?i)\W*(?:decided|已決)", question.value("status")))
