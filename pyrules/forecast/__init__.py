"""Plays a scene's fight many times over, to say how it is likely to go.

Supported: `forecast`, and reading the attributes of its result. The modules here are internal.
"""

from pyrules.forecast.notebook import forecast

__all__ = ["forecast"]
