"""Run a learner's code in another process, confined. Arguments go in and only plain data comes out."""
