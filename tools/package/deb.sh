#!/bin/sh
# Makes BUILD/orthofold_VERSION_ARCHITECTURE.deb from what `make deb` has staged in BUILD/deb/:
#   deb.sh BUILD VERSION
set -eu
umask 022
version=$2
maintainer=${DEB_MAINTAINER:-The orthofold authors <orthofold@example.invalid>}
architecture=$(dpkg --print-architecture)
# The last commit's time makes the package the same bytes each time.
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH

cd "$1/deb"
root=debian/orthofold
doc=$root/usr/share/doc/orthofold
mkdir -p $root/DEBIAN

strip --remove-section=.comment $root/usr/bin/orthofold
strip --remove-section=.comment --strip-unneeded $root/usr/lib/*/liborthofold.so."$version"
strip --strip-debug --enable-deterministic-archives $root/usr/lib/*/liborthofold.a
gzip -9n $root/usr/share/man/man*/*

{
    printf 'Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/\n'
    printf 'Upstream-Name: orthofold\n'
    printf 'Comment: Tables and models credit their sources in their own headers.\n\nFiles: *\n'
    sed -n 's/^Copyright (c)/Copyright:/p' $doc/LICENSE
    echo 'License: Expat'
    sed -n '/^Permission/,$p' $doc/LICENSE | sed -e 's/^$/./' -e 's/^/ /'
} >$doc/copyright
printf 'orthofold (%s) unstable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' "$version" \
    "$version" "$maintainer" "$(date -Ru -d "@$SOURCE_DATE_EPOCH")" | gzip -9n >$doc/changelog.gz

echo "liborthofold ${version%%.*} orthofold (>= $version)" >$root/DEBIAN/shlibs
echo 'activate-noawait ldconfig' >$root/DEBIAN/triggers
# dpkg-shlibdeps reads the package's name from a source package's control file.
printf 'Source: orthofold\n\nPackage: orthofold\nArchitecture: any\n' >debian/control
depends=$(dpkg-shlibdeps -O --warnings=0 $root/usr/bin/orthofold \
    $root/usr/lib/*/liborthofold.so."$version")
cat >$root/DEBIAN/control <<END
Package: orthofold
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk --apparent-size $root/usr | cut -f1)
Depends: ${depends#shlibs:Depends=}
Section: science
Priority: optional
Description: speech recognition scorer that works across scripts
 orthofold computes word and character error rates when the reference and the
 recogniser's output are written differently, and says how much of the error
 is the recogniser's and how much is the scoring pipeline's.
 .
 This package has the program, the C library with its header, and the manual.
END
(cd $root && find usr -type f | LC_ALL=C sort | xargs -d '\n' md5sum >DEBIAN/md5sums)

package=orthofold_${version}_$architecture.deb
dpkg-deb --root-owner-group --build $root "../$package" >/dev/null
echo "$1/$package"
