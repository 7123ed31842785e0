#!/bin/sh
# Debian for the Pi, with nothing of ours in it, as the tar file $1. This is the slow part.
set -eu

MIRROR=${DEBIAN_MIRROR:-http://deb.debian.org/debian}
SECURITY=${DEBIAN_SECURITY_MIRROR:-http://deb.debian.org/debian-security}
PARTS="main non-free-firmware"

system="systemd systemd-sysv udev dbus polkitd kmod mount e2fsprogs fdisk procps"
board="linux-image-arm64 tiny-initramfs raspi-firmware firmware-brcm80211"
date="systemd-timesyncd systemd-resolved"
network="wpasupplicant wireless-regdb iw iproute2 dnsmasq-base openssh-server"
python="python3 python3-evdev python3-spidev"

# Drivers for what a box never has are most of the kernel's size.
unused=$(
    for folder in sound drivers/gpu drivers/infiniband drivers/media drivers/iio drivers/staging \
        drivers/bluetooth net/bluetooth fs/btrfs fs/xfs fs/ocfs2; do
        echo "path-exclude=/lib/modules/*/kernel/$folder/*"
    done
)

# shellcheck disable=SC2016
mmdebstrap --arch=arm64 --variant=essential --format=tar \
    --include="$system $board $date $network $python" \
    --dpkgopt="$unused" \
    --dpkgopt='path-exclude=/usr/share/man/*' \
    --dpkgopt='path-exclude=/usr/share/locale/*' \
    --dpkgopt='path-exclude=/usr/share/doc/*' \
    --dpkgopt='path-include=/usr/share/doc/*/copyright' \
    --hook-dir=/usr/share/mmdebstrap/hooks/merged-usr \
    bookworm "$1.part" \
    "deb $MIRROR bookworm $PARTS" \
    "deb $MIRROR bookworm-updates $PARTS" \
    "deb $SECURITY bookworm-security $PARTS"
mv "$1.part" "$1"
