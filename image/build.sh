#!/bin/sh
# Builds the SD card's image in dist/, with its checksum and its list of packages.
set -eu

[ "$(id -u)" -eq 0 ] || exec sudo --preserve-env sh "$0"
cd "$(dirname "$0")/.."
umask 022

PYTHON=${PYTHON:-python3}
WORK=${IMAGE_WORK:-/var/cache/quartermaster-image}
ROOT=$WORK/root
BOOT=$ROOT/boot/firmware
VENV=/opt/quartermaster
LIBRARY=$VENV/lib/python3.11/site-packages
BOARDS="bcm2837-rpi-zero-2-w bcm2837-rpi-3-a-plus bcm2837-rpi-3-b bcm2837-rpi-3-b-plus
    bcm2711-rpi-4-b bcm2711-rpi-400"
# What it takes to reach the root: on a Zero 2 W or 3, on a 4, and on QEMU's virt.
EARLY=bcm2835,fixed,gpio-regulator,sdhci-iproc,virtio_mmio,virtio_blk,crc32c_generic,ext4

inside() {
    env -i PATH=/usr/sbin:/usr/bin LC_ALL=C.UTF-8 "$(command -v chroot)" "$ROOT" "$@"
}

check_tools() {
    for tool in mmdebstrap arch-test genimage mcopy mkdosfs dtc xz; do
        command -v $tool >/dev/null || fail "$tool is missing: see docs/installing.md."
    done
    arch-test arm64 >/dev/null || fail "arm64 programs do not run here: install qemu-user-static."
    # It picks and compiles the libraries, many times faster than an emulated one would.
    "$PYTHON" -c 'import sys; sys.exit(sys.version_info[:2] != (3, 11))' ||
        fail "The image has Python 3.11. Name one to build it with: make image PYTHON=python3.11"
}

fail() {
    echo "$1" >&2
    exit 2
}

unpack_debian() {
    base=$WORK/base-$(sha256sum image/base.sh | cut -c 1-12).tar
    [ -e "$base" ] || sh image/base.sh "$base"
    mkdir "$ROOT"
    tar -C "$ROOT" --xattrs --numeric-owner -xf "$base"
}

add_program() {
    # Built from a copy, so that root leaves nothing in the clone.
    mkdir "$WORK/source"
    tar -c --exclude=./build --exclude=./dist --exclude='./.*' . | tar -x -C "$WORK/source"
    [ -e "$WORK/pip/bin/pip" ] || "$PYTHON" -m venv "$WORK/pip"
    "$WORK/pip/bin/pip" wheel --quiet --no-deps --wheel-dir "$WORK/source" "$WORK/source"
    inside python3 -m venv --without-pip --system-site-packages $VENV
    "$WORK/pip/bin/pip" install --quiet --no-compile --target "$ROOT$LIBRARY" --only-binary :all: \
        --platform manylinux2014_aarch64 --platform manylinux_2_28_aarch64 \
        --platform manylinux_2_34_aarch64 "$WORK"/source/*.whl "lgpio>=0.2.2"
    # These name the computer that built them.
    sed "1c #!$VENV/bin/python" "$ROOT$LIBRARY/bin/quartermaster" >"$ROOT$VENV/bin/quartermaster"
    rm -r "${ROOT:?}$LIBRARY/bin" "$ROOT$LIBRARY"/*.dist-info/direct_url.json
    chmod +x "$ROOT$VENV/bin/quartermaster"
    ln -s $VENV/bin/quartermaster "$ROOT/usr/local/bin"
    "$PYTHON" -m compileall -q -s "$ROOT" -p / --invalidation-mode unchecked-hash "$ROOT$LIBRARY"
    inside $VENV/bin/quartermaster install --root / >/dev/null
    inside systemd-sysusers
}

add_system() {
    tar -c -C image/root --owner=0 --group=0 --mode=go=rX . | tar -x -C "$ROOT"
    inside systemctl --quiet enable systemd-networkd grow-data quartermaster-hotspot
    # What a box has no use for only delays the first screen.
    inside systemctl --quiet disable wpa_supplicant systemd-networkd-wait-online e2scrub_reap \
        fstrim.timer e2scrub_all.timer dpkg-db-backup.timer systemd-resolved systemd-timesyncd
    inside systemctl --quiet mask systemd-binfmt systemd-pstore systemd-network-generator \
        systemd-update-utmp systemd-update-utmp-runlevel systemd-journal-flush modprobe@.service \
        dev-hugepages.mount dev-mqueue.mount sys-kernel-debug.mount sys-kernel-tracing.mount
    # Nothing of the building computer's stays, and no secret that every box would share.
    rm -rf "$ROOT"/etc/ssh/ssh_host_* "$ROOT/etc/apt" "$ROOT/etc/resolv.conf" \
        "$ROOT/var/lib/dbus/machine-id" "$ROOT/var/lib/apt" "$ROOT"/var/cache/* "$ROOT"/var/log/*
    ln -s /run/systemd/resolve/resolv.conf "$ROOT/etc/resolv.conf"
    : >"$ROOT/etc/machine-id"
    touch "$ROOT/usr/lib/clock-epoch" # a Pi has no clock, so each start begins at this date
}

# The radio's driver looks for a calibration by the board's name, and the Zero 2 W has the 3 B's chip.
name_calibration() {
    stem=brcmfmac43430-sdio.raspberrypi
    cd "$ROOT/lib/firmware/brcm"
    [ -e "$stem,3-model-b.txt" ] || fail "Debian's firmware has no calibration for the Pi 3 B."
    ln -s "$stem,3-model-b.txt" "$stem,model-zero-2-w.txt"
}

fill_boot_partition() {
    kernel=$(ls "$ROOT/lib/modules")
    rm -r "$BOOT" "$ROOT"/boot/initrd.img-*
    cp -R image/boot "$BOOT"
    for file in bootcode.bin start.elf fixup.dat start4.elf fixup4.dat; do
        cp "$ROOT/usr/lib/raspi-firmware/$file" "$BOOT"
    done
    install -D -m 644 -t "$ROOT/usr/share/doc/quartermaster" LICENSE NOTICE
    cp LICENSE NOTICE "$BOOT"
    cp "$ROOT/usr/share/doc/raspi-firmware/copyright" "$BOOT/firmware-copyright.txt"
    mv "$ROOT/boot/vmlinuz-$kernel" "$BOOT/vmlinuz"
    inside mktirfs -o /boot/firmware/initrd.img -m no -M no --include-modules=$EARLY "$kernel"
    for board in $BOARDS; do
        dtc -q -O dts "$ROOT/usr/lib/linux-image-$kernel/broadcom/$board.dtb" |
            cat - image/header.dtsi | dtc -q -I dts -O dtb -o "$BOOT/$board.dtb"
    done
    mv "$ROOT/etc/quartermaster/config.toml" "$BOOT/quartermaster.toml"
    ln -s /boot/firmware/quartermaster.toml "$ROOT/etc/quartermaster/config.toml"
}

list_packages() {
    # shellcheck disable=SC2016
    inside dpkg-query --show --showformat 'deb ${Package} ${Version}\n'
    "$WORK/pip/bin/pip" list --path "$ROOT$LIBRARY" --format freeze | sed 's/^/pypi /; s/==/ /'
}

pack() {
    list_packages >"$BOOT/packages.txt"
    name=quartermaster-$(sed -n 's/^pypi quartermaster //p' "$BOOT/packages.txt")
    genimage --loglevel 0 --config image/genimage.cfg --rootpath "$ROOT" \
        --tmppath "$WORK/staging" --outputpath "$WORK/parts"
    mkdir -p dist
    cp "$BOOT/packages.txt" "dist/$name.packages.txt"
    xz --threads=0 --stdout "$WORK/parts/card.img" >"dist/$name.img.xz"
    (cd dist && sha256sum "$name.img.xz" >"$name.img.xz.sha256")
    chown -R --reference=. dist
    ls -sh "dist/$name".*
}

clear_up() {
    rm -rf "$ROOT" "$WORK/source" "$WORK/staging" "$WORK/parts"
}

check_tools
mkdir -p "$WORK"
clear_up
unpack_debian
add_program
add_system
(name_calibration)
fill_boot_partition
pack
clear_up
