"""Every store beside Control Tower's. A file belongs to the first that owns it."""

from ct_tui.stores.agents.added import AddedJournals
from ct_tui.stores.agents.memories import Memories
from ct_tui.stores.agents.shapes import AgentStore, Journals, Solutions
from ct_tui.stores.tower.grammar.tower_entry import CONTROL_TOWER

AGENT_STORES: tuple[type[AgentStore], ...] = (AddedJournals, Journals, Memories, Solutions)

PROFILES = (CONTROL_TOWER, *dict.fromkeys(store.profile for store in AGENT_STORES))
STORE_NAMES = tuple(profile.name for profile in PROFILES)
