/* Applying textgrid_trigraphs.txt. */
#include "read/formats/textgrid_trigraphs.h"

#include "base/embedded.h"

/* A backslash in X-SAMPA follows one of these. */
static const char SAMPA_BASES[] = "BGHIJKLMNORUXhjlprsvxz3@?<>!|=-:";

typedef struct {
    Dictionary codes;
    ARRAY(Span) letters; /* numbered as `codes` */
} Trigraphs;

/* What a tier's backslashes are. */
typedef struct {
    size_t trigraphs, others;
    bool unlike_sampa;
} Backslashes;

static bool load_trigraphs(Trigraphs *table) {
    Lines lines = {embedded_find("src/read/formats/textgrid_trigraphs.txt"), 0};
    for (Span line; next_line(&lines, &line);) {
        for (Span entry; !span_starts_with(line, "; ") && next_field(&line, &entry);) {
            if (dictionary_add(&table->codes, span_slice(entry, 0, 2)) == NOT_FOUND ||
                !ARRAY_PUSH(table->letters, span_slice(entry, 2, entry.size))) {
                return false;
            }
        }
    }
    return true;
}

/* What the backslash at `at` stands for with the next two bytes, or nothing. The signs that change
   Praat's style of text stand for themselves before a space. */
static Span letter_at(const Trigraphs *table, Span text, size_t at) {
    Span code = span_slice(text, at + 1, size_min(at + 3, text.size));
    if (code.size == 2 && code.data[1] == ' ' && strchr("%#^_", code.data[0])) {
        return span_slice(code, 0, 1);
    }
    uint32_t number = dictionary_find(&table->codes, code);
    return number < table->letters.count ? table->letters.items[number] : (Span){0};
}

static void convert(const Trigraphs *table, Span text, Backslashes *seen, Buffer *out) {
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
static bool convert_tiers(Tiers *tiers, const Trigraphs *table, Backslashes *seen, Buffer *text) {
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

bool tiers_convert_trigraphs(Tiers *tiers) {
    if (!span_has(tiers->source->text, '\\')) {
        return true;
    }
    Trigraphs table = {0};
    Buffer text = {0};
    Backslashes *seen = array_new(tiers->list.count, sizeof *seen);
    bool ok = seen && load_trigraphs(&table) ? convert_tiers(tiers, &table, seen, &text)
                                             : fail_memory(tiers->source->error);
    dictionary_free(&table.codes);
    free(table.letters.items);
    free(seen);
    buffer_free(&text);
    return ok;
}
