"""The child process that does the box's work with a USB stick. Nothing else touches one."""
