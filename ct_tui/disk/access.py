"""Who may read and write a file. A copy is never more open than its source."""

import os
import stat
from contextlib import suppress
from pathlib import Path

OWNER_ONLY = 0o600
OWNER_ONLY_FOLDER = 0o700
_ACCESS_LIST = "system.posix_acl_access"


def _attributes(path: Path) -> dict[str, bytes]:
    """The extended attributes of a file that can be read. Python has these calls only on Linux."""
    found = {}
    if hasattr(os, "listxattr"):
        with suppress(OSError):
            for name in os.listxattr(path):
                with suppress(OSError):
                    found[name] = os.getxattr(path, name)
    return found


def mode_of(path: Path) -> int | None:
    """A mode that gives nobody more than the file does. With an access list, the group's bits are only its mask."""
    try:
        mode = stat.S_IMODE(path.stat().st_mode)
    except OSError:
        return None
    if os.name != "posix":
        return None
    return mode & ~(stat.S_IRWXG | stat.S_IRWXO) if _ACCESS_LIST in _attributes(path) else mode


def is_closed(path: Path) -> bool:
    """Whether somebody is kept from reading the file."""
    mode = mode_of(path)
    return mode is not None and not mode & stat.S_IROTH


def set_mode(path: Path, mode: int) -> None:
    with suppress(OSError):  # network and WSL drives may have no modes
        os.chmod(path, mode)


def copy_access(source: Path, copy: Path) -> None:
    """Carry over the owner, mode, access list and extended attributes. Where one is lost, nobody gains by that."""
    status = source.stat()
    attributes = _attributes(source)
    mode = stat.S_IMODE(status.st_mode)
    if hasattr(os, "chown"):
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(copy, owner, group)
    if _ACCESS_LIST in _attributes(copy):  # from the folder's default
        with suppress(OSError):
            os.removexattr(copy, _ACCESS_LIST)
    for name, value in attributes.items():
        with suppress(OSError):
            os.setxattr(copy, name, value)
    if _attributes(copy).get(_ACCESS_LIST) != attributes.get(_ACCESS_LIST):
        mode &= ~(stat.S_IRWXG | stat.S_IRWXO)
    elif copy.stat().st_gid != status.st_gid:
        mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3  # another group gets what everybody has
    set_mode(copy, mode)


def close_tree(root: Path) -> None:
    """Make a folder and all in it the owner's alone. The folder itself goes last, and so says that this was done."""
    if os.name == "posix" and (mode_of(root) or 0) & (stat.S_IRWXG | stat.S_IRWXO):
        for path in root.rglob("*"):
            if not path.is_symlink():
                set_mode(path, OWNER_ONLY_FOLDER if path.is_dir() else OWNER_ONLY)
        set_mode(root, OWNER_ONLY_FOLDER)
