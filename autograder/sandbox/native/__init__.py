"""The walls around the installed Python, for answers that need one of its libraries."""
