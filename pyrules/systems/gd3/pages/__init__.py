"""The character sheet, as widgets."""
