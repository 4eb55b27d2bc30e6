#!/bin/sh
# Prints a C file that defines embedded_files (src/base/embedded.h) from the files named.
set -eu

echo '#include "base/embedded.h"'
number=0
for path in "$@"; do
    echo "static const char file_${number}[] = \"\""
    od -An -v -to1 "$path" | sed 's/  */\\/g; s/\\$//; s/.*/"&"/'
    echo ';'
    number=$((number + 1))
done

echo 'const EmbeddedFile embedded_files[] = {'
number=0
for path in "$@"; do
    echo "    {\"$path\", {file_$number, sizeof file_$number - 1}},"
    number=$((number + 1))
done
echo '    {NULL, {NULL, 0}}};'
