/* Noticing a hypothesis file whose own references are not the ones that it was joined with. */
#include "join/joining.h"

#include "read/tabular/names.h"
#include "text/unicode.h"
#include "text/utf8.h"

#include <stdio.h>
#include <unicode/uchar.h>

/* Each run of four letters of a text, as its low 16 bits from each, in ascending order. Case,
   spaces, marks and punctuation do not count, since toolkits store references without them. */
typedef ARRAY(uint64_t) LetterRuns;

static int ascending(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static bool list_runs(Span text, LetterRuns *runs) {
    uint64_t run = 0;
    runs->count = 0;
    for (size_t at = 0; at < text.size;) {
        UChar32 character = (UChar32)utf8_next(text, &at);
        if (u_isalnum(character)) {
            run = run << 16 | (uint16_t)u_foldCase(character, U_FOLD_CASE_DEFAULT);
            if (!ARRAY_PUSH(*runs, run)) {
                return false;
            }
        }
    }
    array_sort(runs->items, runs->count, sizeof *runs->items, ascending);
    return true;
}

/* Whether under half of their runs are common. */
static bool are_other_texts(const LetterRuns *a, const LetterRuns *b) {
    size_t common = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        int order = ascending(&a->items[i], &b->items[j]);
        common += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return 4 * common < a->count + b->count;
}

static const char *script_of(Span text) {
    ScriptTally tally = {0};
    script_tally_add(&tally, text);
    const char *script = script_tally_main(&tally);
    return script ? script : "";
}

const Column *column_of_references(const Corpus *corpus, bool or_text) {
    const Column *found = NULL;
    for (size_t i = 0; i < corpus->columns.count; i++) {
        Role role = column_meaning(span_of(corpus->columns.items[i].name)).role;
        if (role == ROLE_REFERENCE) {
            return &corpus->columns.items[i];
        }
        found = !found && or_text && role == ROLE_TEXT ? &corpus->columns.items[i] : found;
    }
    return found;
}

/* A table that holds several texts may be given twice, with another of them as the reference. */
static bool is_one_table(const Joining *joining, const Column *own, size_t row, size_t index) {
    const Column *twin = corpus_column(joining->reference, span_of(own->name));
    return twin && span_equal(twin->values[row], own->values[index]);
}

bool warn_of_own_references(const Joining *joining, const uint32_t *rows) {
    const Corpus *reference = joining->reference;
    const Corpus *hypothesis = joining->hypothesis;
    const Column *own = column_of_references(hypothesis, !joining->options.text_chosen);
    LetterRuns runs[2] = {0};
    size_t different = 0;
    size_t first = 0;
    bool ok = true;
    for (size_t i = 0; own && ok && i < hypothesis->segments.count; i++) {
        size_t row = rows ? rows[i] : i;
        if (row >= reference->segments.count || !corpus_keeps(reference, row)) {
            continue;
        }
        Span ours = segment_text(&reference->segments.items[row]);
        Span theirs = own->values[i];
        if (theirs.size && !span_equal(ours, theirs) && !is_one_table(joining, own, row, i) &&
            (ok = list_runs(ours, &runs[0]) && list_runs(theirs, &runs[1])) &&
            are_other_texts(&runs[0], &runs[1]) &&
            strcmp(script_of(ours), script_of(theirs)) == 0 && !different++) {
            first = row;
        }
    }
    if (ok && different) {
        char id[400];
        snprintf(id, sizeof id, "'%.*s'",
                 SPAN_ARGS(utf8_head(segment_id(&reference->segments.items[first]), 80)));
        warn_about(joining->listener, hypothesis->name, id,
                   "its own references, in the column '%s', are other texts than the reference's "
                   "in %zu segment%s, so the two may not mean the same segments; to score it "
                   "against its own, give it as the reference too. The first is",
                   own->name, different, plural(different));
    }
    free(runs[0].items);
    free(runs[1].items);
    return ok || fail_memory(joining->error);
}
