#!/bin/sh
# Installs Hopfield Lab for this user alone, with no password. With --remove, takes it away again.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
data=${XDG_DATA_HOME:-$HOME/.local/share}
app=$HOME/.local/lib/hopfield-lab
bin=$HOME/.local/bin
entry=applications/hopfield-gui.desktop

case ${1:-} in
"")
    # Copied before the old one goes, since this script may be running from it.
    rm -rf "$app.new"
    mkdir -p "$app.new" "$bin" "$data"
    cp -RP "$here/." "$app.new"
    rm -rf "$app"
    mv "$app.new" "$app"
    ln -sf "$app/hopfield-gui" "$app/hopfield-cli" "$bin"
    cp -R "$app/share/." "$data"
    {
        grep -v '^Exec=' "$app/share/$entry"
        printf 'Exec="%s" %%F\n' "$app/hopfield-gui"
    } >"$data/$entry"
    echo "Hopfield Lab is in the applications menu. To remove it, run: $app/install.sh --remove"
    ;;
--remove)
    rm -rf "$app"
    rm -f "$bin/hopfield-gui" "$bin/hopfield-cli" "$data/$entry" "$data/mime/packages/hopfield-lab.xml" \
        "$data/icons/hicolor/scalable/apps/hopfield-lab.svg"
    echo "Hopfield Lab is removed. Your projects and settings are kept."
    ;;
*)
    echo "usage: install.sh [--remove]" >&2
    exit 2
    ;;
esac

# Not every desktop has these two.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
