#!/usr/bin/env bash
# steps.sh STEP: one step of check.sh, inside the root.
set -Eeuo pipefail
[[ -f /etc/kiosk-check-arch ]] || { echo "This only runs in a root that check.sh made." >&2 && exit 2; }
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR

unit=/etc/systemd/system/pandemic-companion.service
python=/opt/pandemic-companion/current/bin/python
state=/var/lib/pandemic-companion
saved=$state/kiosk-check-saved-game
headless=(WLR_BACKENDS=headless WLR_RENDERER=pixman)
patience=90
[[ $(cat /etc/kiosk-check-arch) == amd64 ]] || patience=900
tools=(grim xdotool procps)
mapfile -t environment < <(sed -n 's/^Environment=//p' /src/kiosk/files/{pandemic-companion.service,with-screen.conf} | tr ' ' '\n')
mkdir -p /out

# Bookworm's cage paints no headless screen, so there its screen is a window of an X server, :9.
old_cage() { grep -q bookworm /etc/os-release; }
if old_cage; then
    headless=(WLR_BACKENDS=x11 WLR_RENDERER=pixman DISPLAY=:9)
    tools+=(xvfb)
fi

as_kiosk() {
    setpriv --reuid pandemic --regid pandemic --clear-groups --no-new-privs \
        env -C / HOME=$state WAYLAND_DISPLAY=wayland-0 DISPLAY=:0 "${environment[@]}" "$@"
}

eventually() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.5
    done
}

refused() {
    local said
    if said=$("${@:2}" 2>&1); then return 1; fi
    grep -- "$1" <<<"$said"
}

# Fails until the app fills the screen with more than a few shades. Where it has not painted, cage is black.
screenshot() {
    as_kiosk grim - >"/out/$1.png" && $python - "/out/$1.png" <<'PYTHON'
import sys
from PIL import Image
shot = Image.open(sys.argv[1]).convert("L")
_, _, right, bottom = shot.getbbox() or (0, 0, 0, 0)
sys.exit(len(shot.getcolors()) < 32 or right < shot.width - 4 or bottom < shot.height - 4)
PYTHON
}

# twin FOLDER ARGUMENT...: runs twin.py, whose pictures go to that folder of /out.
twin() {
    install -d -o pandemic "/out/$1"
    as_kiosk env -C "/out/$1" $python /src/tools/kiosk_check/twin.py "${@:2}"
}

same_step() {
    twin "$1" resumed
    cmp "/out/$1/moved.png" "/out/$1/resumed.png"
}

# A button of the Devices screen that ends the display, which may be gone before xdotool has let go of it.
last_tap() {
    local place
    place=$(twin boot control "$@")
    as_kiosk xdotool mousemove "${place% *}" "${place#* }" sleep 0.6 click 1 || true
}

# The app is cage's child, and its end is cage's too.
signal_app() {
    pkill "-$1" -u pandemic -x companion
}

step_refusals() {
    local fakes
    fakes=$(mktemp -d)
    printf '#!/bin/sh\necho armhf\n' >"$fakes/dpkg"
    chmod +x "$fakes/dpkg"
    refused "32-bit" env PATH="$fakes:$PATH" /src/kiosk/install.sh
    refused "with sudo" setpriv --reuid nobody /src/kiosk/install.sh
    refused "two-letter" /src/kiosk/install.sh --hotspot
    refused "needs a Raspberry Pi" /src/kiosk/install.sh --serial-pins
    refused "Usage" /src/kiosk/install.sh --frobnicate
    [[ ! -e /opt/pandemic-companion ]]
}

step_install() {
    /src/kiosk/install.sh --hotspot GB >/out/install.log 2>&1 || { tail -n 30 /out/install.log && false; }
    step_installed
}

step_installed() {
    systemd-analyze verify --recursive-errors=no /etc/systemd/system/pandemic-*.service
    if udevadm --help | grep -q verify; then udevadm verify /src/kiosk/files/7*.rules; fi
    as_kiosk $python -c "import cv2, zxingcpp, kiosk.launch, firmware_bridge.flash"
    apt-get install -y -qq --no-install-recommends "${tools[@]}" >/dev/null 2>&1
}

step_upgrade() {
    local before release
    echo "a game" | as_kiosk tee $saved >/dev/null
    echo "# the owner's" >>/etc/pandemic-companion/options
    before=$(cat $saved /etc/pandemic-companion/* /etc/NetworkManager/system-connections/*)
    release=$(realpath /opt/pandemic-companion/current)

    refused "ERROR" env PIP_NO_INDEX=1 /src/kiosk/install.sh >/dev/null
    [[ $(echo /opt/pandemic-companion/release.*) == "$release" ]]
    as_kiosk companion --help >/dev/null

    /src/kiosk/install.sh --hotspot GB >/out/upgrade.log
    [[ ! -e $release ]]
    as_kiosk companion --help >/dev/null
    [[ $(cat $saved /etc/pandemic-companion/* /etc/NetworkManager/system-connections/*) == "$before" ]]
}

start_display() {
    rm -rf /tmp/.X0-lock /tmp/.X11-unix/X0
    if old_cage && ! pgrep -x Xvfb >/dev/null; then
        rm -rf /tmp/.X9-lock /tmp/.X11-unix/X9
        setsid --fork Xvfb :9 -screen 0 1024x768x24 -nolisten tcp >/out/xvfb.log 2>&1
        eventually 30 test -e /tmp/.X11-unix/X9
    fi
}

# The unit's own command, without systemd, which does not run under qemu.
start_app() {
    local command
    read -ra command < <(sed -n 's/^ExecStart=//p' $unit | sed 's/ [$]COMPANION_OPTIONS//')
    install -d -o pandemic -g pandemic -m 700 /run/pandemic-companion /var/cache/pandemic-companion $state/kiosk
    start_display
    as_kiosk env "${headless[@]}" "${command[@]}" >"/out/$1.log" 2>&1 &
    eventually $patience painted_or_gone "$1" $!
    screenshot "$1" || { tail -n 30 "/out/$1.log" && false; }
}

painted_or_gone() {
    screenshot "$1" 2>/dev/null || [[ ! -d /proc/$2 ]]
}

step_frame() {
    start_app frame
}

fills() {
    [[ $(as_kiosk xdotool getactivewindow getwindowgeometry) == *"Position: 0,0 "*"Geometry: $1" ]]
}

arranged() {
    [[ $(as_kiosk wlr-randr | grep -E 'Enabled: yes|Transform' | xargs) == "Enabled: yes Transform: 180" ]] &&
        fills 1280x720
}

step_screens() {
    headless+=(WLR_HEADLESS_OUTPUTS=2)
    install -d -o pandemic -g pandemic $state/kiosk
    as_kiosk $python -c "from kiosk import rotation; rotation.choose(180)"
    start_app screens
    eventually 30 arranged
    echo "Of two screens one is used, and turned."
    # This is how cage sets up screens that have just been plugged in.
    as_kiosk wlr-randr --output HEADLESS-1 --transform normal --output HEADLESS-2 --on --pos 1280,0
    eventually 30 arranged
    eventually 30 screenshot screens
    echo "A screen that comes back is turned again, and a second one is switched off."
    as_kiosk $python -c "from kiosk import rotation; rotation.choose(0)"
}

picture() {
    as_kiosk grim -c -t ppm - | cksum
}

differs_from() {
    [[ $(picture) != "$1" ]]
}

# Succeeds if an arrow is seen. The app hides the one that the first pointer brings, but is not told of a second pointer.
arrow_appears() {
    local before _
    sleep 3
    before=$(picture)
    for _ in 1 2 3; do
        as_kiosk $python /src/tools/kiosk_check/pointer.py &
        if eventually 3 differs_from "$before"; then return; fi
    done
    false
}

step_arrow() {
    printf 'XKBMODEL="pc105"\nXKBLAYOUT="de"\n' >/etc/default/keyboard
    start_app arrow
    grep -qz '^XKB_DEFAULT_LAYOUT=de$' "/proc/$(pgrep -x cage)/environ"
    rm /etc/default/keyboard
    echo "cage has the system's keyboard layout."
    if arrow_appears; then false; fi
    signal_app KILL
    wait
    # With the usual cursors the arrow must be seen, or the test above proves nothing.
    headless+=(XCURSOR_PATH=/usr/share/icons)
    start_app arrow-control
    arrow_appears
    echo "No arrow appears when a pointer is plugged in."
}

# make_update NAME FILE CODE: makes /var/cache/updates/NAME hold a wheel of the app, with CODE added to FILE.
make_update() {
    local source
    source=$(mktemp -d)
    cp -r /src/{pyproject.toml,README.md,companion,device_sentences,firmware_bridge,kiosk,vision} "$source"
    printf '\n%s\n' "$3" >>"$source/$2"
    rm -rf "/var/cache/updates/$1"
    $python -m pip wheel --quiet --no-deps --wheel-dir "/var/cache/updates/$1" "$source"
}

step_play() {
    rm -rf /out/play* $state/games.sqlite3* $state/settings.json $state/kiosk/*
    start_app play
    twin play setup
    signal_app KILL
    wait
    start_app play-again
    same_step play
    echo "It came back on the same step after a kill."
}

# at_boot STEP: the next boot runs that step.
at_boot() {
    rm -rf /out/boot* /var/log/journal/*
    # The booted root has no network, and will upgrade from these.
    $python -m pip freeze --exclude pandemic-companion >/tmp/wanted.txt
    $python -m pip wheel --quiet --wheel-dir /var/cache/wheels -r /tmp/wanted.txt setuptools
    cat >/etc/systemd/system/kiosk-check.service <<UNIT
[Service]
ExecStart=/src/tools/kiosk_check/steps.sh $1
StandardOutput=truncate:/out/boot.log
[Install]
WantedBy=multi-user.target
UNIT
    systemctl --quiet enable kiosk-check.service
}

install_offline() {
    PIP_NO_INDEX=1 PIP_FIND_LINKS=/var/cache/wheels /src/kiosk/install.sh "$@"
}

power_off_at_failure() {
    trap 'touch /out/boot-failed; journalctl -b >/out/journal.log; systemctl poweroff' EXIT
}

step_before_boot() {
    rm -rf $state/games.sqlite3* $state/settings.json $state/kiosk/*
    make_update good companion/cli.py "# This is the newer version."
    make_update broken companion/commands/_app.py \
        "Path('$state/games.sqlite3').write_text('in a later format'); sys.exit('This version is broken.')"
    use_headless_cage
    at_boot booted
}

use_headless_cage() {
    mkdir -p $unit.d
    # The host's own monitor must not decide the rotation.
    printf '[Service]\nEnvironment=%s\nInaccessiblePaths=-/sys/class/drm\n' "${headless[*]}" >$unit.d/headless.conf
    # The kiosk waits for that X server, so that no failed start counts as a restart.
    if old_cage; then echo "ExecStartPre=+/bin/sh -c 'until pgrep -x Xvfb; do sleep 1; done; sleep 2'" >>$unit.d/headless.conf; fi
}

running() {
    systemctl --quiet is-active pandemic-companion.service
}

restarted() {
    [[ $(systemctl show --value -p NRestarts pandemic-companion.service) == "$1" ]] && running
}

in_sandbox() {
    nsenter --mount --target "$(main_pid)" setpriv --reuid pandemic --regid pandemic --groups video "$@"
}

main_pid() {
    systemctl show --value -p MainPID pandemic-companion.service
}

replaced() {
    [[ $(main_pid) != "$1" ]] && running
}

runs_update() {
    running && pgrep -f "^$(realpath $state/kiosk/updates/current)/bin/python" >/dev/null
}

may() {
    # shellcheck disable=SC2016
    as_kiosk sh -c 'pkcheck --action-id "$1" --process $$' - "org.freedesktop.$1" >/dev/null 2>&1
}

step_booted() {
    power_off_at_failure
    start_display
    eventually 130 running
    eventually 60 screenshot boot
    echo "The unit started at boot."
    companion doctor >/out/doctor.log || true
    grep -q "storage" /out/doctor.log
    grep "llvmpipe.* redraws the screen in" /out/doctor.log
    systemctl start getty@tty1.service
    running
    echo "A login that Raspberry Pi OS starts on the first console leaves the kiosk running."

    twin boot setup
    signal_app KILL
    eventually 60 restarted 1
    same_step boot
    echo "systemd brought it back on the same step after a kill."

    last_tap rotate
    eventually 60 restarted 2
    if old_cage; then pgrep -af "^cage -s -r -r --"; else as_kiosk wlr-randr | grep "Transform: 180"; fi
    same_step boot
    echo "A tap turned the screen."

    nmcli -g NAME connection show | grep -x pandemic-hotspot
    twin boot hotspot
    echo "The hotspot's screen says that there is no radio."

    local width height
    read -r width height < <(as_kiosk xdotool getdisplaygeometry)
    as_kiosk $python -c "from kiosk import rotation; rotation.choose(90)"
    signal_app KILL
    eventually 60 restarted 3
    eventually 30 screenshot turned
    [[ $(as_kiosk xdotool getdisplaygeometry) == "$height $width" ]]
    as_kiosk $python -c "from kiosk import rotation; rotation.choose(0)"
    echo "A quarter turn, as for a portrait panel, fills the screen too."

    sleep 40
    restarted 3
    signal_app STOP
    eventually 120 restarted 4
    same_step boot
    echo "The watchdog left a working app alone, and replaced a frozen one."

    # A stick is mounted after the app has started, and has to be writable from inside its sandbox.
    mount --mkdir -t tmpfs -o uid="$(id -u pandemic)" stick /media/pandemic/STICK
    in_sandbox touch /media/pandemic/STICK/game.txt
    in_sandbox $python -c "from kiosk import sticks; sticks.find()"
    in_sandbox test -w /run/seatd.sock
    refused "Read-only" in_sandbox touch /etc/kiosk-check

    may login1.reboot
    may udisks2.filesystem-mount-other-seat
    may NetworkManager.wifi.share.protected
    if may udisks2.filesystem-mount-system || may systemd1.manage-units; then false; fi

    companion update /var/cache/updates/good/*.whl
    eventually 130 test -e $state/kiosk/updates/current
    runs_update
    same_step boot
    echo "An update from a wheel runs, on the same step."

    companion update /var/cache/updates/broken/*.whl
    eventually 130 journalctl --quiet -b -u pandemic-companion --grep "This version is broken"
    eventually 130 runs_update
    twin boot fallen-back
    same_step boot
    echo "An update that damaged the games and did not start gave way to the earlier one, on the same step."

    local before
    before=$(main_pid)
    install_offline
    eventually 130 replaced "$before"
    same_step boot
    if pgrep -f "^$state/kiosk/updates/"; then false; fi
    echo "An upgrade restarted the running app, on the same step."

    journalctl -b >/out/journal.log
    trap '' TERM
    last_tap shutdown agree
    eventually 30 stopping
    echo "A tap shut it down."
    trap - EXIT
}

stopping() {
    [[ $(systemctl is-system-running) == stopping ]]
}

step_uninstall() {
    echo "a game" | as_kiosk tee $saved >/dev/null
    rm -rf $unit.d
    /opt/pandemic-companion/uninstall.sh
    /src/kiosk/uninstall.sh
    [[ $(cat $saved) == "a game" ]]
    [[ ! -e $state/table-link ]]
    [[ -z $(find /opt /boot /usr/local /etc/{systemd,udev,polkit-1,NetworkManager} -name '*pandemic*' -o -name companion) ]]
    /src/kiosk/uninstall.sh --purge
    [[ ! -e $state ]]
    if getent passwd pandemic; then false; fi
}

# shellcheck source=tools/kiosk_check/no_screen.sh
source /src/tools/kiosk_check/no_screen.sh

[[ $(type -t "step_$1") == function ]] || { echo "There is no step called $1." >&2 && exit 2; }
"step_$1"
