class UserError(Exception):
    """A reason why a command cannot go on, as one Dutch line for whoever typed it."""
