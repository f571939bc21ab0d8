#!/usr/bin/env bash
# copy-link.sh FILE: keeps the link as a web page on the boot partition, for an owner with no screen and no login.
set -euo pipefail

# The link's file belongs to the kiosk's user, who could point it at a secret of root's.
current_page() {
    setpriv --reuid pandemic --regid pandemic --clear-groups companion link --html
}

# A pulled plug can damage FAT, so nothing is written without need. systemd misses a change that comes while this runs,
# so it looks again.
while page=$(current_page) && [[ $page != "$(cat "$1" 2>/dev/null)" ]]; do
    echo "$page" >"$1.new"
    mv "$1.new" "$1"
    sync -f "$1"
done
