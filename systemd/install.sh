#!/bin/sh
# From a clone to a box that boots into the game. Run it again to upgrade.
set -eu

VENV=/opt/quartermaster
LINK=/usr/local/bin/quartermaster

usage() {
    echo "usage: $0 [--yes] [--undo]"
    echo "  --yes   change the boot settings without asking"
    echo "  --undo  take the service and the program away; games and an edited config stay"
}

install_packages() {
    # python3-pil brings the libraries that Pillow's 32-bit wheels leave out.
    packages="polkitd python3-evdev python3-pil python3-spidev python3-venv"
    apt-get update || echo "Going on with the package lists as they are." >&2
    if apt-cache show python3-lgpio >/dev/null 2>&1; then # in Raspberry Pi OS, not in Debian
        packages="$packages python3-lgpio"
    fi
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends $packages
}

install_program() {
    # Built from a copy, so that root leaves nothing in the clone.
    copy=$(mktemp -d)
    trap 'rm -rf "$copy"' EXIT
    cp -R "$(dirname "$0")"/../* "$copy"
    rm -rf "$copy/build" # it would bring back files that have since been deleted
    /usr/bin/python3 -m venv --system-site-packages "$VENV"
    "$VENV/bin/pip" install --prefer-binary "$copy"
    ln -sfn "$VENV/bin/quartermaster" "$LINK"
}

has_lgpio() {
    (cd "$copy" && "$VENV/bin/python" -c "import lgpio" 2>/dev/null) # it leaves files where it runs
}

install_lgpio() {
    has_lgpio || { "$VENV/bin/pip" install --prefer-binary "lgpio>=0.2.2" && has_lgpio; }
}

fail_without_lgpio() {
    echo "NOT FINISHED: lgpio could not be installed. Until it is, the buttons and the buzzer" >&2
    echo "will not work, nor will an MFRC522's reset pin or a panel on SPI." >&2
    echo "Install Raspberry Pi OS's python3-lgpio, and run this again." >&2
    exit 1
}

undo=false
lacks_lgpio=false
for argument; do
    case $argument in
    --yes) ;;
    --undo) undo=true ;;
    -h | --help) usage && exit 0 ;;
    *) usage >&2 && exit 2 ;;
    esac
done

[ "$(id -u)" -eq 0 ] || exec sudo sh "$0" "$@"
umask 022 # the service's own user must be able to read the program

if ! $undo; then
    install_packages
    install_program
    # The service is set up either way, so that an upgrade never leaves it half changed.
    install_lgpio || lacks_lgpio=true
    "$VENV/bin/quartermaster" install "$@"
    if $lacks_lgpio; then fail_without_lgpio; fi
elif [ -x "$VENV/bin/quartermaster" ]; then
    "$VENV/bin/quartermaster" install "$@"
    rm -rf "$VENV" "$LINK"
else
    echo "Quartermaster is not installed in $VENV."
fi
