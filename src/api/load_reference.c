/* Reading, selecting and folding the reference that a call names. */
#include "api/input.h"

#include "reference/frozen.h"
#include "reference/reference.h"
#include "text/unicode.h"

#define REFREEZE "make a new one with `orthofold freeze`, which also takes a frozen reference"

static bool read_frozen(Call *call, const char *folder, Reference *reference) {
    const Settings *settings = &call->settings;
    if (settings->reference_option) {
        return fail_input(call->error, folder, 0,
                          "--%s cannot apply to a frozen reference; leave it out, or freeze the "
                          "original file with it",
                          settings->reference_option);
    }
    bool named = settings->profile || call->scorer->profile;
    Profile *stored = NULL;
    bool ok = frozen_open(folder, named ? NULL : settings->model, reference, &stored, call->error);
    Digest hash = ok ? profile_info(stored)->hash : (Digest){{0}};
    bool opens_composed = ok && profile_info(stored)->opens_composed;
    if (named) {
        profile_free(stored);
    } else {
        call->scorer->profile = stored;
    }
    if (!ok || !call_note_inputs(call, &reference->corpus.files) || !call_open_profile(call)) {
        return false;
    }
    const ProfileInfo *info = profile_info(call->scorer->profile);
    reference->settled = !settings->model && strcmp(hash.hex, info->hash.hex) == 0 &&
                         opens_composed == info->opens_composed &&
                         info->folds == (reference->matching != NULL);
    return true;
}

static bool read_source(Call *call, Reference *reference) {
    ReadOptions reading = call->settings.reading[SIDE_REFERENCE];
    reading.with_other_speakers = true;
    reference->options = cJSON_CreateObject();
    return (reference->options || fail_memory(call->error)) && call_open_profile(call) &&
           call_read_corpus(call, &call->arguments[0], &reading, &reference->corpus);
}

static bool keep_frozen(Call *call, Reference *reference, size_t frozen_count) {
    return reference->count == frozen_count ||
           fail_input(
               call->error, reference->frozen, 0,
               "the options would leave out %zu of this frozen reference's %zu segments; " REFREEZE,
               frozen_count - reference->count, frozen_count);
}

bool reference_read(Call *call, bool to_score, Reference *reference) {
    const Argument *argument = &call->arguments[0];
    FolderKind kind = FOLDER_OTHER;
    if (argument->kind == ARGUMENT_TEXT && !folder_kind(argument->name, &kind, call->error)) {
        return false;
    }
    if (kind == FOLDER_RESULTS) {
        return fail_input(
            call->error, argument->name, 0,
            "this is a results folder; its reference is the folder 'reference' in it");
    }
    if (!(kind == FOLDER_FROZEN ? read_frozen(call, argument->name, reference)
                                : read_source(call, reference))) {
        return false;
    }
    size_t frozen_count = reference->count;
    bool was_frozen = reference->frozen != NULL;
    reference->corpus.ignored_are_marked =
        was_frozen && to_score && json_get(reference->options, "nist");
    if (!to_score) {
        reference->frozen = NULL;
        reference->settled = false;
    }
    if (!call_select(call, &reference->corpus,
                     !was_frozen || call->settings.reading[SIDE_REFERENCE].audio_folder) ||
        !reference_apply_conventions(call, reference) || !reference_index(reference, call->error) ||
        !reference_check_brackets(call, reference)) {
        return false;
    }
    JsonBuilder json = {0};
    if (!reference->frozen) {
        options_to_json(call->options, SHAPES_REFERENCE, &json, reference->options);
    }
    bool with_forms = !call->settings.no_attribution || call->settings.out;
    return json_check(&json, call->error) &&
           (!reference->frozen || keep_frozen(call, reference, frozen_count)) &&
           (!to_score || reference_settle(call, with_forms, false, reference));
}

/* A join by id or line has no use for the words of what is left out, so they are not hashed. */
static bool fold(Call *call, bool with_forms, Reference *reference) {
    const Corpus *corpus = &reference->corpus;
    if (corpus->left_out && !reference->word_hashes &&
        (corpus->starts || call->settings.by_recording ||
         corpus_column(corpus, span_of(COLUMN_RECORDING))) &&
        !(reference->word_hashes = array_new(corpus->segments.count, sizeof(Span)))) {
        return fail_memory(call->error);
    }
    FoldOptions options = {with_forms, call->settings.threads, &call->listener};
    return reference_fold(reference, call->scorer->profile, options, call->error);
}

/* It goes on until nothing is found, so that what it leaves passes when it is frozen. */
static bool leave_out_learned(Call *call, bool with_forms, Reference *reference) {
    for (size_t before = SIZE_MAX; reference->count < before;) {
        before = reference->count;
        if (!reference_leave_out_learned(reference, call->scorer->profile, call->error) ||
            (reference->count < before && !fold(call, with_forms, reference))) {
            return false;
        }
    }
    return true;
}

bool reference_settle(Call *call, bool with_forms, bool with_hash, Reference *reference) {
    const Profile *profile = call->scorer->profile;
    if (reference->settled) {
        return leave_out_learned(call, with_forms, reference);
    }
    Digest frozen = reference->hash;
    reference->settled = with_hash || reference->frozen;
    if (!fold(call, with_forms, reference) || !leave_out_learned(call, with_forms, reference) ||
        (reference->settled &&
         !reference_hash(reference, reference->folded, &reference->hash, call->error))) {
        return false;
    }
    return !reference->frozen || strcmp(frozen.hex, reference->hash.hex) == 0 ||
           fail_input(
               call->error, reference->frozen, 0,
               "the profile %s%s%s would change this frozen reference (its hash from %.16s to "
               "%.16s); " REFREEZE,
               profile_info(profile)->label, call->settings.drop_tags ? " with --drop-tags" : "",
               call->settings.markup ? " with this --markup" : "", frozen.hex, reference->hash.hex);
}

static bool shapes_audit(const of_option *option) {
    return (option->commands & COMMAND_AUDIT) && (option->flags & (SHAPES_REFERENCE | SHAPES_FOLD));
}

void describe_reference_losses(const Call *call, const Reference *reference, Buffer *out) {
    buffer_format(out, "the reference has %s unmapped character%s:",
                  as_count(reference->unmapped.total).text, plural(reference->unmapped.total));
    unmapped_describe(&reference->unmapped, out);
    buffer_add_text(out, "\nTo see them in context with suggested mappings, run: orthofold audit");
    add_shell_word(out, reference->corpus.name);
    buffer_add_text(out, " --side ref");
    add_shell_options(call->options, shapes_audit, out);
}
