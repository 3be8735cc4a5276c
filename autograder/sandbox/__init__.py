"""Run a learner's code behind a wall. Text goes in and only text comes out."""
