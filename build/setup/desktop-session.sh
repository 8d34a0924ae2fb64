#!/bin/sh
# Runs a command on a throwaway desktop: its own display, session bus and unlocked keychain.
# Nothing touches the screen or the keychain of the person who runs it.
set -eu

if [ "${1:-}" = --inside ]; then
  shift
  printf test | gnome-keyring-daemon --unlock --components=secrets >/dev/null 2>&1
  exec "$@" 2>&3
fi

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
mkdir -m 700 "$home/run"
unset WAYLAND_DISPLAY GNOME_KEYRING_CONTROL XDG_CURRENT_DESKTOP
export XDG_DATA_HOME="$home/data" XDG_RUNTIME_DIR="$home/run" XDG_SESSION_TYPE=x11 NO_AT_BRIDGE=1 GTK_USE_PORTAL=0

# The bus logs each service that it starts, so only the command's own errors are let through.
xvfb-run --auto-servernum --server-num="$((100 + $$ % 800))" --server-args='-screen 0 2000x1200x24' \
  sh -c 'exec dbus-run-session -- sh "$@" 3>&2 2>/dev/null' sh "$0" --inside "$@"
