"""The same daemon and drivers, with emulators on the far side of the wires."""
