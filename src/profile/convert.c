/* Converting a segment by joining the records of its words. */
#include "profile/convert.h"

#include "profile/record.h"
#include "text/utf8.h"
#include "text/words.h"

/* Where one of the public functions keeps its result. */
typedef struct {
    Buffer texts[MOST_TEXTS];
    ARRAY(Lost) lost;
} TextResult;

typedef ARRAY(Symbol) SymbolResult;

struct Converter {
    const Profile *profile;
    Recorder recorder;
    RecordIndex known;
    ARRAY(RecordKey) units; /* of the text in hand */
    TextResult reference, hypothesis;
    SymbolResult headline, readings, written;
};

Converter *converter_new(const Profile *profile, Error *error) {
    Converter *converter = calloc(1, sizeof *converter);
    if (converter || fail_memory(error)) {
        converter->profile = converter->recorder.runner.profile = profile;
    }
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
        record_index_free(&converter->known);
        free(converter->units.items);
        text_result_free(&converter->reference);
        text_result_free(&converter->hypothesis);
        free(converter->headline.items);
        free(converter->readings.items);
        free(converter->written.items);
        free(converter);
    }
}

/* The record of a unit, or NULL as runner_fail explains. It lasts until the next call. */
static inline const Record *record_at(Converter *converter, size_t index) {
    enum { BATCH_SIZE = 32 };
    const RecordKey *key = &converter->units.items[index];
    if (index % BATCH_SIZE == 0) {
        record_index_prefetch(&converter->known, key,
                              size_min(converter->units.count - index, BATCH_SIZE));
    }
    return cached_record(&converter->recorder, &converter->known, key);
}

/* Makes one unit of each run of words that the model joins. False as runner_fail explains. */
static bool join_units(Converter *converter) {
    RecordKey *units = converter->units.items;
    JoinCosts before = {0};
    size_t count = 0;
    for (size_t i = 0; i < converter->units.count; i++) {
        const Record *record = record_at(converter, i);
        if (!record) {
            return false;
        }
        if (count && words_join(before, record->joins)) {
            const char *start = units[count - 1].unit.data;
            Span joined = {start, (size_t)(units[i].unit.data - start) + units[i].unit.size};
            units[count - 1] = record_key(joined, REQUEST_HYPOTHESIS_WHOLE, 0);
        } else {
            units[count++] = units[i];
        }
        before = record->joins;
    }
    converter->units.count = count;
    return true;
}

/* Replaces the converter's `units` with those of the text. */
static bool split_units(Converter *converter, Request request, Span text, Error *error) {
    const Profile *profile = converter->profile;
    converter->units.count = 0;
    for (Span unit, rest = text; next_word(&rest, &unit);) {
        if (profile->reach == REACH_SEGMENT) {
            unit.size = (size_t)(text.data + text.size - unit.data);
            rest.size = 0;
        }
        if (!ARRAY_PUSH(converter->units, record_key(unit, request, 0))) {
            return fail_memory(error);
        }
    }
    if (profile->weights.joins_words && request == REQUEST_HYPOTHESIS_WHOLE &&
        profile->reach != REACH_SEGMENT && !join_units(converter)) {
        return runner_fail(&converter->recorder.runner, error);
    }
    for (size_t i = 0; profile->reach == REACH_SPACES && i < converter->units.count; i++) {
        unsigned padding =
            (i ? SPACE_BEFORE : 0U) | (i + 1 < converter->units.count ? SPACE_AFTER : 0U);
        converter->units.items[i] = record_key(converter->units.items[i].unit, request, padding);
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
    if (!split_units(converter, request, text, error)) {
        return false;
    }
    for (size_t at = 0; at < converter->units.count; at++) {
        Span unit = converter->units.items[at].unit;
        const Record *record = record_at(converter, at);
        if (!record) {
            return runner_fail(&converter->recorder.runner, error);
        }
        for (size_t i = 0; i < count; i++) {
            append_words(&result->texts[i], record->texts[i]);
        }
        for (size_t i = 0; i < record->lost.count; i++) {
            if (!ARRAY_PUSH(result->lost, lost_in_unit(record, i, unit))) {
                return fail_memory(error);
            }
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = buffer_check(&result->texts[i], error);
    }
    return ok;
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
    if (!split_units(converter, request, text, error)) {
        return false;
    }
    for (size_t at = 0; at < converter->units.count; at++) {
        Span unit = converter->units.items[at].unit;
        const Record *record = record_at(converter, at);
        if (!record) {
            return runner_fail(&converter->recorder.runner, error);
        }
        if (!ARRAY_RESERVE(*own, own->count + record->symbols.count + 1)) {
            return fail_memory(error);
        }
        uint32_t start = (uint32_t)(unit.data - text.data);
        for (size_t i = 0; i < record->symbols.count; i++) {
            own->items[own->count] = record->symbols.items[i];
            own->items[own->count++].source += start;
        }
        if (at + 1 < converter->units.count) {
            own->items[own->count++] =
                (Symbol){.kind = SYMBOL_SPACE, .source = start + (uint32_t)unit.size};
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
