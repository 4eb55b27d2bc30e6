#!/bin/sh
# Compiles the libraries into one archive, with their headers and licences beside it:
#   CC=... CXX=... AR=... CFLAGS=... libraries.sh SOURCES FOLDER
# It names each library's files and settings itself, because a configure script takes minutes under
# Emscripten. The settings hold for any little-endian target with a POSIX C library.
set -eu
src=$(cd "$1" && pwd)
rm -rf "$2"
mkdir -p "$2/include/cjson" "$2/include/nettle" "$2/include/ogg" "$2/include/unicode" "$2/objects"
out=$(cd "$2" && pwd)
include=$out/include

# compile NAME COMPILER FOLDER FLAGS FILES, where FILES may hold patterns
compile() {
    echo "  $1"
    mkdir -p "$out/objects/$1"
    # shellcheck disable=SC2086 # the last two are lists of words
    (cd "$src/$3" && realpath $5) | (cd "$out/objects/$1" &&
        xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 12 $2 -c $CFLAGS -w -DNDEBUG \
            -ffunction-sections -fdata-sections "-ffile-prefix-map=$src/=" -I. -I"$include" $4)
}

# define NAME=VALUE...: prints them as a header. A name alone is 1.
define() {
    for setting in "$@"; do
        case $setting in
        *=*) echo "#define ${setting%%=*} ${setting#*=}" ;;
        *) echo "#define $setting 1" ;;
        esac
    done
}

# configure NAME SETTING...: writes the config.h of a library
configure() {
    mkdir -p "$out/objects/$1"
    config=$out/objects/$1/config.h
    shift
    define HAVE_STDINT_H HAVE_INTTYPES_H HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGS_H HAVE_UNISTD_H \
        HAVE_SYS_TYPES_H HAVE_SYS_STAT_H HAVE_LIMITS_H HAVE_LRINT HAVE_LRINTF HAVE_LROUND \
        _FILE_OFFSET_BITS=64 'PACKAGE_NAME=""' 'PACKAGE_VERSION=""' "$@" >"$config"
}

version_of() {
    sed -n '1s/.*(\([0-9]*:\)\{0,1\}\([0-9.]*[0-9]\).*/\2/p' "$src/$1/debian/changelog"
}

cd "$src"
cp icu/source/common/unicode/*.h icu/source/i18n/unicode/*.h "$include/unicode"
cp utf8proc/utf8proc.h libsndfile/include/sndfile.h zlib/zlib.h zlib/zconf.h minizip/unzip.h \
    minizip/ioapi.h expat/expat/lib/expat.h expat/expat/lib/expat_external.h \
    mpg123/src/libmpg123/fmt123.h "$include"
cp cjson/cJSON.h "$include/cjson"
cp nettle/sha2.h nettle/base16.h nettle/nettle-types.h "$include/nettle"
define "NETTLE_VERSION_MAJOR=$(version_of nettle | cut -d. -f1)" >"$include/nettle/version.h"
cp libogg/include/ogg/*.h "$include/ogg"
cp -r flac/include/FLAC libvorbis/include/vorbis "$include"
cp -r opus/include "$include/opus"
sed -E 's/@INCLUDE_[A-Z_]*@/1/; s/@SIZE(..)@/int\1_t/; s/@USIZE(..)@/uint\1_t/' \
    libogg/include/ogg/config_types.h.in >"$include/ogg/config_types.h"
sed -E 's/@API_VERSION@/47/; s/@BUILD_NO_LARGENAME@/1/; s/@INCLUDE_STDLIB_H@/#include <stdlib.h>/
    s|@INCLUDE_SYS_TYPE_H@|#include <sys/types.h>|' mpg123/src/libmpg123/mpg123.h.in \
    >"$include/mpg123.h"

compile utf8proc "$CC" utf8proc -O2 utf8proc.c
compile cjson "$CC" cjson "" cJSON.c
compile zlib "$CC" zlib "-O2 -DHAVE_UNISTD_H" \
    "adler32.c crc32.c inflate.c inffast.c inftrees.c zutil.c"
compile minizip "$CC" minizip "-DUSE_FILE32API -DNOUNCRYPT" "unzip.c ioapi.c"
configure nettle UNUSED= NORETURN= PRINTF_STYLE\(f,a\)=
compile nettle "$CC" nettle "-O2 -DHAVE_CONFIG_H" \
    "sha256.c sha256-compress.c write-be32.c base16-encode.c"
configure expat BYTEORDER=1234 XML_DTD XML_NS XML_GE XML_CONTEXT_BYTES=1024 XML_POOR_ENTROPY
mv "$config" "${config%/*}/expat_config.h"
compile expat "$CC" expat/expat/lib -O2 "xmlparse.c xmlrole.c xmltok.c"

compile ogg "$CC" libogg/src "" "bitwise.c framing.c"
compile vorbis "$CC" libvorbis/lib "-I$src/libvorbis/lib" "analysis.c bitrate.c block.c codebook.c
    envelope.c floor?.c info.c lookup.c lpc.c lsp.c mapping0.c mdct.c psy.c registry.c res0.c
    sharedbook.c smallft.c synthesis.c vorbisenc.c window.c"
configure opus OPUS_BUILD VAR_ARRAYS
compile opus "$CC" opus "-DHAVE_CONFIG_H $(printf -- " -I$src/opus/%s" include celt silk silk/float)" \
    "celt/[a-n]*.c celt/[p-z]*.c silk/*.c silk/float/*.c src/analysis.c src/mlp*.c src/opus.c
    src/opus_??coder.c src/opus_multistream*.c src/repacketizer.c"
configure flac FLAC__HAS_OGG FLAC__NO_ASM HAVE_FSEEKO HAVE_SYS_PARAM_H CPU_IS_BIG_ENDIAN=0 \
    CPU_IS_LITTLE_ENDIAN WORDS_BIGENDIAN=0 ENABLE_64_BIT_WORDS=0
compile flac "$CC" flac/src/libFLAC \
    "-DHAVE_CONFIG_H -I$src/flac/include -I$src/flac/src/libFLAC/include" "*.c"
# MP3 is left to mpg123, so libsndfile is built without it.
configure sndfile COMPILER_IS_GCC CPU_IS_LITTLE_ENDIAN CPU_IS_BIG_ENDIAN=0 CPU_CLIPS_NEGATIVE=0 \
    CPU_CLIPS_POSITIVE=0 HAVE_EXTERNAL_XIPH_LIBS HAVE_MPEG=0 HAVE_SSIZE_T HAVE_SYS_TIME_H \
    HAVE_GETTIMEOFDAY HAVE_GMTIME_R HAVE_DECL_S_IRGRP OS_IS_WIN32=0 USE_WINDOWS_API=0 \
    ENABLE_EXPERIMENTAL_CODE=0 SIZEOF_OFF_T=8 SIZEOF_INT64_T=8 SIZEOF_LONG=__SIZEOF_LONG__ \
    SIZEOF_VOIDP=__SIZEOF_POINTER__ SIZEOF_WCHAR_T=4 _GNU_SOURCE
compile sndfile "$CC" libsndfile/src "-I$src/libsndfile/src" \
    "[a-m]*.c nist.c nms_adpcm.c [o-s]*.c txw.c [u-x]*.c"
for codec in ALAC G72x GSM610; do
    compile "sndfile-$codec" "$CC" "libsndfile/src/$codec" "-I../sndfile -I$src/libsndfile/src" \
        "$(cd "libsndfile/src/$codec" && find . -name '*.c' ! -name '*test*')"
done
configure mpg123 OPT_GENERIC REAL_IS_FLOAT IEEE_FLOAT GAPLESS FRAME_INDEX INDEX_SIZE=1000 NO_ICY \
    NO_FEEDER NO_WARNING NO_ERRORMSG HAVE_STRERROR HAVE_SIGNAL_H HAVE_DIRENT_H HAVE_STDIO_H \
    lfs_alias_t=off_t LFS_ALIAS_BITS=64 SIZEOF_OFF_T=8 SIZEOF_LONG=__SIZEOF_LONG__ \
    MPG123_NO_LARGENAME
compile mpg123 "$CC" mpg123/src/libmpg123 "$(printf -- " -I$src/mpg123/src%s" "" /compat /libmpg123)" \
    "../compat/compat.c ../compat/compat_str.c dct64.c equalizer.c format.c frame.c id3.c index.c
    layer?.c libmpg123.c ntom.c optimize.c parse.c readers.c stringbuf.c synth.c synth_8bit.c
    synth_real.c synth_s32.c tabinit.c"

icu="-std=c++17 -fno-exceptions -DU_STATIC_IMPLEMENTATION -DU_ENABLE_DYLOAD=0 -DUCONFIG_NO_FILE_IO
    -DUCONFIG_NO_COLLATION -DU_CHARSET_IS_UTF8 -I$src/icu/source/common -I$src/icu/source/i18n"
compile icu-common "$CXX" icu/source/common "$icu -DU_COMMON_IMPLEMENTATION" "*.cpp"
compile icu-i18n "$CXX" icu/source/i18n "$icu -DU_I18N_IMPLEMENTATION" "*.cpp"

# Of ICU's data, these stay: encodings, characters' properties, transliterators, numbers in words
# with the locales and the root of the currencies that they need, and the word breaks of Thai, on
# which its transliterator rests. The large encodings of East Asian mainframes and X11 go.
data=$(echo icu/source/data/in/icudt*l.dat)
name=$(basename "$data" l.dat)
cd "$out/objects"
icupkg --list "$src/$data" |
    grep -E -e '^(brkitr|coll|curr|lang|region|unit|zone)/|\.spp$|^(zoneinfo64|metaZones)\.' \
        -e '^(icu-internal-compound|euc-tw|cns-11643|iso-ir-165)' \
        -e '^ibm-(93[03579]|954|964|1364|1371|1388|139[09]|16684|33722)_' |
    grep -Ev '^curr/(root|pool|res_index|supplementalData)\.|^brkitr/(res_index|word|thaidict)\.' |
    grep -v '^brkitr/root\.' >unused.lst
icupkg --ignore-deps --remove unused.lst "$src/$data" "${name}l.dat"
printf '%s\n' ".section .rodata.icu,$DATA_SECTION" ".globl ${name}_dat" ".type ${name}_dat,@object" \
    ".p2align 4" "${name}_dat:" ".incbin \"${name}l.dat\"" \
    ".size ${name}_dat,$(wc -c <"${name}l.dat")" >data.s
mkdir data
# shellcheck disable=SC2086 # a list of words
$CC $CFLAGS -w -c data.s -o data/data.o

# Libraries have files of the same name, so the archive is appended to and not updated.
$AR qcs "$out/libraries.a" ./*/*.o
for library in "$src"/*/; do
    library=$(basename "$library")
    printf '\n\n==== %s %s ====\n\n' "$library" "$(version_of "$library")"
    cat "$src/$library/debian/copyright"
done >"$out/licences.txt"
for licence in LGPL-2.1 LGPL-3 GPL-3 Apache-2.0; do
    printf '\n\n==== /usr/share/common-licenses/%s ====\n\n' $licence
    cat /usr/share/common-licenses/$licence
done >>"$out/licences.txt"
cd "$out" && rm -r objects
