"""The pages of a battle."""
