"""The grading engine and the `cursus` command. It knows no lesson by name."""
