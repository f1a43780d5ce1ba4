"""Plays a scene's fight many times over, to say how it is likely to go."""

from pyrules.forecast.notebook import forecast

__all__ = ["forecast"]
