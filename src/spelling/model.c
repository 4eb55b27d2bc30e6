/* Reading a spelling model's file, and writing its rows. */
#include "spelling/model.h"

#include "spelling/pair_file.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

enum { MOST_SITES = 256 };

/* How patterns show the symbols that no line declares, and the place of the choice. */
static const char BUILT_IN[] = "*.?";
static const char PLACE = '_';

typedef struct {
    Model *model;
    KeywordLines lines;
    uint8_t by_spelling[DIRECT_LIMIT]; /* each low character's symbol in a pattern, plus one */
} ModelParser;

void model_free(Model *model) {
    if (!model) {
        return;
    }
    for (size_t i = 0; i < model->sites.count; i++) {
        free(model->sites.items[i].rows);
    }
    pair_model_free(&model->pairs);
    free(model->sites.items);
    free(model->preamble.items);
    seen_free(&model->seen);
    arena_free(&model->arena);
    free(model);
}

bool site_put(Site *site, WeightRow row) {
    /* Most lookups fail, and those are quick only in a sparse table. */
    if (site->row_count * 3 >= site->capacity) {
        Site grown = *site;
        grown.capacity = size_max(site->capacity * 4, 64);
        grown.rows = array_new(grown.capacity, sizeof(WeightRow));
        if (!grown.rows) {
            return false;
        }
        for (size_t i = 0; i < site->capacity; i++) {
            if (site->rows[i].used) {
                *site_row(&grown, site->rows[i].key) = site->rows[i];
            }
        }
        free(site->rows);
        *site = grown;
    }
    WeightRow *place = site_row(site, row.key);
    site->row_count += !place->used;
    *place = row;
    place->used = true;
    return true;
}

/* The symbol that a pattern writes so, or SYMBOL_LIMIT. */
static size_t find_symbol(const ModelParser *reader, uint32_t spelling) {
    if (spelling < DIRECT_LIMIT) {
        return reader->by_spelling[spelling] ? reader->by_spelling[spelling] - 1U : SYMBOL_LIMIT;
    }
    for (size_t symbol = 0; symbol < reader->model->symbol_count; symbol++) {
        if (reader->model->spellings[symbol] == spelling) {
            return symbol;
        }
    }
    return SYMBOL_LIMIT;
}

static size_t add_symbol(ModelParser *reader, uint32_t spelling, uint8_t level) {
    Model *model = reader->model;
    size_t symbol = model->symbol_count++;
    model->spellings[symbol] = spelling;
    model->symbol_levels[symbol] = level;
    model->parents[symbol] = (uint8_t)symbol;
    if (spelling < DIRECT_LIMIT) {
        reader->by_spelling[spelling] = (uint8_t)(symbol + 1);
    }
    return symbol;
}

/* Declares a word of one character as a new symbol. */
static bool declare(ModelParser *reader, Span word, uint8_t level, size_t *symbol) {
    size_t at = 0;
    uint32_t spelling = utf8_next(word, &at);
    if (at < word.size || spelling == (uint32_t)PLACE || spelling == '#' ||
        find_symbol(reader, spelling) != SYMBOL_LIMIT ||
        reader->model->symbol_count == SYMBOL_LIMIT - 1) {
        return fail_line(&reader->lines,
                         "'%.*s' must be one character that is not in use yet, and a model may "
                         "have 250 such",
                         QUOTED(word));
    }
    *symbol = add_symbol(reader, spelling, level);
    return true;
}

/* `group N m n` declares letters; `kind C N S` gathers groups. */
static bool read_set(ModelParser *reader, uint8_t level) {
    Model *model = reader->model;
    Span rest = reader->lines.value;
    Span word;
    size_t parent = 0;
    if (!next_word(&rest, &word)) {
        return fail_line(&reader->lines, "give a name and members, as in 'group N m n'");
    }
    bool ok = declare(reader, word, level, &parent);
    while (ok && next_word(&rest, &word)) {
        size_t at = 0;
        size_t member = find_symbol(reader, utf8_next(word, &at));
        if (level == 1) {
            ok = declare(reader, word, 0, &member);
        } else if (at < word.size || member == SYMBOL_LIMIT || model->symbol_levels[member] != 1) {
            ok = fail_line(&reader->lines, "'%.*s' is no group; declare it above", QUOTED(word));
        }
        if (ok) {
            model->parents[member] = (uint8_t)parent;
        }
    }
    return ok;
}

/* Finds how many places stand before the `_` of a pattern, and checks that it fits a window. */
static bool first_place(const ModelParser *reader, Span pattern, size_t *place) {
    const char *mark = memchr(pattern.data, PLACE, pattern.size);
    size_t before = mark ? utf8_length((Span){pattern.data, (size_t)(mark - pattern.data)}) : 0;
    *place = WINDOW_SIDE - before;
    return (mark && !memchr(mark + 1, PLACE, (size_t)(pattern.data + pattern.size - mark - 1)) &&
            before <= WINDOW_SIDE && utf8_length(pattern) - before <= WINDOW_SIDE + 1) ||
           fail_line(
               &reader->lines,
               "'%.*s' is not understood; a pattern is a _ with up to %d symbols on each side",
               QUOTED(pattern), WINDOW_SIDE);
}

static bool read_contexts(ModelParser *reader) {
    static const char levels[] = "lgk";
    Model *model = reader->model;
    Span rest = reader->lines.value;
    for (Span word; next_word(&rest, &word);) {
        size_t place = 0;
        Window context = {{0}};
        if (!first_place(reader, word, &place)) {
            return false;
        }
        for (size_t at = 0; at < word.size; at++) {
            const char *level = strchr(levels, word.data[at]);
            if (level) {
                context.levels[level - levels] |= (uint64_t)0xFF << (8 * place);
            } else if (word.data[at] != PLACE && word.data[at] != BUILT_IN[SYMBOL_IGNORED]) {
                return fail_line(&reader->lines, "a context has only l, g, k and * around its _");
            }
            place += word.data[at] != PLACE;
        }
        if (model->context_count == MOST_CONTEXTS) {
            return fail_line(&reader->lines, "a model may have %d contexts", MOST_CONTEXTS);
        }
        model->contexts[model->context_count++] = context;
    }
    return true;
}

static bool read_weight(const ModelParser *reader, Span *rest, int16_t *weight) {
    Span word = {0};
    uint64_t size = 0;
    bool negative = next_word(rest, &word) && word.data[0] == '-';
    if (!span_to_unsigned(span_slice(word, negative, word.size), &size) || size > LARGEST_WEIGHT) {
        return fail_line(&reader->lines, "a whole number from -%d to %d is missing here",
                         LARGEST_WEIGHT, LARGEST_WEIGHT);
    }
    *weight = (int16_t)(negative ? -(int)size : (int)size);
    return true;
}

static bool read_choice(ModelParser *reader) {
    Site site = {0};
    Span rest = reader->lines.value;
    bool valid = reader->model->sites.count < MOST_SITES;
    for (Span word; valid && next_word(&rest, &word);) {
        word.size = span_is(word, "{nothing}") ? 0 : word.size;
        valid =
            site.reading_count < MOST_CANDIDATES &&
            (!site.reading_count || span_compare(site.readings[site.reading_count - 1], word) <= 0);
        if (valid) {
            site.readings[site.reading_count++] = word;
        }
    }
    if (!valid || site.reading_count < 2) {
        return fail_line(&reader->lines,
                         "a choice lists 2 to %d readings in the order of their "
                         "bytes, and a model may have %d choices",
                         MOST_CANDIDATES, MOST_SITES);
    }
    return ARRAY_PUSH(reader->model->sites, site) || fail_memory(reader->lines.error);
}

static bool read_row(ModelParser *reader) {
    Model *model = reader->model;
    Span pattern = reader->lines.keyword;
    Span rest = reader->lines.value;
    WeightRow row = {0};
    size_t place = 0;
    if (!first_place(reader, pattern, &place)) {
        return false;
    }
    for (size_t at = 0; at < pattern.size;) {
        uint32_t spelling = utf8_next(pattern, &at);
        size_t symbol = find_symbol(reader, spelling);
        if (symbol != SYMBOL_LIMIT) {
            row.key |= (uint64_t)symbol << (8 * place++);
        } else if (spelling != (uint32_t)PLACE) {
            return fail_line(&reader->lines, "%s is in no group; declare it above",
                             codepoint_label(spelling).text);
        }
    }
    if (!model->sites.count) {
        return fail_line(&reader->lines, "weights must follow a line like 'choice u w'");
    }
    Site *site = &model->sites.items[model->sites.count - 1];
    for (size_t i = 1; i < site->reading_count; i++) {
        if (!read_weight(reader, &rest, &row.weights[i - 1])) {
            return false;
        }
    }
    return (!rest.size || fail_line(&reader->lines, "there are more weights than readings")) &&
           (site_put(site, row) || fail_memory(reader->lines.error));
}

static bool read_trust(ModelParser *reader) {
    int16_t trust = 0;
    bool ok = read_weight(reader, &reader->lines.value, &trust);
    reader->model->trust = trust;
    return ok;
}

static bool read_line(ModelParser *reader) {
    KeywordLines *lines = &reader->lines;
    Span keyword = lines->keyword;
    if (memchr(keyword.data, PLACE, keyword.size)) {
        return read_row(reader);
    }
    if (span_is(keyword, "pairs")) {
        return pair_model_read(lines, &reader->model->pairs);
    }
    if (span_is(keyword, "choice")) {
        return read_choice(reader);
    }
    if (lines_at_heading(lines) && !span_is(keyword, "source")) {
        return lines_read_heading(lines);
    }
    if (!ARRAY_PUSH(reader->model->preamble, lines->line)) {
        return fail_memory(lines->error);
    }
    if (lines_at_seen(lines)) {
        return seen_read(&reader->model->seen, lines);
    }
    if (span_is(keyword, "group") || span_is(keyword, "kind")) {
        return read_set(reader, span_is(keyword, "group") ? 1 : 2);
    }
    if (span_is(keyword, "contexts") || span_is(keyword, "trust")) {
        return span_is(keyword, "trust") ? read_trust(reader) : read_contexts(reader);
    }
    return span_is(keyword, "source") ||
           fail_line(lines,
                     "'%.*s' does not belong in a spelling model; `orthofold learn` makes one",
                     QUOTED(lines->line));
}

static bool read_model(ModelParser *reader, Loader *loader) {
    Model *model = reader->model;
    for (size_t symbol = 0; symbol < FIRST_FREE_SYMBOL; symbol++) {
        add_symbol(reader, (uint32_t)BUILT_IN[symbol], 0);
    }
    bool ended = false;
    while (!ended && lines_next(&reader->lines)) {
        ended = span_is(reader->lines.line, "end");
        if (!ended && !read_line(reader)) {
            return false;
        }
    }
    if (!lines_finish(&reader->lines, loader)) {
        return false;
    }
    if (!ended || lines_next(&reader->lines)) {
        return fail_line(&reader->lines, "a model's last line must be 'end', so this one is cut "
                                         "short or added to; learn it again");
    }
    model->heading = reader->lines.heading;
    for (uint32_t value = 0; value < DIRECT_LIMIT; value++) {
        size_t symbol = find_symbol(reader, value);
        bool listed = symbol >= FIRST_FREE_SYMBOL && symbol < SYMBOL_LIMIT &&
                      model->symbol_levels[symbol] == 0;
        model->direct[value] = listed             ? (uint8_t)symbol
                               : is_letter(value) ? SYMBOL_OTHER
                                                  : SYMBOL_EDGE;
    }
    return true;
}

Model *model_load(Loader *loader, const LoadedFile *source, Error *error) {
    ModelParser reader = {calloc(1, sizeof(Model)), lines_start(source, error), {0}};
    reader.lines.newest_format = MODEL_FORMAT;
    if (!(reader.model || fail_memory(error)) || !read_model(&reader, loader)) {
        model_free(reader.model);
        return NULL;
    }
    reader.model->source = source;
    return reader.model;
}

void model_write_row(const Model *model, const WeightRow *row, size_t reading_count, Buffer *out) {
    size_t first = 0;
    size_t end = (size_t)2 * WINDOW_SIDE;
    while (first < WINDOW_SIDE && !(uint8_t)(row->key >> (8 * first))) {
        first++;
    }
    while (end > WINDOW_SIDE && !(uint8_t)(row->key >> (8 * (end - 1)))) {
        end--;
    }
    for (size_t place = first; place <= end; place++) {
        buffer_add_repeated(out, PLACE, place == WINDOW_SIDE);
        if (place < end) {
            utf8_add(out, model->spellings[(uint8_t)(row->key >> (8 * place))]);
        }
    }
    for (size_t i = 1; i < reading_count; i++) {
        buffer_format(out, " %d", row->weights[i - 1]);
    }
    buffer_add_byte(out, '\n');
}
