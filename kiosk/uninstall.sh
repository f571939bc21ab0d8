#!/usr/bin/env bash
# This script removes what install.sh added, except Debian's packages. Saved games stay unless --purge is given.
set -euo pipefail

state=/var/lib/pandemic-companion

case "$*" in
    "" | --purge) ;;
    *) echo "Usage: sudo $0 [--purge]    --purge also deletes the saved games and settings" >&2 && exit 1 ;;
esac
((EUID == 0)) || { echo "Run this with sudo." >&2 && exit 1; }

booted() { [[ -d /run/systemd/system ]]; }

for unit in pandemic-link.path pandemic-{link,companion,hotspot,first-boot}.service; do
    [[ -e /etc/systemd/system/$unit ]] || continue
    if booted; then
        systemctl stop "$unit"
        systemctl reset-failed "$unit" 2>/dev/null || true
    fi
    systemctl --quiet disable "$unit"
    rm "/etc/systemd/system/$unit"
done
rm -f /etc/udev/rules.d/{70-pandemic-companion,71-pandemic-serial-pins}.rules \
    /etc/systemd/system/{getty@tty1,userconfig,pandemic-hotspot}.service.d/pandemic-companion.conf \
    /etc/polkit-1/rules.d/50-pandemic-companion.rules \
    /etc/NetworkManager/system-connections/pandemic-hotspot.nmconnection \
    /etc/pandemic-companion/hotspot "$state/kiosk/hotspot-on" \
    /boot/firmware/pandemic-link.html "$state/table-link"
rmdir /etc/systemd/system/pandemic-hotspot.service.d 2>/dev/null || true
if [[ $(readlink /usr/local/bin/companion) == /opt/pandemic-companion/* ]]; then rm /usr/local/bin/companion; fi
rm -rf /opt/pandemic-companion /var/cache/pandemic-companion
if getent passwd pandemic >/dev/null; then setpriv --reuid pandemic rm -rf "$state/kiosk/updates"; fi

if booted; then
    systemctl daemon-reload
    if systemctl --quiet is-active NetworkManager.service; then nmcli connection reload; fi
    systemctl --no-block start getty@tty1.service || true
fi

if [[ ${1-} == --purge ]]; then
    if [[ $(getent passwd pandemic | cut -d: -f6) == "$state" ]]; then userdel pandemic; fi
    rm -rf "$state" /etc/pandemic-companion
    echo "Removed, with the saved games."
else
    echo "Removed. The saved games are still in $state."
fi
