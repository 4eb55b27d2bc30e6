# Turns a page of the manual into the body of a man page. It knows the Markdown that docs/ uses:
# headings, paragraphs, lists, fenced blocks, tables, code spans, bold and links.

function replace(text, old, new,    out, at) {
    out = ""
    while ((at = index(text, old))) {
        out = out substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return out text
}

function literal(text) {
    return replace(replace(replace(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq")
}

function prose(text,    link) {
    while (match(text, /\[[^]]*\]\([^)]*\)/)) {
        link = substr(text, RSTART + 1, RLENGTH - 1)
        text = substr(text, 1, RSTART - 1) substr(link, 1, index(link, "](") - 1) \
            substr(text, RSTART + RLENGTH)
    }
    return text
}

# Both kinds of emphasis may go on over a line's end.
function inline(text,    parts, count, i, out) {
    count = split(literal(prose(text)), parts, "`")
    for (i = 1; i <= count; i++) {
        if (i > 1) {
            in_code = !in_code
            out = out (in_code ? "\\fB" : "\\fR")
        }
        out = out (in_code ? parts[i] : replace(parts[i], "**", ""))
    }
    return "\\&" out
}

# A table's row becomes a paragraph under its first cell.
function row(    cells, count, i, cell) {
    count = split(replace($0, "\\|", "\001"), cells, "|")
    for (i = 2; i < count; i++) {
        cell = replace(cells[i], "\001", "|")
        gsub(/^ +| +$/, "", cell)
        if (!in_table) {
            heads[i] = cell
        } else if (i == 2) {
            print ".TP\n" inline(cell)
        } else if (cell != "") {
            print (i > 3 ? ".br\n" : "") inline(count > 4 ? heads[i] ": " cell : cell)
        }
    }
    in_table = 1
}

/^```/ {
    fenced = !fenced
    if (match($0, /file=/)) {
        print ".PP\n\\fI" literal(substr($0, RSTART + RLENGTH)) "\\fR:"
    }
    print fenced ? ".PP\n.RS 4\n.nf" : ".fi\n.RE"
    next
}
fenced { print "\\&" literal($0); next }
/^\|[-:| ]*$/ { next }
/^\|/ { row(); next }
/^$/ { in_table = in_code = 0; parted = 1; next }
/^# / { print ".SH DESCRIPTION"; next }
sub(/^## /, "") { print ".SH " literal(toupper(replace(prose($0), "`", ""))); next }
sub(/^#+ /, "") { print ".SS " inline($0); next }
sub(/^[-*] /, "") { print ".IP \\(bu 2"; parted = 0 }
match($0, /^[0-9]+\. /) { print ".IP " $1 " 4"; $0 = substr($0, RLENGTH + 1); parted = 0 }
parted { print ".PP"; parted = 0 }
{ sub(/^ +/, ""); print inline($0) }
END { print ".SH SEE ALSO\n.BR orthofold (1)" }
