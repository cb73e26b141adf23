"""Know a sync tool's second copy of a file by its name."""

import re
from collections.abc import Collection

_CONFLICT = "conflict|konflikt|conflit|衝突|冲突|競合|충돌"
# What a tool puts after the original's stem.
_ADDED = "|".join(
    (
        rf"[ _]?[(\[（].*(?:{_CONFLICT}).*[)\]）]",  # Dropbox, Nextcloud, Seafile, pCloud, Google Drive, Obsidian
        r"\.sync-conflict-.+",  # Syncthing
        rf"[_-](?:ns)?(?:{_CONFLICT})[-_].*\d.*",  # ownCloud, Nutstore
        r"_.+_Conflict(?:_\d+)?",  # Synology
        r"\.conflict\d*",  # Resilio, rclone
        r" ?\(\d{1,3}\)| \d{1,2}",  # Google Drive, MEGA; iCloud
        r" \(\S+@\S+(?: \d+)?\)",  # Box
        r"-(?:DESKTOP|LAPTOP|WIN)-[A-Z0-9]{5,}(?:-\d+)?|-.*(?:MacBook|iMac|Mac[ -](?:mini|Studio|Pro)).*",  # OneDrive
        r"-(?-i:[\w-]+-PC)(?:-\d+)?",
    )
)
# OneDrive adds the computer's name, which can be anything. `patterns-AWS.md` may well be a file of its own, so a name
# in capitals counts only where the file would not have been read anyway.
_ANY_COMPUTER = r"-(?-i:(?=.*[A-Z])[A-Z0-9][A-Z0-9-]{2,17})"


def original_of(name: str, originals: Collection[str], any_computer: bool = False) -> str | None:
    """Which of these Markdown files this one is a second copy of, if any."""
    stem = name[:-3]
    for cut in re.finditer(r"[ _.(\[（-]", stem):
        if (original := stem[: cut.start()] + name[-3:]) in originals:
            added = f"(?i){_ADDED}|{_ANY_COMPUTER}" if any_computer else f"(?i){_ADDED}"
            if re.fullmatch(added, stem[cut.start() :]):
                return original
    return None
