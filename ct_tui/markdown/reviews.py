"""Our review lines. This is a stored format: a phrase may be added, but never changed or removed.

<date> <phrase> [subject] [(before → after)] [: detail]
"""

import re
from functools import cache

from ct_tui.markdown.dates import first_date
from ct_tui.markdown.escape import inline, unescape
from ct_tui.markdown.language import Language, simplified
from ct_tui.model.entry import ReviewLine, Tier

PHRASES = {
    "confirmed": ("confirmed", "使用者確認"),
    "verified": ("verified in", "驗證於"),
    "verified-project": ("verified in project", "驗證於專案"),
    "promoted": ("promoted", "晉升"),
    "demoted": ("demoted", "降級"),
    "rejected": ("rejected", "否決"),
    "slept": ("put to sleep", "休眠"),
    "restored": ("restored", "恢復"),
    "merged": ("merged into", "併入"),
    "absorbed": ("merged from", "併自"),
    "overridden": ("gate overridden", "越過門檻"),
    "copied": ("copied from", "複製自"),
    "shared": ("copied to global", "複製至 Global"),
    "ruled": ("added to local rules", "寫入專案規則"),
    "playbook": ("made playbook", "建立 Playbook"),
    "workflow": ("made workflow", "建立 Workflow"),
    "helped": ("helped in", "奏效於"),
    "failed": ("failed in", "失效於"),
    "withdrawn": ("withdrawn", "撤回"),
    "superseded": ("superseded by", "已被取代，改用"),
    "supersedes": ("supersedes", "取代"),
    "distinct": ("distinct from", "不同於"),
    "renumbered": ("renumbered from", "原編號"),
    "origin-retired": ("retired with", "隨來源停用"),
    "project-left": ("no longer held by", "移除來源專案"),
}
_EVENTS = {simplified(phrase): event for event, phrases in PHRASES.items() for phrase in phrases}
_EVENTS |= {"confirmed by user": "confirmed", "user confirmed": "confirmed"}


@cache
def _line() -> re.Pattern[str]:
    phrases = "|".join(sorted(_EVENTS, key=len, reverse=True))
    return re.compile(rf"\d{{4}}\S+ +({phrases})([^:：(（]*)(?:[(（]([^)）]*)[)）])? *(?:[:：](.*))?")


def read_review(line: str) -> ReviewLine | None:
    # The phrase may be in either script; the rest is taken as it was written.
    match = _line().match(simplified(line))
    if not match:
        return None
    subject, step, detail = (line[slice(*match.span(group))].strip() for group in (2, 3, 4))
    reached = next((tier for tier in Tier if step.endswith(tier.symbol)), None)
    left = next((tier for tier in Tier if step.startswith(tier.symbol)), None)
    return ReviewLine(first_date(line), _EVENTS[match[1]], subject, unescape(detail), reached, left)


def write_review(review: ReviewLine, before: Tier | None, language: Language) -> str:
    line = f"{review.day} {language.pick(*PHRASES[review.event])} {inline(review.subject)}".rstrip()
    if (after := review.reached) and after is not before:
        line += language.pick(" ({})", "（{}）").format(
            f"{before.symbol} → {after.symbol}" if before else f"→ {after.symbol}"
        )
    if detail := inline(review.detail):
        line += language.pick(": ", "：") + detail
    return line
