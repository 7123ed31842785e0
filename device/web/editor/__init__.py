"""The scenario editor: drafts, and the files that they are made from and saved to."""
