"""Records, commands, history and what each audience may see. Knows no particular game."""
