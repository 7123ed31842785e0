"""What the shortages will do to a battle: exact figures, and games played by the rules."""
