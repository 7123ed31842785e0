"""The running box: one queue, and one thread that owns the game."""
