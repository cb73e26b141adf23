"""Put one file in another's place and get hold of whatever was there, which a plain rename would destroy.

No library that is kept up offers these calls, so they are made through ctypes.
"""

import ctypes
import os
import sys
from functools import cache
from pathlib import Path

_AT_FDCWD, _RENAME_EXCHANGE, _RENAME_SWAP = -100, 2, 2


@cache
def _system_library() -> ctypes.CDLL:
    if sys.platform == "win32":
        return ctypes.WinDLL("kernel32")
    return ctypes.CDLL(None)


def exchange(new: Path, target: Path, spare: Path) -> Path | None:
    """Where the displaced file now is: at `new`, or on Windows at `spare`. None if nothing was changed."""
    sys.audit("os.rename", new, target, -1, -1)  # whoever audits renames should see this one too
    library = _system_library()
    if sys.platform == "win32":
        if library.ReplaceFileW(str(target), str(new), str(spare), 0, None, None):
            return spare
        if os.path.exists(spare) and not os.path.exists(target):  # it takes two steps, and may fail between them
            os.rename(spare, target)
        return None
    one, other = os.fsencode(new), os.fsencode(target)
    if hasattr(library, "renameat2"):
        return new if library.renameat2(_AT_FDCWD, one, _AT_FDCWD, other, _RENAME_EXCHANGE) == 0 else None
    return new if hasattr(library, "renamex_np") and library.renamex_np(one, other, _RENAME_SWAP) == 0 else None
