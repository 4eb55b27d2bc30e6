/* Putting a learned profile's files together. */
#include "learn/draft.h"

#include "base/file.h"
#include "base/json.h"
#include "learn/draft_tables.h"
#include "learn/grams.h"
#include "learn/spellings.h"
#include "profile/steps.h"

#include <math.h>

/* Joining words takes time, which one join in so many words does not repay. */
enum { RAREST_JOINS = 500 };

const char *const DRAFT_FILES[] = {"letters.table", "fold.table", "spelling.model", "profile.json"};
/* Files that are opened without a folder name one another as shipped files do. */
static const char *const BARE_NAMES[] = {"letters", "fold", "spelling"};

/* All but what the shared rules take away. */
#define LETTERS "{L} {M} {N} {S} {Co} {Cn}\n"
static const char SHARED_RULES[] = "\ninclude light-fold@1\n";

void draft_free(Draft *draft) {
    for (size_t i = 0; i < DRAFT_FILE_COUNT; i++) {
        buffer_free(&draft->files[i]);
    }
}

const PairModel *draft_base_model(const Draft *draft) {
    return draft->base ? draft->base->weights.model : NULL;
}

/* Calls `visit` with the base's steps for the reference, or with those that come before its letter
   table or else before its last stage. */
typedef void StepVisit(const Profile *base, const Step *step, void *context);

static void visit_steps(const Profile *base, bool reference, StepVisit *visit, void *context) {
    size_t lists = reference ? 1 : base->info.stage_count - !base->weights.table;
    for (size_t list = 0; list < lists; list++) {
        const Steps *steps = reference ? &base->reference : &base->stages[list];
        for (const Step *step = steps->items; step && step < steps->items + steps->count; step++) {
            if (step->kind == STEP_TABLE &&
                base->tables.items[step->index] == base->weights.table) {
                return;
            }
            if (step->kind != STEP_MATCHING_FORM) {
                visit(base, step, context);
            }
        }
    }
}

static void find_own_table(const Profile *base, const Step *step, void *context) {
    if (step->kind == STEP_TABLE && !base->tables.items[step->index]->is_shipped) {
        *(const char **)context = base->tables.items[step->index]->source->place;
    }
}

bool draft_check_base(const Profile *base, Error *error) {
    const char *own = NULL;
    visit_steps(base, true, find_own_table, (void *)&own);
    visit_steps(base, false, find_own_table, (void *)&own);
    return !own ||
           fail_usage(error,
                      "pairs can start only from a profile of shipped tables, such as "
                      "fa-latin, and %s has %s; learn without --profile, and then name that "
                      "table in the new profile.json",
                      base->info.id, own);
}

static void write_step(const Profile *base, const Step *step, void *context) {
    Buffer *out = context;
    bool is_object = step->kind == STEP_TABLE || step->kind == STEP_ICU;
    (void)base;
    buffer_add_text(out, step->kind == STEP_TABLE ? "{\"table\": " : is_object ? "{\"icu\": " : "");
    json_quote(span_of(step->name), out);
    buffer_add_text(out, is_object ? "}, " : ", ");
}

static void write_rate(const char *key, double rate, Buffer *out) {
    buffer_format(out, ", \"%s\": ", key);
    if (isnan(rate)) {
        buffer_add_text(out, "null");
    } else {
        buffer_add_double(out, rate);
    }
}

static void write_steps(const Draft *draft, const char *const *names, Buffer *out) {
    buffer_add_text(out, "  \"reference\": [");
    if (draft->base) {
        size_t start = out->size;
        visit_steps(draft->base, true, write_step, out);
        out->size -= out->size > start ? strlen(", ") : 0;
    } else {
        buffer_format(out, "\"lower\", {\"table\": \"%s\"}", names[DRAFT_FOLD]);
    }
    buffer_add_text(out, "],\n  \"stages\": [\n    {\"name\": \"raw\", \"steps\": []},\n"
                         "    {\"name\": \"translit\", \"steps\": [");
    if (draft->base) {
        visit_steps(draft->base, false, write_step, out);
    } else {
        buffer_add_text(out, "\"nfkc-letters\", \"lower\", ");
    }
    buffer_format(out, "{\"table\": \"%s\"}]},\n", names[DRAFT_LETTERS]);
    buffer_add_text(out, "    {\"name\": \"folded\", \"steps\": [\"reference\"]}\n  ]");
}

static void write_profile(Draft *draft, const char *const *names, const char *markup) {
    Buffer *out = &draft->files[DRAFT_PROFILE];
    buffer_clear(out);
    buffer_format(out,
                  "{\n  \"format\": 1,\n  \"name\": \"%s\",\n  \"version\": 1,\n"
                  "  \"description\": \"Learned from %zu words in both writings%s%s\",\n",
                  draft->name, draft->words, draft->base ? ", starting from " : "",
                  draft->base ? draft->base->info.label : "");
    if (draft->reference_script && draft->hypothesis_script) {
        buffer_format(out, "  \"scripts\": {\"reference\": \"%s\", \"hypothesis\": \"%s\"},\n",
                      draft->reference_script, draft->hypothesis_script);
    }
    write_steps(draft, names, out);
    const Profile *base = draft->base;
    if (base && base->info.says_numbers && base->tables.items[base->numbers]->is_shipped) {
        buffer_format(out, ",\n  \"numbers\": \"%s\"",
                      base->tables.items[base->numbers]->heading.id);
    }
    if (base && base->info.angles_are_letters) {
        buffer_add_text(out, ",\n  \"angle_brackets_are_letters\": true");
    }
    if (markup) {
        buffer_format(out, ",\n  \"markup\": \"%s\"", markup);
    }
    if (draft->files[DRAFT_MODEL].size) {
        buffer_format(out, ",\n  \"model\": \"%s\",\n  \"margin\": ", names[DRAFT_MODEL]);
        buffer_add_double(out, (double)draft->margin / COST_UNIT);
        buffer_format(out, ",\n  \"joins_words\": %s", draft->joins_words ? "true" : "false");
    }
    if (draft->held_out.words) {
        buffer_add_text(out, ",\n  \"held_out\": {\"words\": ");
        buffer_add_unsigned(out, draft->held_out.words);
        write_rate("wer", draft->held_out.wer, out);
        write_rate("recognition", draft->held_out.recognition, out);
        write_rate("forgiven", draft->held_out.forgiven, out);
        buffer_add_byte(out, '}');
    }
    buffer_add_text(out, "\n}\n");
}

static bool check_files(const Draft *draft, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < DRAFT_FILE_COUNT; i++) {
        ok = buffer_check(&draft->files[i], error);
    }
    return ok;
}

bool draft_finish(Draft *draft, Error *error) {
    write_profile(draft, DRAFT_FILES, draft->markup);
    return check_files(draft, error);
}

static Profile *open_draft(Draft *draft, Error *error) {
    ARRAY(ProfileFile) files = {0};
    Shipped shipped;
    write_profile(draft, BARE_NAMES, NULL);
    bool ok = true;
    for (size_t i = 0; ok && i < DRAFT_FILE_COUNT; i++) {
        ok = ARRAY_PUSH(files, (ProfileFile){DRAFT_FILES[i], buffer_span(&draft->files[i])});
    }
    for (size_t cursor = 0; ok && shipped_next(&cursor, &shipped);) {
        ok = shipped.kind != FILE_TABLE ||
             ARRAY_PUSH(files,
                        (ProfileFile){path_name(span_of(shipped.path)).data, shipped.content});
    }
    Profile *profile = (ok || fail_memory(error)) && check_files(draft, error)
                           ? profile_open_files(files.items, files.count, "learned", NULL, error)
                           : NULL;
    free(files.items);
    return profile;
}

static Buffer *start_file(Draft *draft, DraftFile file, const char *description) {
    Buffer *out = &draft->files[file];
    buffer_clear(out);
    buffer_format(out, "format %d\nname %s-%s\nversion 1\ndescription %s\n",
                  file == DRAFT_MODEL ? MODEL_FORMAT : 1, draft->name, BARE_NAMES[file],
                  description);
    if (draft->base && draft_base_model(draft)) {
        KeywordLines lines = lines_start(draft->base->model->source, NULL);
        while (lines_next(&lines) && lines_at_heading(&lines)) {
            if (span_is(lines.keyword, "source")) {
                buffer_format(out, "%.*s\n", SPAN_ARGS(lines.line));
            }
        }
    }
    buffer_add_text(out, file == DRAFT_MODEL ? "" : SHARED_RULES);
    return out;
}

Profile *draft_preparing(Draft *draft, Error *error) {
    /* The joiners are part of a word's spelling, and often stand where the other side has a space.
     */
    buffer_add_text(start_file(draft, DRAFT_LETTERS, "As written"), "keep U+200C U+200D " LETTERS);
    buffer_add_text(start_file(draft, DRAFT_FOLD, "As written"), "keep " LETTERS);
    return open_draft(draft, error);
}

/* Pairs whose sides differ took part in aligning the letters. The base's counts are taken over, and
   so is what it has seen. */
static void write_seen(const Draft *draft, Buffer *out) {
    SeenWriter writer = {0};
    for (size_t i = 0; i < draft->text->segments.count; i++) {
        const ParallelSegment *segment = &draft->text->segments.items[i];
        out->failed |= (segment->fate == PAIR_USED || segment->fate == PAIR_MISMATCHED) &&
                       !seen_add(&writer, segment->reference);
    }
    seen_write(&writer, out);
    free(writer.hashes.slots);
    if (draft_base_model(draft)) {
        for (KeywordLines lines = lines_start(draft->base->model->source, NULL);
             lines_next(&lines);) {
            if (lines_at_seen(&lines)) {
                buffer_format(out, "%.*s\n", SPAN_ARGS(lines.line));
            }
        }
    }
}

Profile *draft_learned(Draft *draft, unsigned round, Error *error) {
    const PairModel *base = draft_base_model(draft);
    Inventory inventory = {0};
    Buffer *model = start_file(draft, DRAFT_MODEL, "Sequences of letters with their readings");
    bool ok = inventory_take(&inventory, draft->text, round, base) &&
              grams_write(&inventory, base, model);
    if (ok) {
        write_spellings(draft->text, round, model);
        write_seen(draft, model);
        buffer_add_text(model, "end\n");
        write_letter_rules(&inventory,
                           start_file(draft, DRAFT_LETTERS, "Each letter's readings, from pairs"));
        buffer_clear(&draft->files[DRAFT_FOLD]);
        draft->words = inventory.words;
        draft->joins_words = inventory.joins * RAREST_JOINS > inventory.words ||
                             (base && draft->base->weights.joins_words);
    }
    if (ok && !draft->base) {
        write_fold_rules(draft->text, start_file(draft, DRAFT_FOLD, "The reference's letters"));
    }
    inventory_free(&inventory);
    return ok || fail_memory(error) ? open_draft(draft, error) : NULL;
}
