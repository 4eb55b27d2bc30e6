#!/bin/sh
# Prints orthofold.1: the template, with the program's own help in place of the line @COMMANDS@.
#   man_commands.sh PROGRAM VERSION TEMPLATE
set -eu
program=$1

commands=$("$program" --help | sed -n '/^Commands:$/,/^$/s/^  \([a-z]*\) .*/\1/p')
[ -n "$commands" ]
sed -e "s/@VERSION@/$2/" -e '/^@COMMANDS@$/,$d' "$3"
for command in $commands; do
    help=$("$program" "$command" --help)
    echo ".SS $command"
    # shellcheck disable=SC2016 # the backquotes are the help's own
    printf '%s\n' "$help" | sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\\&&/" \
        -e 's/`\([^`]*\)`/\\fB\1\\fR/g' | awk '
        sub(/^Usage: /, "") { print "\\fB" $1, $2 "\\fR" substr($0, length($1 $2) + 2); next }
        /^$/ { print ".PP"; next }
        /^[A-Z][a-z ]*:$/ { print "\\fI" $0 "\\fR"; next }
        /^  \\-\\-/ {
            # One space parts an option from its value, and more part a switch from its help.
            option = $1
            rest = substr($0, length(option) + 4)
            value = rest ~ /^ / ? "" : $2
            rest = substr(rest, length(value) + 1)
            sub(/^ +/, "", rest)
            print ".TP\n\\fB" option "\\fR" (value == "" ? "" : " \\fI" value "\\fR") "\n\\&" rest
            next
        }
        { print }'
done
sed '1,/^@COMMANDS@$/d' "$3"
