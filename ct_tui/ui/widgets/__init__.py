"""Widgets that show the styled lines of `ct_tui.present`."""
