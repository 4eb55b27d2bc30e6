/* From texts in sclite's syntax to networks, and from their alignment back to words. */
#include "sclite/sclite.h"

#include "align/network/network.h"
#include "text/utf8.h"

enum { MAX_NESTING = 100, QUOTED_CHARACTERS = 40 };

typedef enum { MARKUP_END, MARKUP_WORD, MARKUP_OPEN, MARKUP_SLASH, MARKUP_CLOSE } MarkupItem;

typedef struct {
    ScliteRules rules;
    Span rest;    /* of the text, after the current run between white space */
    Span run;     /* what is left of that run */
    size_t depth; /* of open braces */
    Span item;    /* the last one taken */
} Scanner;

/* Outside braces, `/` and `}` are letters like any other. So is any sign after a backslash. */
static MarkupItem sign_kind(const Scanner *scanner, char sign) {
    if (sign == '{' && scanner->rules.nist) {
        return MARKUP_OPEN;
    }
    if (!scanner->depth) {
        return MARKUP_WORD;
    }
    return sign == '/' ? MARKUP_SLASH : sign == '}' ? MARKUP_CLOSE : MARKUP_WORD;
}

static MarkupItem next_item(Scanner *scanner) {
    if (!scanner->run.size && !next_word(&scanner->rest, &scanner->run)) {
        return MARKUP_END;
    }
    Span run = scanner->run;
    MarkupItem kind = sign_kind(scanner, run.data[0]);
    size_t size = 1;
    while (kind == MARKUP_WORD && size < run.size &&
           (run.data[size - 1] == '\\' || sign_kind(scanner, run.data[size]) == MARKUP_WORD)) {
        size++;
    }
    scanner->depth += kind == MARKUP_OPEN;
    scanner->depth -= kind == MARKUP_CLOSE;
    scanner->item = span_slice(run, 0, size);
    scanner->run = span_slice(run, size, run.size);
    return kind;
}

static Span before_tags(Span word) {
    for (size_t at = 0; at < word.size; at++) {
        if (word.data[at] == ';' && (!at || word.data[at - 1] != '\\')) {
            return span_slice(word, 0, at);
        }
    }
    return word;
}

static bool is_ending(Span word) {
    return word.size > 1 && word.data[0] == '-';
}

static bool is_beginning(Span word) {
    return word.size > 1 && word.data[word.size - 1] == '-';
}

/* Takes the marks off a word that has no tags. */
static Node read_marks(ScliteRules rules, Span *word) {
    Node node = {.kind = NODE_WORD};
    if (rules.nist && word->size > 1 && word->data[word->size - 1] == '*') {
        word->size--;
    }
    if (rules.nist && span_is(*word, "@")) {
        node.kind = NODE_NOTHING;
    } else if (rules.optional_words && word->size > 1 && word->data[0] == '(' &&
               word->data[word->size - 1] == ')') {
        node.kind = NODE_OPTIONAL;
        *word = span_slice(*word, 1, word->size - 1);
    }
    node.partial = rules.fragments && (is_ending(*word) || is_beginning(*word));
    return node;
}

/* A text as a network. Reused from text to text. Zero is empty. */
typedef struct {
    ARRAY(Node) nodes;
    Buffer letters; /* the words as they are compared */
} MarkedText;

typedef struct {
    Scanner scanner;
    MarkedText *markup;
    Words *words;
    Span text;
    const char *side;
    Error *error;
} MarkupParser;

static bool refuse(const MarkupParser *parser, Span item, const char *fault) {
    Span from_there =
        span_slice(parser->text, (size_t)(item.data - parser->text.data), parser->text.size);
    return fail_input(
        parser->error, NULL, 0,
        "the %s has %s at \"%.*s\"; write a choice as { one / another / @ }, or leave "
        "out --nist if braces are letters here",
        parser->side, fault, SPAN_ARGS(utf8_head(from_there, QUOTED_CHARACTERS)));
}

/* Makes the new node `*last`. */
static bool add_node(MarkupParser *parser, Node node, Span word, uint32_t *last) {
    *last = (uint32_t)parser->markup->nodes.count;
    return (ARRAY_PUSH(parser->markup->nodes, node) && ARRAY_PUSH(*parser->words, word)) ||
           fail_memory(parser->error);
}

static bool add_word(MarkupParser *parser, uint32_t *last) {
    ScliteRules rules = parser->scanner.rules;
    Span written = parser->scanner.item;
    if (rules.nist && span_is(written, "}")) {
        return refuse(parser, written, "a } that closes nothing");
    }
    written = rules.nist ? before_tags(written) : written;
    Buffer *letters = &parser->markup->letters;
    char *copy = letters->data + letters->size;
    size_t size = 0;
    for (size_t at = 0; at < written.size; at++) {
        char letter = written.data[at];
        bool upper = rules.nist && letter >= 'A' && letter <= 'Z';
        copy[size] = (char)(upper ? letter - 'A' + 'a' : letter);
        size += !rules.nist || letter != '\\';
    }
    letters->size += size;
    Span word = {copy, size};
    Node node = read_marks(rules, &word);
    node.previous = *last;
    return add_node(parser, node, word, last);
}

static bool read_sequence(MarkupParser *parser, uint32_t *last, MarkupItem *ending);

/* An alternative with nothing in it, not even `@`, is no alternative, as in sclite. */
static bool read_choice(MarkupParser *parser, uint32_t *last) {
    Span opening = parser->scanner.item;
    if (parser->scanner.depth > MAX_NESTING) {
        return refuse(parser, opening, "choices nested more than 100 deep");
    }
    uint32_t start = *last;
    for (MarkupItem ending = MARKUP_SLASH; ending == MARKUP_SLASH;) {
        uint32_t end = start;
        if (!read_sequence(parser, &end, &ending)) {
            return false;
        }
        if (ending == MARKUP_END) {
            return refuse(parser, opening, "a { that is never closed");
        }
        Node join = {.kind = NODE_JOIN, .previous = *last, .other = end};
        if (*last == start) {
            *last = end;
        } else if (end != start && !add_node(parser, join, (Span){0}, last)) {
            return false;
        }
    }
    return *last != start || refuse(parser, opening, "an empty choice");
}

static bool read_sequence(MarkupParser *parser, uint32_t *last, MarkupItem *ending) {
    for (;;) {
        *ending = next_item(&parser->scanner);
        if (*ending != MARKUP_WORD && *ending != MARKUP_OPEN) {
            return true;
        }
        if (!(*ending == MARKUP_WORD ? add_word(parser, last) : read_choice(parser, last))) {
            return false;
        }
    }
}

/* Replaces the content of `markup`, and of `words` with each node's word, which lies in the
   markup's letters. `side` names the text in an error. */
static bool markup_read(MarkedText *markup, Words *words, ScliteRules rules, Span text,
                        const char *side, Error *error) {
    markup->nodes.count = words->count = 0;
    buffer_clear(&markup->letters);
    /* With room for the whole text, the words never move. */
    if (!buffer_reserve(&markup->letters, text.size)) {
        return fail_memory(error);
    }
    MarkupParser parser = {{.rules = rules, .rest = text}, markup, words, text, side, error};
    uint32_t last = 0;
    MarkupItem ending = MARKUP_END;
    return add_node(&parser, (Node){.kind = NODE_START}, (Span){0}, &last) &&
           read_sequence(&parser, &last, &ending);
}

typedef struct {
    size_t signs, alternatives, nothings, tags, optional_words, fragments;
} MarkTally;

static MarkTally tally_marks(ScliteRules rules, Span text) {
    MarkTally tally = {0};
    Scanner scanner = {.rules = rules, .rest = text};
    MarkupItem before = MARKUP_END;
    for (MarkupItem kind; (kind = next_item(&scanner)) != MARKUP_END; before = kind) {
        if (kind != MARKUP_WORD) {
            tally.signs++;
            tally.alternatives +=
                kind != MARKUP_OPEN && (before == MARKUP_WORD || before == MARKUP_CLOSE);
            continue;
        }
        Span word = rules.nist ? before_tags(scanner.item) : scanner.item;
        tally.tags += scanner.item.size > word.size + 1;
        Node node = read_marks(rules, &word);
        tally.nothings += node.kind == NODE_NOTHING;
        tally.optional_words += node.kind == NODE_OPTIONAL;
        tally.fragments += node.partial;
    }
    return tally;
}

bool markup_survives(ScliteRules rules, Span source, Span converted) {
    if (!(rules.nist || rules.optional_words || rules.fragments) || span_equal(source, converted)) {
        return true;
    }
    MarkTally before = tally_marks(rules, source);
    MarkTally after = tally_marks(rules, converted);
    return after.signs >= before.signs && after.alternatives >= before.alternatives &&
           after.nothings >= before.nothings && after.tags >= before.tags &&
           after.optional_words >= before.optional_words && after.fragments >= before.fragments;
}

bool has_choices(ScliteRules rules, Span text) {
    return rules.nist && text.size && memchr(text.data, '{', text.size);
}

struct NistAligner {
    ScliteRules rules;
    NetworkAligner *aligner;
    MarkedText reference, hypothesis;
    Tokens tokens; /* one for each node */
    Links links;
    Buffer chosen_reference, chosen_hypothesis;
};

NistAligner *nist_new(ScliteRules rules, Aligner *aligner) {
    NistAligner *nist = calloc(1, sizeof *nist);
    if (!nist || !(nist->aligner = network_aligner_new(aligner))) {
        free(nist);
        return NULL;
    }
    nist->rules = rules;
    return nist;
}

void nist_free(NistAligner *nist) {
    if (!nist) {
        return;
    }
    network_aligner_free(nist->aligner);
    free(nist->reference.nodes.items);
    free(nist->hypothesis.nodes.items);
    buffer_free(&nist->reference.letters);
    buffer_free(&nist->hypothesis.letters);
    tokens_free(&nist->tokens);
    free(nist->links.items);
    buffer_free(&nist->chosen_reference);
    buffer_free(&nist->chosen_hypothesis);
    free(nist);
}

/* If both are fragments, only the reference's hyphen is one. */
static bool match_fragment(const void *context, size_t reference_node, size_t hypothesis_node) {
    const Tokens *tokens = context;
    Span reference = tokens->reference_spans.items[reference_node];
    Span hypothesis = tokens->hypothesis_spans.items[hypothesis_node];
    bool in_reference = is_ending(reference) || is_beginning(reference);
    Span fragment = in_reference ? reference : hypothesis;
    Span word = in_reference ? hypothesis : reference;
    size_t size = fragment.size - 1;
    if (word.size < size) {
        return false;
    }
    return is_ending(fragment)
               ? span_equal(span_slice(fragment, 1, fragment.size),
                            span_slice(word, word.size - size, word.size))
               : span_equal(span_slice(fragment, 0, size), span_slice(word, 0, size));
}

/* Turns the links back into words. False when memory runs out. */
static bool list_words(NistAligner *nist, TextPair *chosen, Alignment *alignment) {
    if (!ARRAY_RESERVE(*alignment, nist->links.count)) {
        return false;
    }
    alignment->count = nist->links.count;
    buffer_clear(&nist->chosen_reference);
    buffer_clear(&nist->chosen_hypothesis);
    for (size_t i = 0; i < nist->links.count; i++) {
        Link link = nist->links.items[i];
        Span written =
            link.reference ? nist->tokens.reference_spans.items[link.reference] : span_of("");
        Span heard =
            link.hypothesis ? nist->tokens.hypothesis_spans.items[link.hypothesis] : span_of("");
        bool hit = link.edit == EDIT_HIT;
        alignment->items[i] = (AlignedPair){link.edit, written, heard};
        append_words(&nist->chosen_reference, hit && !link.reference ? heard : written);
        append_words(&nist->chosen_hypothesis, hit && !link.hypothesis ? written : heard);
    }
    *chosen =
        (TextPair){buffer_span(&nist->chosen_reference), buffer_span(&nist->chosen_hypothesis)};
    return !nist->chosen_reference.failed && !nist->chosen_hypothesis.failed;
}

bool nist_align(NistAligner *nist, TextPair *pair, Alignment *alignment, Error *error) {
    Tokens *tokens = &nist->tokens;
    if (!markup_read(&nist->reference, &tokens->reference_spans, nist->rules, pair->reference,
                     "reference", error) ||
        !markup_read(&nist->hypothesis, &tokens->hypothesis_spans, nist->rules, pair->hypothesis,
                     "hypothesis", error)) {
        return false;
    }
    if (!tokens_of_spans(tokens)) {
        return fail_memory(error);
    }
    NetworkPair networks = {
        {nist->reference.nodes.items, tokens->reference.items, tokens->reference.count},
        {nist->hypothesis.nodes.items, tokens->hypothesis.items, tokens->hypothesis.count},
        tokens->alphabet,
        match_fragment,
        tokens};
    return align_networks(nist->aligner, &networks, &nist->links, error) &&
           (list_words(nist, pair, alignment) || fail_memory(error));
}
