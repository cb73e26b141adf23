"""The one place that keeps a secret out of any file that did not hold it."""

from collections.abc import Sequence

from ct_tui.markdown.secrets import secrets_in
from ct_tui.model.changes import Edit, FileChange
from ct_tui.model.errors import Refused, because

# These make no copy: they move a lesson to or from the archive, put text back, or merge a file's own versions.
# Recovery finishes an operation that has already passed, and so does not come this way.
VERBS_THAT_COPY_NOTHING = frozenset({"archive", "restore", "undo", "redo", "reapply", "backups", "resolve"})


def require_no_new_secret(change: FileChange, edits: Sequence[Edit], moved_from: str = "") -> None:
    """Refuses the edits of one file if they bring a secret into it. The refusal names only the kind.

    `moved_from` is the text of a file that these edits move a part of, which is no copy.
    """
    written = [secret for edit in edits for secret in secrets_in(edit.after or "")]
    if not written:
        return
    held = {secret.value for secret in (*secrets_in(change.before or ""), *secrets_in(moved_from))}
    for secret in written:
        if secret.value not in held:
            raise Refused("secret", path=change.path, kind=because(f"secret-{secret.kind}"))
