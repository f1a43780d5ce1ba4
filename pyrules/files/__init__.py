"""The files that users bring and keep. Their formats are supported; this code is internal."""

__all__: list[str] = []
