#!/usr/bin/env bash
# customize.sh [INSTALLER OPTION...]: the part of make.sh that runs inside the image.
set -euo pipefail
[[ -f /etc/kiosk-check-arch ]] || { echo "This only runs in an image that make.sh has mounted." >&2 && exit 2; }

# No package may start its service while the image is being made.
if [[ ! -e /usr/sbin/policy-rc.d ]]; then
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin /usr/sbin/policy-rc.d
    trap 'rm /usr/sbin/policy-rc.d' EXIT
fi

# Raspberry Pi OS builds its initramfs for the disk that it runs from, which would fail here.
if [[ -d /etc/initramfs-tools ]]; then echo update_initramfs=no >/etc/initramfs-tools/update-initramfs.conf; fi

/src/kiosk/install.sh --image "$@"

# Without Imager's settings, Raspberry Pi OS would take the screen to ask for a user name, and there is no keyboard.
install -D -m 644 /dev/stdin /etc/systemd/system/userconfig.service.d/pandemic-companion.conf <<'UNIT'
[Unit]
ConditionPathExistsGlob=/boot/firmware/userconf*
UNIT

apt-get clean
