"""A game in play: the rules, joined to a journal, dice and cards."""
