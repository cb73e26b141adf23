"""The two themes. The styles refer only to their variables, so Textual's own themes work too."""

from textual.theme import Theme

DARK = Theme(
    name="dark",
    dark=True,
    primary="#7aa7f0",
    secondary="#62c5cf",
    accent="#c7a0f0",
    success="#7fcf8e",
    warning="#e6bd63",
    error="#f0808a",
    foreground="#d9dde7",
    background="#14161c",
    surface="#1c1f28",
    panel="#262a36",
)
LIGHT = Theme(
    name="light",
    dark=False,
    primary="#2a5cb8",
    secondary="#0b6f7c",
    accent="#7a3fb5",
    success="#1d7436",
    warning="#8f5f00",
    error="#b92b3a",
    foreground="#20242e",
    background="#fbfaf7",
    surface="#f1efe9",
    panel="#e5e2d9",
)
OUR_THEMES = {theme.name: theme for theme in (DARK, LIGHT)}

# The named styles of `ct_tui.present`.
STYLES = {
    "muted": "$foreground 62%",
    "dimmed": "$foreground 45%",
    "faint": "$foreground 25%",
    "unrated": "bold $foreground 75%",
    "found": "bold $background on $warning",
    "here": "bold $background on $primary",
    "term": "on $warning 20%",
    **dict.fromkeys(("strong", "title"), "bold"),
    **dict.fromkeys(("heading", "key", "observed"), "bold $primary"),
    **dict.fromkeys(("label", "chart"), "$secondary"),
    **dict.fromkeys(("ref", "accent"), "$primary"),
    **dict.fromkeys(("good", "added"), "$success"),
    **dict.fromkeys(("bad", "removed"), "$error"),
    "differing": "underline $success",
    "code": "$accent",
    "warn": "$warning",
    "tentative": "bold $warning",
    "reliable": "bold $success",
    "rule": "bold $accent",
}
