"""A course: its built lessons, the build that makes them, and what learners get of it."""
