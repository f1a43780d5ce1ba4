"""Hextable's rules: everything that is a rule or a fact about the game."""
