#!/usr/bin/env bash
# bootstrap.sh ROOT SUITE ARCH: makes a small Debian root that stands in for a new Raspberry Pi OS Lite.
set -euo pipefail

root=$1 suite=$2 arch=$3
[[ -f $root/etc/kiosk-check-ready ]] && exit
[[ -e $root ]] && { echo "$root is half made. Remove it and try again." >&2; exit 1; }

mkdir -p "$root"
debootstrap --foreign --variant=minbase --arch="$arch" --include=systemd,systemd-sysv,udev,dbus,python3 "$suite" "$root"
echo "$arch" >"$root/etc/kiosk-check-arch"
# The second stage reads the whole list of packages dozens of times, which takes half an hour under qemu.
list=$(echo "$root"/var/lib/apt/lists/*_Packages)
awk 'FILENAME == ARGV[1] { wanted[$1]; next } $2 in wanted' "$root/debootstrap/debpaths" RS= ORS='\n\n' "$list" >"$list.short"
mv "$list.short" "$list"
# "lxc" tells debootstrap that it may be in a user namespace, where it cannot make device nodes.
"$(dirname "$0")/enter.sh" "$root" env container=lxc /debootstrap/debootstrap --second-stage
find "$root/var/lib/apt/lists" -type f -delete
printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
chmod +x "$root/usr/sbin/policy-rc.d"
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/kiosk-check"
touch "$root/etc/kiosk-check-ready"
