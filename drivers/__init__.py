"""Buttons, readers, displays and the buzzer, and an emulator of each."""
