"""What the OLED shows: a `Screen` says what, `layout` says where, `paint` makes the pixels."""
