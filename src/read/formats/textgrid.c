/* Praat's TextGrid in its long, short and chronological forms. All three are a stream of quoted
   strings and numbers, among labels that do not count. */
#include "read/formats/textgrid.h"

#include "base/embedded.h"
#include "read/formats/readers.h"
#include "read/tabular/tiers.h"
#include "read/times.h"

enum { SIGNATURE_BYTES = 200 };

typedef enum { TOKEN_END, TOKEN_STRING, TOKEN_NUMBER, TOKEN_OPEN_STRING } TokenKind;

typedef struct {
    TokenKind kind;
    Span text; /* of a string: within its quotes, with inner quotes doubled */
    size_t line;
} Token;

typedef struct {
    uint32_t number;
    bool has_points;
} GridTier;

typedef struct {
    Source *source;
    size_t at, line;
    Tiers tiers;
    ARRAY(GridTier) listed; /* as the file numbers them; two may share a name */
    TextGridOutline outline;
} TextGrid;

static const char CHRONOLOGICAL[] = "Praat chronological TextGrid text file";

bool looks_like_textgrid(const Source *source) {
    Span head =
        span_trim(span_slice(source->text, 0, size_min(source->text.size, SIGNATURE_BYTES)));
    Span first = span_slice(head, 0, span_find(head, "\n"));
    return span_find(first, "\"ooTextFile") < first.size ||
           (span_starts_with(first, "\"") && span_find(first, CHRONOLOGICAL) < first.size);
}

static void skip_until(TextGrid *grid, const char *stops) {
    Span text = grid->source->text;
    while (grid->at < text.size && !strchr(stops, text.data[grid->at])) {
        grid->at++;
    }
}

static Token take_string(TextGrid *grid) {
    Span text = grid->source->text;
    Token token = {TOKEN_OPEN_STRING, {0}, grid->line};
    for (size_t start = ++grid->at; grid->at < text.size; grid->at++) {
        grid->line += text.data[grid->at] == '\n';
        if (text.data[grid->at] == '"' && (++grid->at == text.size || text.data[grid->at] != '"')) {
            token.kind = TOKEN_STRING;
            token.text = span_slice(text, start, grid->at - 1);
            break;
        }
    }
    return token;
}

static Token next_token(TextGrid *grid) {
    Span text = grid->source->text;
    while (grid->at < text.size) {
        size_t start = grid->at;
        char first = text.data[start];
        if (first == '"') {
            return take_string(grid);
        }
        grid->at++;
        grid->line += first == '\n';
        if (first == '!' || first == '[') {
            skip_until(grid, first == '!' ? "\n" : "]\n");
        } else if (!strchr(" \t\n=]", first)) {
            skip_until(grid, " \t\n=\"![");
            if (is_digit(first) || strchr("+-.", first)) {
                return (Token){TOKEN_NUMBER, span_slice(text, start, grid->at), grid->line};
            }
        }
    }
    return (Token){TOKEN_END, {0}, grid->line};
}

static bool at_end(TextGrid *grid) {
    TextGrid ahead = *grid;
    return next_token(&ahead).kind == TOKEN_END;
}

static bool refuse(TextGrid *grid, Token found, const char *expected) {
    if (found.kind == TOKEN_END || found.kind == TOKEN_OPEN_STRING) {
        return fail_source(grid->source, found.line,
                           "the TextGrid ends where %s should be; it is cut short, or a quote is "
                           "not closed",
                           expected);
    }
    return fail_source(grid->source, found.line,
                       "expected %s in the TextGrid, not '%s'; check the sizes of the tiers, and "
                       "that quotes inside a text are doubled",
                       expected, excerpt(found.text).text);
}

static bool take_text(TextGrid *grid, const char *what, Span *text) {
    Token token = next_token(grid);
    *text = token.text;
    return token.kind == TOKEN_STRING ? source_undouble_quotes(grid->source, text)
                                      : refuse(grid, token, what);
}

static bool take_time(TextGrid *grid, double *time) {
    Token token = next_token(grid);
    return (token.kind == TOKEN_NUMBER && parse_time(token.text, time)) ||
           refuse(grid, token, "a time");
}

static bool take_count(TextGrid *grid, uint64_t *count) {
    Token token = next_token(grid);
    return (token.kind == TOKEN_NUMBER && span_to_unsigned(token.text, count)) ||
           refuse(grid, token, "a count");
}

static bool read_tier_head(TextGrid *grid, GridTier *tier) {
    Token class = next_token(grid);
    Span name = {0};
    double ignored = 0;
    tier->has_points = span_is(class.text, "TextTier");
    if (!tier->has_points && !span_is(class.text, "IntervalTier")) {
        return refuse(grid, class, "a tier");
    }
    return take_text(grid, "the tier's name", &name) && take_time(grid, &ignored) &&
           take_time(grid, &ignored) && tiers_find(&grid->tiers, name, &tier->number) &&
           (ARRAY_PUSH(grid->listed, *tier) || fail_memory(grid->source->error));
}

/* An empty interval is the silence between segments. */
static bool read_item(TextGrid *grid, GridTier tier) {
    Entry entry = {0};
    if (!take_time(grid, &entry.start)) {
        return false;
    }
    entry.line = grid->line;
    entry.end = entry.start;
    return (tier.has_points || take_time(grid, &entry.end)) &&
           take_text(grid, "a text", &entry.text) &&
           (!trim_white_space(entry.text).size || tiers_annotate(&grid->tiers, tier.number, entry));
}

static bool read_tiers(TextGrid *grid, uint64_t count, bool chronological) {
    bool ok = true;
    for (; ok && count; count--) {
        GridTier tier = {0};
        uint64_t items = 0;
        ok = read_tier_head(grid, &tier) && (chronological || take_count(grid, &items));
        for (; ok && items; items--) {
            ok = read_item(grid, tier);
        }
    }
    grid->outline.tiers_end = grid->at;
    while (ok && !at_end(grid)) {
        Token token = next_token(grid);
        uint64_t number = 0;
        if (!chronological || !span_to_unsigned(token.text, &number) || number < 1 ||
            number > grid->listed.count) {
            return refuse(grid, token, chronological ? "a tier's number" : "the end");
        }
        ok = read_item(grid, grid->listed.items[number - 1]);
    }
    return ok;
}

static bool read_grid(TextGrid *grid) {
    Token type = next_token(grid);
    bool chronological = span_is(type.text, CHRONOLOGICAL);
    if (!chronological && (!span_starts_with(type.text, "ooTextFile") ||
                           !span_is(next_token(grid).text, "TextGrid"))) {
        return fail_source(
            grid->source, type.line,
            "this is not a TextGrid; in Praat, select one alone and choose \"Save as "
            "text file\"");
    }
    uint64_t count = 0;
    if (!take_time(grid, &grid->outline.start) || !take_time(grid, &grid->outline.end)) {
        return false;
    }
    TextGrid ahead = *grid;
    grid->outline.count = next_token(&ahead).text;
    grid->outline.chronological = chronological;
    return (at_end(grid) || take_count(grid, &count)) && read_tiers(grid, count, chronological);
}

/* A backslash in X-SAMPA follows one of these. */
static const char SAMPA_BASES[] = "BGHIJKLMNORUXhjlprsvxz3@?<>!|=-:";

/* What a tier's backslashes are. */
typedef struct {
    size_t trigraphs, others;
    bool unlike_sampa;
} Backslashes;

static bool load_trigraphs(SpanMap *table, Error *error) {
    Lines lines = {embedded_find("src/read/formats/textgrid_trigraphs.txt"), 0};
    bool ok = true;
    for (Span line; next_line(&lines, &line);) {
        for (Span entry; ok && !span_starts_with(line, "; ") && next_field(&line, &entry);) {
            ok = span_map_add(table, span_slice(entry, 0, 2), span_slice(entry, 2, entry.size),
                              error);
        }
    }
    return ok;
}

/* What the backslash at `at` stands for with the next two bytes, or nothing. The signs that change
   Praat's style of text stand for themselves before a space. */
static Span letter_at(const SpanMap *table, Span text, size_t at) {
    Span code = span_slice(text, at + 1, size_min(at + 3, text.size));
    if (code.size == 2 && code.data[1] == ' ' && strchr("%#^_", code.data[0])) {
        return span_slice(code, 0, 1);
    }
    return span_map_find(table, code);
}

static void convert(const SpanMap *table, Span text, Backslashes *seen, Buffer *out) {
    buffer_clear(out);
    for (size_t at = 0; at < text.size; at++) {
        Span letter = {0};
        if (text.data[at] == '\\') {
            letter = letter_at(table, text, at);
            ++*(letter.size ? &seen->trigraphs : &seen->others);
            seen->unlike_sampa |= !at || !strchr(SAMPA_BASES, text.data[at - 1]);
        }
        buffer_add(out, letter.size ? letter : span_slice(text, at, at + 1));
        at += letter.size ? 2 : 0;
    }
}

/* The first pass only counts. */
static bool convert_tiers(Tiers *tiers, const SpanMap *table, Backslashes *seen, Buffer *text) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < tiers->annotations.count; i++) {
            Annotation *annotation = &tiers->annotations.items[i];
            Backslashes own = seen[annotation->tier];
            Span *sample = &tiers->list.items[annotation->tier].sample;
            bool is_sample = sample->data == annotation->entry.text.data;
            bool is_sampa = !own.unlike_sampa && own.others > own.trigraphs;
            convert(table, annotation->entry.text, pass ? &own : &seen[annotation->tier], text);
            if (pass && !is_sampa && !source_keep(tiers->source, text, &annotation->entry.text)) {
                return false;
            }
            *sample = is_sample ? annotation->entry.text : *sample;
        }
    }
    return true;
}

/* Replaces trigraphs, such as \ef for an open e, by their letters, except on a tier in X-SAMPA. */
static bool convert_trigraphs(Tiers *tiers) {
    if (!span_has(tiers->source->text, '\\')) {
        return true;
    }
    Error *error = tiers->source->error;
    SpanMap table = {0};
    Buffer text = {0};
    Backslashes *seen = array_new(tiers->list.count, sizeof *seen);
    bool ok = seen ? load_trigraphs(&table, error) && convert_tiers(tiers, &table, seen, &text)
                   : fail_memory(error);
    span_map_free(&table);
    free(seen);
    buffer_free(&text);
    return ok;
}

bool read_textgrid(Source *source) {
    TextGrid grid = {.source = source, .line = 1, .tiers = {.source = source}};
    bool ok = read_grid(&grid) && convert_trigraphs(&grid.tiers) &&
              source_describe(source, "Praat TextGrid") && tiers_to_segments(&grid.tiers);
    tiers_free(&grid.tiers);
    free(grid.listed.items);
    return ok;
}

bool outline_textgrid(Source *source, TextGridOutline *outline) {
    TextGrid grid = {.source = source, .line = 1, .tiers = {.source = source}};
    bool ok = read_grid(&grid);
    *outline = grid.outline;
    for (size_t i = 0; ok && i < grid.tiers.list.count; i++) {
        ok = strings_add(&outline->names, grid.tiers.list.items[i].name) ||
             fail_memory(source->error);
    }
    tiers_free(&grid.tiers);
    free(grid.listed.items);
    return ok;
}
