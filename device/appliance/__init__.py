"""What makes a Raspberry Pi a box: the installer, the self-test and the ties to systemd."""
