"""The one error that users see."""


class Refusal(Exception):
    """Something cannot be done. The message names the cause, in words for the table."""
