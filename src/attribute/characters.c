/* Cutting a segment into the stretches round its character errors, and aligning each again. They
   start and end on the plain alignment, so none can cost more than it does there. */
#include "attribute/characters.h"

#include "attribute/char_costs.h"
#include "text/utf8.h"

#include <string.h>

/* Past this many steps a stretch ends between any two hits, and at MAX_STRETCH anywhere. */
enum { LONG_STRETCH = MAX_STRETCH / 2 };

static size_t read_folded(Span text, bool counts_spaces, uint32_t *letters) {
    size_t count = 0;
    for (size_t at = 0; at < text.size;) {
        letters[count] = utf8_next(text, &at);
        count += counts_spaces || letters[count] != ' ';
    }
    return count;
}

/* A token whose two forms differ in length is its own matching form, so that places agree. */
static void read_matching(Span folded, Span matching, bool counts_spaces, uint32_t *letters) {
    size_t place = 0;
    size_t at = 0;
    for (size_t folded_at = 0; folded_at < folded.size; folded_at++, at++) {
        size_t start = at;
        size_t length = 0;
        size_t own = 0;
        for (; folded_at < folded.size && folded.data[folded_at] != ' '; folded_at++) {
            length += !utf8_is_continuation(folded.data[folded_at]);
        }
        for (; at < matching.size && matching.data[at] != ' ' && matching.data[at] != '\t'; at++) {
            own += !utf8_is_continuation(matching.data[at]);
        }
        for (size_t i = 0; own == length && i < length; i++) {
            letters[place + i] = utf8_next(matching, &start);
        }
        place += length + counts_spaces;
    }
}

static bool is_gone(uint32_t letter) {
    return letter == GONE_LETTER || letter == GONE_SPACE;
}

/* Appends a character that the folded text lacks, unless too many came just before. */
static void add_gone(CharForm *form, uint32_t letter, size_t *in_a_row) {
    if (++*in_a_row <= MOST_GONE) {
        form->items[form->count++] = letter;
    }
}

/* Puts the reference's lost characters into one of its forms. */
static bool restore_lost(CharAttributor *attributor, Symbols lost, bool counts_spaces,
                         CharForm *form) {
    CharForm made = attributor->spare;
    if (!ARRAY_RESERVE(made, 2 * lost.count + 1)) {
        return false;
    }
    made.count = 0;
    const uint32_t *next = form->items;
    bool spaced = false; /* the word has had the space that the folded text has before it */
    for (size_t i = 0, gone = 0; i < attributor->written.count; i++) {
        const WrittenToken *token = &attributor->written.items[i];
        bool starts_word = !i || !token[-1].joins_next;
        if (counts_spaces && starts_word && i && (token->all_gone || !token->place)) {
            add_gone(&made, GONE_SPACE, &gone);
        } else if (counts_spaces && token->place && (starts_word || (!token->gone && !spaced))) {
            made.items[made.count++] = starts_word ? ' ' : LOST_SPACE;
            next++;
        }
        spaced = starts_word && token->gone;
        for (const Symbol *at = lost.items + token->first; at < lost.items + token->end; at++) {
            if (!token->gone) {
                made.items[made.count++] = is_forgiven(token, at) ? LOST_LETTER : *next;
                next++;
                gone = 0;
            } else if (token->has_letter) {
                add_gone(&made, GONE_LETTER, &gone);
            }
        }
    }
    made.items[made.count] = 0;
    attributor->spare = *form;
    *form = made;
    return true;
}

static bool read_reference(CharAttributor *attributor, const AttributionInput *input,
                           CharStretch *stretch) {
    CharForm *folded = &attributor->folded;
    CharForm *matching = input->readings && input->matching.data != input->folded.data
                             ? &attributor->matching
                             : folded;
    bool spaces = stretch->counts_spaces;
    if (!ARRAY_RESERVE(*folded, input->folded.size + 1) ||
        !ARRAY_RESERVE(*matching, input->folded.size + 1)) {
        return false;
    }
    size_t count = read_folded(input->folded, spaces, folded->items);
    if (matching != folded) {
        memcpy(matching->items, folded->items, count * sizeof(uint32_t));
        read_matching(input->folded, input->matching, spaces, matching->items);
    }
    bool ok = !stretch->lossy ||
              (read_written_tokens(input->lost, &attributor->written) &&
               restore_lost(attributor, input->lost, spaces, folded) &&
               (matching == folded || restore_lost(attributor, input->lost, spaces, matching)));
    stretch->folded = folded->items;
    stretch->matching = matching->items;
    return ok;
}

/* Where the reference is after `count` more of its folded characters and those that are gone around
   them. */
static size_t skip_reference(const CharStretch *stretch, size_t at, size_t count) {
    for (; stretch->lossy && (count || is_gone(stretch->folded[at])); at++) {
        count -= !is_gone(stretch->folded[at]);
    }
    return at + count;
}

/* Where the stretch that starts at step `first` of the path ends. */
static size_t stretch_end(const Path *path, size_t first) {
    size_t hits = 0; /* just before `at` */
    size_t at = first;
    for (; at < path->count && at - first < MAX_STRETCH; at++) {
        bool hit = path->items[at] == EDIT_HIT;
        if (hit && hits == (size_t)2 * HIT_MARGIN) {
            return at - HIT_MARGIN;
        }
        if (hit && hits && at - first >= LONG_STRETCH) {
            return at;
        }
        hits = hit ? hits + 1 : 0;
    }
    return hits > HIT_MARGIN ? at - hits + HIT_MARGIN : at;
}

/* The symbol after `count` more characters of the text. A gap is one, or none at the start. */
static size_t skip_characters(const CharStretch *stretch, size_t at, size_t count) {
    const Symbol *items = stretch->headline.items;
    while (count && at < stretch->headline.count) {
        if (!symbol_is_gap(items[at].kind)) {
            count--;
            at++;
            continue;
        }
        count -= stretch->counts_spaces && at > 0;
        while (at < stretch->headline.count && symbol_is_gap(items[at].kind)) {
            at++;
        }
    }
    return at;
}

/* Starts with the step that forgives most, which often shows that the others need no search. */
static void add_shares(const CharStretch *stretch, uint32_t errors, Shares *shares) {
    Forgiven met = {0};
    uint32_t spaced = char_cost(stretch, FORGIVE_SPACING, &met);
    uint32_t read = !met.unmapped && !met.reading ? errors : spaced;
    if (read < errors && met.spacing) {
        read = char_cost(stretch, FORGIVE_READING, &met);
    }
    uint32_t mapped = met.unmapped ? read : errors;
    if (mapped < errors && met.reading) {
        mapped = char_cost(stretch, FORGIVE_UNMAPPED, &met);
    }
    shares->errors[CAUSE_UNMAPPED] += errors - mapped;
    shares->errors[CAUSE_READING] += mapped - read;
    shares->errors[CAUSE_SPACING] += read - spaced;
    shares->errors[CAUSE_RECOGNITION] += spaced;
}

bool attribute_chars(CharAttributor *attributor, const AttributionInput *input, bool counts_spaces,
                     Shares *shares) {
    const Path *path = input->path;
    CharStretch stretch = {.headline = input->headline,
                           .readings = input->readings ? *input->readings : (Symbols){0},
                           .has_readings = input->readings != NULL,
                           .counts_spaces = counts_spaces,
                           .lossy = input->lost.count > 0};
    *shares = (Shares){{0}};
    if (!read_reference(attributor, input, &stretch)) {
        return false;
    }
    for (size_t at = 0;;) {
        size_t hits = 0;
        while (at + hits < path->count && path->items[at + hits] == EDIT_HIT) {
            hits++;
        }
        if (at + hits == path->count) {
            return true;
        }
        size_t skipped = hits - size_min(hits, HIT_MARGIN);
        size_t passed =
            skipped ? skip_reference(&stretch, stretch.length, skipped) : stretch.length;
        stretch.folded += passed;
        stretch.matching += passed;
        stretch.first = skip_characters(&stretch, stretch.end, skipped);
        at += skipped;
        size_t heard = 0;
        uint32_t errors = 0;
        stretch.length = skip_reference(&stretch, 0, 0);
        for (size_t end = stretch_end(path, at); at < end && stretch.length < MAX_STRETCH; at++) {
            stretch.length =
                skip_reference(&stretch, stretch.length, path->items[at] != EDIT_INSERTION);
            heard += path->items[at] != EDIT_DELETION;
            errors += path->items[at] != EDIT_HIT;
        }
        stretch.end = at == path->count ? input->headline.count
                                        : skip_characters(&stretch, stretch.first, heard);
        add_shares(&stretch, errors, shares);
        /* With no symbol in the headline to place them by, the readings are used once. */
        stretch.has_readings &= input->headline.count > 0;
    }
}

void char_attributor_free(CharAttributor *attributor) {
    free(attributor->folded.items);
    free(attributor->matching.items);
    free(attributor->spare.items);
    free(attributor->written.items);
    *attributor = (CharAttributor){0};
}
