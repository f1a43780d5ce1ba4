"""Scale, vehicles, chases, powers and diceless play. Each is a switch, and each procedure is Hextable's own.

Internal: nothing here is supported.
"""

__all__: list[str] = []
