/* Finding a segment's numbers, and converting their spoken forms as if the hypothesis had them. */
#include "attribute/numbers.h"

#include "attribute/number_places.h"
#include "profile/spoken.h"
#include "table/class.h"
#include "text/spellout.h"
#include "text/utf8.h"
#include "text/words.h"

enum {
    LONGEST_NUMBERED_WORD = 128, /* in bytes */
    MOST_KEPT_SYMBOLS = 1 << 20,
    MARK_HYPOTHESIS = 'h',
    MARK_REFERENCE = 'r'
};

bool holds_digit(Span text) {
    for (size_t at = 0; at < text.size;) {
        if (is_decimal_digit(utf8_next(text, &at))) {
            return true;
        }
    }
    return false;
}

/* A hypothesis's number meets the reference as any reading of its words. A reference's number
   meets the hypothesis as the last stage of them. */
static bool add_form(SegmentNumbers *numbers, char side, Span form, Error *error) {
    Symbols symbols;
    if (!(side == MARK_HYPOTHESIS ? converter_reading_symbols : converter_headline_symbols)(
            numbers->converter, form, &symbols, error)) {
        return false;
    }
    IndexRange range = {(uint32_t)numbers->symbols.count,
                        (uint32_t)(numbers->symbols.count + symbols.count)};
    if (!ARRAY_RESERVE(numbers->symbols, (size_t)range.end + 1) ||
        !ARRAY_PUSH(numbers->forms, range)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < symbols.count; i++) {
        numbers->symbols.items[numbers->symbols.count++] = symbols.items[i];
    }
    return true;
}

/* A number as written may keep its digits, if no sign or gap is left to change their meaning. */
static bool is_form(const SegmentNumbers *numbers, Span form) {
    bool has_digits = holds_digit(form);
    if (!has_digits || !profile_info(numbers->profile)->numbers_as_written) {
        return !has_digits;
    }
    uint32_t last = 0;
    bool spaced = false;
    for (size_t at = 0; at < form.size;) {
        uint32_t value = utf8_next(form, &at);
        if (is_word_edge(value) || (spaced && is_decimal_digit(last) && is_decimal_digit(value))) {
            return false;
        }
        spaced = value == ' ';
        last = spaced ? last : value;
    }
    return true;
}

/* The end of a number's word from its last space or sign, unless that part has digits. If a form
   ends so too, the table did not read it, and the number without it has the same forms. */
static Span loose_end(Span word) {
    Span end = {"", 0};
    for (size_t at = 0; at < word.size;) {
        size_t start = at;
        uint32_t value = utf8_next(word, &at);
        if (value == ' ' || is_word_edge(value)) {
            end = span_slice(word, start, word.size);
        }
    }
    return holds_digit(end) ? (Span){"", 0} : end;
}

static bool add_word(SegmentNumbers *numbers, Span key, Error *error) {
    Span word = span_slice(key, 1, key.size);
    Span loose = profile_info(numbers->profile)->numbers_as_written ? loose_end(word) : (Span){0};
    Dictionary spoken = {0};
    IndexRange forms = {.first = (uint32_t)numbers->forms.count};
    bool ok = profile_spoken_forms(numbers->profile, word, &spoken) || fail_memory(error);
    for (size_t i = 0; ok && i < spoken.keys.count; i++) {
        Span form = spoken.keys.items[i];
        bool unread = loose.size && form.size >= loose.size &&
                      span_equal(span_slice(form, form.size - loose.size, form.size), loose);
        ok = unread || !is_form(numbers, form) || add_form(numbers, key.data[0], form, error);
    }
    forms.end = (uint32_t)numbers->forms.count;
    dictionary_free(&spoken);
    numbers->word_forms.count = numbers->words.keys.count;
    return ok && ((ARRAY_PUSH(numbers->word_forms, forms) &&
                   dictionary_add(&numbers->words, key) != NOT_FOUND) ||
                  fail_memory(error));
}

/* Lists what `word` holds. */
static bool add_number(SegmentNumbers *numbers, WrittenNumbers *list, IndexRange place,
                       Error *error) {
    Span key = buffer_span(&numbers->word);
    if (!buffer_check(&numbers->word, error)) {
        return false;
    }
    if (key.size > LONGEST_NUMBERED_WORD) {
        return true;
    }
    uint32_t known = dictionary_find(&numbers->words, key);
    if (known == NOT_FOUND && !add_word(numbers, key, error)) {
        return false;
    }
    IndexRange forms =
        numbers->word_forms.items[known == NOT_FOUND ? numbers->words.keys.count - 1 : known];
    return ARRAY_PUSH(*list, (WrittenNumber){.place = place, .forms = forms}) || fail_memory(error);
}

static void start_word(SegmentNumbers *numbers, char side, Span word) {
    buffer_clear(&numbers->word);
    buffer_add_byte(&numbers->word, side);
    buffer_add(&numbers->word, word);
}

/* A walk through the numbers of one side's text. */
typedef struct {
    char side;
    Span text;
    /* For the reference: the start of a word, in bytes, and the tokens before it. */
    size_t word;
    uint32_t tokens;
} NumberWalk;

static bool count_tokens(SegmentNumbers *numbers, Span text, uint32_t *count, Error *error) {
    ConvertedReference converted;
    bool ok = convert_reference(numbers->converter, text, false, &converted, error);
    *count += ok ? (uint32_t)count_words(converted.folded) : 0;
    return ok;
}

/* Turns a place among the reference's bytes into one among its tokens, which is empty if the number
   stands too far into a word. */
static bool find_tokens(SegmentNumbers *numbers, NumberWalk *walk, IndexRange *place,
                        Error *error) {
    IndexRange bytes = *place;
    size_t word = bytes.first;
    *place = (IndexRange){0};
    while (word > walk->word && walk->text.data[word - 1] != ' ') {
        if (bytes.first - --word > LONGEST_NUMBERED_WORD) {
            return true;
        }
    }
    if (!count_tokens(numbers, span_slice(walk->text, walk->word, word), &walk->tokens, error)) {
        return false;
    }
    walk->word = word;
    *place = (IndexRange){walk->tokens, walk->tokens};
    return count_tokens(numbers, span_slice(walk->text, word, bytes.first), &place->first, error) &&
           count_tokens(numbers, span_slice(walk->text, word, bytes.end), &place->end, error);
}

static uint32_t byte_of(const SegmentNumbers *numbers, const NumberWalk *walk, size_t at) {
    return at < numbers->text.count ? numbers->text.items[at].source : (uint32_t)walk->text.size;
}

/* A sign that comes before the number is given to the table after its digits. */
static bool add_place(SegmentNumbers *numbers, NumberWalk *walk, const NumberPlace *found,
                      IndexRange characters, Error *error) {
    IndexRange place = {byte_of(numbers, walk, characters.first),
                        byte_of(numbers, walk, characters.end)};
    size_t last = characters.end;
    while (characters.end == found->ends[0] &&
           !is_decimal_digit(numbers->text.items[last - 1].value)) {
        last--;
    }
    IndexRange digits = {byte_of(numbers, walk, found->first), byte_of(numbers, walk, last)};
    start_word(numbers, walk->side, span_trim(span_slice(walk->text, digits.first, digits.end)));
    buffer_add(&numbers->word, span_trim(span_slice(walk->text, place.first, digits.first)));
    buffer_add(&numbers->word, span_trim(span_slice(walk->text, digits.end, place.end)));
    if (walk->side == MARK_HYPOTHESIS) {
        return add_number(numbers, &numbers->in_hypothesis, place, error);
    }
    return find_tokens(numbers, walk, &place, error) &&
           (place.first >= place.end || place.end > numbers->reference_tokens ||
            add_number(numbers, &numbers->in_reference, place, error));
}

static bool add_places(SegmentNumbers *numbers, NumberWalk *walk, const NumberPlace *found,
                       size_t start, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < found->end_count; i++) {
        ok = add_place(numbers, walk, found,
                       (IndexRange){(uint32_t)start, (uint32_t)found->ends[i]}, error);
    }
    return ok;
}

static bool read_side(SegmentNumbers *numbers, char side, Span text, Error *error) {
    NumberWalk walk = {side, text, 0, 0};
    bool as_written = profile_info(numbers->profile)->numbers_as_written;
    numbers->text.count = 0;
    bool ok = characters_decode(&numbers->text, text) || fail_memory(error);
    for (NumberPlace found = {0};
         ok && find_number(characters_span(&numbers->text), found.ends[0], as_written, &found);) {
        ok = (found.sign == found.first || add_places(numbers, &walk, &found, found.sign, error)) &&
             add_places(numbers, &walk, &found, found.first, error);
    }
    return ok;
}

static Span token_at(Span matching, size_t at) {
    size_t end = at;
    while (end < matching.size && matching.data[end] != ' ' && matching.data[end] != '\t') {
        end++;
    }
    return span_slice(matching, at, end);
}

static size_t leading_digits(Span token) {
    size_t count = 0;
    for (size_t at = 0; at < token.size && is_decimal_digit(utf8_next(token, &at));) {
        count++;
    }
    return count;
}

/* The fold may have cut a number at its thousands, so a token counts alone, and also with the
   groups of three that follow it in the same word of the input. */
static bool read_reference_number(SegmentNumbers *numbers, Span matching, size_t at, uint32_t first,
                                  Error *error) {
    Span token = token_at(matching, at);
    start_word(numbers, MARK_REFERENCE, token);
    for (uint32_t end = first + 1; numbers->word.size <= LONGEST_NUMBERED_WORD; end++) {
        if (!add_number(numbers, &numbers->in_reference, (IndexRange){first, end}, error)) {
            return false;
        }
        at += token.size + 1;
        if (at >= matching.size || matching.data[at - 1] != '\t') {
            break;
        }
        token = token_at(matching, at);
        if (leading_digits(token) != 3) {
            break;
        }
        buffer_add_byte(&numbers->word, ',');
        buffer_add(&numbers->word, token);
    }
    return true;
}

/* For a profile that does not take numbers as written. */
static bool read_folded(SegmentNumbers *numbers, Span matching, Error *error) {
    uint32_t index = 0;
    for (size_t at = 0; at < matching.size; index++) {
        Span token = token_at(matching, at);
        if (holds_digit(token) && !read_reference_number(numbers, matching, at, index, error)) {
            return false;
        }
        at += token.size + 1;
    }
    return true;
}

bool numbers_read(SegmentNumbers *numbers, const Profile *profile, Span matching, Span hypothesis,
                  Error *error) {
    const ProfileInfo *info = profile_info(profile);
    bool heard = holds_digit(hypothesis);
    bool written = holds_digit(matching);
    numbers->in_hypothesis.count = numbers->in_reference.count = 0;
    numbers->profile = profile;
    numbers->keeps_gaps = info->numbers_as_written && heard && written;
    if (!info->says_numbers || (!heard && !written)) {
        return true;
    }
    if (numbers->symbols.count + numbers->words.keys.count > MOST_KEPT_SYMBOLS) {
        dictionary_free(&numbers->words);
        numbers->words = (Dictionary){0};
        numbers->forms.count = numbers->symbols.count = 0;
    }
    numbers->reference_tokens = count_words(matching);
    numbers->converter = numbers->converter ? numbers->converter : converter_new(profile, error);
    return numbers->converter &&
           (!heard || read_side(numbers, MARK_HYPOTHESIS, hypothesis, error)) &&
           (!written ||
            (info->numbers_as_written ? read_side(numbers, MARK_REFERENCE, numbers->source, error)
                                      : read_folded(numbers, matching, error)));
}

void numbers_free(SegmentNumbers *numbers) {
    free(numbers->in_hypothesis.items);
    free(numbers->in_reference.items);
    free(numbers->heard.letters.items);
    free(numbers->heard.starts.items);
    dictionary_free(&numbers->words);
    free(numbers->word_forms.items);
    free(numbers->forms.items);
    free(numbers->symbols.items);
    converter_free(numbers->converter);
    free(numbers->text.items);
    buffer_free(&numbers->word);
    *numbers = (SegmentNumbers){0};
}
