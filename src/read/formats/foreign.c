/* Refusing files whose markup, times or cells would be scored as words. */
#include "corpus/recordings.h"
#include "read/formats/readers.h"
#include "read/times.h"

enum { HEAD_BYTES = 2048, LINES_TRIED = 500, LONGEST_MARKER = 8 };

#define EXPORT "export the transcript as ELAN, TextGrid, SRT, a table or plain text"

typedef struct {
    const char *sign, *what;
} ForeignSign;

static const ForeignSign BINARY_STARTS[] = {
    {"\xD0\xCF\x11\xE0", "an old or encrypted Office file; save it as .xlsx or .docx"},
    {"ooBinaryFile", "a binary Praat file; in Praat, choose \"Save as text file\""},
    {"%PDF-", "a PDF file; " EXPORT},
    {"PAR1\x15", "a Parquet file; save it as CSV or JSON Lines"},
    {"BZh91AY", "compressed with bzip2; unpack it"},
    {"\xFD\x37zXZ", "compressed with xz; unpack it"},
    {"\x28\xB5\x2F\xFD", "compressed with Zstandard; unpack it"}};

static const ForeignSign TEXT_STARTS[] = {
    {"@UTF8", "a CHAT transcript"},
    {"@Begin", "a CHAT transcript"},
    {"@Font:", "a CHAT transcript"},
    {"\\_sh ", "a Toolbox file"},
    {"{\\rtf", "an RTF document"},
    {"\\documentclass", "a LaTeX document"},
    {"%YAML", "a YAML file"},
    {"[Script Info]", "a SubStation Alpha file"},
    {"#!MLF!#", "an HTK label file"},
    {"Scenarist_SCC", "a Scenarist caption file"},
    {"# sent_id =", "a CoNLL-U file"},
    {"# newdoc", "a CoNLL-U file"},
    {"{'", "a Python value, which is not JSON"},
    {"[{'", "a Python value, which is not JSON"},
    {"['", "a Python value, which is not JSON"},
    {"version https://git-lfs", "a Git LFS pointer, in the place of a file that was not fetched"}};

static const ForeignSign ELEMENTS[] = {{"<Trans", "a Transcriber file"},
                                       {"<tt", "a TTML file"},
                                       {"<basic-transcription", "an EXMARaLDA file"},
                                       {"<TEI", "a TEI document"},
                                       {"<CHAT", "a TalkBank XML file"},
                                       {"<html", "a web page"}};

bool check_not_binary(Source *source) {
    for (size_t i = 0; i < COUNT_OF(BINARY_STARTS); i++) {
        if (span_starts_with(source->text, BINARY_STARTS[i].sign)) {
            return fail_source(source, 0, "this is %s", BINARY_STARTS[i].what);
        }
    }
    return true;
}

/* A line such as "<s> a b </s>" is words between tags, and "<lY" is Buckwalter. A document has a
   declaration, or other elements inside one that is closed at the very end. */
static bool is_xml(Span text) {
    if (span_starts_with(text, "<?xml") || span_starts_with(text, "<!")) {
        return true;
    }
    size_t name = 1;
    while (name < text.size && !strchr(" \t\n>", text.data[name])) {
        name++;
    }
    if (!span_starts_with(text, "<") || !span_ends_with(text, ">") || text.size < 2 * name + 3) {
        return false;
    }
    Span inside = span_slice(text, name, text.size - name - strlen("<>"));
    Span closing = span_slice(text, name + inside.size, text.size - 1);
    Span first_closing = span_slice(inside, span_find(inside, "</"), inside.size);
    Span own = span_slice(text, 1, name);
    bool closes_early = first_closing.size > name + 1 && first_closing.data[name + 1] == '>' &&
                        span_equal(span_slice(first_closing, 2, name + 1), own);
    return span_starts_with(closing, "</") &&
           span_equal(span_slice(closing, 2, closing.size), own) && !closes_early &&
           (first_closing.size || span_find(inside, "/>") < inside.size ||
            span_find(inside, "=\"") < inside.size);
}

static const char *name_markup(Span text) {
    for (size_t i = 0; i < COUNT_OF(TEXT_STARTS); i++) {
        if (span_starts_with(text, TEXT_STARTS[i].sign)) {
            return TEXT_STARTS[i].what;
        }
    }
    Span head = span_slice(text, 0, size_min(text.size, HEAD_BYTES));
    if (span_starts_with(head, "SPEAKER ") && span_find(head, " <NA> ") < head.size) {
        return "an RTTM file";
    }
    if (!span_starts_with(text, "<") || !is_xml(text)) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(ELEMENTS); i++) {
        if (span_find(head, ELEMENTS[i].sign) < head.size) {
            return ELEMENTS[i].what;
        }
    }
    return "an XML document";
}

bool check_not_markup(Source *source) {
    const char *what = name_markup(span_trim(source->text));
    return !what ||
           fail_source(source, 0, "this is %s, and its markup would count as words; " EXPORT, what);
}

static bool is_chat_line(Span line) {
    size_t colon = span_find(line, ":\t");
    return strchr("*%@", line.data[0]) && colon < line.size &&
           !span_has(span_slice(line, 0, colon), ' ');
}

static bool is_toolbox_line(Span line) {
    size_t end = 1;
    while (end < line.size && line.data[end] >= 'a' && line.data[end] <= 'z') {
        end++;
    }
    return line.data[0] == '\\' && end > 2 && end <= LONGEST_MARKER + 1 && end < line.size &&
           line.data[end] == ' ';
}

static bool is_json_line(Span line) {
    return span_starts_with(line, "[\"") || span_starts_with(line, "{\"") || span_is(line, "[") ||
           span_is(line, "{") || (span_starts_with(line, "\"") && span_ends_with(line, "\","));
}

/* Seconds with decimals, or the large counts of samples that TIMIT and HTK write. */
static bool has_two_times(Span line) {
    Span first = {0};
    Span second = {0};
    double start = 0;
    double end = 0;
    return next_field(&line, &first) && next_field(&line, &second) && parse_time(first, &start) &&
           parse_time(second, &end) && start <= end && line.size &&
           (is_all_digits(second) ? second.size > strlen("2000") : span_has(first, '.'));
}

/* A code, and a separator with no space after it: "u1,the red fox" or "LJ001-0001|Printing". */
static bool starts_with_cell(Span line) {
    size_t size = 0;
    while (size < line.size && !strchr(" \t,;|", line.data[size])) {
        size++;
    }
    if (size == line.size || !strchr(",;|", line.data[size])) {
        return false;
    }
    Span code = span_slice(line, 0, size);
    double number = 0;
    Span word = {0};
    Span rest = line;
    next_field(&rest, &word);
    bool is_prose = is_all_digits(code) && line.data[size] != '|' &&
                    (word.size == size + 1 || parse_time(word, &number));
    return !is_prose &&
           (has_digit(code) || span_has(code, '_') || without_media_extension(code).size < size);
}

/* "u1 | the red fox", or a row of a table in Markdown. */
static bool has_bars(Span line) {
    Span first = {0};
    Span second = {0};
    Span rest = line;
    next_field(&rest, &first);
    next_field(&rest, &second);
    /* Speech models write a bar between words that are spelled out letter by letter. */
    return (span_is(first, "|") && span_ends_with(line, "|")) ||
           (has_digit(first) && span_is(second, "|") && span_find(rest, " | ") == rest.size);
}

static bool is_cue_timing(Span line) {
    size_t arrow = span_find(line, " --> ");
    return arrow < line.size && !strchr("[(", line.data[0]) &&
           has_digit(span_slice(line, 0, arrow));
}

/* "- id: u1", or "  text: the red fox" once its margin is gone. */
static bool is_yaml_line(Span line) {
    line = span_slice(line, span_starts_with(line, "- ") ? 2 : 0, line.size);
    return span_starts_with(line, "id: ") || span_starts_with(line, "text: ");
}

static bool ends_in_id(Span line) {
    size_t open = line.size;
    while (open && !strchr("( ", line.data[open - 1])) {
        open--;
    }
    Span id = span_slice(line, open, line.size);
    return open && line.data[open - 1] == '(' && span_ends_with(id, ")") && has_digit(id);
}

/* STM and CTM have two times after two or three names. */
static bool has_nist_times(Span line) {
    Span field = {0};
    for (size_t skipped = 1; skipped <= 3 && next_field(&line, &field); skipped++) {
        Span rest = line;
        Span start = {0};
        Span end = {0};
        double time = 0;
        if (skipped > 1 && next_field(&rest, &start) && next_field(&rest, &end) &&
            span_has(start, '.') && span_has(end, '.') && !span_ends_with(end, ".") &&
            span_to_double(start, &time) && span_to_double(end, &time)) {
            return true;
        }
    }
    return false;
}

typedef struct {
    bool (*fits)(Span line);
    size_t least;   /* lines that must fit */
    size_t percent; /* and their share of all lines */
    const char *what;
    const char *remedy, *formats; /* either may be empty */
} LineKind;

static const LineKind LINE_KINDS[] = {
    {is_chat_line, 1, 30, "the codes of a CHAT transcript", EXPORT, ""},
    {is_toolbox_line, 2, 50, "the markers of a Toolbox file", EXPORT, ""},
    {is_json_line, 1, 60, "JSON's quotes and brackets", "", "json"},
    {is_yaml_line, 2, 25, "the keys of a YAML file", "save it as JSON", "lines"},
    {is_cue_timing, 1, 10, "the times of subtitles", "save the transcript as SRT", "srt"},
    {ends_in_id, 2, 60, "ids in parentheses", "--format trn needs one on every line", "trn lines"},
    {has_nist_times, 2, 60, "names and times", "stm and ctm need them on every line", "stm ctm"},
    {has_two_times, 1, 90, "a start and an end",
     "save it as a table with the header start, end, text", "lines"},
    {starts_with_cell, 2, 60, "the cells of a table", "", "csv kaldi"},
    {has_bars, 2, 60, "the cells of a table", "", "csv"}};

bool check_prose(Source *source) {
    for (size_t i = 0; i < COUNT_OF(LINE_KINDS); i++) {
        const LineKind *kind = &LINE_KINDS[i];
        Lines lines = {source->text, 0};
        size_t tried = 0;
        size_t fitting = 0;
        size_t first = 0;
        for (Span line; tried < LINES_TRIED && next_filled_line(&lines, &line); tried++) {
            first = kind->fits(line) && !fitting++ ? lines.number : first;
        }
        if (fitting >= kind->least && fitting * 100 >= tried * kind->percent) {
            source->other_formats = kind->formats;
            return fail_source(source, first, "the lines hold %s, which would count as words%s%s",
                               kind->what, kind->remedy[0] ? "; " : "", kind->remedy);
        }
    }
    return true;
}
