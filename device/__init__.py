"""The box: everything between the drivers and the rules."""
