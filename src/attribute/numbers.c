/* Finding a segment's numbers, and converting their spoken forms as if the hypothesis had them. */
#include "attribute/numbers.h"

#include "text/characters.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

#include <unicode/uchar.h>

enum {
    LONGEST_NUMBERED_WORD = 128, /* in bytes */
    LONGEST_ENDING = 4,          /* that is written as a word of its own */
    MOST_NUMBER_ENDS = 4,
    MOST_KEPT_SYMBOLS = 1 << 20, /* from one segment to the next */
    MARK_HYPOTHESIS = 'h',
    MARK_REFERENCE = 'r'
};

/* Places among the text's characters. A sign or a short word beside a number may belong to it or
   not, so it has several ends. */
typedef struct {
    size_t sign;  /* a sign such as $ before it, or else `first` */
    size_t first; /* of the word that has the digits */
    size_t ends[MOST_NUMBER_ENDS];
    size_t end_count;
} NumberPlace;

static bool is_digit_at(CharacterSpan text, size_t at) {
    return at < text.count && is_decimal_digit(text.items[at].value);
}

static bool is_space_at(CharacterSpan text, size_t at) {
    return at < text.count && character_is_space(&text.items[at]);
}

static bool is_sign_at(CharacterSpan text, size_t at) {
    return at < text.count && is_punctuation_or_symbol(text.items[at].value);
}

/* Unicode's number terminators: the signs of percent, currencies and degrees. */
static bool is_unit_at(CharacterSpan text, size_t at) {
    return at < text.count &&
           u_charDirection((UChar32)text.items[at].value) == U_EUROPEAN_NUMBER_TERMINATOR;
}

/* Letters that touch a number, such as an ending, are in its word. */
static size_t word_end(CharacterSpan text, size_t at, bool *numbered) {
    while (at < text.count && !is_space_at(text, at) && !is_sign_at(text, at)) {
        *numbered |= is_digit_at(text, at);
        at = is_digit_at(text, at) ? number_end(text, at) : at + 1;
    }
    return at;
}

/* Past the groups of three that follow spaces, or else past one short word of letters. */
static size_t next_words_end(CharacterSpan text, size_t at) {
    size_t start = at;
    while (is_space_at(text, at)) {
        bool numbered = false;
        size_t end = word_end(text, at + 1, &numbered);
        if (!numbered) {
            return at == start && end > at + 1 && end - at <= LONGEST_ENDING + 1 ? end : at;
        }
        if (end != at + 4) {
            break;
        }
        at = end;
    }
    return at;
}

static void add_end(NumberPlace *place, size_t end) {
    if (end > place->ends[place->end_count - 1]) {
        place->ends[place->end_count++] = end;
    }
}

/* A unit between two numbers is the first one's, unless it touches only the second. */
static void widen(CharacterSpan text, NumberPlace *place) {
    size_t end = place->ends[0];
    while (is_digit_at(text, end - 1) && is_sign_at(text, end) && is_digit_at(text, end + 1)) {
        end = word_end(text, end + 1, &(bool){false});
    }
    place->ends[0] = end;
    add_end(place, next_words_end(text, end));
    end = is_digit_at(text, place->ends[place->end_count - 1] - 1)
              ? place->ends[place->end_count - 1]
              : end;
    size_t sign = end + is_space_at(text, end);
    size_t after = word_end(text, sign + 1, &(bool){false});
    if (is_sign_at(text, sign) && !(sign > end && after > sign + 1 && is_unit_at(text, sign))) {
        add_end(place, sign + 1);
        add_end(place, after);
    }
    /* Before the text's start these wrap round, to places that it does not have. */
    bool spaced = is_space_at(text, place->first - 1);
    sign = place->first - 1 - spaced;
    if (is_unit_at(text, sign) &&
        !is_digit_at(text, sign - 1 - (spaced && is_space_at(text, sign - 1)))) {
        place->sign = sign;
    }
}

/* Finds the first word with digits from `at`. Only `as_written` does it reach past that word, and
   then its first end is past every sign that stands between two digits. */
static bool find_number(CharacterSpan text, size_t at, bool as_written, NumberPlace *place) {
    for (; at < text.count; at++) {
        bool numbered = false;
        *place = (NumberPlace){at, at, {word_end(text, at, &numbered)}, 1};
        at = place->ends[0];
        if (numbered) {
            if (as_written) {
                widen(text, place);
            }
            return true;
        }
    }
    return false;
}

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
    bool has_first = symbols.count && symbols.items[0].kind == SYMBOL_LETTER;
    SpokenForm made = {range, has_first ? symbols.items[0].value : UNKNOWN_LETTER};
    if (!ARRAY_RESERVE(numbers->symbols, (size_t)range.end + 1) ||
        !ARRAY_PUSH(numbers->forms, made)) {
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
        if (is_punctuation_or_symbol(value) ||
            (spaced && is_decimal_digit(last) && is_decimal_digit(value))) {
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
        if (value == ' ' || is_punctuation_or_symbol(value)) {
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

/* Adds the number in `numbers->word` to a side. */
static bool add_number(SegmentNumbers *numbers, WrittenNumbers *side, IndexRange place,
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
    WrittenNumber number = {.place = place, .forms = forms};
    for (size_t i = forms.first; i < forms.end; i++) {
        number.first_letters |= letter_bit(numbers->forms.items[i].first_letter);
    }
    return ARRAY_PUSH(side->list, number) || fail_memory(error);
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

static size_t leading_digits(Span token) {
    size_t count = 0;
    for (size_t at = 0; at < token.size && is_decimal_digit(utf8_next(token, &at));) {
        count++;
    }
    return count;
}

/* The fold may have cut a number at its thousands, so a token counts alone, and also with the
   groups of three that follow it in the same word of the input. */
static bool read_reference_number(SegmentNumbers *numbers, Span token, Span rest, uint32_t first,
                                  Error *error) {
    start_word(numbers, MARK_REFERENCE, token);
    for (uint32_t end = first + 1; numbers->word.size <= LONGEST_NUMBERED_WORD; end++) {
        if (!add_number(numbers, &numbers->in_reference, (IndexRange){first, end}, error)) {
            return false;
        }
        bool same_word = rest.size && token.data[token.size] == '\t';
        token = take_tokens(&rest, 1);
        if (!same_word || leading_digits(token) != 3) {
            break;
        }
        buffer_add_byte(&numbers->word, ',');
        buffer_add(&numbers->word, token);
    }
    return true;
}

/* For a profile that does not take numbers as written. */
static bool read_folded(SegmentNumbers *numbers, Span rest, Error *error) {
    bool ok = true;
    for (uint32_t index = 0; ok && rest.size; index++) {
        Span token = take_tokens(&rest, 1);
        ok = !holds_digit(token) || read_reference_number(numbers, token, rest, index, error);
    }
    return ok;
}

bool numbers_read(SegmentNumbers *numbers, const Profile *profile, Span matching, Span hypothesis,
                  Error *error) {
    const ProfileInfo *info = profile_info(profile);
    bool in_hypothesis = holds_digit(hypothesis);
    bool in_reference = holds_digit(matching);
    numbers->in_hypothesis.list.count = numbers->in_reference.list.count = 0;
    numbers->profile = profile;
    numbers->keeps_gaps = info->numbers_as_written && in_hypothesis && in_reference;
    if (!info->says_numbers || (!in_hypothesis && !in_reference)) {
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
           (!in_hypothesis || read_side(numbers, MARK_HYPOTHESIS, hypothesis, error)) &&
           (!in_reference ||
            (info->numbers_as_written ? read_side(numbers, MARK_REFERENCE, numbers->source, error)
                                      : read_folded(numbers, matching, error)));
}

void numbers_free(SegmentNumbers *numbers) {
    free(numbers->in_hypothesis.list.items);
    free(numbers->in_hypothesis.first_from.items);
    free(numbers->in_reference.list.items);
    free(numbers->in_reference.first_from.items);
    free(numbers->headline.letters.items);
    free(numbers->headline.starts.items);
    dictionary_free(&numbers->words);
    free(numbers->word_forms.items);
    free(numbers->forms.items);
    free(numbers->symbols.items);
    converter_free(numbers->converter);
    free(numbers->text.items);
    buffer_free(&numbers->word);
}
