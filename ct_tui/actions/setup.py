"""Set a project up: its learnings file, the lines that have the tower call ct-tui, and its row in CT's registry."""

from dataclasses import dataclass

from ct_tui.actions.context import Context
from ct_tui.actions.new_files import creation_notice
from ct_tui.actions.to_rules import NEW_RULES_FILE
from ct_tui.markdown.language import has_chinese
from ct_tui.markdown.splicing import TABLE
from ct_tui.markdown.tables import REGISTRY_COLUMNS, empty_table, read_tables
from ct_tui.model.changes import Edit
from ct_tui.model.errors import because
from ct_tui.model.plans import Plan
from ct_tui.stores.ct.grammar.house_style import THREE_ZONES

_FIRST_CALL = "ct-tui match"
_CALLS = """\
## Learnings through ct-tui
- Before dispatching a work order, run `ct-tui match <its file> --json`. Write every `apply` match into the order, \
by id. Offer me the `suggest` ones. Use a `consider` or `nearest` one only if it clearly fits.
- When an order's report teaches something, run `ct-tui observe "<what happened>" --order <id>`. If I corrected you, \
add `--correction "<what was right>"`.
- If `observe` exits 1 and names an entry, read that entry. If it is the same lesson again, run \
`ct-tui verify <entry> --order <id>`; if not, repeat `observe` with `--yes`.
- Never run `confirm`, `reject` or `promote` yourself."""
_CHINESE_CALLS = """\
## 透過 ct-tui 使用學習紀錄
- 派工前執行 `ct-tui match <工單檔> --json`。`apply` 的條目連同編號寫進工單；`suggest` 的先問我；\
`consider` 與 `nearest` 的確實相關才用。
- 工單回報有值得記的事，執行 `ct-tui observe "<發生了什麼>" --order <工單編號>`。\
若是我糾正了你，加上 `--correction "<正確做法>"`。
- `observe` 以 1 結束並指出某個條目時，先讀那個條目。確實是同一件事就執行 `ct-tui verify <條目> --order <工單編號>`；\
不是的話，加上 `--yes` 再執行一次 `observe`。
- 不要自己執行 `confirm`、`reject` 或 `promote`。"""


@dataclass(frozen=True)
class Init:
    rules: bool = False
    prefers_chinese: bool = False  # for a project whose files do not show a language yet

    def plan(self, context: Context) -> Plan:
        path = context.roots.learnings
        made = Plan((because("already-set-up", path=path),))
        if not context.files.exists(path):
            made = Plan((because("set-up", path=path),), (Edit(path, "file", None, THREE_ZONES),))
        return Plan.of([made, self._calls(context)]) if self.rules else made

    def _calls(self, context: Context) -> Plan:
        path = context.roots.local_rules
        rules = document.text if (document := context.files.document(path)) else ""
        if _FIRST_CALL in rules:
            return Plan((because("calls-present", path=path),))
        written = rules + "".join(entry.title for entry in context.snapshot.entries[:20])
        calls = _CHINESE_CALLS if (has_chinese(written) if written.strip() else self.prefers_chinese) else _CALLS
        return Plan((because("calls-added", path=path),), (Edit(path, "block", None, calls, skeleton=NEW_RULES_FILE),))


@dataclass(frozen=True)
class RegisterProject:
    path: str

    def plan(self, context: Context) -> Plan:
        project, is_listed, orders = context.files.locate_project(self.path)
        if is_listed:
            return Plan((because("already-registered", name=project.name),))
        path, header = context.roots.registry, empty_table(REGISTRY_COLUMNS)
        registry = context.files.document(path)
        tables = read_tables(registry.text if registry else "")
        values = {"name": project.name, "path": str(project.folder), "active": str(project.active or "—")}
        values["prefix"] = context.files.order_prefix(project.folder) or "—"
        row = (tables or read_tables(header))[0].row(REGISTRY_COLUMNS, values | {"orders": str(orders)})
        if registry and not tables:
            edit = Edit(path, "block", None, f"{header}\n{row}")
        else:
            edit = Edit(path, "block", None, row, section=TABLE, skeleton=f"# Project Registry\n\n{header}\n")
        creates = creation_notice(context, path)
        return Plan((because("registered", name=project.name), *creates), (edit,), needs_consent=bool(creates))
