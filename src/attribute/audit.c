/* Gathering the evidence on unmapped characters. */
#include "attribute/audit.h"

#include "score/workspace.h"
#include "text/utf8.h"

enum { CONTEXT_WORDS = 2, CONTEXT_LENGTH = 80 };

/* Marks an unmapped character in a sequence, where it can match nothing. */
static const uint32_t UNMAPPED_BIT = 1U << 31;

typedef ARRAY(uint32_t) Letters;

typedef struct {
    Audit *audit;
    Workspace workspace;
    Aligner *aligner;
    Letters written, heard;
    Path path;
} Auditor;

static Finding *finding_for(Audit *audit, uint32_t codepoint) {
    uint32_t number = dictionary_add(&audit->index, (Span){(char *)&codepoint, sizeof codepoint});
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
        Finding *finding = finding_for(audit, lost.items[i].codepoint);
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

static bool convert_side(const Audit *audit, Converter *converter, Span text, LostList *lost,
                         Error *error) {
    ConvertedReference reference = {0};
    ConvertedHypothesis hypothesis = {0};
    bool ok = audit->is_reference ? convert_reference(converter, text, false, &reference, error)
                                  : convert_hypothesis(converter, text, false, &hypothesis, error);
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
        ok = take_untagged(&text, transcript->drop_tags, &untagged, NULL, error) &&
             convert_side(audit, converter, text, &lost, error) &&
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
static bool read_heard(Symbols symbols, Letters *letters) {
    if (!ARRAY_RESERVE(*letters, symbols.count)) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = &symbols.items[i];
        if (symbol->kind == SYMBOL_LETTER) {
            letters->items[count++] = symbol->value;
        } else if (symbol->kind == SYMBOL_UNMAPPED || symbol->kind == SYMBOL_UNMAPPED_SPACE) {
            letters->items[count++] = symbol->lost | UNMAPPED_BIT;
        } else if (count && letters->items[count - 1] != ' ') {
            letters->items[count++] = ' ';
        }
    }
    letters->count = count - (count && letters->items[count - 1] == ' ');
    return true;
}

static bool read_written(Span text, Letters *letters) {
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
static bool is_anchored(const Auditor *auditor, size_t step, size_t heard) {
    const Path *path = &auditor->path;
    const Letters *letters = &auditor->heard;
    return (step == 0 || path->items[step - 1] == EDIT_HIT) &&
           (step + 1 == path->count || path->items[step + 1] == EDIT_HIT) &&
           ((heard > 0 && letters->items[heard - 1] != ' ') ||
            (heard + 1 < letters->count && letters->items[heard + 1] != ' '));
}

/* Where a `lossy` reference has no letter, it may have lost its own, which is no vote for deleting.
 */
static bool add_votes(Auditor *auditor, Span id, const AttributionInput *input, bool lossy) {
    if (!read_written(input->folded, &auditor->written) ||
        !read_heard(input->headline, &auditor->heard) ||
        !align_sequences(
            auditor->aligner, (Sequence){auditor->written.items, auditor->written.count},
            (Sequence){auditor->heard.items, auditor->heard.count}, &(Edits){0}, &auditor->path)) {
        return false;
    }
    for (size_t step = 0, offset = 0, heard = 0; step < auditor->path.count; step++) {
        uint8_t edit = auditor->path.items[step];
        size_t place = offset;
        uint32_t letter = edit == EDIT_INSERTION ? 0 : utf8_next(input->folded, &offset);
        uint32_t lost = edit == EDIT_DELETION ? 0 : auditor->heard.items[heard++];
        if (!(lost & UNMAPPED_BIT) || (lossy && letter <= ' ') ||
            !is_anchored(auditor, step, heard - 1)) {
            continue;
        }
        Finding *finding = finding_for(auditor->audit, lost & ~UNMAPPED_BIT);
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

/* `left` is the errors that stay when every unmapped character is forgiven. */
static bool add_costs(Auditor *auditor, const AttributionInput *input, uint32_t left) {
    LostList lost = auditor->workspace.converted.lost;
    Dictionary done = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < lost.count; i++) {
        uint32_t codepoint = lost.items[i].codepoint;
        size_t known = done.keys.count;
        uint32_t number = dictionary_add(&done, (Span){(char *)&codepoint, sizeof codepoint});
        Finding *finding = finding_for(auditor->audit, codepoint);
        uint32_t without = left;
        ok = number != NOT_FOUND && finding &&
             (number < known ||
              attribute_others(&auditor->workspace.attributor, input, codepoint, &without));
        if (ok && without > left) {
            finding->errors += without - left;
        }
    }
    dictionary_free(&done);
    return ok;
}

static bool audit_segment(Auditor *auditor, const System *system, size_t segment, Error *error) {
    Workspace *workspace = &auditor->workspace;
    const Scoring *scoring = workspace->scoring;
    Span id = reference_id(&scoring->reference, segment);
    if (!workspace_convert(workspace, system_text(scoring, system, segment), error) ||
        !(add_contexts(auditor->audit, id, workspace->text, workspace->converted.lost) ||
          fail_memory(error))) {
        return false;
    }
    if (!system->shares) {
        return true;
    }
    uint32_t share = system->shares[segment].errors[CAUSE_UNMAPPED];
    uint32_t left = edits_errors(system->counts[scoring_headline(scoring)][segment].words) - share;
    TextPair pair = {scoring->reference.folded[segment],
                     workspace->converted.stages[scoring_headline(scoring)]};
    AttributionInput input;
    if (!measure_pair(workspace->measurer, pair, &(SegmentCounts){0}, &workspace->path, error) ||
        !workspace_attribution_input(workspace, segment, false, &input, error) ||
        !(!share || add_costs(auditor, &input, left) || fail_memory(error))) {
        return false;
    }
    ConvertedReference written = {0};
    if (scoring->reference.unmapped.total &&
        !(workspace_take(workspace, reference_source(&scoring->reference, segment), error) &&
          convert_reference(workspace->converter, workspace->text, false, &written, error))) {
        return false;
    }
    return add_votes(auditor, id, &input, written.lost.count > 0) || fail_memory(error);
}

bool audit_system(Audit *audit, const Scoring *scoring, const System *system, Error *error) {
    Auditor auditor = {.audit = audit, .aligner = aligner_new()};
    audit->costed = system->shares != NULL;
    bool ok = (auditor.aligner || fail_memory(error)) &&
              workspace_open(&auditor.workspace, scoring, 1, error);
    for (size_t segment = 0; ok && system->unmapped_counts && segment < scoring->reference.count;
         segment++) {
        ok = !system->unmapped_counts[segment] || audit_segment(&auditor, system, segment, error);
    }
    workspace_close(&auditor.workspace);
    aligner_free(auditor.aligner);
    free(auditor.written.items);
    free(auditor.heard.items);
    free(auditor.path.items);
    return ok;
}

void audit_free(Audit *audit) {
    for (size_t i = 0; i < audit->findings.count; i++) {
        free(audit->findings.items[i].votes.items);
    }
    free(audit->findings.items);
    dictionary_free(&audit->index);
    dictionary_free(&audit->characters);
    arena_free(&audit->arena);
}
