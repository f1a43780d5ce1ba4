"""Records, commands, history and what each audience may see. Knows no particular game. All of it is internal."""

__all__: list[str] = []
