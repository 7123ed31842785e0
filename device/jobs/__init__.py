"""Slow work goes to a short-lived child process, so that the daemon stays small and quick."""
