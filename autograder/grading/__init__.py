"""The trusted side of grading: hidden tests, expected values and points."""
