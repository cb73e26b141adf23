"""A terminal dashboard for reviewing what Control Tower learns."""

from collections.abc import Sequence

__all__ = ["__version__", "main"]
__version__ = "1.0.0"


def main(argv: Sequence[str] | None = None) -> int:
    """Run the `ct-tui` command with these arguments and return its exit code."""
    from ct_tui.cli.run import run

    return run(argv)
