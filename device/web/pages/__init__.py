"""What the pages look like. Each is a function of what its viewer may see."""
