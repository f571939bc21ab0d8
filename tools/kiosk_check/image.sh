#!/usr/bin/env bash
# image.sh BASE ROOT: packs the Debian root BASE as Raspberry Pi OS is packed, and runs `make image` on that.
# ROOT becomes a copy of what the new image holds, so that the other steps can try it.
set -Eeuo pipefail
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR

here=$(dirname "$(realpath "$0")")
base=$1 root=$2
work=$root.image
boot_at=$((8 << 20)) root_at=$((72 << 20))

rm -rf --one-file-system "$root" "$work"
mkdir -p "$work"/{boot/overlays,mounted,image-work,../cache}
# pip shares its downloads with the other roots.
ln -s ../../cache "$work/image-work/cache"

cp -a "$base" "$root"
mkdir -p "$root"/{boot/firmware,etc/initramfs-tools}
echo update_initramfs=yes >"$root/etc/initramfs-tools/update-initramfs.conf"
rm -f "$root"/{etc/kiosk-check-arch,etc/host-certificates.crt,usr/sbin/policy-rc.d,var/lib/dbus/machine-id}
echo uninitialized >"$root/etc/machine-id"
echo "# the base's own" >"$root/etc/resolv.conf"
echo 'console=serial0,115200 console=tty1 root=PARTUUID=1234abcd-02 rootwait resize' >"$work/boot/cmdline.txt"
printf '[cm4]\notg_mode=1\n' >"$work/boot/config.txt"
echo '#cloud-config' >"$work/boot/user-data"
echo "a driver" >"$work/boot/overlays/vc4-kms-v3d.dtbo"

truncate --size 1G "$work/base.img"
printf 'label-id: 0x1234abcd\n8M,64M,c\n72M,,83\n' | sfdisk --quiet "$work/base.img"
mformat -F -T $((64 << 11)) -i "$work/base.img@@$boot_at"
mcopy -si "$work/base.img@@$boot_at" "$work"/boot/* ::
mke2fs -qF -t ext4 -E offset=$root_at -d "$root" "$work/base.img" 952M
rm -rf --one-file-system "$root"
xz -0 "$work/base.img"

make -C "$here/../.." --no-print-directory image BASE="$work/base.img.xz" IMAGE="$work/new.img" OPTIONS=--serial-pins \
    >"$work/image.log" 2>&1 || { tail -n 30 "$work/image.log" && false; }

# shellcheck disable=SC2016
unshare --mount sh -c 'mount -o "ro,loop,offset=$0" "$1/new.img" "$1/mounted" && cp -a "$1/mounted" "$2"' \
    $root_at "$work" "$root"
[[ $(stat -c %s "$work/new.img") == $((3 << 30)) ]]
[[ -z $(ls "$root/boot/firmware") ]]
mcopy -si "$work/new.img@@$boot_at" '::*' "$root/boot/firmware"

# What the first boot and Imager's settings rely on is as it was.
[[ $(sfdisk --disk-id "$work/new.img") == 0x1234abcd ]]
[[ $(cat "$root/etc/machine-id") == uninitialized && $(cat "$root/etc/resolv.conf") == "# the base's own" ]]
[[ ! -e $root/var/lib/dbus/machine-id && $(cat "$root/etc/initramfs-tools/update-initramfs.conf") == *=yes ]]
diff --recursive --exclude cmdline.txt --exclude config.txt "$work/boot" "$root/boot/firmware"
[[ -z $(awk -F: '$3 >= 1000 && $3 < 65534' "$root/etc/passwd") ]]
grep -q "\"extract_sha256\": \"$(sha256sum <"$work/new.img" | cut -c-64)\"" "$work/new.rpi-imager-manifest"

[[ $(cat "$root/boot/firmware/cmdline.txt") == 'console=tty1 root=PARTUUID=1234abcd-02 rootwait resize' ]]
[[ $(tail -n 5 "$root/boot/firmware/config.txt" | xargs) == '[pi4] enable_uart=1 [pi5] dtparam=uart0=on [all]' ]]
# Two cards from one image must not share a password.
[[ ! -e $root/etc/pandemic-companion/hotspot && ! -e $root/usr/sbin/policy-rc.d && ! -e $root/src ]]

cp "$base/etc/kiosk-check-arch" "$root/etc"
cp "$base/usr/sbin/policy-rc.d" "$root/usr/sbin"
rm -rf --one-file-system "$work"
echo "The image has the kiosk and the pins' port, and keeps what the first boot needs."
