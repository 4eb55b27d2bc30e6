/* Finding a segment's numbers, and converting their spoken forms as if the hypothesis had them. */
#include "attribute/numbers.h"

#include "profile/spoken.h"
#include "table/class.h"
#include "text/spellout.h"
#include "text/utf8.h"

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

static bool add_word(SegmentNumbers *numbers, Span key, Error *error) {
    Span word = span_slice(key, 1, key.size);
    Dictionary spoken = {0};
    IndexRange forms = {.first = (uint32_t)numbers->forms.count};
    bool ok = profile_spoken_forms(numbers->profile, word, &spoken) || fail_memory(error);
    for (size_t i = 0; ok && i < spoken.keys.count; i++) {
        ok = holds_digit(spoken.keys.items[i]) ||
             add_form(numbers, key.data[0], spoken.keys.items[i], error);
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

/* A number's word takes in the letters that touch it, such as an ending. */
static bool read_hypothesis(SegmentNumbers *numbers, Span hypothesis, Error *error) {
    numbers->text.count = 0;
    if (!characters_decode(&numbers->text, hypothesis)) {
        return fail_memory(error);
    }
    CharacterSpan text = characters_span(&numbers->text);
    for (size_t first = 0, end = 0; first < text.count; first = ++end) {
        bool numbered = false;
        while (end < text.count && character_in_word(&text.items[end]) &&
               !is_word_edge(text.items[end].value)) {
            bool digit = is_decimal_digit(text.items[end].value);
            end = digit ? number_end(text, end) : end + 1;
            numbered |= digit;
        }
        if (numbered) {
            IndexRange place = {text.items[first].source, end < text.count
                                                              ? text.items[end].source
                                                              : (uint32_t)hypothesis.size};
            start_word(numbers, MARK_HYPOTHESIS,
                       span_trim(span_slice(hypothesis, place.first, place.end)));
            if (!add_number(numbers, &numbers->in_hypothesis, place, error)) {
                return false;
            }
        }
    }
    return true;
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

static bool read_reference(SegmentNumbers *numbers, Span matching, Error *error) {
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
    bool heard = holds_digit(hypothesis);
    bool written = holds_digit(matching);
    numbers->in_hypothesis.count = numbers->in_reference.count = 0;
    if (!heard && !written) {
        return true;
    }
    if (numbers->symbols.count + numbers->words.keys.count > MOST_KEPT_SYMBOLS) {
        dictionary_free(&numbers->words);
        numbers->words = (Dictionary){0};
        numbers->forms.count = numbers->symbols.count = 0;
    }
    numbers->profile = profile;
    numbers->converter = numbers->converter ? numbers->converter : converter_new(profile, error);
    return numbers->converter && (!heard || read_hypothesis(numbers, hypothesis, error)) &&
           (!written || read_reference(numbers, matching, error));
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
