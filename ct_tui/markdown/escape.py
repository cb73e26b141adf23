"""Keep what a person typed as text, wherever it is written."""

import re
from unicodedata import normalize

_BREAKS = r"[\s\x00-\x1f\x7f-\x9f]+"
# The `<` of `<!--`, `<details>` or `</script>`
_HIDING_HTML = r"(?i)<(?=[!?]|/?(?:details|summary|script|style|pre|textarea)\b)"
_ACCENTED = re.compile("[\u00c0-\u024f\u1e00-\u1eff]")
# The start of `# Title`, `> quote`, `| cell`, `---`, `- item`, a fence, `**Label**` or a tag
_BLOCK_START = r"^(?=#|>|\||[-*+_=]{3}|[-*+] |```|~~~|\*\*|<)"


def one_line(text: str) -> str:
    # Lone surrogates come from arguments in another encoding and cannot be saved.
    savable = re.sub("[\ud800-\udfff]", "\ufffd", text)
    return re.sub(_BREAKS, " ", savable).strip()


def inline(text: str) -> str:
    """Text to follow a label or an id on its line."""
    return re.sub(_HIDING_HTML, "&lt;", one_line(text))


def leading(text: str) -> str:
    """Escape text that will start a line or a list item, so that it cannot become a heading, list or table."""
    return re.sub(_BLOCK_START, r"\\", inline(text))


def cell(text: str) -> str:
    return inline(text).replace("|", "\\|")


def unescape(text: str) -> str:
    return text.replace("&lt;", "<")


def fold(text: str) -> str:
    """The text in the form in which it is searched: without case or accents, and with full-width letters as ASCII."""
    return without_accents(normalize("NFKC", text).casefold())


def without_accents(text: str) -> str:
    """Latin letters lose their accents, one character for one, so that offsets hold."""
    return _ACCENTED.sub(lambda letter: normalize("NFD", letter[0])[0], text)


def slug(name: str, limit: int = 48) -> str:
    """A file name's stem that is safe on Windows and is never a path. Empty when the name has no letters."""
    stem = "-".join(re.findall(r"[^\W_]+", name.casefold()))
    if len(stem) > limit:
        stem = stem[: limit + 1].rpartition("-")[0] or stem[:limit]
    is_a_windows_device = re.fullmatch(r"con|prn|aux|nul|(?:com|lpt)[\d¹²³]", stem)
    return f"{stem}-notes" if is_a_windows_device else stem


def project_name(name: str) -> str:
    """A project's name without the characters that separate or annotate names in a field."""
    return re.sub(r" ?[,，、;；/|:：()（）<>`*]+ ?", "-", one_line(name)).strip("- ")
