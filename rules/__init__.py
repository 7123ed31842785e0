"""The rulebook as pure functions: no I/O, clock, randomness or wording."""
