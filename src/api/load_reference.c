/* Reading, selecting and folding the reference that a call names. */
#include "api/load_reference.h"

#include "api/command_line.h"
#include "api/transcript.h"
#include "reference/frozen.h"
#include "reference/markup_warning.h"
#include "reference/spoken.h"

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
                         (reference->drop_tags || !settings->drop_tags) &&
                         info->folds == (reference->matching != NULL);
    return true;
}

static bool read_source(Call *call, Reference *reference) {
    reference->options = cJSON_CreateObject();
    return (reference->options || fail_memory(call->error)) && call_open_profile(call) &&
           call_read_corpus(call, &call->arguments[0], &call->settings.reading[SIDE_REFERENCE],
                            &reference->corpus);
}

static bool keep_frozen(Call *call, Reference *reference, size_t frozen_count) {
    return reference->count == frozen_count ||
           fail_input(
               call->error, reference->frozen, 0,
               "the options would leave out %zu of this frozen reference's %zu segments; " REFREEZE,
               frozen_count - reference->count, frozen_count);
}

/* Those of a frozen reference stay, unless --markup names others. */
static bool apply_conventions(Call *call, Reference *reference) {
    Conventions *named = NULL;
    bool ok = call_open_conventions(call, &named);
    if (!ok || !named ||
        (reference->conventions &&
         strcmp(reference->conventions->hash.hex, named->hash.hex) == 0)) {
        conventions_free(named);
        return ok;
    }
    conventions_free(reference->conventions);
    reference->conventions = named;
    reference->settled = false;
    return reference_remove_markup(reference, call->error);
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
    if (call->settings.drop_tags && !(to_score && reference->drop_tags)) {
        reference->drop_tags = TAGS_ANYWHERE;
    }
    reference->corpus.ignored_are_marked =
        reference->frozen && to_score && json_get(reference->options, "nist");
    if (!call_select(call, &reference->corpus,
                     !reference->frozen || call->settings.reading[SIDE_REFERENCE].audio_folder) ||
        !apply_conventions(call, reference) || !reference_index(reference, call->error)) {
        return false;
    }
    if (reference->frozen && to_score) {
        if (json_get(reference->options, "nist") && !call->settings.counting.sclite.nist) {
            warn_about(&call->listener, reference->frozen, NULL,
                       "the reference was frozen with --nist; without it, braces and slashes count "
                       "as words");
        }
        return keep_frozen(call, reference, frozen_count);
    }
    reference->frozen = NULL;
    reference->settled = false;
    JsonBuilder json = {0};
    options_to_json(call->options, SHAPES_REFERENCE, &json, reference->options);
    return json_check(&json, call->error);
}

static bool fold_unless_settled(Call *call, bool with_forms, bool with_hash, Reference *reference) {
    const Profile *profile = call->scorer->profile;
    if (reference->settled) {
        return true;
    }
    Digest frozen = reference->hash;
    FoldOptions options = {with_forms, call->settings.threads, &call->listener};
    reference->settled = with_hash || reference->frozen;
    if (!reference_fold(reference, profile, options, call->error) ||
        (reference->settled &&
         !reference_hash(reference, reference->folded, &reference->hash, call->error))) {
        return false;
    }
    return !reference->frozen || strcmp(frozen.hex, reference->hash.hex) == 0 ||
           fail_input(
               call->error, reference->frozen, 0,
               "the profile %s%s%s would change this frozen reference (its hash from %.16s to "
               "%.16s); " REFREEZE,
               profile_info(profile)->id, call->settings.drop_tags ? " with --drop-tags" : "",
               call->settings.markup ? " with this --markup" : "", frozen.hex, reference->hash.hex);
}

bool reference_settle(Call *call, bool with_forms, bool with_hash, Reference *reference) {
    /* Under NIST's options, parentheses and the like are sclite's markup. */
    ScliteRules rules = call->settings.counting.sclite;
    bool explained = reference->conventions || rules.nist || rules.optional_words;
    return fold_unless_settled(call, with_forms, with_hash, reference) &&
           (explained ||
            warn_of_unread_markup(reference, call->scorer->profile, &call->listener, call->error));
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
