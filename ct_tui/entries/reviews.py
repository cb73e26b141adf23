"""Our review lines. This is a stored format: a phrase may be added, but never changed or removed.

<date> <phrase> [subject] [(before → after)] [: detail]
"""

import re
from functools import cache

from ct_tui.markdown.dates import first_date
from ct_tui.markdown.escape import inline, unescape
from ct_tui.markdown.language import Language, simplified
from ct_tui.model.entry import Event, ReviewLine, Tier

PHRASES = {
    Event.CONFIRMED: ("confirmed", "使用者確認"),
    Event.VERIFIED: ("verified in", "驗證於"),
    Event.VERIFIED_IN_PROJECT: ("verified in project", "驗證於專案"),
    Event.PROMOTED: ("promoted", "晉升"),
    Event.DEMOTED: ("demoted", "降級"),
    Event.REJECTED: ("rejected", "否決"),
    Event.PUT_TO_SLEEP: ("put to sleep", "休眠"),
    Event.RESTORED: ("restored", "恢復"),
    Event.MERGED_INTO: ("merged into", "併入"),
    Event.MERGED_FROM: ("merged from", "併自"),
    Event.GATE_OVERRIDDEN: ("gate overridden", "越過門檻"),
    Event.COPIED_FROM: ("copied from", "複製自"),
    Event.COPIED_TO_GLOBAL: ("copied to global", "複製至 Global"),
    Event.KEPT_IN_PROJECT: ("kept in this project", "留在本專案"),
    Event.ADDED_TO_RULES: ("added to local rules", "寫入專案規則"),
    Event.PUBLISHED: ("published to", "發布至"),
    Event.UNPUBLISHED: ("taken out of", "已移出"),
    Event.MADE_PLAYBOOK: ("made playbook", "建立 Playbook"),
    Event.MADE_WORKFLOW: ("made workflow", "建立 Workflow"),
    Event.HELPED: ("helped in", "奏效於"),
    Event.FAILED: ("failed in", "失效於"),
    Event.WITHDRAWN: ("withdrawn", "撤回"),
    Event.SUPERSEDED_BY: ("superseded by", "已被取代，改用"),
    Event.SUPERSEDES: ("supersedes", "取代"),
    Event.DISTINCT_FROM: ("distinct from", "不同於"),
    Event.STOOD_BESIDE: ("stood beside", "當時已並存於"),
    Event.RENUMBERED: ("renumbered from", "原編號"),
    Event.RETIRED_WITH_ORIGIN: ("retired with", "隨來源停用"),
    Event.PROJECT_LEFT: ("no longer held by", "移除來源專案"),
    Event.SHORTENED: ("shortened", "已精簡"),
    Event.STORY_BACK: ("story put back", "故事已放回"),
}
_EVENTS = {simplified(phrase): event for event, phrases in PHRASES.items() for phrase in phrases}
_EVENTS |= {"confirmed by user": Event.CONFIRMED, "user confirmed": Event.CONFIRMED}


@cache
def _line() -> re.Pattern[str]:
    phrases = "|".join(sorted(_EVENTS, key=len, reverse=True))
    # `2026-03-02 verified in T0012 (🔵 → 🟡): held up`
    return re.compile(
        rf"\d{{4}}\S+ +(?P<phrase>{phrases})"
        r"(?P<subject>[^:：(（]*)"
        r"(?:[(（](?P<step>[^)）]*)[)）])? *"
        r"(?:[:：](?P<detail>.*))?"
    )


def read_review(line: str) -> ReviewLine | None:
    # The phrase may be in either script; the rest is taken as it was written.
    match = _line().match(simplified(line))
    if not match:
        return None
    subject, step, detail = (line[slice(*match.span(group))].strip() for group in ("subject", "step", "detail"))
    reached = next((tier for tier in Tier if step.endswith(tier.symbol)), None)
    left = next((tier for tier in Tier if step.startswith(tier.symbol)), None)
    event = _EVENTS[match["phrase"]]
    return ReviewLine(first_date(line), event, subject, unescape(detail), reached, left)


def write_review(review: ReviewLine, before: Tier | None, language: Language) -> str:
    line = f"{review.day} {language.pick(*PHRASES[review.event])} {inline(review.subject)}".rstrip()
    after = review.reached
    if after and after is not before:
        step = f"{before.symbol} → {after.symbol}" if before else f"→ {after.symbol}"
        line += language.pick(" ({})", "（{}）").format(step)
    if detail := inline(review.detail):
        line += language.pick(": ", "：") + detail
    return line
