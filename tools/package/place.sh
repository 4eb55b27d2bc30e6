#!/bin/sh
# Installs or uninstalls, from one list of files. tools/make/install.mk sets the environment:
#   place.sh install|uninstall SHARED_LIBRARY LINK_TO_IT...
# shellcheck disable=SC2153 # the names in capitals come from the environment
set -eu
umask 022
action=$1
library=$2
shift 2

# Clears the way to the installed path $1, and succeeds if something is to be put there.
vacate() {
    rm -f "$DESTDIR$1" || exit
    [ "$action" = install ] || return 1
    mkdir -p "$(dirname "$DESTDIR$1")" || exit
}

# place MODE FILE INSTALLED_PATH
place() {
    if vacate "$3"; then
        install -m "$1" "$2" "$DESTDIR$3"
    fi
}

# A path as pkg-config wants it: relative to the prefix, so that it can be moved, and escaped.
pc_path() {
    case $1 in
    "$PREFIX"/*) printf '%s\n' "\${prefix}${1#"$PREFIX"}" ;;
    *) printf '%s\n' "$1" ;;
    esac | sed 's/ /\\ /g'
}

case $PREFIX in
/* | '') ;;
*)
    echo "PREFIX must be an absolute path, such as \"\$HOME/.local\", not $PREFIX" >&2
    exit 2
    ;;
esac

place 755 "$BUILD/orthofold" "$BINDIR/orthofold"
place 644 src/orthofold.h "$INCLUDEDIR/orthofold.h"
place 644 "$BUILD/liborthofold.a" "$LIBDIR/liborthofold.a"
place 644 "$BUILD/$library" "$LIBDIR/$library"
for link in "$@"; do
    if vacate "$LIBDIR/$link"; then
        ln -s "$library" "$DESTDIR$LIBDIR/$link"
    fi
done
# The header needs no other library's, so users of the shared library need no other package.
if vacate "$LIBDIR/pkgconfig/orthofold.pc"; then
    cat >"$DESTDIR$LIBDIR/pkgconfig/orthofold.pc" <<END
prefix=$(pc_path "$PREFIX")
libdir=$(pc_path "$LIBDIR")
includedir=$(pc_path "$INCLUDEDIR")

Name: orthofold
Description: Scores speech recognition against a fixed reference, across scripts
Version: $VERSION
Cflags: -I\${includedir}
Libs: -L\${libdir} -lorthofold
Libs.private: $LIBS
END
fi
place 644 "$BUILD/orthofold.1" "$MANDIR/man1/orthofold.1"
place 644 "$BUILD/orthofold-table.5" "$MANDIR/man5/orthofold-table.5"
place 644 "$BUILD/orthofold.bash" "$DATADIR/bash-completion/completions/orthofold"
for file in tables/*; do
    place 644 "$file" "$DATADIR/orthofold/$file"
done
# The manual keeps its layout, so that its links and commands work where it is installed.
find LICENSE ./*.md docs refs tools/examples -type f ! -path 'docs/man/*' | while read -r file; do
    place 644 "$file" "$DOCDIR/${file#./}"
done

if [ "$action" = uninstall ]; then
    for folder in "$DESTDIR$DOCDIR" "$DESTDIR$DATADIR/orthofold"; do
        find "$folder" -depth -type d -exec rmdir {} \; 2>/dev/null || true
    done
fi
# The loader finds libraries in the system's folders through a cache.
case $(uname -s):$(id -u):$DESTDIR:$LIBDIR in
Linux:0::/usr/*) ldconfig || echo "warning: run ldconfig, so that programs find the library" >&2 ;;
esac
echo "orthofold $VERSION: ${action}ed in $DESTDIR$PREFIX"
