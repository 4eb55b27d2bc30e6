/* Reading and writing the lines of a context model:

       group N m n        the letters m and n form the group N
       kind C N S         the groups N and S form the kind C
       contexts l_ g_*k   where features are taken around the choice _, and at which level
       trust 50           the head start of a rule's first reading
       choice u w         starts the classifier for these readings
       N_*C -20           a feature, and its weight for each reading but the first

   In a feature, * is a place that is ignored, . the edge of the word, and ? any other letter. */
#include "spelling/context/context_model.h"

#include "spelling/seen.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

enum { MOST_CLASSIFIERS = 256 };

/* How patterns show the first three symbols, the place of the choice, and an empty reading. */
static const char BUILT_IN[] = "*.?";
static const char PLACE = '_';
static const char NOTHING[] = "{nothing}";

static bool add_symbol(ContextModel *model, uint32_t spelling, uint8_t level) {
    size_t symbol = model->symbols.keys.count;
    model->symbol_levels[symbol] = level;
    model->parents[symbol] = (uint8_t)symbol;
    return key_add(&model->symbols, spelling) != NOT_FOUND;
}

bool context_start(ContextModel *model) {
    bool ok = true;
    for (size_t symbol = 0; ok && symbol < FIRST_FREE_SYMBOL; symbol++) {
        ok = add_symbol(model, (uint32_t)BUILT_IN[symbol], LEVEL_LETTER);
    }
    return ok;
}

void context_free(ContextModel *model) {
    for (size_t i = 0; i < model->classifiers.count; i++) {
        key_index_free(&model->classifiers.items[i].features);
        free(model->classifiers.items[i].weights.items);
    }
    free(model->classifiers.items);
    key_index_free(&model->symbols);
    arena_free(&model->arena);
}

/* Declares a word of one character as a new symbol. */
static bool declare(ContextModel *model, const KeywordLines *lines, Span word, uint8_t level,
                    uint32_t *symbol) {
    size_t at = 0;
    uint32_t spelling = utf8_next(word, &at);
    *symbol = (uint32_t)model->symbols.keys.count;
    if (at < word.size || spelling == (uint32_t)PLACE || spelling == '#' ||
        key_find(&model->symbols, spelling) != NOT_FOUND || *symbol == SYMBOL_LIMIT - 1) {
        return fail_line(lines,
                         "'%.*s' must be one character that is not in use yet, and a model may "
                         "have 250 such",
                         QUOTED(word));
    }
    return add_symbol(model, spelling, level) || fail_memory(lines->error);
}

static bool read_group_or_kind(ContextModel *model, const KeywordLines *lines, uint8_t level) {
    Span rest = lines->value;
    Span word;
    uint32_t parent = 0;
    if (!next_word(&rest, &word)) {
        return fail_line(lines, "give a name and members, as in 'group N m n'");
    }
    bool ok = declare(model, lines, word, level, &parent);
    while (ok && next_word(&rest, &word)) {
        size_t at = 0;
        uint32_t member = key_find(&model->symbols, utf8_next(word, &at));
        if (level == LEVEL_GROUP) {
            ok = declare(model, lines, word, LEVEL_LETTER, &member);
        } else if (at < word.size || member == NOT_FOUND ||
                   model->symbol_levels[member] != LEVEL_GROUP) {
            ok = fail_line(lines, "'%.*s' is no group; declare it above", QUOTED(word));
        }
        if (ok) {
            model->parents[member] = (uint8_t)parent;
        }
    }
    return ok;
}

/* Finds the place in a window at which a pattern starts, and checks that it fits. */
static bool first_place(const KeywordLines *lines, Span pattern, size_t *place) {
    const char *mark = memchr(pattern.data, PLACE, pattern.size);
    size_t before = mark ? utf8_length((Span){pattern.data, (size_t)(mark - pattern.data)}) : 0;
    *place = WINDOW_SIDE - before;
    return (mark && !memchr(mark + 1, PLACE, (size_t)(pattern.data + pattern.size - mark - 1)) &&
            before <= WINDOW_SIDE && utf8_length(pattern) - before <= WINDOW_SIDE + 1) ||
           fail_line(
               lines,
               "'%.*s' is not understood; a pattern is a _ with up to %d symbols on each side",
               QUOTED(pattern), WINDOW_SIDE);
}

static bool read_contexts(ContextModel *model, const KeywordLines *lines) {
    static const char levels[] = "lgk";
    for (Span rest = lines->value, word; next_word(&rest, &word);) {
        size_t place = 0;
        Window context = {{0}};
        if (!first_place(lines, word, &place)) {
            return false;
        }
        for (size_t at = 0; at < word.size; at++) {
            const char *level = memchr(levels, word.data[at], LEVEL_COUNT);
            if (level) {
                context.levels[level - levels] |= (uint64_t)0xFF << (8 * place);
            } else if (word.data[at] != PLACE && word.data[at] != BUILT_IN[SYMBOL_IGNORED]) {
                return fail_line(lines, "a context has only l, g, k and * around its _");
            }
            place += word.data[at] != PLACE;
        }
        if (model->context_count == MOST_CONTEXTS) {
            return fail_line(lines, "a model may have %d contexts", MOST_CONTEXTS);
        }
        model->contexts[model->context_count++] = context;
    }
    return true;
}

/* Takes a weight off the line's value. */
static bool read_weight(KeywordLines *lines, int16_t *weight) {
    Span word = {0};
    uint64_t size = 0;
    bool negative = next_word(&lines->value, &word) && word.data[0] == '-';
    if (!span_to_unsigned(span_slice(word, negative, word.size), &size) || size > LARGEST_WEIGHT) {
        return fail_line(lines, "a whole number from -%d to %d is missing here", LARGEST_WEIGHT,
                         LARGEST_WEIGHT);
    }
    *weight = (int16_t)(negative ? -(int)size : (int)size);
    return true;
}

static bool read_choice(ContextModel *model, const KeywordLines *lines) {
    Classifier added = {0};
    bool valid = model->classifiers.count < MOST_CLASSIFIERS;
    for (Span rest = lines->value, word; valid && next_word(&rest, &word);) {
        size_t count = added.reading_count;
        word.size = span_is(word, NOTHING) ? 0 : word.size;
        valid = count < MOST_CANDIDATES &&
                (!count || span_compare(added.readings[count - 1], word) <= 0);
        if (valid) {
            added.readings[added.reading_count++] = word;
        }
    }
    if (!valid || added.reading_count < 2) {
        return fail_line(lines,
                         "a choice lists 2 to %d readings in the order of their "
                         "bytes, and a model may have %d choices",
                         MOST_CANDIDATES, MOST_CLASSIFIERS);
    }
    return ARRAY_PUSH(model->classifiers, added) || fail_memory(lines->error);
}

static bool read_feature(ContextModel *model, KeywordLines *lines) {
    uint64_t feature = 0;
    size_t place = 0;
    if (!first_place(lines, lines->keyword, &place)) {
        return false;
    }
    for (size_t at = 0; at < lines->keyword.size;) {
        uint32_t spelling = utf8_next(lines->keyword, &at);
        uint32_t symbol = key_find(&model->symbols, spelling);
        if (symbol != NOT_FOUND) {
            feature |= (uint64_t)symbol << (8 * place++);
        } else if (spelling != (uint32_t)PLACE) {
            return fail_line(lines, "%s is in no group; declare it above",
                             codepoint_label(spelling).text);
        }
    }
    if (!model->classifiers.count) {
        return fail_line(lines, "weights must follow a line like 'choice u w'");
    }
    Classifier *classifier = &model->classifiers.items[model->classifiers.count - 1];
    FeatureWeights *weights = classifier_weights(classifier, feature);
    bool ok = weights || fail_memory(lines->error);
    for (size_t i = 1; ok && i < classifier->reading_count; i++) {
        ok = read_weight(lines, &weights->of[i]);
    }
    return ok && (!lines->value.size || fail_line(lines, "there are more weights than readings"));
}

static bool is_feature(Span keyword) {
    return memchr(keyword.data, PLACE, keyword.size) != NULL;
}

static bool is_declaration(Span keyword) {
    return span_is(keyword, "group") || span_is(keyword, "kind") || span_is(keyword, "contexts") ||
           span_is(keyword, "trust");
}

bool lines_at_context(const KeywordLines *lines) {
    return is_feature(lines->keyword) || is_declaration(lines->keyword) ||
           span_is(lines->keyword, "choice");
}

bool context_read_line(ContextModel *model, KeywordLines *lines) {
    Span keyword = lines->keyword;
    if (is_feature(keyword)) {
        return read_feature(model, lines);
    }
    if (span_is(keyword, "choice")) {
        return read_choice(model, lines);
    }
    if (span_is(keyword, "contexts")) {
        return read_contexts(model, lines);
    }
    if (span_is(keyword, "trust")) {
        return read_weight(lines, &model->trust);
    }
    return read_group_or_kind(model, lines, span_is(keyword, "group") ? LEVEL_GROUP : LEVEL_KIND);
}

/* Leaves out the ignored places at either end. */
static void write_feature(const ContextModel *model, uint64_t feature, Buffer *out) {
    size_t first = 0;
    size_t end = (size_t)2 * WINDOW_SIDE;
    while (first < WINDOW_SIDE && !(uint8_t)(feature >> (8 * first))) {
        first++;
    }
    while (end > WINDOW_SIDE && !(uint8_t)(feature >> (8 * (end - 1)))) {
        end--;
    }
    for (size_t place = first; place <= end; place++) {
        buffer_add_repeated(out, PLACE, place == WINDOW_SIDE);
        if (place < end) {
            utf8_add(out, (uint32_t)model->symbols.keys.items[(uint8_t)(feature >> (8 * place))]);
        }
    }
}

static int compare_features(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static void write_classifier(const ContextModel *model, const Classifier *classifier, Buffer *out) {
    size_t count = classifier->weights.count;
    uint64_t *features = array_new(count, sizeof *features);
    if (!features) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        features[i] = classifier->features.keys.items[i];
    }
    array_sort(features, count, sizeof *features, compare_features);
    buffer_add_text(out, "\nchoice");
    for (size_t i = 0; i < classifier->reading_count; i++) {
        Span reading = classifier->readings[i];
        buffer_format(out, " %.*s", SPAN_ARGS(reading.size ? reading : span_of(NOTHING)));
    }
    buffer_add_byte(out, '\n');
    for (size_t i = 0; i < count; i++) {
        uint32_t number = key_find(&classifier->features, features[i]);
        write_feature(model, features[i], out);
        for (size_t reading = 1; reading < classifier->reading_count; reading++) {
            buffer_format(out, " %d", classifier->weights.items[number].of[reading]);
        }
        buffer_add_byte(out, '\n');
    }
    free(features);
}

void context_write(const ContextModel *model, const LoadedFile *source, Buffer *out) {
    for (KeywordLines lines = lines_start(source, NULL); lines_next(&lines);) {
        if (span_is(lines.keyword, "source") || is_declaration(lines.keyword) ||
            lines_at_seen(&lines)) {
            buffer_format(out, "%.*s\n", SPAN_ARGS(lines.line));
        }
    }
    for (size_t i = 0; i < model->classifiers.count; i++) {
        write_classifier(model, &model->classifiers.items[i], out);
    }
}
