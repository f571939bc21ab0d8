#!/usr/bin/env bash
# This script makes the hotspot's profile, with a new name and password unless this computer already has them.
set -euo pipefail

config=/etc/pandemic-companion

# The alphabet leaves out the letters and digits that are easily confused.
random_text() {
    /usr/bin/python3 -c "import secrets; print(*(secrets.choice('abcdefghjkmnpqrstuvwxyz23456789') for _ in range($1)), sep='')"
}

if [[ ! -s $config/hotspot ]]; then
    printf 'Pandemic-%s\n%s\n' "$(random_text 4)" "$(random_text 12)" |
        install -m 640 -g pandemic /dev/stdin "$config/hotspot"
fi
{ read -r name && read -r password; } <"$config/hotspot"
# The hotspot never starts by itself, since it would take the Pi off the owner's network.
profile=$(nmcli --offline connection add type wifi con-name pandemic-hotspot autoconnect no \
    connection.uuid 6f1c0b7e-3d52-4a8e-9c47-b25e8d90a1f3 \
    ssid "$name" wifi.mode ap wifi.band bg ipv4.method shared ipv4.addresses 10.42.0.1/24 ipv6.method disabled \
    wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
    wifi-sec.pmf disable wifi-sec.psk "$password")
install -D -m 600 /dev/stdin /etc/NetworkManager/system-connections/pandemic-hotspot.nmconnection <<<"$profile"
sync
echo "The hotspot is $name, with the password $password."
