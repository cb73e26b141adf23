"""A lesson's rule as the single line that an instruction file holds."""

import re

from ct_tui.entries.rule import Rule, labelled, rule_of
from ct_tui.markdown.escape import leading, one_line
from ct_tui.markdown.inline import CODE_SPAN, masked, without_bold
from ct_tui.markdown.invisible import visible
from ct_tui.markdown.language import has_chinese, tokens
from ct_tui.markdown.scan import replace_spans, scan
from ct_tui.markdown.secrets import secret_in
from ct_tui.model.entry import Entry

MOST_TOKENS = 150
ITEM = r"(?:[-*+]|(\d{1,3})[.)、]) +(?:\[[ xX]] )?"
_ENDS_A_CLAUSE = tuple(".!?:;,。！？：；，、")
# `| a | b |` or `--- | ---`
_TABLE = r"(?m)^[^\S\n]*+(?:\|.*\||:?-{3,}:? *\|.*)[^\S\n]*+$"
# A line of prose, a blank line, and then two lines that are indented by four spaces and are no list.
_INDENTED_CODE = r"(?m)^(?![-*+\s]|\d+[.)] ).*\n\n {4,}(?![-*+] |\d+[.)] )\S.*\n+ {4,}\S"
# Words that only send the reader elsewhere: `see also`, `same as above`, `詳見`.
_POINTS = (
    r"(?i)\b(?:see|also|refer to|same as|as in|per|follow|apply|and|above|below|the|lesson|rule)\b|"
    r"[參参詳详]?[見见]|[參参][考照]|同上?|如[上下]|依照?|[與和及]"
)
# Where a pointer leads: `[[retries]]`, `[notes](x)`, `setup.md`, a URL or `P12`.
_PLACE = r"\[\[.*?]]|\[[^]]*]\([^)]*\)|`?[\w./-]+\.md\S*|https?://\S+|[A-Z][A-Za-z-]{0,8}\d[A-Za-z0-9-]*"


def ready_line(entry: Entry) -> str | None:
    """The rule as one line that can be published as it stands, if it is one. Nothing is dropped to make it fit."""
    if not entry.is_lesson:
        return None
    rule = rule_of(entry)
    return None if why_no_line(rule) else as_line(rule)


def why_no_line(rule: Rule) -> str | None:
    """The code of what keeps a rule from being published as one line, or None if nothing does."""
    whole = f"{rule.trigger}\n\n{rule.action}"
    if secret_in(f"{rule.title}\n{whole}"):
        return "secret"
    if rule.is_wording:
        return None
    if _has_lines_of_code(whole):
        return "code"
    if re.search(_TABLE, whole):
        return "table"
    if tokens(whole) > 2 * MOST_TOKENS:
        return "long"
    line = as_line(rule)
    if tokens(line) > MOST_TOKENS:
        return "long"
    return "pointer" if _only_points_elsewhere(rule.text or line) else None


def _has_lines_of_code(text: str) -> bool:
    """Whether a text holds more code than one fenced line, which would fit in a code span."""
    outline = scan(text)
    for start, end in outline.hidden:
        lines = text[start:end].split("\n")
        is_a_comment = "<!--" in lines[0]
        filled = [line for line in lines if line.strip()]
        if not is_a_comment and len(filled) > 3:
            return True
    return bool(outline.unclosed or re.search(_INDENTED_CODE, text))


def _only_points_elsewhere(text: str) -> bool:
    """Whether a text says nothing but where to look, as `Fix: see P12 above` does."""
    said = re.sub(r"\A[^\n:：]{1,24}[:：](?!//)(?=\s*\S)", "", text)
    rest = re.sub(_POINTS, "", re.sub(_PLACE, "", said))
    return not re.search(r"[^\W\d_]|`", rest) and (said == text or rest != said)


def as_line(rule: Rule) -> str:
    """A rule as one line: when it applies and what to do, never cut short. The title stands in for a trigger."""
    if rule.is_wording:
        return rule.text
    title = folded(rule.title)
    trigger = folded(rule.trigger)
    line = folded(rule.text)
    if trigger == title:
        trigger = ""
    if trigger and line:
        line = labelled(trigger.rstrip(".。"), line)
    needs_title = rule.title_forbids or not (trigger and rule.is_advice)
    if needs_title and not line.casefold().startswith(title.rstrip(".。").casefold()):
        # After a colon, what to do would read as the thing that an `Avoid:` forbids.
        is_a_topic = rule.is_advice and not trigger and not re.search(r"[:：]|[.。!?！？]$", masked(title))
        line = labelled(title, line) if is_a_topic else joined([title, line or trigger], ". ", "。")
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
        items = joined([item.folded() for item in self.items], "; ", "；")
        if self.indent < 0:
            return joined([text, items], ". ", "。")
        bracketed = f"（{items}）" if has_chinese(items) else f" ({items})"
        return text.rstrip(":：") + bracketed


def folded(text: str) -> str:
    """A text as one line: paragraphs become sentences, list items become clauses, and inner lists go in brackets."""
    paragraphs: list[_Block] = []
    open_blocks: list[_Block] = []  # the last paragraph, and the items that lead down to the last line
    can_continue = False
    for raw in with_code_inline(text).expandtabs(4).split("\n"):
        line = re.sub(r"^(?:> ?)+", "", raw.strip())
        indent = len(raw) - len(raw.lstrip())
        if not line or re.fullmatch(r"[-*_ ]{3,}", line):
            # A blank line, or `---`
            can_continue = False
        elif item := re.match(ITEM, line):
            if not open_blocks:
                paragraphs.append(_Block(""))
                open_blocks = paragraphs[-1:]
            open_blocks = [block for block in open_blocks if block.indent < indent]
            # An item's number stays, since the order may matter and other items may refer to it.
            number = f"({item[1]}) " if item[1] else ""
            new_item = _Block(number + line[item.end() :], indent)
            open_blocks[-1].items.append(new_item)
            open_blocks.append(new_item)
            can_continue = True
        elif can_continue and not re.match(r"#{1,6} |\*\*[^*]+(?:\*\*[:：]|[:：]\*\*)|[✅❌⚠]", line):
            # A wrapped line, unlike `## Why`, `**Fix**: …` or `✅ …`
            last = open_blocks[-1]
            last.text += line if has_chinese(last.text[-1:]) and has_chinese(line[0]) else f" {line}"
        elif indent and len(open_blocks) > 1 and not open_blocks[-1].items:
            # A further paragraph of a list item
            last = open_blocks[-1]
            last.text = joined([last.text, line], ". ", "。")
            can_continue = True
        else:
            heading = re.match(r"#{1,6} +(.*)", line)
            paragraphs.append(_Block(labelled(heading[1], "") if heading else line))
            open_blocks = paragraphs[-1:]
            can_continue = not heading
    return one_line(joined([paragraph.folded() for paragraph in paragraphs], ". ", "。"))


def joined(clauses: list[str], in_english: str, in_chinese: str) -> str:
    joined = ""
    for clause in filter(None, clauses):
        if joined.endswith(_ENDS_A_CLAUSE):
            joined += " " if joined[-1].isascii() else ""
        elif joined:
            joined += in_chinese if has_chinese(joined[-24:] + clause[:24]) else in_english
        joined += clause
    return joined


def with_code_inline(text: str) -> str:
    """The text with each fence as a paragraph of one code span, and without its comments."""
    spans = []
    for start, end in scan(text).hidden:
        opener, *rows = text[start:end].split("\n")
        code = "" if "<!--" in opener else one_line(" ".join(rows[:-1]))
        indent = opener[: len(opener) - len(opener.lstrip())]
        code_span = f"`` {code} ``" if "`" in code else f"`{code}`"
        paragraph = f"\n{indent}{code_span}\n" if code else ""
        spans.append((start, end, paragraph))
    return replace_spans(text, spans)


def as_list_item(text: str, label: str) -> str:
    """A rule's line as it is written to a file. It cannot open a comment or a block, nor import a file by `@name`."""
    text = re.sub(rf"^- +| *\({re.escape(label)}\)$", "", one_line(visible(text)))
    stray_backticks = r"(?P<stray>`+)"
    imported_name = r"(?<![A-Za-z0-9])(?P<name>@[^\s`，。；、（）]*[^\s`.,;:!?)，。；、（）])"  # `@docs/setup.md`
    tamed = re.sub(rf"\\`|{CODE_SPAN}|{stray_backticks}|{imported_name}", _tamed, text)
    return f"- {leading(tamed)} ({label})"


def _tamed(piece: re.Match[str]) -> str:
    """A piece of a line made harmless: stray backticks are escaped, and an `@name` goes into a code span."""
    if piece["stray"]:
        return "\\`" * len(piece[0])
    if not piece["name"]:
        return piece[0]
    before = " " if piece.string[: piece.start()].endswith("`") else ""
    after = " " if piece.string[piece.end() :].startswith("`") else ""
    return f"{before}`{piece[0]}`{after}"


def words_of(item: str) -> str:
    """A written line without its bullet and its id, for rewording."""
    return re.sub(r"^[-*+] +| *[(（][^()（）]+[)）][.。]?$", "", one_line(item))
