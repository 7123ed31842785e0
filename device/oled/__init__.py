"""What the cards and buttons mean. Pure: an input and a view in, an order and a screen out."""
