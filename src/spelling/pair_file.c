/* Reading a pair model's counts. */
#include "spelling/pair_file.h"

#include "spelling/smoothing.h"

enum { MOST_PAIRS = 1 << 20, LARGEST_COUNT = 1000000000, LAST_CODEPOINT = 0x10FFFF };

typedef struct {
    KeywordLines *lines;
    PairModel *model;
    Discounts discounts[HIGHEST_ORDER];
} PairParser;

void pair_model_free(PairModel *model) {
    free(model->pairs.items);
    free(model->grams.items);
    free(model->sounds);
    free(model->meetings);
}

static bool refuse(const PairParser *parser) {
    return fail_line(parser->lines, "this line of the model is damaged, or one is missing; "
                                    "restore the file, or learn it again");
}

/* Takes `sign`, unless that is 0, and a number up to LARGEST_COUNT off `*rest`. */
static bool take_number(Span *rest, char sign, uint32_t *number) {
    size_t at = 0;
    while (at < rest->size && (rest->data[at] == ' ' || rest->data[at] == '\t')) {
        at++;
    }
    if (sign && (at == rest->size || rest->data[at++] != sign)) {
        return false;
    }
    size_t start = at;
    uint64_t value = 0;
    for (; at < rest->size && rest->data[at] >= '0' && rest->data[at] <= '9'; at++) {
        value = size_min(value * 10 + (uint64_t)(rest->data[at] - '0'), LARGEST_COUNT + 1);
    }
    if (at == start || value > LARGEST_COUNT) {
        return false;
    }
    *number = (uint32_t)value;
    *rest = span_slice(*rest, at, rest->size);
    return true;
}

static bool is_character(uint32_t value) {
    return value && value <= LAST_CODEPOINT && (value < 0xD800 || value > 0xDFFF);
}

static bool read_pair(PairParser *parser) {
    PairModel *model = parser->model;
    LetterPair pair = {0};
    bool valid = lines_next(parser->lines);
    Span rest = parser->lines->line;
    valid = valid && take_number(&rest, 0, &pair.count) && pair.count &&
            take_number(&rest, 0, &pair.letter) && is_character(pair.letter);
    for (; valid && rest.size; pair.length++) {
        valid = pair.length < LONGEST_READING &&
                take_number(&rest, 0, &pair.reading[pair.length]) &&
                is_character(pair.reading[pair.length]);
    }
    const LetterPair *end = model->pairs.items + model->pairs.count;
    if (!valid || pair.letter < end[-1].letter ||
        (model->pairs.count > MOST_LETTER_PAIRS && end[-MOST_LETTER_PAIRS].letter == pair.letter)) {
        return refuse(parser);
    }
    return ARRAY_PUSH(model->pairs, pair) || fail_memory(parser->lines->error);
}

/* A line like `3 17:2 +5`: each pair that follows, with a count unless that is 1. */
static bool read_continuations(PairParser *parser, uint32_t context) {
    PairModel *model = parser->model;
    if (!lines_next(parser->lines)) {
        return refuse(parser);
    }
    Span rest = parser->lines->line;
    uint32_t least = 0;
    for (Gram gram = {.count = 1}; take_number(&rest, 0, &gram.pair); gram.count = 1) {
        take_number(&rest, ':', &gram.count);
        if (gram.pair < least || gram.pair >= model->pairs.count || !gram.count) {
            return refuse(parser);
        }
        least = gram.pair + 1;
        if (!ARRAY_PUSH(model->grams, gram)) {
            return fail_memory(parser->lines->error);
        }
    }
    uint32_t dropped = 0;
    take_number(&rest, '+', &dropped);
    if (rest.size || (context == EMPTY_CONTEXT && model->grams.count != 1 + model->pairs.count)) {
        return refuse(parser);
    }
    model->grams.items[context].dropped = dropped;
    return true;
}

/* Reads a line of discounts, and then the continuations of the contexts from `first` on. */
static bool read_order(PairParser *parser, size_t order, size_t first) {
    PairModel *model = parser->model;
    bool valid = lines_next(parser->lines) && span_is(parser->lines->keyword, "discounts");
    Span rest = parser->lines->value;
    for (size_t i = 0; valid && i < DISCOUNT_CLASSES; i++) {
        uint32_t number = 0;
        valid = take_number(&rest, 0, &number) && number && number <= (i + 1) * DISCOUNT_UNIT;
        parser->discounts[order].by_count[i] = (double)number / DISCOUNT_UNIT;
    }
    if (!valid || rest.size) {
        return refuse(parser);
    }
    for (size_t at = first, end = model->grams.count; at < end; at++) {
        model->grams.items[at].first_child = (uint32_t)model->grams.count;
        bool ends_word = at > JOINED_START && model->grams.items[at].pair < FIRST_LETTER_PAIR;
        if (!ends_word && !read_continuations(parser, (uint32_t)at)) {
            return false;
        }
    }
    return true;
}

/* Ends the list, of which the grams from `first` on have no continuations, and finds each one's
   `shorter` and `next`. */
static bool link_grams(const PairParser *parser, size_t first) {
    PairModel *model = parser->model;
    uint32_t count = (uint32_t)model->grams.count;
    if (!ARRAY_PUSH(model->grams, (Gram){0})) {
        return fail_memory(parser->lines->error);
    }
    Gram *grams = model->grams.items;
    for (size_t at = first; at <= count; at++) {
        grams[at].first_child = count;
    }
    for (uint32_t at = 1; at < count; at++) {
        uint32_t base = grams[at].shorter;
        grams[at].next = grams[at + 1].first_child > grams[at].first_child ? at : grams[base].next;
        for (size_t i = grams[at].first_child; i < grams[at + 1].first_child; i++) {
            uint32_t shorter = grams[i].shorter = gram_search(grams, base, grams[i].pair);
            if (shorter >= grams[base + 1].first_child || grams[shorter].pair != grams[i].pair) {
                return refuse(parser);
            }
        }
    }
    return true;
}

bool pair_model_read(KeywordLines *lines, PairModel *model) {
    PairParser parser = {.lines = lines, .model = model};
    Span rest = lines->value;
    uint32_t pairs = 0;
    uint32_t orders = 0;
    if (model->pairs.count || !take_number(&rest, 0, &pairs) || pairs > MOST_PAIRS ||
        !take_number(&rest, 0, &orders) || !orders || orders > HIGHEST_ORDER || rest.size) {
        return refuse(&parser);
    }
    bool ok = (ARRAY_PUSH(model->pairs, (LetterPair){0}) &&
               ARRAY_PUSH(model->pairs, (LetterPair){0}) && ARRAY_PUSH(model->grams, (Gram){0})) ||
              fail_memory(lines->error);
    for (size_t i = 0; ok && i < pairs; i++) {
        ok = read_pair(&parser);
    }
    size_t first = 0;
    for (size_t order = 0; ok && order < orders; order++) {
        size_t end = model->grams.count;
        ok = read_order(&parser, order, first);
        first = end;
    }
    return ok && link_grams(&parser, first) &&
           (smooth_model(model, parser.discounts) || fail_memory(lines->error));
}
