"""Hexes, footprints, paths and sight. Knows no game."""
