/* Converting a segment by joining the records of its words. */
#include "profile/convert.h"

#include "profile/cache.h"
#include "profile/record.h"
#include "text/utf8.h"
#include "text/words.h"

/* Where one of the public functions keeps its result. */
typedef struct {
    Buffer texts[MAX_STAGES + 1];
    ARRAY(Lost) lost;
} TextResult;

typedef ARRAY(Symbol) SymbolResult;

struct Converter {
    const Profile *profile;
    Recorder recorder;
    TextResult reference, hypothesis;
    SymbolResult headline, readings, written;
};

Converter *converter_new(const Profile *profile, Error *error) {
    Converter *converter = calloc(1, sizeof *converter);
    if (!converter) {
        fail_memory(error);
        return NULL;
    }
    converter->profile = converter->recorder.runner.profile = profile;
    return converter;
}

static void text_result_free(TextResult *result) {
    for (size_t i = 0; i < COUNT_OF(result->texts); i++) {
        buffer_free(&result->texts[i]);
    }
    free(result->lost.items);
}

void converter_free(Converter *converter) {
    if (converter) {
        recorder_free(&converter->recorder);
        text_result_free(&converter->reference);
        text_result_free(&converter->hypothesis);
        free(converter->headline.items);
        free(converter->readings.items);
        free(converter->written.items);
        free(converter);
    }
}

/* The offset of the first character from `at` that is not white space. */
static inline size_t skip_spaces(Span text, size_t at) {
    for (size_t next = at; at < text.size && is_white_space(utf8_next(text, &next));) {
        at = next;
    }
    return at;
}

/* How many of eight bytes surely start no white space, which begins with a byte up to 0x20, with
   0xC2, or with one from 0xE0. */
static inline size_t sure_bytes(const char *bytes) {
    const uint64_t ones = 0x0101010101010101U;
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    uint64_t other = word ^ ones * 0xC2;
    uint64_t doubtful = (((word - ones * 0x21) & ~word) | ((other - ones) & ~other) |
                         (word & word << 1 & word << 2)) &
                        ones * 0x80;
    return doubtful ? (size_t)__builtin_ctzll(doubtful) / 8 : 8;
}

static inline size_t skip_word(Span text, size_t at) {
    while (at < text.size) {
        size_t sure = text.size - at >= 8 ? sure_bytes(text.data + at) : 0;
        at += sure;
        if (sure < 8) {
            size_t next = at;
            if (!utf8_is_continuation(text.data[at]) && is_white_space(utf8_next(text, &next))) {
                break;
            }
            at = size_max(next, at + 1);
        }
    }
    return at;
}

/* The cache is too large for the processor's own, so words are looked up in batches whose
   fetches from memory overlap. */
enum { BATCH_SIZE = 32 };

/* A walk through the units of a segment. */
typedef struct {
    Span text;
    Request request;
    size_t scanned; /* where the next batch starts */
    bool started;
    CacheKey batch[BATCH_SIZE];
    size_t batch_count, taken;
    Span unit;
    JoinCosts ahead; /* of the word at `scanned`, where words may be joined */
} UnitWalk;

static inline void units_start(UnitWalk *units, Span text, Request request) {
    units->text = text;
    units->request = request;
    units->scanned = skip_spaces(text, 0);
    units->started = false;
    units->batch_count = units->taken = 0;
}

static inline bool units_remain(const UnitWalk *units) {
    return units->taken < units->batch_count || units->scanned < units->text.size;
}

/* NULL as runner_fail explains. It lasts until the next call. */
static inline const char *find_record(Converter *converter, CacheKey key) {
    bool cached = converter->profile->reach != REACH_SEGMENT && key.word.size <= LONGEST_CACHED;
    const char *found = cached ? cache_find(converter->profile->cache, key) : NULL;
    if (found) {
        return found;
    }
    Buffer *record = &converter->recorder.record;
    bool ok = record_unit(&converter->recorder, (Request)(key.tag / PADDING_LIMIT), key.word,
                          key.tag % PADDING_LIMIT) &&
              buffer_reserve(record, CACHE_SLACK) &&
              (!cached || cache_add(converter->profile->cache, key, buffer_span(record)));
    return ok ? record->data : NULL;
}

static bool find_join_costs(Converter *converter, Span word, JoinCosts *costs) {
    const char *record =
        find_record(converter, cache_key(word, REQUEST_HYPOTHESIS_WHOLE * PADDING_LIMIT));
    for (size_t i = 0; record && i < converter->profile->info.stage_count + 3; i++) {
        record_field(&record);
    }
    return record && memcpy(costs, record, sizeof *costs);
}

/* Moves `*end`, that of the word at `at`, past the words that the model joins to it. */
static bool skip_joined(Converter *converter, UnitWalk *units, size_t at, size_t *end) {
    Span text = units->text;
    if (!units->started && !find_join_costs(converter, span_slice(text, at, *end), &units->ahead)) {
        return false;
    }
    while ((at = skip_spaces(text, *end)) < text.size) {
        JoinCosts last = units->ahead;
        size_t next = skip_word(text, at);
        if (!find_join_costs(converter, span_slice(text, at, next), &units->ahead)) {
            return false;
        }
        if (!words_join(last, units->ahead)) {
            break;
        }
        *end = next;
    }
    return true;
}

static bool fill_batch(Converter *converter, UnitWalk *units) {
    Reach reach = converter->profile->reach;
    Span text = units->text;
    size_t at = units->scanned;
    bool joins = converter->profile->weights.joins_words &&
                 units->request == REQUEST_HYPOTHESIS_WHOLE && reach != REACH_SEGMENT;
    size_t count = 0;
    for (; count < BATCH_SIZE && at < text.size; count++) {
        size_t end = reach == REACH_SEGMENT ? text.size : skip_word(text, at);
        if (joins && !skip_joined(converter, units, at, &end)) {
            return false;
        }
        Span unit = span_slice(text, at, end);
        at = skip_spaces(text, end);
        unsigned tag = (unsigned)units->request * PADDING_LIMIT;
        if (reach == REACH_SPACES) {
            tag |= (units->started ? SPACE_BEFORE : 0U) | (at < text.size ? SPACE_AFTER : 0U);
        }
        units->started = true;
        units->batch[count] = cache_key(unit, (uint8_t)tag);
        cache_prefetch_slot(converter->profile->cache, units->batch[count]);
    }
    for (size_t i = 0; i < count; i++) {
        cache_prefetch_entry(converter->profile->cache, units->batch[i]);
    }
    units->scanned = at;
    units->batch_count = count;
    units->taken = 0;
    return true;
}

/* Moves to the next unit, which must exist, and gives its record, or NULL as runner_fail explains.
 */
static inline const char *next_record(Converter *converter, UnitWalk *units) {
    if (units->taken == units->batch_count && !fill_batch(converter, units)) {
        return NULL;
    }
    CacheKey key = units->batch[units->taken++];
    units->unit = key.word;
    return find_record(converter, key);
}

/* Appends a record's text and a space. Most are short, and a copy of fixed size is quickest. */
static inline void add_field(Buffer *out, Span field) {
    if (field.size && buffer_reserve(out, field.size + CACHE_SLACK)) {
        char *end = out->data + out->size;
        if (field.size <= CACHE_SLACK) {
            memcpy(end, field.data, CACHE_SLACK);
        } else {
            memcpy(end, field.data, field.size);
        }
        end[field.size] = ' ';
        out->size += field.size + 1;
    }
}

static bool add_lost(TextResult *result, Span field, Span unit) {
    for (size_t at = 0; at < field.size; at += sizeof(RecordedLoss)) {
        RecordedLoss loss;
        memcpy(&loss, field.data + at, sizeof loss);
        Span word = {unit.data + loss.word_start, loss.word_size};
        if (!ARRAY_PUSH(result->lost, (Lost){loss.codepoint, loss.stage, loss.splits, word})) {
            return false;
        }
    }
    return true;
}

/* Fills the first `count` of the result's texts, and its losses. */
static bool join_texts(Converter *converter, Request request, Span text, size_t count,
                       TextResult *result, Error *error) {
    result->lost.count = 0;
    for (size_t i = 0; i < count; i++) {
        buffer_clear(&result->texts[i]);
    }
    UnitWalk units;
    for (units_start(&units, text, request); units_remain(&units);) {
        const char *record = next_record(converter, &units);
        if (!record) {
            return runner_fail(&converter->recorder.runner, error);
        }
        for (size_t i = 0; i < count; i++) {
            add_field(&result->texts[i], record_field(&record));
        }
        Span losses = record_field(&record);
        if (losses.size && !add_lost(result, losses, units.unit)) {
            return fail_memory(error);
        }
    }
    for (size_t i = 0; i < count; i++) {
        result->texts[i].size -= result->texts[i].size > 0;
        if (!buffer_check(&result->texts[i], error)) {
            return false;
        }
    }
    return true;
}

static bool is_unchanged(Converter *converter, Span text) {
    return !converter->profile->info.folds && text.data &&
           is_plain_text(&converter->recorder.runner.normaliser, text);
}

bool convert_reference(Converter *converter, Span text, bool with_forms, ConvertedReference *result,
                       Error *error) {
    TextResult *own = &converter->reference;
    if (is_unchanged(converter, text)) {
        Span form = with_forms ? text : (Span){0};
        *result = (ConvertedReference){text, form, form, {0}};
        return true;
    }
    if (!join_texts(converter, with_forms ? REQUEST_REFERENCE_FORMS : REQUEST_REFERENCE, text,
                    with_forms ? 3 : 1, own, error)) {
        return false;
    }
    *result = (ConvertedReference){.folded = buffer_span(&own->texts[0]),
                                   .lost = {own->lost.items, own->lost.count}};
    if (with_forms) {
        Span matching = buffer_span(&own->texts[1]);
        result->matching = span_equal(matching, result->folded) ? result->folded : matching;
        result->spelling = buffer_span(&own->texts[2]);
    }
    return true;
}

bool convert_hypothesis(Converter *converter, Span text, bool with_spelling,
                        ConvertedHypothesis *result, Error *error) {
    TextResult *own = &converter->hypothesis;
    size_t stages = converter->profile->info.stage_count;
    bool unchanged = is_unchanged(converter, text);
    /* Decoding is slow, so one record serves every purpose. */
    with_spelling |= converter->profile->info.weighs_readings;
    if (!unchanged &&
        !join_texts(converter, with_spelling ? REQUEST_HYPOTHESIS_WHOLE : REQUEST_HYPOTHESIS, text,
                    stages + with_spelling, own, error)) {
        return false;
    }
    for (size_t i = 0; i < stages; i++) {
        result->stages[i] = unchanged ? text : buffer_span(&own->texts[i]);
    }
    result->spelling = !with_spelling ? (Span){0}
                       : unchanged    ? text
                                      : buffer_span(&own->texts[stages]);
    result->lost = (LostList){own->lost.items, unchanged ? 0 : own->lost.count};
    return true;
}

static bool join_symbols(Converter *converter, Request request, Span text, SymbolResult *own,
                         Symbols *symbols, Error *error) {
    own->count = 0;
    UnitWalk units;
    for (units_start(&units, text, request); units_remain(&units);) {
        const char *record = next_record(converter, &units);
        if (!record) {
            return runner_fail(&converter->recorder.runner, error);
        }
        /* The headline's symbols follow the stages, the spelling and the losses. */
        for (size_t i = 0;
             request == REQUEST_HYPOTHESIS_WHOLE && i < converter->profile->info.stage_count + 2;
             i++) {
            record_field(&record);
        }
        Span field = record_field(&record);
        size_t count = field.size / sizeof(Symbol);
        if (!ARRAY_RESERVE(*own, own->count + count + 1)) {
            return fail_memory(error);
        }
        uint32_t start = (uint32_t)(units.unit.data - text.data);
        memcpy(own->items + own->count, field.data, field.size);
        for (size_t i = 0; i < count; i++) {
            own->items[own->count++].source += start;
        }
        if (units_remain(&units)) {
            own->items[own->count++] =
                (Symbol){.kind = SYMBOL_SPACE, .source = start + (uint32_t)units.unit.size};
        }
    }
    *symbols = (Symbols){own->items, own->count};
    return true;
}

static bool decode_symbols(Span text, SymbolResult *own, Symbols *symbols) {
    if (!ARRAY_RESERVE(*own, text.size)) {
        return false;
    }
    size_t count = 0;
    for (size_t at = 0; at < text.size;) {
        uint32_t source = (uint32_t)at;
        uint32_t value = utf8_next(text, &at);
        own->items[count++] = value == ' ' ? (Symbol){SYMBOL_SPACE, 0, 0, source}
                                           : (Symbol){SYMBOL_LETTER, value, 0, source};
    }
    *symbols = (Symbols){own->items, count};
    return true;
}

bool converter_headline_symbols(Converter *converter, Span text, Symbols *symbols, Error *error) {
    if (is_unchanged(converter, text)) {
        return decode_symbols(text, &converter->headline, symbols) || fail_memory(error);
    }
    return join_symbols(converter, REQUEST_HYPOTHESIS_WHOLE, text, &converter->headline, symbols,
                        error);
}

bool converter_reading_symbols(Converter *converter, Span text, Symbols *symbols, Error *error) {
    return join_symbols(converter, REQUEST_READING_SYMBOLS, text, &converter->readings, symbols,
                        error);
}

static bool symbols_spell(Symbols symbols, Span text) {
    size_t at = 0;
    for (size_t i = 0; i < symbols.count; i++) {
        if (symbol_is_gap(symbols.items[i].kind)) {
            continue;
        }
        bool spaced = at && symbol_is_gap(symbols.items[i - 1].kind);
        if (at + spaced >= text.size || (spaced && text.data[at++] != ' ') ||
            utf8_next(text, &at) != symbols.items[i].value) {
            return false;
        }
    }
    return at == text.size;
}

bool converter_lost_symbols(Converter *converter, Span text, Span folded, Symbols *symbols,
                            Error *error) {
    bool ok = join_symbols(converter, REQUEST_REFERENCE_SYMBOLS, text, &converter->written, symbols,
                           error);
    if (ok && !(symbols_have_lost(*symbols) && symbols_spell(*symbols, folded))) {
        *symbols = (Symbols){0};
    }
    return ok;
}
