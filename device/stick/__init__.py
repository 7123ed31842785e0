"""The child process that does the box's errands to a USB stick. Nothing else touches one."""
