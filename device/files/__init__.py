"""Reading the files that people write: scenarios and the config."""
