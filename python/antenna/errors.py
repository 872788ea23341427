"""What Antenna raises."""


class InputError(ValueError):
    """A scenario, an option or an action is wrong. The text is the one that the command line would print."""
