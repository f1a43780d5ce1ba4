"""Hexes, footprints, paths and sight. Knows no game. All of it is internal."""

__all__: list[str] = []
