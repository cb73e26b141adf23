"""Dialogs. Imported when first opened."""
