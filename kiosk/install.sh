#!/usr/bin/env bash
# This script makes the computer start straight into the Pandemic companion. Run it again to upgrade.
set -euo pipefail
umask 022

project=$(realpath "$(dirname "$0")/..")
files=$project/kiosk/files
prefix=/opt/pandemic-companion
config=/etc/pandemic-companion
state=/var/lib/pandemic-companion
country=
unfinished=()
trap 'rm -rf "${unfinished[@]}"' EXIT

sources=(pyproject.toml constraints.txt README.md companion device_sentences firmware_bridge kiosk vision)
packages=(
    python3-venv ca-certificates
    cage seatd xwayland wlr-randr libgl1 libegl1 libgl1-mesa-dri libxi6 libxcursor1
    alsa-utils espeak-ng polkitd udisks2
    libpangocairo-1.0-0 fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
)

usage() {
    echo "Usage: sudo $0 [--hotspot COUNTRY] [--ribbon-camera]"
    echo "  --hotspot COUNTRY  also prepare a Wi-Fi hotspot; COUNTRY is a two-letter code such as GB"
    echo "  --ribbon-camera    also install Picamera2, for a camera on the Pi's own connector"
}

refuse() {
    echo "$*" >&2
    exit 1
}

read_options() {
    while (($#)); do
        case $1 in
            --hotspot)
                [[ ${2-} =~ ^[A-Za-z]{2}$ ]] || refuse "--hotspot needs your country's two-letter code, such as GB."
                country=${2^^}
                shift 2
                ;;
            --ribbon-camera) packages+=(python3-picamera2) && shift ;;
            -h | --help) usage && exit ;;
            *) refuse "$(usage)" ;;
        esac
    done
}

check_system() {
    command -v dpkg >/dev/null || refuse "This needs Raspberry Pi OS Lite or Debian."
    # uname would mislead, because 32-bit Raspberry Pi OS runs a 64-bit kernel.
    case $(dpkg --print-architecture) in
        arm64 | amd64) ;;
        armhf | armel | i386)
            refuse "This is a 32-bit system, and Kivy, OpenCV and zxing-cpp are only published for 64-bit ones." \
                "Write Raspberry Pi OS Lite (64-bit) to the card and try again."
            ;;
        *) refuse "This needs an arm64 or amd64 system." ;;
    esac
    grep -Eq '^VERSION_CODENAME=(bookworm|trixie)$' /etc/os-release ||
        refuse "This needs the Trixie or Bookworm release, which have Python 3.13 and 3.11."
    ((EUID == 0)) || refuse "Run this with sudo."
    if [[ -e /etc/systemd/system/display-manager.service && $(systemctl get-default) == graphical.target ]]; then
        refuse "This system starts a desktop, which would hold the screen. Use Raspberry Pi OS Lite," \
            "or first run: sudo systemctl set-default multi-user.target"
    fi
    if getent passwd pandemic >/dev/null && [[ $(getent passwd pandemic | cut -d: -f6) != "$state" ]]; then
        refuse "The kiosk needs the user name 'pandemic' for itself, and somebody here has it."
    fi
}

install_packages() {
    [[ -z $country ]] || packages+=(network-manager dnsmasq-base wpasupplicant)
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u) != installed ]]; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
    fi
}

# Each version gets a folder of its own, so an upgrade that fails leaves the last one running.
install_app() {
    local release source
    mkdir -p "$prefix"
    release=$(mktemp -d "$prefix/release.XXXXXX")
    source=$(mktemp -d)
    unfinished=("$release" "$source")
    chmod 755 "$release"
    # pip builds in the source folder, and would leave root's files in the owner's.
    (cd "$project" && cp -r "${sources[@]}" "$source")
    if [[ -d /usr/lib/python3/dist-packages/picamera2 ]]; then
        /usr/bin/python3 -m venv --system-site-packages "$release"
        # Bookworm's Picamera2 is built for numpy 1.
        if grep -q '^VERSION_CODENAME=bookworm$' /etc/os-release; then
            sed -i 's/^numpy==.*/numpy<2/; s/^\(opencv-python-headless\)==.*/\1==4.11.0.86/' "$source/constraints.txt"
        fi
    else
        /usr/bin/python3 -m venv "$release"
    fi
    "$release/bin/pip" install --quiet --disable-pip-version-check --prefer-binary \
        -c "$source/constraints.txt" "$source"
    "$release/bin/companion" --help >/dev/null
    sync -f "$release"
    ln -sfn "$release" "$prefix/next"
    mv -T "$prefix/next" "$prefix/current"
    unfinished=("$source")
    ln -sfn "$prefix/current/bin/companion" /usr/local/bin/companion
}

install_system_files() {
    getent passwd pandemic >/dev/null ||
        useradd --system --user-group --home-dir "$state" --shell /usr/sbin/nologin pandemic
    install -d -o pandemic -g pandemic "$state"
    install -D -m 644 -t /etc/systemd/system "$files"/*.service
    install -D -m 644 -t /etc/udev/rules.d "$files/70-pandemic-companion.rules"
    install -D -m 644 -t /etc/polkit-1/rules.d "$files/50-pandemic-companion.rules"
    install -m 755 "$project/kiosk/uninstall.sh" "$prefix"
    mkdir -p "$config"
    [[ -e $config/options ]] || install -m 644 "$files/options" "$config"
    systemctl --quiet enable seatd.service pandemic-companion.service pandemic-hotspot.service
}

# The alphabet leaves out the letters and digits that are easily confused.
random_text() {
    /usr/bin/python3 -c "import secrets; print(*(secrets.choice('abcdefghjkmnpqrstuvwxyz23456789') for _ in range($1)), sep='')"
}

install_hotspot() {
    local name password profile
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
    if command -v raspi-config >/dev/null; then
        raspi-config nonint do_wifi_country "$country" || refuse "Could not set the Wi-Fi country to $country."
    else
        echo "There is no raspi-config here, so set the Wi-Fi country to $country yourself."
    fi
    if systemctl --quiet is-active NetworkManager.service 2>/dev/null; then nmcli connection reload; fi
    echo "The hotspot is $name, with the password $password. Switch it on under Menu, Devices, Hotspot."
}

start() {
    if [[ ! -d /run/systemd/system ]]; then
        echo "Installed. The app starts at the next boot."
        return
    fi
    systemctl daemon-reload
    if systemctl --quiet is-active systemd-udevd.service; then
        udevadm control --reload
        udevadm trigger --subsystem-match=tty --subsystem-match=backlight
    fi
    echo "Installed. The app is starting; if it does not appear, run: sudo companion doctor"
    # This comes last, since it ends a login on the Pi's own screen, and this script with it.
    systemctl --no-block restart pandemic-companion.service
}

remove_old_releases() {
    local release
    for release in "$prefix"/release.*; do
        [[ $release -ef $prefix/current ]] || rm -rf "$release"
    done
}

read_options "$@"
check_system
install_packages
install_app
install_system_files
[[ -z $country ]] || install_hotspot
remove_old_releases
start
