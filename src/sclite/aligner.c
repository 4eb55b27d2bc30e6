/* From texts to networks, and from their alignment back to words. */
#include "sclite/aligner.h"

#include "sclite/markup.h"
#include "text/tokens.h"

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
    if (!nist) {
        return NULL;
    }
    nist->rules = rules;
    nist->aligner = network_aligner_new(aligner);
    if (!nist->aligner) {
        nist_free(nist);
        return NULL;
    }
    return nist;
}

void nist_free(NistAligner *nist) {
    if (!nist) {
        return;
    }
    network_aligner_free(nist->aligner);
    markup_free(&nist->reference);
    markup_free(&nist->hypothesis);
    tokens_free(&nist->tokens);
    free(nist->links.items);
    buffer_free(&nist->chosen_reference);
    buffer_free(&nist->chosen_hypothesis);
    free(nist);
}

static bool match_fragment(const void *context, size_t reference_node, size_t hypothesis_node) {
    const Tokens *tokens = context;
    return fragments_match(tokens->reference_spans.items[reference_node],
                           tokens->hypothesis_spans.items[hypothesis_node]);
}

bool nist_align(NistAligner *nist, TextPair pair, Error *error) {
    Tokens *tokens = &nist->tokens;
    if (!markup_read(&nist->reference, &tokens->reference_spans, nist->rules, pair.reference,
                     "reference", error) ||
        !markup_read(&nist->hypothesis, &tokens->hypothesis_spans, nist->rules, pair.hypothesis,
                     "hypothesis", error)) {
        return false;
    }
    if (!tokens_of_spans(tokens, (TextPair){buffer_span(&nist->reference.letters),
                                            buffer_span(&nist->hypothesis.letters)})) {
        return fail_memory(error);
    }
    NetworkPair networks = {
        {nist->reference.nodes.items, tokens->reference.items, tokens->reference.count},
        {nist->hypothesis.nodes.items, tokens->hypothesis.items, tokens->hypothesis.count},
        tokens->alphabet,
        match_fragment,
        tokens};
    return align_networks(nist->aligner, &networks, &nist->links, error);
}

bool nist_edits(const NistAligner *nist, Edits *edits, Path *path) {
    if (path && !ARRAY_RESERVE(*path, nist->links.count)) {
        return false;
    }
    uint32_t counts[EDIT_INSERTION + 1] = {0};
    for (size_t i = 0; i < nist->links.count; i++) {
        counts[nist->links.items[i].edit]++;
        if (path) {
            path->items[i] = (uint8_t)nist->links.items[i].edit;
        }
    }
    if (path) {
        path->count = nist->links.count;
    }
    *edits = (Edits){counts[EDIT_HIT], counts[EDIT_SUBSTITUTION], counts[EDIT_DELETION],
                     counts[EDIT_INSERTION]};
    return true;
}

static AlignedPair linked_words(const NistAligner *nist, Link link) {
    const Tokens *tokens = &nist->tokens;
    return (AlignedPair){
        link.edit, link.reference ? tokens->reference_spans.items[link.reference] : span_of(""),
        link.hypothesis ? tokens->hypothesis_spans.items[link.hypothesis] : span_of("")};
}

bool nist_alignment(const NistAligner *nist, Alignment *alignment) {
    if (!ARRAY_RESERVE(*alignment, nist->links.count)) {
        return false;
    }
    alignment->count = nist->links.count;
    for (size_t i = 0; i < nist->links.count; i++) {
        alignment->items[i] = linked_words(nist, nist->links.items[i]);
    }
    return true;
}

static void add_chosen(Buffer *text, Span word) {
    if (text->size && word.size) {
        buffer_add_byte(text, ' ');
    }
    buffer_add(text, word);
}

bool nist_chosen_texts(NistAligner *nist, TextPair *chosen) {
    buffer_clear(&nist->chosen_reference);
    buffer_clear(&nist->chosen_hypothesis);
    for (size_t i = 0; i < nist->links.count; i++) {
        Link link = nist->links.items[i];
        AlignedPair words = linked_words(nist, link);
        bool hit = link.edit == EDIT_HIT;
        add_chosen(&nist->chosen_reference,
                   hit && !link.reference ? words.hypothesis : words.reference);
        add_chosen(&nist->chosen_hypothesis,
                   hit && !link.hypothesis ? words.reference : words.hypothesis);
    }
    *chosen =
        (TextPair){buffer_span(&nist->chosen_reference), buffer_span(&nist->chosen_hypothesis)};
    return !nist->chosen_reference.failed && !nist->chosen_hypothesis.failed;
}
