"""From whatever a learner saved to the course's own notebook with their work in it."""
