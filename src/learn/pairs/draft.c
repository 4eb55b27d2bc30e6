/* Putting a learned profile's files together. The base is the profile that the user names to start
   from, and the origin is the pair model whose counts are inherited. */
#include "learn/pairs/draft.h"

#include "base/file.h"
#include "base/json.h"

#include <math.h>

/* Joining words takes time, which one join in so many words does not repay. */
enum { RAREST_JOINS = 500 };

const char *const DRAFT_FILES[] = {"letters.table", "fold.table", "spelling.model", "profile.json"};
/* Files that are opened without a folder name one another as shipped files do. */
static const char *const BARE_NAMES[] = {"letters", "fold", "spelling"};

/* All but what the shared rules take away. */
#define LETTERS "{L} {M} {N} {S} {Co} {Cn}\n"
#define SHARED_RULES "include light-fold@1\n"
#define WITHOUT_MARKS "{\"table\": \"optional-marks@1\"}, "

void draft_free(Draft *draft) {
    for (size_t i = 0; i < DRAFT_FILE_COUNT; i++) {
        buffer_free(&draft->files[i]);
    }
}

const PairModel *draft_origin_pairs(const Draft *draft) {
    return draft->origin ? &draft->origin->pairs : NULL;
}

/* How many of the base's steps for the hypothesis are taken over: those before its letter table, or
   else before its last stage. */
static size_t steps_taken(const Profile *base) {
    for (size_t i = 0; base->weights.table && i < base->hypothesis.count; i++) {
        if (step_table(base, &base->hypothesis.items[i]) == base->weights.table) {
            return i;
        }
    }
    return base->hypothesis.count - base->stages[base->info.stage_count - 1].count;
}

static const Table *own_table(const Profile *base, const Step *step) {
    const Table *table = step_table(base, step);
    return table && !table->is_shipped ? table : NULL;
}

const Table *draft_own_fold(const Profile *base) {
    const Table *fold = NULL;
    for (size_t i = 0; base && i < base->reference.count; i++) {
        const Table *own = own_table(base, &base->reference.items[i]);
        fold = own ? own : fold;
    }
    return fold;
}

/* The new folder has a copy of the fold, and of no other file of the user's. */
static bool check_steps(const Profile *base, const Steps *steps, size_t count, Error *error) {
    const Table *fold = draft_own_fold(base);
    for (size_t i = 0; i < count; i++) {
        const Table *table = own_table(base, &steps->items[i]);
        for (size_t at = 0; table && at < table->rules.count; at++) {
            const LoadedFile *file = table->rules.items[at].source;
            if (table != fold || (file->on_disk && file != fold->source)) {
                return fail_usage(error,
                                  "pairs can start only from shipped tables and one fold of your "
                                  "own, and %s also has %s; move its rules into the fold, or learn "
                                  "without it and then name it in the new profile.json",
                                  base->info.id, (table == fold ? file : table->source)->place);
            }
        }
    }
    return true;
}

bool draft_check_base(const Profile *base, Error *error) {
    return check_steps(base, &base->reference, base->reference.count, error) &&
           check_steps(base, &base->hypothesis, steps_taken(base), error);
}

/* Appends the first `count` steps as JSON, each followed by a comma. True if any is a table. */
static bool copy_steps(const Profile *base, const Steps *steps, size_t count, const char *fold,
                       Buffer *out) {
    bool has_table = false;
    for (size_t i = 0; i < count; i++) {
        const Step *step = &steps->items[i];
        if (step->kind == STEP_TABLE || step->kind == STEP_ICU) {
            buffer_format(out, "{\"%s\": ", step->kind == STEP_TABLE ? "table" : "icu");
            json_quote(span_of(own_table(base, step) ? fold : step->name), out);
            buffer_add_text(out, "}, ");
        } else if (step->kind != STEP_MATCHING_FORM) {
            buffer_format(out, "\"%s\", ", step->name);
        }
        has_table |= step->kind == STEP_TABLE;
    }
    return has_table;
}

static void write_rate(const char *key, double rate, Buffer *out) {
    buffer_format(out, ", \"%s\": ", key);
    if (isnan(rate)) {
        buffer_add_text(out, "null");
    } else {
        buffer_add_double(out, rate);
    }
}

/* A base that has tables for the hypothesis, or that was learned, has settled what becomes of
   optional marks. */
static void write_steps(const Draft *draft, const char *const *names, Buffer *out) {
    const Profile *base = draft->base;
    buffer_add_text(out, "  \"reference\": [");
    if (base) {
        size_t start = out->size;
        copy_steps(base, &base->reference, base->reference.count, names[DRAFT_FOLD], out);
        out->size -= out->size > start ? strlen(", ") : 0;
    } else {
        buffer_format(out, "\"lower\", " WITHOUT_MARKS "{\"table\": \"%s\"}", names[DRAFT_FOLD]);
    }
    buffer_add_text(out, "],\n  \"stages\": [\n    {\"name\": \"raw\", \"steps\": []},\n"
                         "    {\"name\": \"translit\", \"steps\": [");
    size_t start = out->size;
    bool settled =
        base && (copy_steps(base, &base->hypothesis, steps_taken(base), names[DRAFT_FOLD], out) ||
                 base->learned.letters);
    buffer_add_text(out, settled || out->size > start ? "" : "\"nfkc-letters\", \"lower\", ");
    buffer_format(out, "%s{\"table\": \"%s\"}]},\n", settled ? "" : WITHOUT_MARKS,
                  names[DRAFT_LETTERS]);
    buffer_add_text(out, "    {\"name\": \"folded\", \"steps\": [\"reference\"]}\n  ]");
}

static void write_provenance(const Draft *draft, Buffer *out) {
    const Model *origin = draft->origin;
    buffer_format(out, ",\n  \"learned\": {\"words\": %zu, ", draft->text->words.count);
    if (origin && loader_is_shipped(origin->source, origin->heading.id)) {
        buffer_format(out, "\"origin\": \"%s\", ", origin->heading.id);
    }
    buffer_format(out, "\"letters\": \"%.*s\", \"measured_on\": \"%.*s\"}", RECORDED_DIGITS,
                  digest_of(buffer_span(&draft->files[DRAFT_LETTERS])).hex, RECORDED_DIGITS,
                  draft->rules.hex);
}

static void write_profile(Draft *draft, const char *const *names, const char *markup) {
    Buffer *out = &draft->files[DRAFT_PROFILE];
    buffer_clear(out);
    buffer_format(out,
                  "{\n  \"format\": 1,\n  \"name\": \"%s\",\n  \"version\": 1,\n"
                  "  \"description\": \"Learned from %zu words in both writings%s%s\",\n",
                  draft->name, draft->words, draft->origin ? ", starting from " : "",
                  draft->origin ? draft->origin->heading.id : "");
    if (draft->text->reference_script && draft->text->hypothesis_script) {
        buffer_format(out, "  \"scripts\": {\"reference\": \"%s\", \"hypothesis\": \"%s\"},\n",
                      draft->text->reference_script, draft->text->hypothesis_script);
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
    if (!base || base->info.numbers_as_written) {
        buffer_add_text(out, ",\n  \"numbers_as_written\": true");
    }
    if (base && base->info.characters_are_words) {
        buffer_add_text(out, ",\n  \"characters_are_words\": true");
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
    write_provenance(draft, &draft->files[DRAFT_PROFILE]);
    buffer_add_text(&draft->files[DRAFT_PROFILE], "\n}\n");
    return check_files(draft, error);
}

static Profile *open_draft(Draft *draft, Error *error) {
    ARRAY(ProfileFile) files = {0};
    Shipped shipped;
    write_profile(draft, BARE_NAMES, NULL);
    buffer_add_byte(&draft->files[DRAFT_PROFILE], '}');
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
    if (profile) {
        draft->rules = profile_rules_hash(profile);
    }
    return profile;
}

static Buffer *start_file(Draft *draft, DraftFile file, const char *description) {
    Buffer *out = &draft->files[file];
    buffer_clear(out);
    buffer_format(out, "format %d\nname %s-%s\nversion 1\ndescription %s\n",
                  file == DRAFT_MODEL ? MODEL_FORMAT : 1, draft->name, BARE_NAMES[file],
                  description);
    if (draft->origin) {
        KeywordLines lines = lines_start(draft->origin->source, NULL);
        while (lines_next(&lines) && lines_at_heading(&lines)) {
            if (span_is(lines.keyword, "source")) {
                buffer_format(out, "%.*s\n", SPAN_ARGS(lines.line));
            }
        }
    }
    return out;
}

/* The fold starts as the user's own table, or else, without a base, as a heading. */
static Buffer *start_fold(Draft *draft) {
    const Table *own = draft_own_fold(draft->base);
    Buffer *out = start_file(draft, DRAFT_FOLD, "The reference's letters");
    if (draft->base) {
        buffer_clear(out);
        buffer_add(out, own ? own->source->content : span_of(""));
    }
    return out;
}

Profile *draft_preparing(Draft *draft, Error *error) {
    /* Joiners are part of a word's spelling, and often stand where the other side has a space. */
    buffer_add_text(start_file(draft, DRAFT_LETTERS, "As written"),
                    SHARED_RULES "keep U+200C U+200D " LETTERS);
    buffer_add_text(start_fold(draft), draft->base ? "" : SHARED_RULES "keep " LETTERS);
    write_hyphen_rules(draft->text, &draft->files[DRAFT_FOLD]);
    return open_draft(draft, error);
}

Profile *draft_learned(Draft *draft, DataSplit last, Error *error) {
    const Table *own_fold = draft_own_fold(draft->base);
    Inventory inventory = {0};
    bool ok = inventory_take(&inventory, draft->text, last, draft_origin_pairs(draft));
    if (ok) {
        write_pair_model(
            &inventory, draft->text, last, draft->origin,
            start_file(draft, DRAFT_MODEL, "Sequences of letters with their readings"));
        write_letter_table(&inventory, draft->text,
                           start_file(draft, DRAFT_LETTERS, "Each letter's readings, from pairs"));
        draft->words = inventory.words;
        draft->joins_words = inventory.joins * RAREST_JOINS > inventory.words ||
                             (draft->origin && draft->base->weights.joins_words);
    }
    if (ok && (!draft->base || own_fold)) {
        write_fold_table(draft->text, own_fold, start_fold(draft));
    }
    inventory_free(&inventory);
    return ok || fail_memory(error) ? open_draft(draft, error) : NULL;
}
