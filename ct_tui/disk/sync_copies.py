"""Know a sync tool's second copy of a file by its name."""

import re
from collections.abc import Collection

_CONFLICT = "conflict|konflikt|conflit|衝突|冲突|競合|충돌"
# What a tool puts after the original's stem.
_ADDED = "|".join(
    (
        # Dropbox, Nextcloud, Seafile, pCloud, Google Drive, Obsidian: `notes (conflicted copy).md`
        rf"[ _]?[(\[（].*(?:{_CONFLICT}).*[)\]）]",
        r"\.sync-conflict-.+",  # Syncthing: `notes.sync-conflict-20260301-091500-ABCDEFG.md`
        rf"[_-](?:ns)?(?:{_CONFLICT})[-_].*\d.*",  # ownCloud, Nutstore: `notes_conflict-20260301.md`
        r"_.+_Conflict(?:_\d+)?",  # Synology: `notes_laptop_Mar-01_Conflict.md`
        r"\.conflict\d*",  # Resilio, rclone: `notes.conflict1.md`
        r" ?\(\d{1,3}\)",  # Google Drive, MEGA: `notes (1).md`
        r" \d{1,2}",  # iCloud: `notes 2.md`
        r" \(\S+@\S+(?: \d+)?\)",  # Box: `notes (mei@example.com).md`
        r"-(?:DESKTOP|LAPTOP|WIN)-[A-Z0-9]{5,}(?:-\d+)?",  # OneDrive: `notes-DESKTOP-4F7K2QA.md`
        r"-.*(?:MacBook|iMac|Mac[ -](?:mini|Studio|Pro)).*",  # OneDrive: `notes-Mei's MacBook Air.md`
        r"-(?-i:[\w-]+-PC)(?:-\d+)?",  # OneDrive: `notes-Mei-PC.md`
    )
)
# OneDrive adds the computer's name, which can be anything. `patterns-AWS.md` may well be a file of its own, so a name
# in capitals counts only where the file would not have been read anyway.
_ANY_COMPUTER = r"-(?-i:(?=.*[A-Z])[A-Z0-9][A-Z0-9-]{2,17})"


def original_of(name: str, originals: Collection[str], any_computer: bool = False) -> str | None:
    """Which of these Markdown files this one is a second copy of, if any."""
    stem = name[:-3]
    extension = name[-3:]
    for cut in re.finditer(r"[ _.(\[（-]", stem):
        original = stem[: cut.start()] + extension
        if original in originals:
            added = f"(?i){_ADDED}|{_ANY_COMPUTER}" if any_computer else f"(?i){_ADDED}"
            if re.fullmatch(added, stem[cut.start() :]):
                return original
    return None
