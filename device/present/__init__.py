"""From one viewer's view: the offers, the news and the status, in words, for any surface."""
