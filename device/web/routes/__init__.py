"""What each address does, and who may ask for it."""
