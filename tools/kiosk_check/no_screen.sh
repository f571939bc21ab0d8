# shellcheck shell=bash disable=SC2154,SC2086
# The steps for a kiosk with no screen. steps.sh reads this file, and lends it its variables and functions.

card=/boot/firmware/pandemic-link.html

# browser LINK NAME [KEY...]
browser() {
    $python /src/tools/kiosk_check/browser.py "$@"
}

link() {
    companion link 2>/dev/null | grep '^http://'
}

link_is_at() {
    [[ $(cat $state/table-link) == "http://$1:8765/#"* ]]
}

link_is_not() {
    [[ $(link) != "$1" ]]
}

card_has() {
    grep -qsF "$1" $card
}

logged() {
    journalctl --quiet -b --grep "$1" >/dev/null
}

logged_install() {
    /src/kiosk/install.sh "$@" >/out/install.log 2>&1 || { tail -n 30 /out/install.log && false; }
}

step_before_no_screen() {
    logged_install --no-screen
    if dpkg-query -W -f '${Package}\n' | grep -E '^(cage|seatd|xwayland|libgl1|mesa-|libpango|fonts-|alsa-utils)'; then false; fi
    echo "It installed nothing that is for a screen."

    # From here on the root stands in for an image, with a stand-in for the Pi's own raspi-config.
    mkdir -p /boot/firmware
    echo rootwait >/boot/firmware/cmdline.txt
    # shellcheck disable=SC2016
    printf '#!/bin/sh\necho "cfg80211.ieee80211_regdom=$3" >>/boot/firmware/cmdline.txt\n' |
        install /dev/stdin /usr/local/bin/raspi-config
    logged_install --image --no-screen --hotspot GB
    [[ ! -e /etc/pandemic-companion/hotspot ]]
    systemd-analyze verify --recursive-errors=no /etc/systemd/system/pandemic-*.{service,path}
    apt-get install -y -qq --no-install-recommends procps iproute2 >/dev/null 2>&1
    make_update good companion/cli.py "# This is the newer version."
    make_update broken companion/web/files.py "def index(words): raise ValueError('This version has no page.')"
    at_boot no_screen_booted
}

step_no_screen_booted() {
    local first second table=http://10.42.0.1:8765/
    power_off_at_failure
    eventually 130 running
    eventually 60 logged "there is no Wi-Fi radio"
    [[ $(grep -c regdom=GB /boot/firmware/cmdline.txt) == 1 ]]
    echo "The unit started at boot, and the hotspot got its country and was tried."

    first=$(link)
    [[ $first == "$table#"* ]]
    eventually 30 card_has "$first"
    card_has "$(tail -n 1 /etc/pandemic-companion/hotspot)"
    refused "with sudo" setpriv --reuid nobody companion link
    refused "FIX *hotspot" companion doctor
    # There is no radio here, so the Pi is given the address that the hotspot would give it.
    ip address add 10.42.0.1/24 dev lo
    eventually 30 link_is_at 10.42.0.1
    refused "no place" browser $table tablet >/dev/null
    browser "$first" tablet close >/dev/null
    refused "has been used" browser "$first" phone >/dev/null
    eventually 30 link_is_not "$first"
    second=$(link)
    eventually 30 card_has "$second"
    echo "The link on the boot partition named the hotspot and let one browser in. The next one is there now."

    signal_app KILL
    eventually 60 restarted 1
    sleep 40
    restarted 1
    signal_app STOP
    eventually 120 restarted 2
    browser $table tablet >/dev/null
    [[ $(link) == "$second" ]]
    echo "The browser is still the table after a kill, and after the watchdog replaced a frozen app."

    companion update /var/cache/updates/good/*.whl
    eventually 130 test -e $state/kiosk/updates/current
    runs_update
    companion update /var/cache/updates/broken/*.whl
    eventually 130 test ! -e $state/kiosk/updates/trial
    eventually 130 runs_update
    browser $table tablet | grep -q "earlier version is back"
    echo "An update from a wheel runs, and one that served no page gave way to it."

    install_offline --no-screen --no-hotspot >/out/no-screen-upgrade.log
    [[ ! -e $state/kiosk/hotspot-on ]]
    if grep -F -e "${second#*#}" /out/no-screen-upgrade.log; then false; fi
    companion doctor | tee /out/no-screen-doctor.log
    grep -q "^ok *page .*$table" /out/no-screen-doctor.log
    PIP_NO_INDEX=1 PIP_FIND_LINKS=/var/cache/wheels \
        script -qec "/src/kiosk/install.sh --no-screen --hotspot GB" /out/no-screen-terminal.log >/dev/null </dev/null
    grep -qF "$second" /out/no-screen-terminal.log
    [[ -e $state/kiosk/hotspot-on ]]
    echo "The installer ends with the link on a terminal, and nowhere else."

    journalctl -b >/out/journal.log
    grep -q pandemic-link /out/journal.log
    if grep -F -e "${first#*#}" -e "${second#*#}" /out/journal.log; then false; fi
    echo "No link is in the log."

    trap '' TERM
    browser $table tablet menu devices shutdown agree >/dev/null 2>&1 || true
    eventually 30 stopping
    echo "A tap in the browser shut it down."
    trap - EXIT
}

step_before_switch() {
    [[ -e $card ]]
    rm -f /usr/local/bin/raspi-config $state/settings.json
    echo "COMPANION_OPTIONS=--size 800x480 --port 8800" >>/etc/pandemic-companion/options
    logged_install
    grep "now uses a screen" /out/install.log
    [[ ! -e $card && ! -e $state/table-link ]]
    step_installed
    use_headless_cage
    at_boot switch_booted
}

step_switch_booted() {
    local table=http://10.42.0.1:8800/
    power_off_at_failure
    ip address add 10.42.0.1/24 dev lo
    start_display
    eventually 130 running
    eventually 60 screenshot boot
    twin boot setup
    refused "has a screen" companion link

    install_offline --no-screen
    if pgrep -x cage; then false; fi
    [[ ! -e /etc/systemd/system/getty@tty1.service.d/pandemic-companion.conf && $(link) == "$table#"* ]]
    browser $table tablet | grep -q '"type": "Game"'
    echo "With no screen, the earlier browser has the game from the screen, on the owner's port."

    install_offline
    eventually 130 running
    eventually 60 screenshot boot
    same_step boot
    echo "It is back on the screen, on the same step."
    trap '' TERM
    trap - EXIT
    systemctl poweroff
}
