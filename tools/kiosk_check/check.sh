#!/usr/bin/env bash
# check.sh SUITE ARCH [STEP...]: tries the appliance in a Debian root. docs/kiosk.md lists the steps.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
suite=$1 arch=$2
steps=("${@:3}")
root=${ROOTS:-/var/tmp/pandemic-kiosk}/$suite-$arch
out=$here/../../build/kiosk-check/$suite-$arch

((EUID == 0)) || { echo "Making a root needs root: sudo make kiosk-check" >&2 && exit 1; }
command -v debootstrap >/dev/null || { echo "First run: apt-get install debootstrap" >&2 && exit 1; }
if [[ $arch == "$(dpkg --print-architecture)" ]]; then
    first=(fresh refusals no-screen switch uninstall install upgrade frame)
    # Bookworm's cage takes no orders about screens, and has no virtual pointer.
    [[ $suite != bookworm ]] || ((${#steps[@]})) || steps=("${first[@]}" play boot uninstall)
    ((${#steps[@]})) || steps=("${first[@]}" screens arrow play boot uninstall)
else
    [[ -e /usr/lib/binfmt.d/qemu-aarch64.conf ]] || { echo "First run: apt-get install qemu-user-static" >&2 && exit 1; }
    ((${#steps[@]})) || steps=(image frame)
fi

collect() {
    if [[ -d $root/out ]]; then mkdir -p "$out" && cp -r "$root/out/." "$out"; fi
}
trap collect EXIT

# boot STEP LINE: prepares the root with that step, and boots it. The checks that then run must end with that line.
boot() {
    "$here/enter.sh" "$root" /src/tools/kiosk_check/steps.sh "$1"
    # The kernel ends an init that powers off with SIGINT.
    "$here/enter.sh" "$root" --boot || (($? == 130))
    cat "$root/out/boot.log"
    grep -qxF "$2" "$root/out/boot.log"
    [[ ! -e $root/out/boot-failed ]]
}

for step in "${steps[@]}"; do
    echo "== $step"
    case $step in
        fresh)
            "$here/bootstrap.sh" "$root.base" "$suite" "$arch"
            rm -rf --one-file-system "$root"
            cp -a "$root.base" "$root"
            ;;
        image)
            "$here/bootstrap.sh" "$root.base" "$suite" "$arch"
            "$here/image.sh" "$root.base" "$root"
            "$here/enter.sh" "$root" /src/tools/kiosk_check/steps.sh installed
            ;;
        boot) boot before_boot "A tap shut it down." ;;
        no-screen) boot before_no_screen "A tap in the browser shut it down." ;;
        switch) boot before_switch "It is back on the screen, on the same step." ;;
        *) "$here/enter.sh" "$root" /src/tools/kiosk_check/steps.sh "$step" ;;
    esac
done
echo "All passed. Screenshots and logs are in $(realpath -m "$out")"
