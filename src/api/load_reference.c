/* Reading, selecting and folding the reference that a call names. */
#include "api/load_reference.h"

#include "api/command_line.h"
#include "reference/frozen.h"

#define REFREEZE "make a new one with `orthofold freeze`, which also takes a frozen reference"

static bool open_named_profile(Call *call, const char *name, Profile **profile) {
    profile_free(*profile);
    *profile = profile_open(name, option_text(call->options, "model"), call->error);
    return *profile != NULL;
}

static bool refuse_reading_options(Call *call, const char *folder) {
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        if (span_starts_with(span_of(OPTIONS[i].name), "ref-") && call->options->values[i].count) {
            return fail_input(call->error, folder, 0,
                              "--%s cannot apply to a frozen reference; leave it out, or freeze "
                              "the original file with it",
                              OPTIONS[i].name);
        }
    }
    return true;
}

static bool read_frozen(Call *call, const char *folder, Reference *reference, Profile **profile) {
    const char *name = option_text(call->options, "profile");
    const char *model = option_text(call->options, "model");
    if (!refuse_reading_options(call, folder) ||
        !frozen_open(folder, name ? NULL : model, reference, profile, call->error) ||
        !call_note_inputs(call, &reference->corpus.files)) {
        return false;
    }
    Digest stored = profile_info(*profile)->hash;
    if (name && !open_named_profile(call, name, profile)) {
        return false;
    }
    reference->settled = !model && strcmp(stored.hex, profile_info(*profile)->hash.hex) == 0 &&
                         (reference->drop_tags || !option_given(call->options, "drop-tags")) &&
                         profile_info(*profile)->folds == (reference->matching != NULL);
    return true;
}

static bool read_source(Call *call, Reference *reference, Profile **profile) {
    const char *name = option_text(call->options, "profile");
    ReadOptions reading = call_read_options(call, SIDE_REFERENCE);
    reference->options = cJSON_CreateObject();
    return (reference->options || fail_memory(call->error)) &&
           open_named_profile(call, name ? name : "plain", profile) &&
           call_read_corpus(call, &call->options->arguments.items[0], &reading, &reference->corpus);
}

static bool keep_frozen(Call *call, Reference *reference, size_t frozen_count) {
    return reference->count == frozen_count ||
           fail_input(
               call->error, reference->frozen, 0,
               "the options would leave out %zu of this frozen reference's %zu segments; " REFREEZE,
               frozen_count - reference->count, frozen_count);
}

bool reference_read(Call *call, bool to_score, Reference *reference, Profile **profile) {
    const Argument *argument = &call->options->arguments.items[0];
    FolderKind kind = FOLDER_OTHER;
    if (argument->kind == ARGUMENT_TEXT && !folder_kind(argument->name, &kind, call->error)) {
        return false;
    }
    if (kind == FOLDER_RESULTS) {
        return fail_input(
            call->error, argument->name, 0,
            "this is a results folder; its reference is the folder 'reference' in it");
    }
    if (!(kind == FOLDER_FROZEN ? read_frozen(call, argument->name, reference, profile)
                                : read_source(call, reference, profile))) {
        return false;
    }
    size_t frozen_count = reference->count;
    reference->drop_tags |= option_given(call->options, "drop-tags");
    if (!call_note_inputs(call, profile_info(*profile)->paths) ||
        !call_select(call, &reference->corpus,
                     !reference->frozen || option_given(call->options, "audio")) ||
        !reference_index(reference, call->error)) {
        return false;
    }
    if (reference->frozen && to_score) {
        if (json_get(reference->options, "nist") && !option_given(call->options, "nist")) {
            warn(&call->listener,
                 "%s was frozen with --nist; without it, braces and slashes count as words",
                 reference->frozen);
        }
        return keep_frozen(call, reference, frozen_count);
    }
    reference->frozen = NULL;
    reference->settled = false;
    JsonBuilder json = {0};
    options_to_json(call->options, SHAPES_REFERENCE, &json, reference->options);
    return json_check(&json, call->error);
}

bool reference_settle(Call *call, bool with_forms, bool with_hash, Reference *reference,
                      const Profile *profile) {
    if (reference->settled) {
        return true;
    }
    Digest frozen = reference->hash;
    FoldOptions options = {with_forms, option_threads(call->options), &call->listener};
    reference->settled = with_hash || reference->frozen;
    if (!reference_fold(reference, profile, options, call->error) ||
        (reference->settled &&
         !reference_hash(reference, reference->folded, &reference->hash, call->error))) {
        return false;
    }
    return !reference->frozen || strcmp(frozen.hex, reference->hash.hex) == 0 ||
           fail_input(call->error, reference->frozen, 0,
                      "the profile %s%s would change this frozen reference (its hash from %.16s to "
                      "%.16s); " REFREEZE,
                      profile_info(profile)->id,
                      option_given(call->options, "drop-tags") ? " with --drop-tags" : "",
                      frozen.hex, reference->hash.hex);
}

static bool shapes_audit(const of_option *option) {
    return (option->commands & COMMAND_AUDIT) &&
           ((option->flags & SHAPES_REFERENCE) || strcmp(option->name, "profile") == 0 ||
            strcmp(option->name, "audio") == 0);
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
