/* Gathering the evidence on unmapped characters. */
#include "attribute/audit.h"

#include "text/utf8.h"
#include "text/words.h"

enum { CONTEXT_WORDS = 2, CONTEXT_LENGTH = 80 };

/* Marks an unmapped character in a sequence, where it can match nothing. */
static const uint32_t UNMAPPED_BIT = 1U << 31;

Finding *audit_finding(Audit *audit, uint32_t codepoint) {
    uint32_t number = key_add(&audit->index, codepoint);
    if (number == NOT_FOUND || (number >= audit->findings.count &&
                                !ARRAY_PUSH(audit->findings, (Finding){.codepoint = codepoint}))) {
        return NULL;
    }
    return &audit->findings.items[number];
}

/* The word, which lies in `text`, with a few on either side. */
static Span surroundings(Span text, Span word) {
    const char *starts[CONTEXT_WORDS + 1] = {0};
    const char *end = word.data + word.size;
    size_t before = 0;
    size_t after = 0;
    /* What starts further back is too long to show, at four bytes a character. */
    size_t from = (size_t)(word.data - text.data);
    from -= size_min(from, (size_t)4 * CONTEXT_LENGTH + 4);
    while (from && utf8_is_continuation(text.data[from])) {
        from--;
    }
    text = span_slice(text, from, text.size);
    for (Span next; after < CONTEXT_WORDS && next_word(&text, &next);) {
        if (next.data <= word.data) {
            starts[before++ % COUNT_OF(starts)] = next.data;
        } else {
            end = next.data + next.size;
            after++;
        }
    }
    const char *start = starts[before > COUNT_OF(starts) ? before % COUNT_OF(starts) : 0];
    Span whole = start ? (Span){start, (size_t)(end - start)} : word;
    return utf8_head(utf8_length(whole) <= CONTEXT_LENGTH ? whole : word, CONTEXT_LENGTH);
}

static bool add_contexts(Audit *audit, Span id, Span text, LostList lost) {
    for (size_t at = 0, start = 0; lost.count && at < text.size; start = at) {
        utf8_next(text, &at);
        if (dictionary_add(&audit->characters, span_slice(text, start, at)) == NOT_FOUND) {
            return false;
        }
    }
    for (size_t i = 0; i < lost.count; i++) {
        Finding *finding = audit_finding(audit, lost.items[i].codepoint);
        if (!finding) {
            return false;
        }
        size_t count = finding->context_count;
        if (count < MAX_CONTEXTS && (!count || finding->contexts[count - 1].id.data != id.data)) {
            finding->contexts[finding->context_count++] =
                (Context){id, surroundings(text, lost.items[i].word), {0}};
            if (!arena_keep(&audit->arena, &finding->contexts[count].text)) {
                return false;
            }
        }
    }
    return true;
}

bool audit_convert(const Audit *audit, Converter *converter, Span text, Span *converted,
                   LostList *lost, Error *error) {
    ConvertedReference reference = {0};
    ConvertedHypothesis hypothesis = {0};
    bool ok = audit->is_reference ? convert_reference(converter, text, false, &reference, error)
                                  : convert_hypothesis(converter, text, false, &hypothesis, error);
    *converted = audit->is_reference
                     ? reference.folded
                     : hypothesis.stages[profile_info(audit->profile)->stage_count - 1];
    *lost = audit->is_reference ? reference.lost : hypothesis.lost;
    return ok;
}

bool audit_alone(Audit *audit, const Reference *transcript, UnmappedLog *log, Error *error) {
    Converter *converter = converter_new(audit->profile, error);
    Buffer untagged = {0};
    bool ok = converter != NULL;
    for (size_t segment = 0; ok && segment < transcript->count; segment++) {
        Span id = reference_id(transcript, segment);
        Span text = reference_source(transcript, segment);
        LostList lost;
        ok = remove_markup(audit->is_reference ? NULL : transcript->conventions, &text, &untagged,
                           NULL, error) &&
             audit_convert(audit, converter, text, &(Span){0}, &lost, error) &&
             ((add_contexts(audit, id, text, lost) &&
               (!log || unmapped_add(log, lost, segment, id))) ||
              fail_memory(error));
    }
    if (log) {
        unmapped_sort(log);
    }
    buffer_free(&untagged);
    converter_free(converter);
    return ok;
}

/* The last stage's characters, with each unmapped one in its place whatever became of it. */
static bool read_hypothesis(Symbols symbols, Codepoints *letters) {
    if (!ARRAY_RESERVE(*letters, symbols.count)) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = &symbols.items[i];
        if (symbol->kind == SYMBOL_LETTER) {
            letters->items[count++] = symbol->value;
        } else if (symbol_is_lost(symbol->kind)) {
            letters->items[count++] = symbol->lost | UNMAPPED_BIT;
        } else if (count && letters->items[count - 1] != ' ') {
            letters->items[count++] = ' ';
        }
    }
    letters->count = count - (count && letters->items[count - 1] == ' ');
    return true;
}

static bool read_reference(Span text, Codepoints *letters) {
    letters->count = 0;
    if (!ARRAY_RESERVE(*letters, text.size)) {
        return false;
    }
    for (size_t at = 0; at < text.size;) {
        letters->items[letters->count++] = utf8_next(text, &at);
    }
    return true;
}

static bool add_vote(Finding *finding, uint32_t letter) {
    for (size_t i = 0; i < finding->votes.count; i++) {
        if (finding->votes.items[i].letter == letter) {
            finding->votes.items[i].count++;
            return true;
        }
    }
    return ARRAY_PUSH(finding->votes, (Vote){letter, 1});
}

static Span word_at(Span text, size_t offset) {
    size_t start = size_min(offset, text.size);
    size_t end = start;
    while (start > 0 && text.data[start - 1] != ' ') {
        start--;
    }
    while (end < text.size && text.data[end] != ' ') {
        end++;
    }
    return utf8_head(span_slice(text, start, end), CONTEXT_LENGTH);
}

/* Both neighbours must be hits or the text's edge, and one of them a letter of the same word. */
static bool is_anchored(const Audit *audit, size_t step, size_t at) {
    const Path *path = &audit->path;
    const Codepoints *letters = &audit->hypothesis_letters;
    return (step == 0 || path->items[step - 1] == EDIT_HIT) &&
           (step + 1 == path->count || path->items[step + 1] == EDIT_HIT) &&
           ((at > 0 && letters->items[at - 1] != ' ') ||
            (at + 1 < letters->count && letters->items[at + 1] != ' '));
}

/* Counts what the reference has in the place of each unmapped character. Where a reference with
   losses has no letter, it may have lost its own, which is no vote for deleting. */
static bool add_votes(Audit *audit, Span id, const AttributionInput *input) {
    if (!read_reference(input->folded, &audit->reference_letters) ||
        !read_hypothesis(input->headline, &audit->hypothesis_letters) ||
        !align_sequences(
            audit->aligner,
            (Sequence){audit->reference_letters.items, audit->reference_letters.count},
            (Sequence){audit->hypothesis_letters.items, audit->hypothesis_letters.count},
            &(Edits){0}, &audit->path)) {
        return false;
    }
    for (size_t step = 0, offset = 0, at = 0; step < audit->path.count; step++) {
        uint8_t edit = audit->path.items[step];
        size_t place = offset;
        uint32_t letter = edit == EDIT_INSERTION ? 0 : utf8_next(input->folded, &offset);
        uint32_t lost = edit == EDIT_DELETION ? 0 : audit->hypothesis_letters.items[at++];
        if (!(lost & UNMAPPED_BIT) || (input->lost.count && letter <= ' ') ||
            !is_anchored(audit, step, at - 1)) {
            continue;
        }
        Finding *finding = audit_finding(audit, lost & ~UNMAPPED_BIT);
        if (!finding || !add_vote(finding, letter)) {
            return false;
        }
        Context *context =
            &finding->contexts[finding->context_count - (finding->context_count > 0)];
        if (context->id.data == id.data && !context->reference.size && letter != ' ') {
            context->reference = word_at(input->folded, place);
        }
    }
    return true;
}

static bool add_costs(Audit *audit, Audit *reference, const AttributionInput *input) {
    if (!find_lost_costs(&audit->coster, input)) {
        return false;
    }
    for (size_t i = 0; i < audit->coster.costs.count; i++) {
        LostCost cost = audit->coster.costs.items[i];
        Finding *finding = audit_finding(cost.in_reference ? reference : audit, cost.codepoint);
        if (!finding) {
            return false;
        }
        finding->errors += cost.errors;
    }
    return true;
}

bool audit_add_segment(Audit *audit, Audit *reference, const AuditedSegment *segment) {
    if (!add_contexts(audit, segment->id, segment->text, segment->lost)) {
        return false;
    }
    return !segment->input ||
           ((audit->aligner || (audit->aligner = aligner_new())) &&
            (!segment->shares.errors[CAUSE_UNMAPPED] ||
             add_costs(audit, reference, segment->input)) &&
            (!segment->lost.count || add_votes(audit, segment->id, segment->input)));
}

void audit_free(Audit *audit) {
    for (size_t i = 0; i < audit->findings.count; i++) {
        free(audit->findings.items[i].votes.items);
        free(audit->findings.items[i].suggestions.items);
    }
    free(audit->findings.items);
    key_index_free(&audit->index);
    dictionary_free(&audit->characters);
    free(audit->coster.costs.items);
    attributor_free(&audit->coster.whole);
    attributor_free(&audit->coster.part);
    free(audit->coster.symbols.items);
    aligner_free(audit->aligner);
    free(audit->reference_letters.items);
    free(audit->hypothesis_letters.items);
    free(audit->path.items);
    arena_free(&audit->arena);
}
