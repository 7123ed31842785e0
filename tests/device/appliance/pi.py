"""A Raspberry Pi's files, in a folder."""

from quartermaster.device.appliance.root import Root

CONFIG = """\
# Optional interfaces
#dtparam=i2c_arm=on
#dtparam=spi=on
dtparam=audio=on
dtoverlay=vc4-kms-v3d

[cm4]
otg_mode=1

[all]
"""
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=1234abcd-02 rootwait\n"
BOOT = {"/boot/firmware/config.txt": CONFIG, "/boot/firmware/cmdline.txt": CMDLINE}


def system_with(folder, files):
    """A text that starts with -> makes a link."""
    root = Root(folder)
    for path, text in files.items():
        if text.startswith("->"):
            root.link(path, text[2:])
        else:
            root.write(path, text)
    return root


def contents(folder):
    return {
        str(path.relative_to(folder)): path.readlink() if path.is_symlink() else path.read_bytes()
        for path in folder.rglob("*")
        if path.is_symlink() or path.is_file()
    }
