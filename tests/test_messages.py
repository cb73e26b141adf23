import ast
import re
from enum import StrEnum
from pathlib import Path

import pytest

import ct_tui
from ct_tui.cli.table import all_commands
from ct_tui.messages import catalogue, language_named, without_tower
from ct_tui.stores.table import STORE_NAMES
from ct_tui.ui.keys import DEFAULT_KEYS, Keymap
from ct_tui.workspace.decisions import VERBS

PACKAGE = Path(ct_tui.__file__).parent
SOURCES = {path: ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}
NODES = [node for path, tree in SOURCES.items() if path.parent.name != "messages" for node in ast.walk(tree)]
SPEAKERS = {"words", "tr", "because", "Refused", "UsageError", "FileError"}


def placeholders(template):
    return set(re.findall(r"\{([\w-]+)", template))


def test_both_languages_show_the_same_values():
    assert [code for code, (en, zh) in catalogue().items() if placeholders(en) != placeholders(zh)] == []


def test_a_message_for_a_project_without_ct_stands_in_for_one_with_the_same_values():
    for code, texts in without_tower.TEXT.items():
        assert placeholders(texts[0]) == placeholders(texts[1]) <= placeholders(catalogue()[code][0]), code


def test_no_code_is_defined_twice():
    tables = [
        ast.walk(tree)
        for path, tree in SOURCES.items()
        if path.parent.name == "messages" and path.stem != "without_tower"
    ]
    assert sum(len(node.keys) for nodes in tables for node in nodes if isinstance(node, ast.Dict)) == len(catalogue())


def test_every_code_that_is_used_exists_and_gets_its_values():
    for call in (node for node in NODES if isinstance(node, ast.Call) and node.args):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        given = {keyword.arg for keyword in call.keywords}
        if name in SPEAKERS and isinstance(call.args[0], ast.Constant):
            assert placeholders(catalogue()[call.args[0].value][0]) <= given or None in given, call.args[0].value


def test_every_verb_key_and_option_has_its_words():
    arguments = [argument for command in all_commands().values() for argument in command.arguments]
    needed = {f"verb-{verb}" for verb in VERBS.values()} | {f"key-{name}" for name in DEFAULT_KEYS}
    needed |= {f"cmd-{name}" for name in all_commands()} | {argument.help for argument in arguments}
    needed |= {f"store-{name}" for name in STORE_NAMES}
    assert needed - catalogue().keys() == set()


def test_every_action_that_a_message_names_has_a_key():
    named = {action for pair in catalogue().values() for action in re.findall(r"\{@([\w-]+)", "".join(pair))}
    assert all(map(Keymap({}).how_to, named))


@pytest.mark.parametrize(
    ("name", "language"),
    [("zh_TW.UTF-8", "zh-TW"), ("Chinese (Traditional)_Taiwan.950", "zh-TW"), ("en_GB", "en"), ("C", None)],
)
def test_locale_names(name, language):
    assert language_named(name) == language


def test_every_message_is_used():
    """By its code, or by a code that is put together, as in `f"tier-{name}"`."""
    words = {node.value for node in NODES if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    shapes = [
        "".join(re.escape(part.value) if isinstance(part, ast.Constant) else r"[\w-]+" for part in node.values)
        for node in NODES
        if isinstance(node, ast.JoinedStr)
    ]
    put_together = re.compile("|".join(shape for shape in set(shapes) if re.match(r"[a-z]+\\-", shape)))
    # An enum's value is said as `<class>-<value>`.
    enums = {
        f"{kind.__name__.lower()}-{member.value}"
        for kind in StrEnum.__subclasses__()
        if kind.__module__.startswith("ct_tui")
        for member in kind
    }
    unused = [code for code in catalogue() if code not in words | enums and not put_together.fullmatch(code)]
    assert not unused, " ".join(unused)


# Each word that is no longer said, as a pattern, and what is said instead.
RETIRED_WORDS = {
    r"wordings?\b|\bworded\b|approved rule|needs your words|核定|你的寫法": "your rule",
    r"\btwins?\b": "also in",
    r"judged (?!from)|judged$|裁決": "reviewed",
    r"^\(?kept\)?$|(?:it is|stays|now) kept$|^ keeps it,|已保留$": "confirmed",
    r"let it go|駁回": "reject",
    r"\{refs?} →|發佈": "publish, or promote",
    r"^raise |升級為|不升級": "promote",
    r"全局": "全域",
    r"歸檔": "封存",
    r"棄用": "廢棄",
    r"跳過": "略過",
    r"來龍去脈": "故事",
}


@pytest.mark.parametrize("pattern", RETIRED_WORDS)
def test_each_thing_has_one_word(pattern):
    found = []
    for code, texts in [*catalogue().items(), *without_tower.TEXT.items()]:
        said = [re.sub(r"\{(?!refs?})[^}]*}", "", text) for text in texts]
        if any(re.search(pattern, text, re.IGNORECASE) for text in said):
            found.append(code)
    assert not found, f"say “{RETIRED_WORDS[pattern]}”"


def test_the_chinese_for_skip_is_said_only_of_a_skip():
    assert [code for code, (en, zh) in catalogue().items() if "略過" in zh and "skip" not in en.lower()] == []
