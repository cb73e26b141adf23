"""The one full screen: `browse` is its frame, and `decide` adds the keys that write."""
