#!/bin/sh
# Fetches Debian's source packages, and unpacks each with its patches: sources.sh FOLDER NAME...
# apt checks them against its signed index. It gets a list and a cache of its own, so this needs no
# root and changes nothing in the system.
set -eu
mkdir -p "$1/apt/lists/partial" "$1/apt/none"
folder=$(cd "$1" && pwd)
shift
cd "$folder/apt"

# shellcheck disable=SC2016 # apt fills these in
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT) #$(ORIGIN)' \
    'Identifier: Packages' | grep -E '#(Debian|Ubuntu)$' | sort -u >sources.list
if [ ! -s sources.list ]; then
    echo "apt knows no repository of Debian's or Ubuntu's; run: sudo apt-get update" >&2
    exit 1
fi
own_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$folder/apt/sources.list" -o Dir::Cache="$folder/apt" \
        -o Dir::Etc::SourceParts="$folder/apt/none" -o Dir::State::Lists="$folder/apt/lists" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}
own_apt update

for name in "$@"; do
    # A mirror may lack the author's signature file, which a whole download would ask for.
    own_apt source --only-source --download-only --tar-only "$name"
    own_apt source --only-source --download-only --diff-only "$name"
    mkdir -p "../$name"
    tar -xf "$name"_*.orig.tar.*[zx2] --strip-components=1 -C "../$name"
    tar -xf "$name"_*.debian.tar.* -C "../$name"
    if [ -f "../$name/debian/patches/series" ]; then
        sed '/^#/d; /^ *$/d; s/ .*//' "../$name/debian/patches/series" | while read -r patch; do
            patch --quiet -d "../$name" -p1 -i "debian/patches/$patch"
        done
    fi
done
cd .. && rm -rf apt
