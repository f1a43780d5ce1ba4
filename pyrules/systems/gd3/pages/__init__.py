"""The character sheet, as widgets.

Internal: nothing here is supported.
"""

__all__: list[str] = []
