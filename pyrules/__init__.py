"""Hextable's rules: everything that is a rule or a fact about the game.

Supported are the names in `__all__` of `kit`, `forecast`, `systems.gd3` and `systems.catharsys`. The rest is internal.
"""

__all__: list[str] = []
