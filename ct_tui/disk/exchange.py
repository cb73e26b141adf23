"""Put one file in another's place and get hold of whatever was there, which a plain rename would destroy.

No library that is kept up offers these calls, so they are made through ctypes.
"""

import ctypes
import os
import sys
from functools import cache
from pathlib import Path

_AT_FDCWD = -100
_RENAME_EXCHANGE = 2  # Linux
_RENAME_SWAP = 2  # macOS


@cache
def _system_library() -> ctypes.CDLL:
    if sys.platform == "win32":
        return ctypes.WinDLL("kernel32")
    return ctypes.CDLL(None)


def exchange(new: Path, target: Path, spare: Path) -> Path | None:
    """Put `new` in the target's place, and return where the displaced file is: at `new`, or on Windows at `spare`.

    None if nothing was changed.
    """
    sys.audit("os.rename", new, target, -1, -1)  # whoever audits renames should see this one too
    library = _system_library()
    if sys.platform == "win32":
        if library.ReplaceFileW(str(target), str(new), str(spare), 0, None, None):
            return spare
        if os.path.exists(spare) and not os.path.exists(target):  # it takes two steps, and may fail between them
            os.rename(spare, target)
        return None
    new_name = os.fsencode(new)
    target_name = os.fsencode(target)
    if hasattr(library, "renameat2"):
        status = library.renameat2(_AT_FDCWD, new_name, _AT_FDCWD, target_name, _RENAME_EXCHANGE)
    elif hasattr(library, "renamex_np"):
        status = library.renamex_np(new_name, target_name, _RENAME_SWAP)
    else:
        return None
    return new if status == 0 else None
