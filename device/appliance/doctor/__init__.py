"""The self-test: each part in turn, and for each failure its likely cause and its fix."""
