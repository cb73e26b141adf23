"""A lesson's rule as the single line that an instruction file holds."""

import re

from ct_tui.entries.rule import rule_of
from ct_tui.markdown.escape import leading, one_line
from ct_tui.markdown.language import has_chinese
from ct_tui.markdown.scan import replace_spans, scan
from ct_tui.markdown.tables import split_row
from ct_tui.model.entry import Entry

_LINE_MARK = r"^(?:(?:[-*+]|\d+[.)、]) +(?:\[[ xX]] )?|#{1,6} +|> ?)+"
_CODE_SPAN = r"(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)"
_ENDS_A_CLAUSE = tuple(".!?:;,。！？：；，、")


def rule_as_line(entry: Entry) -> str:
    """When it applies and what to do, folded and never cut short. The title stands in for a missing trigger."""
    rule = rule_of(entry)
    action, lead = folded(rule.action), folded(rule.trigger)
    if not lead and (title := folded(entry.title)).rstrip("…").casefold() not in action.casefold():
        lead = title
    if not lead:
        return action
    return lead.rstrip(".:。：") + ("：" if has_chinese(lead) else ": ") + action


def folded(text: str) -> str:
    """Paragraphs, list items, table rows and code, run together as clauses."""
    clauses, can_continue = list[str](), False
    for line in map(str.strip, _with_code_inline(text).split("\n")):
        if not line or re.fullmatch(r"[-|: *_]{3,}", line):
            can_continue = False
        elif line.startswith("|"):
            clauses.append(" / ".join(filter(None, split_row(line))))
        elif can_continue and not re.match(_LINE_MARK, line):
            clauses[-1] += line if has_chinese(clauses[-1][-1:] + line[0]) else f" {line}"
        else:
            clauses.append(re.sub(_LINE_MARK, "", line))
            can_continue = True
    semicolon, joined = "；" if has_chinese(text) else "; ", ""
    for clause in (re.sub(rf"{_CODE_SPAN}|\*\*", lambda m: m[0] if m[1] else "", each) for each in clauses):
        if joined:
            joined += semicolon if not joined.endswith(_ENDS_A_CLAUSE) else " " if joined[-1].isascii() else ""
        joined += clause
    return one_line(joined)


def _with_code_inline(text: str) -> str:
    """Each fence becomes a paragraph of one code span, and comments go."""
    spans = []
    for start, end in scan(text).hidden:
        opener, *rows = text[start:end].split("\n")
        code = "" if "<!--" in opener else one_line(" ".join(rows[:-1]))
        spans.append((start, end, f"\n`` {code} ``\n" if "`" in code else f"\n`{code}`\n" if code else ""))
    return replace_spans(text, spans)


def as_list_item(text: str, label: str) -> str:
    """The line as it is written. Its text cannot open a comment or a block, nor import a file with `@name`."""
    text = re.sub(rf"^- +| *\({re.escape(label)}\)$", "", one_line(text))

    def tamed(match: re.Match[str]) -> str:
        if match["name"]:
            before, after = match.string[: match.start()], match.string[match.end() :]
            return (" " if before.endswith("`") else "") + f"`{match[0]}`" + (" " if after.startswith("`") else "")
        return "\\`" * len(match[0]) if match["stray"] else match[0]

    pieces = rf"\\`|{_CODE_SPAN}|(?P<stray>`+)|(?<![A-Za-z0-9])(?P<name>@[^\s`，。；、（）]*[^\s`.,;:!?)，。；、（）])"
    return f"- {leading(re.sub(pieces, tamed, text))} ({label})"


def words_of(item: str) -> str:
    """A written line without its bullet and its id, for rewording."""
    return re.sub(r"^[-*+] +| *[(（][^()（）]+[)）][.。]?$", "", one_line(item))
