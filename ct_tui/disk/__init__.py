"""Files, folders, git, watching and the cache. Nothing here knows what a lesson is."""
