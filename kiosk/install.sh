#!/usr/bin/env bash
# This script makes the computer start straight into the Pandemic companion. Run it again to upgrade.
set -euo pipefail
umask 022

project=$(realpath "$(dirname "$0")/..")
files=$project/kiosk/files
prefix=/opt/pandemic-companion
config=/etc/pandemic-companion
state=/var/lib/pandemic-companion
boot=/boot/firmware
units=/etc/systemd/system
screen=yes
country=
no_hotspot=
serial_pins=
image=
unfinished=()
trap 'rm -rf "${unfinished[@]}"' EXIT

sources=(pyproject.toml constraints.txt README.md companion device_sentences firmware_bridge kiosk vision)
packages=(python3-venv ca-certificates espeak-ng polkitd udisks2)
# A browser draws and plays sound by itself.
screen_packages=(
    cage seatd xwayland wlr-randr libgl1 libegl1 libgl1-mesa-dri libxi6 libxcursor1 alsa-utils
    libpangocairo-1.0-0 fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
)

usage() {
    echo "Usage: sudo $0 [--no-screen] [--hotspot COUNTRY | --no-hotspot] [--ribbon-camera] [--serial-pins]"
    echo "  --no-screen        use no screen: a browser is the table. Give this at every upgrade too"
    echo "  --hotspot COUNTRY  also prepare a Wi-Fi hotspot; COUNTRY is a two-letter code such as GB"
    echo "                     With --no-screen, it is on whenever the Pi starts"
    echo "  --no-hotspot       leave the hotspot off from the Pi's next start on"
    echo "  --ribbon-camera    also install Picamera2, for a camera on the Pi's own connector"
    echo "  --serial-pins      also set up the serial port on the Pi's pins, for a scanner"
}

refuse() {
    echo "$*" >&2
    exit 1
}

booted() { [[ -d /run/systemd/system ]]; }

as_kiosk() { setpriv --reuid pandemic --regid pandemic --clear-groups "$@"; }

read_options() {
    while (($#)); do
        case $1 in
            --hotspot)
                [[ ${2-} =~ ^[A-Za-z]{2}$ ]] || refuse "--hotspot needs your country's two-letter code, such as GB."
                country=${2^^}
                shift 2
                ;;
            --no-hotspot) no_hotspot=yes && shift ;;
            --no-screen) screen= && shift ;;
            --ribbon-camera) packages+=(python3-picamera2) && shift ;;
            --serial-pins) serial_pins=yes && shift ;;
            --image) image=yes && shift ;;
            -h | --help) usage && exit ;;
            *) refuse "$(usage)" ;;
        esac
    done
    [[ -z $country || -z $no_hotspot ]] || refuse "Give either --hotspot or --no-hotspot, not both."
    if [[ -n $image && -n $country && -n $screen ]]; then
        refuse "An image always has a hotspot, whose country is set in Raspberry Pi Imager." \
            "Only one with --no-screen takes --hotspot."
    fi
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
    if [[ -n $screen && -e $units/display-manager.service && $(systemctl get-default) == graphical.target ]]; then
        refuse "This system starts a desktop, which would hold the screen. Use Raspberry Pi OS Lite," \
            "or first run: sudo systemctl set-default multi-user.target"
    fi
    if [[ -n $serial_pins && ! -e $boot/config.txt ]]; then
        refuse "--serial-pins needs a Raspberry Pi, and there is no $boot/config.txt here."
    fi
    if getent passwd pandemic >/dev/null && [[ $(getent passwd pandemic | cut -d: -f6) != "$state" ]]; then
        refuse "The kiosk needs the user name 'pandemic' for itself, and somebody here has it."
    fi
}

install_packages() {
    [[ -z $screen ]] || packages+=("${screen_packages[@]}")
    [[ -z $country$image ]] || packages+=(network-manager dnsmasq-base wpasupplicant)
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
    install -D -m 644 -t /etc/udev/rules.d "$files/70-pandemic-companion.rules"
    install -D -m 644 -t /etc/polkit-1/rules.d "$files/50-pandemic-companion.rules"
    install -m 755 "$project"/kiosk/{uninstall,make-hotspot,copy-link}.sh "$prefix"
    mkdir -p "$config"
    [[ -e $config/options ]] || install -m 644 "$files/options" "$config"
}

# Either way there is one unit of one name, so the two kinds can never run side by side.
install_units() {
    local unit=$units/pandemic-companion.service no_login=$units/getty@tty1.service.d/pandemic-companion.conf
    local part=no-screen.conf had_screen=
    [[ -z $screen ]] || part=with-screen.conf
    if [[ -e $unit ]]; then
        grep -q 'kiosk.launch serve' "$unit" || had_screen=yes
        [[ $had_screen == "$screen" ]] || leave_other_kind
    fi
    cat "$files/pandemic-companion.service" "$files/$part" | install -D -m 644 /dev/stdin "$unit"
    install -m 644 -t "$units" "$files/pandemic-hotspot.service"
    if [[ -n $screen ]]; then
        install -D -m 644 "$files/no-login.conf" "$no_login"
        systemctl --quiet enable seatd.service
    else
        rm -f "$no_login"
        # A Pi from an image may have no login, and then its card is the only way to the link.
        if [[ -e $units/pandemic-first-boot.service ]]; then
            install -m 644 -t "$units" "$files"/pandemic-link.{path,service}
            systemctl --quiet enable pandemic-link.path
        fi
    fi
    systemctl --quiet enable pandemic-companion.service pandemic-hotspot.service
}

# The app is stopped while systemd still has the unit that started it, which knows how to let go of the screens.
leave_other_kind() {
    if booted; then systemctl stop pandemic-companion.service; fi
    if [[ -z $screen ]]; then
        echo "The kiosk no longer uses a screen."
        return
    fi
    echo "The kiosk now uses a screen. If you did not mean that, run this again with --no-screen."
    if [[ -e $units/pandemic-link.path ]]; then
        if booted; then systemctl stop pandemic-link.{path,service}; fi
        systemctl --quiet disable pandemic-link.path
    fi
    rm -f "$units"/pandemic-link.{path,service} "$boot/pandemic-link.html" "$state/table-link"
}

install_hotspot() {
    "$prefix/make-hotspot.sh"
    [[ -z $screen ]] || echo "Switch it on under Menu, Devices, Hotspot."
    if command -v raspi-config >/dev/null; then
        raspi-config nonint do_wifi_country "$country" || refuse "Could not set the Wi-Fi country to $country."
    else
        echo "There is no raspi-config here, so set the Wi-Fi country to $country yourself."
    fi
    if systemctl --quiet is-active NetworkManager.service 2>/dev/null; then nmcli connection reload; fi
}

# Each Pi that is started from an image makes up its own password.
install_hotspot_later() {
    install -m 644 -t "$units" "$files/pandemic-first-boot.service"
    systemctl --quiet enable pandemic-first-boot.service
    [[ -z $country ]] || sed "s/COUNTRY/$country/" "$files/first-country.conf" |
        install -D -m 644 /dev/stdin "$units/pandemic-hotspot.service.d/pandemic-companion.conf"
}

# This takes effect at the next boot. Switching now would cut off a login over Wi-Fi before it has shown the link.
choose_hotspot() {
    if [[ -n $no_hotspot ]]; then
        as_kiosk rm -f "$state/kiosk/hotspot-on"
        echo "The hotspot stays off from the next restart on."
    elif [[ -n $country && -z $screen ]]; then
        as_kiosk mkdir -p "$state/kiosk"
        as_kiosk touch "$state/kiosk/hotspot-on"
    fi
}

# Each model has a section of its own, since an image does not know which Pi it will run on. On a Pi 5, enable_uart
# would send the kernel's log to the pins.
install_serial_pins() {
    if ! grep -q '^# Pandemic companion' "$boot/config.txt"; then
        printf '%s\n' '' '# Pandemic companion: the serial port on pins 8 and 10' \
            '[pi4]' enable_uart=1 '[pi5]' dtparam=uart0=on '[all]' >>"$boot/config.txt"
    fi
    sed -Ei 's/console=(serial0|ttyAMA0|ttyS0)(,[0-9]+)? ?//g' "$boot/cmdline.txt"
    install -m 644 -t /etc/udev/rules.d "$files/71-pandemic-serial-pins.rules"
    echo "A scanner on pins 8 and 10 works after the next restart."
}

start() {
    if ! booted; then
        echo "Installed. The app starts at the next boot."
        [[ -n $screen ]] || echo "Then get the link that makes a browser the table with: sudo companion link"
        [[ -n $screen || -z $image ]] || echo "The Pi also writes it to pandemic-link.html on its card's boot partition."
        return
    fi
    systemctl daemon-reload
    if systemctl --quiet is-active systemd-udevd.service; then
        udevadm control --reload
        udevadm trigger --subsystem-match=tty --subsystem-match=backlight
    fi
    if [[ -n $screen ]]; then start_on_screen; else start_serving; fi
}

start_serving() {
    systemctl --no-block start getty@tty1.service || true
    [[ ! -e $units/pandemic-link.path ]] || systemctl start pandemic-link.path
    # The app has written its link by the time that it tells systemd that it is ready.
    timeout 150 systemctl restart pandemic-companion.service ||
        refuse "It is installed, but the app did not start. Run: sudo companion doctor"
    echo "Installed. To get a link that makes a browser the table, at any time, run: sudo companion link"
    # Output that is not a terminal may be going to a log.
    if [[ -t 1 ]]; then "$prefix/current/bin/companion" link || true; fi
}

start_on_screen() {
    echo "Installed. The app is starting; if it does not appear, run: sudo companion doctor"
    systemctl --no-block restart pandemic-companion.service
    # This comes last, since it ends a login on the Pi's own screen, and this script with it.
    systemctl --no-block stop getty@tty1.service
}

remove_old_releases() {
    local release
    for release in "$prefix"/release.*; do
        [[ $release -ef $prefix/current ]] || rm -rf "$release"
    done
    # The kiosk would go on starting an earlier update from a wheel.
    as_kiosk rm -rf "$state/kiosk/updates"
}

read_options "$@"
check_system
install_packages
install_app
install_system_files
[[ -z $country || -n $image ]] || install_hotspot
[[ -z $image ]] || install_hotspot_later
choose_hotspot
[[ -z $serial_pins ]] || install_serial_pins
install_units
remove_old_releases
start
