"""The odds before a game, and the report after it."""
