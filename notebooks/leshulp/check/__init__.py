"""Call a function on cases, compare, and name the mistake. The self-check and the grader share this."""
