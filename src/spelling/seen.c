/* Hashing words and their runs, and the lines of a model that hold the hashes. */
#include "spelling/seen.h"

#include "text/utf8.h"
#include "text/words.h"

#include <utf8proc.h>

/* Ten bits and seven probes for each hash give 1% of false positives. With fewer, a text could be
   read back by trying each word of the language as the next of a run. */
enum { FILTER_BITS = 10, PROBES = 7, SPARE_DIGITS = 16, FINGERPRINT_DIGITS = 10 };
/* A false positive for a spelling would move a rate, so these have more. */
enum { SPELLING_BITS = 16 };
/* So many hashes of one segment are all false positives once in a hundred million times. */
enum { ID_HASHES = 4 };

static const char DIGITS[] = "0123456789abcdef";

static unsigned digit_value(char digit) {
    return (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

bool lines_at_seen(const KeywordLines *lines) {
    return span_is(lines->keyword, "runs") || span_is(lines->keyword, "spellings") ||
           span_is(lines->keyword, "seen");
}

static bool is_hexadecimal(Span word) {
    bool valid = true;
    for (size_t at = 0; at < word.size; at++) {
        char digit = word.data[at];
        valid &= (digit >= '0' && digit <= '9') | (digit >= 'a' && digit <= 'f');
    }
    return valid;
}

bool seen_read(SeenText *seen, const KeywordLines *lines) {
    bool is_filter = !span_is(lines->keyword, "seen");
    BloomFilters *filters = span_is(lines->keyword, "runs") ? &seen->runs : &seen->spellings;
    for (Span rest = lines->value, word; next_word(&rest, &word);) {
        if (!is_hexadecimal(word) || (!is_filter && word.size != FINGERPRINT_DIGITS)) {
            return fail_line(lines,
                             "the hexadecimal digits of '%.*s' are damaged; restore the file, or "
                             "learn it again",
                             QUOTED(word));
        }
        uint64_t fingerprint = 0;
        for (size_t at = 0; !is_filter && at < word.size; at++) {
            fingerprint = fingerprint << 4 | digit_value(word.data[at]);
        }
        if (is_filter ? !ARRAY_PUSH(*filters, word)
                      : key_add(&seen->segments, fingerprint) == NOT_FOUND) {
            return fail_memory(lines->error);
        }
    }
    return true;
}

void seen_free(SeenText *seen) {
    free(seen->runs.items);
    free(seen->spellings.items);
    key_index_free(&seen->segments);
}

static bool is_letter_or_digit(int32_t value) {
    utf8proc_category_t category = utf8proc_category(value);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_ND;
}

bool word_run_take(WordRun *run, Span word) {
    uint64_t hash = 0;
    for (size_t at = 0; at < word.size;) {
        int32_t parts[8] = {(int32_t)utf8_next(word, &at)};
        ptrdiff_t count =
            parts[0] >= 'a' && parts[0] <= 'z'
                ? 1
                : utf8proc_decompose_char(parts[0], parts, COUNT_OF(parts),
                                          UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD, NULL);
        for (ptrdiff_t i = 0; i < count && i < (ptrdiff_t)COUNT_OF(parts); i++) {
            hash = is_letter_or_digit(parts[i]) ? hash_mix(hash, (uint64_t)parts[i]) : hash;
        }
    }
    if (hash) {
        memmove(run->words + 1, run->words, sizeof run->words - sizeof hash);
        run->words[0] = hash;
        run->count++;
    }
    return hash != 0;
}

uint64_t word_run_hash(const WordRun *run, size_t length) {
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++) {
        hash = hash_mix(hash, run->words[i]);
    }
    return hash;
}

/* The bit that a probe looks at, in a filter of so many digits. */
static size_t probed_bit(uint64_t hash, uint64_t probe, size_t digits) {
    return (size_t)(hash_mix(hash_mix(hash, probe), 0) % (4 * (uint64_t)digits));
}

bool filters_have(const BloomFilters *filters, uint64_t hash) {
    bool found = false;
    for (size_t i = 0; !found && i < filters->count; i++) {
        Span filter = filters->items[i];
        found = true;
        for (size_t probe = 0; found && probe < PROBES; probe++) {
            size_t bit = probed_bit(hash, probe, filter.size);
            found = digit_value(filter.data[bit / 4]) >> bit % 4 & 1;
        }
    }
    return found;
}

bool seen_add(SeenWriter *writer, Span text) {
    WordRun *run = &writer->run;
    size_t before = run->count;
    for (Span word; next_word(&text, &word);) {
        if (word_run_take(run, word) &&
            (key_add(&writer->hashes, run->words[0]) == NOT_FOUND ||
             key_add(&writer->hashes, word_run_hash(run, RUN_WORDS)) == NOT_FOUND)) {
            return false;
        }
    }
    return key_add(&writer->hashes, word_run_hash(run, size_min(run->count - before, RUN_WORDS))) !=
           NOT_FOUND;
}

static uint64_t id_hash(Span id, Span text) {
    WordRun run = {0};
    uint64_t hash = fnv_add(FNV_START, id);
    for (Span word; next_word(&text, &word);) {
        hash = word_run_take(&run, word) ? hash_mix(hash, run.words[0]) : hash;
    }
    return hash;
}

bool seen_add_id(SeenWriter *writer, Span id, Span text) {
    uint64_t hash = id_hash(id, text);
    bool ok = true;
    for (uint64_t i = 0; ok && i < ID_HASHES; i++) {
        ok = key_add(&writer->hashes, hash_mix(hash, i)) != NOT_FOUND;
    }
    return ok;
}

bool seen_has_id(const SeenText *seen, Span id, Span text) {
    uint64_t hash = id_hash(id, text);
    bool found = true;
    for (uint64_t i = 0; found && i < ID_HASHES; i++) {
        found = filters_have(&seen->runs, hash_mix(hash, i));
    }
    return found;
}

static void write_filter(const char *keyword, const KeyIndex *hashes, size_t bits, Buffer *out) {
    size_t digits = hashes->keys.count * bits / 4 + SPARE_DIGITS;
    buffer_format(out, "%s ", keyword);
    buffer_add_repeated(out, '0', digits);
    for (size_t i = 0; !out->failed && i < hashes->keys.count; i++) {
        for (size_t probe = 0; probe < PROBES; probe++) {
            size_t bit = probed_bit(hashes->keys.items[i], probe, digits);
            char *digit = &out->data[out->size - digits + bit / 4];
            *digit = DIGITS[digit_value(*digit) | 1U << bit % 4];
        }
    }
    buffer_add_byte(out, '\n');
}

void seen_write(const SeenWriter *writer, Buffer *out) {
    write_filter("runs", &writer->hashes, FILTER_BITS, out);
}

void seen_write_spellings(const KeyIndex *hashes, Buffer *out) {
    write_filter("spellings", hashes, SPELLING_BITS, out);
}

uint64_t segment_fingerprint(Span previous, Span folded) {
    uint64_t hash = fnv_add(FNV_START, folded);
    size_t words = 1;
    for (size_t at = 0; words < RUN_WORDS && at < folded.size; at++) {
        words += folded.data[at] == ' ';
    }
    hash = words < RUN_WORDS ? fnv_add(fnv_add(hash, span_of("\n")), previous) : hash;
    return folded.size ? fingerprint_of(hash) : 0;
}
