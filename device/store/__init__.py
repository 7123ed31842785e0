"""What is kept on disk: one journal for each game, and one for the settings."""
