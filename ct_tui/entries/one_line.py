"""A lesson's rule as the single line that an instruction file holds."""

import re

from ct_tui.entries.rule import Rule, derived_rule, labelled, rule_of
from ct_tui.markdown.escape import leading, one_line
from ct_tui.markdown.inline import CODE_SPAN, masked, without_bold
from ct_tui.markdown.invisible import visible
from ct_tui.markdown.language import has_chinese, tokens
from ct_tui.markdown.scan import replace_spans, scan
from ct_tui.markdown.secrets import secret_in, without_secrets
from ct_tui.model.entry import Entry

MOST_TOKENS = 150
_ITEM = r"(?:[-*+]|(\d{1,3})[.)、]) +(?:\[[ xX]] )?"
_ENDS_A_CLAUSE = tuple(".!?:;,。！？：；，、")
_TABLE = r"(?m)^[^\S\n]*+(?:\|.*\||:?-{3,}:? *\|.*)[^\S\n]*+$"
_INDENTED_CODE = r"(?m)^(?![-*+\s]|\d+[.)] ).*\n\n {4,}(?![-*+] |\d+[.)] )\S.*\n+ {4,}\S"
_POINTS = (
    r"(?i)\b(?:see|also|refer to|same as|as in|per|follow|apply|and|above|below|the|lesson|rule)\b|"
    r"[參参詳详]?[見见]|[參参][考照]|同上?|如[上下]|依照?|[與和及]"
)
_PLACE = r"\[\[.*?]]|\[[^]]*]\([^)]*\)|`?[\w./-]+\.md\S*|https?://\S+|[A-Z][A-Za-z-]{0,8}\d[A-Za-z0-9-]*"


def ready_line(entry: Entry) -> str | None:
    """The rule as one line that can be published as it stands, if it is one. Nothing is dropped to make it fit."""
    return None if not entry.is_lesson or why_no_line(rule := rule_of(entry)) else as_line(rule)


def first_words(lesson: Entry) -> list[str]:
    """What a person's wording can start from, the best first: the ready line, the title, or the advice alone."""
    rule = derived_rule(lesson)
    title = rule.under_headings(folded(rule.title or lesson.title).removesuffix("…"))
    advice = folded(rule.text) if rule.is_advice and why_no_line(Rule(rule.text)) is None else ""
    starts = (ready_line(lesson) or "", title, "" if why_no_line(rule) else as_line(rule), advice)
    return list(dict.fromkeys(without_secrets(one_line(visible(each))) for each in starts if each)) or [""]


def why_no_line(rule: Rule) -> str | None:
    whole = f"{rule.trigger}\n\n{rule.action}"
    if secret_in(f"{rule.title}\n{whole}"):
        return "secret"
    if rule.is_wording:
        return None
    outline = scan(whole)
    fences = [whole[start:end] for start, end in outline.hidden if "<!--" not in whole[start:end].partition("\n")[0]]
    has_lines_of_code = any(len(list(filter(str.strip, fence.split("\n")))) > 3 for fence in fences)
    if has_lines_of_code or outline.unclosed or re.search(_INDENTED_CODE, whole):
        return "code"
    if re.search(_TABLE, whole):
        return "table"
    if tokens(whole) > 2 * MOST_TOKENS or tokens(line := as_line(rule)) > MOST_TOKENS:
        return "long"
    return "pointer" if _only_points_elsewhere(rule.text or line) else None


def _only_points_elsewhere(text: str) -> bool:
    said = re.sub(r"\A[^\n:：]{1,24}[:：](?!//)(?=\s*\S)", "", text)
    rest = re.sub(_POINTS, "", re.sub(_PLACE, "", said))
    return not re.search(r"[^\W\d_]|`", rest) and (said == text or rest != said)


def as_line(rule: Rule) -> str:
    """When it applies and what to do, folded and never cut short. The title stands in for a missing trigger."""
    if rule.is_wording:
        return rule.text
    title, trigger, line = folded(rule.title), folded(rule.trigger), folded(rule.text)
    if trigger == title:
        trigger = ""
    if trigger and line:
        line = labelled(trigger.rstrip(".。"), line)
    needs_title = rule.title_forbids or not (trigger and rule.is_advice)
    if needs_title and not line.casefold().startswith(title.rstrip(".。").casefold()):
        # After a colon, what to do would read as the thing that an `Avoid:` forbids.
        is_a_topic = rule.is_advice and not trigger and not re.search(r"[:：]|[.。!?！？]$", masked(title))
        line = labelled(title, line) if is_a_topic else _joined([title, line or trigger], ". ", "。")
    return one_line(without_bold(rule.under_headings(line)))


class _Block:
    """A paragraph or a list item, with the items under it."""

    def __init__(self, text: str, indent: int = -1) -> None:
        self.text = text
        self.indent = indent  # of an item's bullet
        self.items: list[_Block] = []

    def folded(self) -> str:
        text = without_bold(self.text)
        if not self.items:
            return text
        items = _joined([item.folded() for item in self.items], "; ", "；")
        if self.indent < 0:
            return _joined([text, items], ". ", "。")
        return text.rstrip(":：") + ("（{}）" if has_chinese(items) else " ({})").format(items)


def folded(text: str) -> str:
    """Paragraphs run together as sentences, the items of a list as clauses, and an inner list in brackets."""
    paragraphs, open_blocks, can_continue = list[_Block](), list[_Block](), False
    for raw in _with_code_inline(text).expandtabs(4).split("\n"):
        line, indent = re.sub(r"^(?:> ?)+", "", raw.strip()), len(raw) - len(raw.lstrip())
        if not line or re.fullmatch(r"[-*_ ]{3,}", line):
            can_continue = False
        elif item := re.match(_ITEM, line):
            if not open_blocks:
                paragraphs.append(_Block(""))
                open_blocks = paragraphs[-1:]
            open_blocks = [block for block in open_blocks if block.indent < indent]
            # Its number stays, since the order may matter and other items may refer to it.
            open_blocks[-1].items.append(_Block((f"({item[1]}) " if item[1] else "") + line[item.end() :], indent))
            open_blocks, can_continue = [*open_blocks, open_blocks[-1].items[-1]], True
        elif can_continue and not re.match(r"#{1,6} |\*\*[^*]+(?:\*\*[:：]|[:：]\*\*)|[✅❌⚠]", line):
            last = open_blocks[-1]
            last.text += line if has_chinese(last.text[-1:]) and has_chinese(line[0]) else f" {line}"
        elif indent and len(open_blocks) > 1 and not open_blocks[-1].items:
            open_blocks[-1].text, can_continue = _joined([open_blocks[-1].text, line], ". ", "。"), True
        else:
            heading = re.match(r"#{1,6} +(.*)", line)
            paragraphs.append(_Block(labelled(heading[1], "") if heading else line))
            open_blocks, can_continue = paragraphs[-1:], not heading
    return one_line(_joined([paragraph.folded() for paragraph in paragraphs], ". ", "。"))


def _joined(clauses: list[str], in_english: str, in_chinese: str) -> str:
    joined = ""
    for clause in filter(None, clauses):
        if joined.endswith(_ENDS_A_CLAUSE):
            joined += " " if joined[-1].isascii() else ""
        elif joined:
            joined += in_chinese if has_chinese(joined[-24:] + clause[:24]) else in_english
        joined += clause
    return joined


def _with_code_inline(text: str) -> str:
    """Each fence becomes a paragraph of one code span, and comments go."""
    spans = []
    for start, end in scan(text).hidden:
        opener, *rows = text[start:end].split("\n")
        code = "" if "<!--" in opener else one_line(" ".join(rows[:-1]))
        indent = opener[: len(opener) - len(opener.lstrip())]
        spans.append(
            (start, end, f"\n{indent}`` {code} ``\n" if "`" in code else f"\n{indent}`{code}`\n" if code else "")
        )
    return replace_spans(text, spans)


def as_list_item(text: str, label: str) -> str:
    """The line as it is written. Its text cannot open a comment or a block, nor import a file with `@name`."""
    text = re.sub(rf"^- +| *\({re.escape(label)}\)$", "", one_line(visible(text)))

    def tamed(match: re.Match[str]) -> str:
        if match["name"]:
            before, after = match.string[: match.start()], match.string[match.end() :]
            return (" " if before.endswith("`") else "") + f"`{match[0]}`" + (" " if after.startswith("`") else "")
        return "\\`" * len(match[0]) if match["stray"] else match[0]

    pieces = rf"\\`|{CODE_SPAN}|(?P<stray>`+)|(?<![A-Za-z0-9])(?P<name>@[^\s`，。；、（）]*[^\s`.,;:!?)，。；、（）])"
    return f"- {leading(re.sub(pieces, tamed, text))} ({label})"


def words_of(item: str) -> str:
    """A written line without its bullet and its id, for rewording."""
    return re.sub(r"^[-*+] +| *[(（][^()（）]+[)）][.。]?$", "", one_line(item))
