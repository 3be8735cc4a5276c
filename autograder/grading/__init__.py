"""The trusted side of grading: what counts, the hidden tests, the evidence, and the standing."""
