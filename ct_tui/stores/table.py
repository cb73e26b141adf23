"""Every store beside Control Tower's. A file belongs to the first that owns it."""

from ct_tui.stores.agents.shapes import AgentStore, Journals, Memories, Solutions
from ct_tui.stores.ct.grammar.tower_entry import CONTROL_TOWER

AGENT_STORES: tuple[type[AgentStore], ...] = (Journals, Memories, Solutions)
STORE_NAMES = (CONTROL_TOWER.name, *(store.profile.name for store in AGENT_STORES))
