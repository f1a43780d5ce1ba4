"""The commands that the table takes, by topic."""
