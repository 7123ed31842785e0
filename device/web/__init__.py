"""The page for phones and a table display. It runs in a thread of its own, and only enqueues."""
