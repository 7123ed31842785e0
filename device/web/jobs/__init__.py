"""Heavy work, done by a short-lived child so that the daemon stays small and quick."""
