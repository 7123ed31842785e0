"""The battle: deck, fuel, ammunition and supply."""
