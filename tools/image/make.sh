#!/usr/bin/env bash
# make.sh BASE IMAGE [INSTALLER OPTION...]: turns a Raspberry Pi OS Lite image into one that starts the kiosk.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
room=2G
# Installing changes these files, and they are put back afterwards. The machine's id must stay unset until first boot.
borrowed=(etc/resolv.conf etc/hosts etc/machine-id var/lib/dbus/machine-id etc/initramfs-tools/update-initramfs.conf)

refuse() {
    echo "$*" >&2
    exit 1
}

check_host() {
    local program
    [[ -f $base ]] || refuse "Name a Raspberry Pi OS Lite (64-bit) image: sudo make image BASE=FILE.img.xz"
    [[ ! $base -ef $image ]] || refuse "The new image needs another name than the base."
    ((EUID == 0)) || refuse "Making an image needs root: sudo make image BASE=$base"
    for program in sfdisk resize2fs mcopy xz; do
        command -v $program >/dev/null || refuse "First run: apt-get install fdisk e2fsprogs mtools xz-utils"
    done
}

# start_of NUMBER: prints where that partition starts, in bytes.
start_of() {
    echo $(($(partx --noheadings --output START --nr "$1" "$draft") * 512))
}

unpack() {
    xz --decompress --force --stdout "$base" >"$draft"
    [[ $(partx --noheadings --output TYPE "$draft" | xargs) == "0xc 0x83" ]] ||
        refuse "$base does not have the two partitions of Raspberry Pi OS."
    truncate --size "+$room" "$draft"
    echo ', +' | sfdisk --quiet --no-reread --no-tell-kernel -N 2 "$draft"
    # resize2fs needs the system's partition as a file of its own.
    dd if="$draft" of="$system" bs=4M skip="$(start_of 2)" iflag=skip_bytes conv=sparse status=none
    e2fsck -fp "$system" >/dev/null || (($? == 1))
    resize2fs "$system"
    mount -o loop "$system" "$root"
}

architecture() {
    dpkg-query --admindir "$root/var/lib/dpkg" --show --showformat '${Architecture}' dpkg
}

check_base() {
    [[ $(architecture) == "$(dpkg --print-architecture)" ]] && return
    [[ $(architecture) == arm64 ]] || refuse "This image is for $(architecture). Use Raspberry Pi OS Lite (64-bit)."
    [[ -e /usr/lib/binfmt.d/qemu-aarch64.conf ]] || refuse "First run: apt-get install qemu-user-static"
}

# mtools copies the boot partition in and out, so that this computer's kernel need not know FAT.
install_kiosk() {
    local boot
    boot=$draft@@$(start_of 1)
    mcopy -smi "$boot" '::*' "$root/boot/firmware"
    tar -C "$root" --create --file "$work/borrowed.tar" --ignore-failed-read "${borrowed[@]}" 2>/dev/null
    architecture >"$root/etc/kiosk-check-arch"
    "$here/../kiosk_check/enter.sh" "$root" /src/tools/image/customize.sh "$@"
    (cd "$root" && rm -f "${borrowed[@]}" etc/kiosk-check-arch etc/host-certificates.crt)
    rmdir "$root/src" "$root/root/.cache/pip"
    tar -C "$root" --extract --file "$work/borrowed.tar"
    mcopy -smoi "$boot" "$root"/boot/firmware/* ::
    find "$root/boot/firmware" -mindepth 1 -delete
}

# Raspberry Pi Imager has a way of passing on its settings for each generation of the system.
settings_format() {
    if [[ -e $root/usr/bin/cloud-init ]]; then echo cloudinit-rpi; else echo systemd; fi
}

if [[ ${1-} != --inside ]]; then
    base=${1-} image=${2-}
    check_host
    # The image is mounted where only this script sees it, and is let go of when the script ends.
    exec unshare --mount "$0" --inside "$@"
fi

base=$2 image=$(realpath -m "$3")
work=$(dirname "$image")/image-work
root=$work/root draft=$work/draft.img system=$work/system.img
mkdir -p "$root"
trap 'rm -f "$draft" "$system" "$work/borrowed.tar"' EXIT

unpack
check_base
install_kiosk "${@:4}"
format=$(settings_format)
fstrim "$root"
umount "$root"
e2fsck -fn "$system" >/dev/null
start=$(start_of 2)
truncate --size "$start" "$draft"
dd if="$system" of="$draft" bs=4M seek="$start" oflag=seek_bytes conv=sparse,notrunc status=none
mv "$draft" "$image"
python3 "$here/manifest.py" "$image" "$format"
