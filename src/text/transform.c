/* Running an ICU transform, and working out which character became which. */
#include "text/characters.h"

#include "text/words.h"

#include <stdio.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/ustring.h>
#include <unicode/utrans.h>

enum {
    /* ICU edits in place, in quadratic time, so a longer word is transformed in parts. */
    LONGEST_PART = 1024,
    LONGEST_ID = 512,
    /* How far to look for the next character's result when one's own is not where expected. */
    SEARCH_DISTANCE = 4,
    MOST_SCRIPTS = 8
};

typedef ARRAY(UChar32) Values;

/* The scripts that a transform reads. */
typedef struct {
    UScriptCode codes[MOST_SCRIPTS];
    int32_t count;
    bool all_others; /* it reads every script but these */
} SourceScripts;

struct Transform {
    UTransliterator *icu;
    SourceScripts sources;
    ARRAY(UChar) units;
    Values whole, single; /* the results for a word, and for one of its characters */
};

IcuVersion icu_version(void) {
    UVersionInfo version;
    IcuVersion result;
    u_getVersion(version);
    snprintf(result.text, sizeof result.text, "%d.%d", version[0], version[1]);
    return result;
}

/* `name` is a script, or a language that is written in some. */
static bool find_scripts(SourceScripts *scripts, Span name) {
    char text[64];
    snprintf(text, sizeof text, "%.*s", SPAN_ARGS(span_trim(name)));
    UErrorCode status = U_ZERO_ERROR;
    int32_t count = uscript_getCode(text, scripts->codes, MOST_SCRIPTS, &status);
    scripts->count = U_SUCCESS(status) ? count : 0;
    return scripts->count > 0;
}

/* Takes the source from the first part of the id that goes from one script to another. */
static void guess_scripts(SourceScripts *scripts, Span id) {
    for (Span part; span_next(&id, ';', &part);) {
        Span from = {0};
        Span to = {0};
        for (size_t at = part.size; at > 0; at--) {
            if (part.data[at - 1] == ']') { /* the end of a filter */
                part = span_slice(part, at, part.size);
                break;
            }
        }
        span_next(&part, '-', &from);
        if (!span_next(&part, '/', &to)) {
            to = from;
            from = span_of("Any");
        }
        /* A source such as "Russian" names no script, so every script but the target counts. */
        scripts->all_others =
            span_is_ignoring_ascii_case(span_trim(from), "any") || !find_scripts(scripts, from);
        bool has_target = find_scripts(scripts, to);
        UScriptCode target = scripts->codes[0];
        if (has_target &&
            (scripts->all_others || (find_scripts(scripts, from) && scripts->codes[0] != target))) {
            return;
        }
    }
    *scripts = (SourceScripts){0};
}

Transform *transform_open(const char *id, const char *script, Error *error) {
    /* Parentheses give a transform's inverse, which is never used, and ICU leaks on open ones. */
    if (strpbrk(id, "()")) {
        fail_input(error, NULL, 0, "'%s' has a parenthesis; give the forward transform alone", id);
        return NULL;
    }
    Transform *transform = calloc(1, sizeof *transform);
    if (!transform) {
        fail_memory(error);
        return NULL;
    }
    UChar units[LONGEST_ID];
    int32_t size = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(units, LONGEST_ID, &size, id, -1, &status);
    transform->icu = utrans_openU(units, size, UTRANS_FORWARD, NULL, 0, NULL, &status);
    if (status == U_MEMORY_ALLOCATION_ERROR) {
        fail_memory(error);
    } else if (U_FAILURE(status)) {
        fail_input(error, NULL, 0, "ICU %s has no transform '%s'; `uconv -L` lists those it has",
                   icu_version().text, id);
    } else if (script && !find_scripts(&transform->sources, span_of(script))) {
        fail_input(error, NULL, 0, "'%s' is no script; write a name such as Cyrillic", script);
    } else {
        if (!script) {
            guess_scripts(&transform->sources, span_of(id));
        }
        return transform;
    }
    transform_free(transform);
    return NULL;
}

Transform *transform_copy(const Transform *transform) {
    Transform *copy = calloc(1, sizeof *copy);
    if (!copy) {
        return NULL;
    }
    UErrorCode status = U_ZERO_ERROR;
    copy->icu = utrans_clone(transform->icu, &status);
    copy->sources = transform->sources;
    if (U_FAILURE(status)) {
        transform_free(copy);
        return NULL;
    }
    return copy;
}

void transform_free(Transform *transform) {
    if (transform) {
        if (transform->icu) {
            utrans_close(transform->icu);
        }
        free(transform->units.items);
        free(transform->whole.items);
        free(transform->single.items);
        free(transform);
    }
}

static bool run_icu(Transform *transform, CharacterSpan text, Values *values) {
    int32_t size = 0;
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    for (size_t room = text.count * 8 + 64; status == U_BUFFER_OVERFLOW_ERROR; room *= 4) {
        if (room > INT32_MAX || !ARRAY_RESERVE(transform->units, room)) {
            return false;
        }
        size = 0;
        for (size_t i = 0; i < text.count; i++) {
            U16_APPEND_UNSAFE(transform->units.items, size, text.items[i].value);
        }
        int32_t limit = size;
        status = U_ZERO_ERROR;
        utrans_transUChars(transform->icu, transform->units.items, &size, (int32_t)room, 0, &limit,
                           &status);
    }
    if (U_FAILURE(status) || !ARRAY_RESERVE(*values, (size_t)size + 1)) {
        return false;
    }
    u_strToUTF32WithSub(values->items, size + 1, &size, transform->units.items, size,
                        REPLACEMENT_CHARACTER, NULL, &status);
    values->count = (size_t)size;
    return U_SUCCESS(status);
}

static bool single_is_at(const Transform *transform, size_t at) {
    const Values *single = &transform->single;
    return at + single->count <= transform->whole.count &&
           memcmp(transform->whole.items + at, single->items, single->count * sizeof(UChar32)) == 0;
}

/* Moves `*at` past the part of the word's result that `first` made, given that another character
   follows. ICU does not say, so this compares the result with those of single characters. */
static bool skip_result_of(Transform *transform, const Character *first, size_t *at) {
    if (!run_icu(transform, (CharacterSpan){first, 1}, &transform->single)) {
        return false;
    }
    if (single_is_at(transform, *at)) {
        *at += transform->single.count;
        return true;
    }
    if (!run_icu(transform, (CharacterSpan){first + 1, 1}, &transform->single)) {
        return false;
    }
    size_t share = 0;
    while (share <= SEARCH_DISTANCE &&
           !(transform->single.count && single_is_at(transform, *at + share))) {
        share++;
    }
    *at = size_min(*at + (share <= SEARCH_DISTANCE ? share : 1), transform->whole.count);
    return true;
}

static bool is_left_over(const Transform *transform, uint32_t value) {
    UErrorCode status = U_ZERO_ERROR;
    UScriptCode script = uscript_getScript((UChar32)value, &status);
    bool listed = false;
    for (int32_t i = 0; i < transform->sources.count; i++) {
        listed |= transform->sources.codes[i] == script;
    }
    return u_isalpha((UChar32)value) && script > USCRIPT_INHERITED &&
           listed != transform->sources.all_others;
}

static bool transform_word(Transform *transform, CharacterSpan word, Characters *out) {
    if (!run_icu(transform, word, &transform->whole) ||
        !ARRAY_RESERVE(*out, out->count + transform->whole.count)) {
        return false;
    }
    for (size_t i = 0, at = 0; i < word.count; i++) {
        size_t end = i + 1 < word.count ? at : transform->whole.count;
        if (i + 1 < word.count && !skip_result_of(transform, &word.items[i], &end)) {
            return false;
        }
        for (; at < end; at++) {
            uint32_t value = (uint32_t)transform->whole.items[at];
            value = value ? value : REPLACEMENT_CHARACTER;
            Character made = character_made(&word.items[i], is_white_space(value) ? ' ' : value);
            made.missed = is_left_over(transform, value);
            out->items[out->count++] = made;
        }
    }
    return true;
}

bool transform_apply(Transform *transform, CharacterSpan text, Characters *out) {
    out->count = 0;
    for (size_t at = 0; at < text.count;) {
        CharacterSpan word = {text.items + at, 0};
        while (at + word.count < text.count && word.count < LONGEST_PART &&
               character_in_word(&word.items[word.count])) {
            word.count++;
        }
        if (!(word.count ? transform_word(transform, word, out) : ARRAY_PUSH(*out, *word.items))) {
            return false;
        }
        at += size_max(word.count, 1);
    }
    return true;
}
