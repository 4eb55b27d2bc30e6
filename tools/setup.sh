#!/bin/sh
# Checks for, or installs, the system packages of some purposes:
#   setup.sh check|install PURPOSE...
set -eu

# A line is a Debian package and a command that succeeds when what it provides is there.
needs() {
    cc=${CC:-cc}
    has="${PKG_CONFIG:-pkg-config} --exists"
    python=/usr/bin/python3
    [ -x $python ] || python=python3
    case $1 in
    build)
        cat <<END
build-essential echo '#include <stdio.h>' | $cc -E -
pkg-config ${PKG_CONFIG:-pkg-config} --version
libicu-dev $has icu-uc icu-i18n
libutf8proc-dev $has libutf8proc
libcjson-dev $has libcjson
libsndfile1-dev $has sndfile
libmpg123-dev $has libmpg123
nettle-dev $has nettle
libexpat1-dev $has expat
zlib1g-dev $has zlib
libminizip-dev $has minizip
END
        ;;
    test)
        cat <<END
libcmocka-dev $has cmocka
python3 $python -c 'import unittest, zipfile'
END
        ;;
    lint)
        cat <<END
clang command -v clang
libclang-rt-dev ls "\$(clang -print-runtime-dir)"/*fuzzer*
clang-format command -v clang-format
clang-tidy command -v clang-tidy
shellcheck command -v shellcheck
flake8 $python -c 'import flake8'
mypy $python -c 'import mypy'
gcovr $python -c 'import gcovr'
END
        ;;
    conformance)
        cat <<END
python3-scipy $python -c 'import scipy'
sctk command -v sctk
END
        ;;
    python)
        cat <<END
python3-pandas $python -c 'import pandas'
END
        ;;
    oldest)
        cat <<END
gcc-11 command -v gcc-11
END
        ;;
    programs)
        cat <<END
texlive-latex-base command -v pdflatex
praat command -v praat
END
        ;;
    browser)
        cat <<END
chromium command -v chromium
firefox-esr command -v firefox-esr || command -v firefox
nodejs command -v node
npm command -v npm
fonts-noto-core ls /usr/share/fonts/truetype/noto/NotoSansArabic*
END
        ;;
    package)
        cat <<END
git command -v git
dpkg-dev command -v dpkg-shlibdeps
man-db command -v man
clang command -v clang
python3-venv $python -c 'import ensurepip'
END
        ;;
    sources)
        cat <<END
build-essential command -v make && command -v g++
dpkg-dev command -v dpkg-source
patch command -v patch
xz-utils command -v xz
bzip2 command -v bzip2
icu-devtools command -v icupkg
python3 $python -c 'import tarfile, zipfile'
END
        ;;
    web)
        cat <<END
emscripten command -v emcc
esbuild command -v esbuild
END
        ;;
    portable)
        cat <<END
npm command -v npm
python3-venv $python -c 'import ensurepip'
bubblewrap command -v bwrap
wine command -v wine
wine64 ls /usr/lib/wine/wine64
END
        ;;
    bench)
        cat <<END
libedlib-dev echo '#include <edlib.h>' | $cc -E -
sctk command -v sctk
END
        ;;
    *)
        echo "setup.sh: unknown purpose '$1'" >&2
        exit 2
        ;;
    esac
}

missing() {
    for purpose in "$@"; do
        list=$(needs "$purpose")
        echo "$list" | while read -r package probe; do
            sh -c "$probe" >/dev/null 2>&1 </dev/null || printf ' %s' "$package"
        done
    done
}

action=$1
shift
packages=$(missing "$@")
[ -n "$packages" ] || exit 0

if [ "$action" = check ] || ! command -v apt-get >/dev/null; then
    echo "These are missing (Debian's and Ubuntu's names):$packages" >&2
    echo "Install them with your package manager, or with: sh tools/setup.sh install $*" >&2
    exit 1
fi

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing:$packages"
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages
