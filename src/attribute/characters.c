/* Cutting a segment into the regions round its character errors, and aligning each again. They
   start and end on the plain alignment, so none can cost more than it does there. */
#include "attribute/attribution.h"

#include "attribute/char_costs.h"
#include "text/unicode.h"
#include "text/utf8.h"

/* Past this many steps a region ends between any two hits, and at MAX_REGION anywhere. That bounds
   the work, and can only forgive less. */
enum { LONG_REGION = MAX_REGION / 2 };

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
    while (folded.size) {
        size_t length = utf8_length(take_tokens(&folded, 1));
        Span token = take_tokens(&matching, 1);
        bool fits = utf8_length(token) == length;
        for (size_t i = 0, at = 0; fits && i < length; i++) {
            letters[i] = utf8_next(token, &at);
        }
        letters += length + counts_spaces;
    }
}

static bool is_gone(uint32_t letter) {
    return letter == GONE_LETTER || letter == GONE_SPACE;
}

/* Appends a character that the folded text lacks, unless too many came just before. */
static void add_gone(Codepoints *form, uint32_t letter, size_t *in_a_row) {
    if (++*in_a_row <= MOST_GONE) {
        form->items[form->count++] = letter;
    }
}

/* Puts the reference's lost characters into one of its forms. */
static bool restore_lost(Attributor *attributor, Symbols lost, bool counts_spaces,
                         Codepoints *form) {
    Codepoints made = attributor->spare;
    if (!ARRAY_RESERVE(made, 2 * lost.count + 1)) {
        return false;
    }
    made.count = 0;
    const uint32_t *next = form->items;
    bool spaced = false; /* the word has had the space that the folded text has before it */
    for (size_t i = 0, gone = 0; i < attributor->lossy.count; i++) {
        const LossyToken *token = &attributor->lossy.items[i];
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

static bool read_reference(Attributor *attributor, const AttributionInput *input,
                           ErrorRegion *region) {
    Codepoints *folded = &attributor->folded;
    Codepoints *matching = input->readings && input->matching.data != input->folded.data
                               ? &attributor->matching
                               : folded;
    bool spaces = region->counts_spaces;
    if (!ARRAY_RESERVE(*folded, input->folded.size + 1) ||
        !ARRAY_RESERVE(*matching, input->folded.size + 1)) {
        return false;
    }
    size_t count = read_folded(input->folded, spaces, folded->items);
    if (matching != folded) {
        memcpy(matching->items, folded->items, count * sizeof(uint32_t));
        read_matching(input->folded, input->matching, spaces, matching->items);
    }
    bool ok = !region->lossy ||
              (read_lossy_tokens(input->lost, &attributor->lossy) &&
               restore_lost(attributor, input->lost, spaces, folded) &&
               (matching == folded || restore_lost(attributor, input->lost, spaces, matching)));
    region->folded = folded->items;
    region->matching = matching->items;
    return ok;
}

/* Where the reference is after `count` more of its folded characters and those that are gone around
   them. */
static size_t skip_reference(const ErrorRegion *region, size_t at, size_t count) {
    for (; region->lossy && (count || is_gone(region->folded[at])); at++) {
        count -= !is_gone(region->folded[at]);
    }
    return at + count;
}

/* How many steps from `at` are hits that no region needs, or SIZE_MAX if no error follows. */
static size_t hits_before_region(const Path *path, size_t at) {
    static const uint8_t HITS[8] = {EDIT_HIT};
    size_t end = at;
    while (end + sizeof HITS <= path->count && memcmp(path->items + end, HITS, sizeof HITS) == 0) {
        end += sizeof HITS;
    }
    while (end < path->count && path->items[end] == EDIT_HIT) {
        end++;
    }
    return end == path->count ? SIZE_MAX : end - at - size_min(end - at, HIT_MARGIN);
}

/* Where the region that starts at step `first` of the path ends. */
static size_t region_end(const Path *path, size_t first) {
    size_t hits = 0; /* just before `at` */
    size_t at = first;
    for (; at < path->count && at - first < MAX_REGION; at++) {
        bool hit = path->items[at] == EDIT_HIT;
        if (hit && hits == (size_t)2 * HIT_MARGIN) {
            return at - HIT_MARGIN;
        }
        if (hit && hits && at - first >= LONG_REGION) {
            return at;
        }
        hits = hit ? hits + 1 : 0;
    }
    return hits > HIT_MARGIN ? at - hits + HIT_MARGIN : at;
}

/* The symbol after `count` more characters of the text. A gap is one, or none at the start. */
static size_t skip_characters(const ErrorRegion *region, size_t at, size_t count) {
    const Symbol *items = region->headline.items;
    while (count && at < region->headline.count) {
        if (!symbol_is_gap(items[at].kind)) {
            count--;
            at++;
            continue;
        }
        count -= region->counts_spaces && at > 0;
        while (at < region->headline.count && symbol_is_gap(items[at].kind)) {
            at++;
        }
    }
    return at;
}

/* Starts with the step that forgives most, which often shows that the others need no search. */
static void add_shares(const ErrorRegion *region, uint32_t errors, Shares *shares) {
    Forgiven met = {0};
    uint32_t spaced = char_cost(region, FORGIVE_SPACING, &met);
    uint32_t read = !met.unmapped && !met.reading ? errors : spaced;
    if (read < errors && met.spacing) {
        read = char_cost(region, FORGIVE_READING, &met);
    }
    uint32_t mapped = met.unmapped ? read : errors;
    if (mapped < errors && met.reading) {
        mapped = char_cost(region, FORGIVE_UNMAPPED, &met);
    }
    shares_add(shares, errors, mapped, read, spaced);
}

static bool attribute_regions(Attributor *attributor, const AttributionInput *input,
                              bool counts_spaces, Shares *shares) {
    const Path *path = input->path;
    ErrorRegion region = {.headline = input->headline,
                          .readings = input->readings ? *input->readings : (Symbols){0},
                          .has_readings = input->readings != NULL,
                          .counts_spaces = counts_spaces,
                          .lossy = input->lost.count > 0};
    *shares = (Shares){{0}};
    if (!read_reference(attributor, input, &region)) {
        return false;
    }
    for (size_t at = 0, skipped; (skipped = hits_before_region(path, at)) != SIZE_MAX;) {
        size_t passed = skipped ? skip_reference(&region, region.length, skipped) : region.length;
        region.folded += passed;
        region.matching += passed;
        region.first = skip_characters(&region, region.end, skipped);
        at += skipped;
        size_t hypothesis_length = 0;
        uint32_t errors = 0;
        region.length = skip_reference(&region, 0, 0);
        for (size_t end = region_end(path, at); at < end && region.length < MAX_REGION; at++) {
            region.length =
                skip_reference(&region, region.length, path->items[at] != EDIT_INSERTION);
            hypothesis_length += path->items[at] != EDIT_DELETION;
            errors += path->items[at] != EDIT_HIT;
        }
        region.end = at == path->count ? input->headline.count
                                       : skip_characters(&region, region.first, hypothesis_length);
        add_shares(&region, errors, shares);
        /* With no symbol in the headline to place them by, the readings are used once. */
        region.has_readings &= input->headline.count > 0;
    }
    return true;
}

static bool close_symbols(GapCloser *closer, size_t copy, Symbols *symbols) {
    if (!ARRAY_RESERVE(closer->kept[copy], symbols->count + 1)) {
        return false;
    }
    Symbol *kept = closer->kept[copy].items;
    size_t count = 0;
    bool after_word = false;
    for (const Symbol *at = symbols->items; at < symbols->items + symbols->count; at++) {
        if (at->kind <= SYMBOL_UNMAPPED && !is_mark(at->value)) {
            after_word = is_word_character(at->value);
            while (after_word && count && symbol_is_gap(kept[count - 1].kind)) {
                count--;
            }
        }
        if (!after_word || !symbol_is_gap(at->kind)) {
            kept[count++] = *at;
        }
    }
    *symbols = (Symbols){kept, count};
    return true;
}

/* Points `input` at copies without the spaces beside characters that are words, such as Han. */
static bool close_gaps(GapCloser *closer, AttributionInput *input) {
    if (input->readings) {
        closer->readings = *input->readings;
        input->readings = &closer->readings;
    }
    return drop_character_spaces(&input->folded, &closer->folded) &&
           drop_character_spaces(&input->matching, &closer->matching) &&
           close_symbols(closer, 0, &input->headline) &&
           (!input->lost.count || close_symbols(closer, 1, &input->lost)) &&
           (!input->readings || close_symbols(closer, 2, &closer->readings));
}

bool attribute_characters(Attributor *attributor, const AttributionInput *input,
                          CharCounting counting, Shares *shares) {
    AttributionInput closed = *input;
    if ((counting.characters_are_words && !close_gaps(&attributor->closer, &closed)) ||
        !attribute_regions(attributor, &closed, counting.counts_spaces, shares)) {
        return false;
    }
    /* A space between two digits that only one side has is no matter of spacing. */
    uint32_t gaps = input->numbers ? input->numbers->unequal_gaps : 0;
    gaps = (uint32_t)size_min(gaps, shares->errors[CAUSE_SPACING]);
    shares->errors[CAUSE_SPACING] -= gaps;
    shares->errors[CAUSE_RECOGNITION] += gaps;
    return true;
}

/* Whether two bytes that a space parts in one text stand together in the other. */
static bool joins_bytes_of(Span parted, Span joined) {
    for (size_t space = 1; space + 1 < parted.size; space++) {
        for (size_t at = 1; parted.data[space] == ' ' && at < joined.size; at++) {
            if (joined.data[at - 1] == parted.data[space - 1] &&
                joined.data[at] == parted.data[space + 1]) {
                return true;
            }
        }
    }
    return false;
}

static Span take_characters(Span *rest, size_t count, bool ascii) {
    Span taken =
        ascii ? span_slice(*rest, 0, size_min(count, rest->size)) : utf8_head(*rest, count);
    *rest = span_slice(*rest, taken.size, rest->size);
    return taken;
}

/* Spacing saves an error only between two letters of a region that are hits. */
bool spacing_may_explain_chars(Span reference, Span hypothesis, const Path *path) {
    bool ascii = utf8_is_ascii(reference) && utf8_is_ascii(hypothesis);
    for (size_t at = 0, skipped; (skipped = hits_before_region(path, at)) != SIZE_MAX;) {
        size_t lengths[2] = {0, 0};
        take_characters(&reference, skipped, ascii);
        take_characters(&hypothesis, skipped, ascii);
        at += skipped;
        for (size_t end = region_end(path, at); at < end; at++) {
            lengths[0] += path->items[at] != EDIT_INSERTION;
            lengths[1] += path->items[at] != EDIT_DELETION;
        }
        Span one = take_characters(&reference, lengths[0], ascii);
        Span other = take_characters(&hypothesis, lengths[1], ascii);
        if (joins_bytes_of(one, other) || joins_bytes_of(other, one)) {
            return true;
        }
    }
    return false;
}
