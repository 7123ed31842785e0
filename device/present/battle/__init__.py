"""A battle: what can be done, what has just happened, and how its units stand."""
