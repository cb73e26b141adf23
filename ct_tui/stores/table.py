"""Every store beside Control Tower's. A file belongs to the first that owns it."""

from ct_tui.stores.agents.shapes import AgentStore, Journals, Memories, Solutions
from ct_tui.stores.ct.grammar.tower_entry import CONTROL_TOWER

AGENT_STORES: tuple[type[AgentStore], ...] = (Journals, Memories, Solutions)
PROFILES = (CONTROL_TOWER, *(store.profile for store in AGENT_STORES))
STORE_NAMES = tuple(profile.name for profile in PROFILES)
