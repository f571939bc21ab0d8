#!/usr/bin/env bash
# enter.sh ROOT COMMAND...: runs a command in a Debian root, with mounts and processes of its own.
# enter.sh ROOT --boot: boots the root's own systemd, with no network and no say over the host, until it powers off.
# The project is at /src, read-only. Everything that the command started ends with it.
set -euo pipefail

self=$(realpath "$0")
project=$(realpath "$(dirname "$self")/../..")

emulated() {
    [[ $(cat "$root/etc/kiosk-check-arch") != "$(dpkg --print-architecture)" ]]
}

# Since Linux 6.7 a user namespace has its own binfmt_misc, so qemu need not be registered on the host.
in_user_namespace() {
    local child
    unshare --user bash -c 'until grep -q . /proc/self/gid_map; do sleep 0.05; done; exec "$@"' - "$@" <&0 &
    child=$!
    while [[ $(readlink "/proc/$child/ns/user") == "$(readlink /proc/self/ns/user)" ]]; do sleep 0.05; done
    echo "0 0 65536" >"/proc/$child/uid_map"
    echo "0 0 65536" >"/proc/$child/gid_map"
    wait "$child"
}

register_qemu() {
    mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
    cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
}

lend() {
    mkdir -p "$1" "$root$2"
    mount --bind -o "$3" "$1" "$root$2"
}

# systemd gets a control group below this script's own.
in_control_group() {
    local group status=0
    group=$(findmnt -nft cgroup2 -o TARGET)$(sed -n 's/^0:://p' /proc/self/cgroup)/kiosk-check-$$
    mkdir "$group"
    (echo "$BASHPID" >"$group/cgroup.procs" && "$@") || status=$?
    find "$group" -depth -type d -delete
    return "$status"
}

if [[ $1 != --inside ]]; then
    root=$(realpath "$1")
    [[ -f $root/etc/kiosk-check-arch ]] || { echo "$root was not made by bootstrap.sh." >&2; exit 2; }
    isolate=(--mount --pid --uts --ipc --kill-child --mount-proc "$self" --inside "$root" "${@:2}")
    if [[ $2 == --boot ]]; then
        in_control_group in_user_namespace timeout -s KILL 900 unshare --net --cgroup "${isolate[@]}"
    elif emulated; then
        in_user_namespace unshare "${isolate[@]}"
    else
        unshare "${isolate[@]}"
    fi
    exit
fi

root=$2
if emulated; then register_qemu; fi
mount --bind "$root" "$root"
mount -t proc proc "$root/proc"
mount --bind -o ro "$root/proc/sys" "$root/proc/sys"
mount -t tmpfs -o mode=755 tmpfs "$root/run"
mount -t tmpfs tmpfs "$root/dev/shm"
mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
lend "$project" /src ro
lend "$(dirname "$root")/cache/pip" /root/.cache/pip rw

if [[ $3 == --boot ]]; then
    mount --rbind "$root/dev" "$root/dev"
    mount -t sysfs -o ro sysfs "$root/sys"
    mount -t cgroup2 cgroup2 "$root/sys/fs/cgroup"
    cd "$root"
    pivot_root . mnt
    umount --lazy /mnt
    # systemd does this itself on a real computer. The host is out of reach by now.
    mount --make-rshared /
    exec env -i container=kiosk-check /usr/lib/systemd/systemd
fi

# The root reaches the network the way the host does.
cp -L --remove-destination /etc/resolv.conf /etc/hosts "$root/etc/"
cp -L /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
exec env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 PIP_CERT=/etc/host-certificates.crt \
    chroot "$root" "${@:3}"
