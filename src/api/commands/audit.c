/* The command `audit`. */
#include "attribute/audit.h"
#include "api/load.h"
#include "api/load_reference.h"
#include "api/names.h"
#include "api/suggest.h"
#include "report/text/audit.h"
#include "score/summary.h"

static bool audit_reference(Call *call, const Scoring *scoring) {
    const Reference *reference = &scoring->reference;
    Audit audit = {.profile = scoring->profile, .is_reference = true};
    cJSON *object = put_reference(&call->json, call->result, reference);
    put_reference_size(&call->json, object, reference);
    bool ok = (!reference->unmapped.total || audit_alone(&audit, reference, NULL, call->error)) &&
              audit_to_json(&audit, &call->json, object, call->error);
    audit_free(&audit);
    return ok;
}

static bool put_system(Call *call, const char *name, const UnmappedLog *log, const Audit *audit) {
    cJSON *object = json_put_object(&call->json, json_get(call->result, "systems"), NULL);
    json_put_text(&call->json, object, "name", name);
    unmapped_to_json(log, profile_info(audit->profile)->stage_names, &call->json, object);
    return audit_to_json(audit, &call->json, object, call->error);
}

static bool audit_systems(Call *call, const Scoring *scoring) {
    bool ok = true;
    for (size_t i = 0; ok && i < scoring->systems.count; i++) {
        const System *system = &scoring->systems.items[i];
        Audit audit = {.profile = scoring->profile};
        ok = audit_system(&audit, scoring, system, call->error) &&
             put_system(call, system->name, &system->unmapped, &audit);
        audit_free(&audit);
    }
    return ok;
}

/* The file stands in the place of the reference, but goes through the hypothesis's stages. */
static bool audit_hypothesis(Call *call, Scoring *scoring) {
    const Argument *argument = &call->options->arguments.items[0];
    const char *name = option_text(call->options, "profile");
    Reference *transcript = &scoring->reference;
    ReadOptions reading = call_read_options(call, SIDE_HYPOTHESIS);
    transcript->drop_tags = option_given(call->options, "drop-tags");
    scoring->profile =
        profile_open(name ? name : "plain", option_text(call->options, "model"), call->error);
    Audit audit = {.profile = scoring->profile};
    Strings names = {0};
    bool ok = scoring->profile && call_note_inputs(call, profile_info(scoring->profile)->paths) &&
              call_read_corpus(call, argument, &reading, &transcript->corpus) &&
              call_select(call, &transcript->corpus, option_given(call->options, "min-duration")) &&
              reference_index(transcript, call->error) &&
              (name_after_files(&(const char *){argument->name}, 1, &names) ||
               fail_memory(call->error)) &&
              audit_alone(&audit, transcript, &transcript->unmapped, call->error) &&
              put_system(call,
                         option_given(call->options, "name") ? option_text(call->options, "name")
                                                             : names.items[0],
                         &transcript->unmapped, &audit);
    strings_free(&names);
    audit_free(&audit);
    return ok;
}

static bool gather(Call *call, Scoring *scoring) {
    const of_options *options = call->options;
    if ((options->arguments.count == 1) != option_given(options, "side")) {
        return fail_usage(
            call->error,
            "use audit REF HYP..., or audit FILE --side ref or --side hyp for one file alone");
    }
    json_put_null(&call->json, call->result, "profile");
    json_put_null(&call->json, call->result, "reference");
    json_put_array(&call->json, call->result, "systems");
    if (option_is(options, "side", "hyp")) {
        return audit_hypothesis(call, scoring);
    }
    if (option_is(options, "side", "ref")) {
        return reference_read(call, false, &scoring->reference, &scoring->profile) &&
               reference_settle(call, false, true, &scoring->reference, scoring->profile) &&
               audit_reference(call, scoring);
    }
    return load_and_score(call, scoring) && audit_reference(call, scoring) &&
           audit_systems(call, scoring);
}

static bool audit(Call *call) {
    Scoring scoring = {0};
    Document document = {0};
    bool ok =
        call_expect_arguments(call, 1, SIZE_MAX, "audit REF HYP...") && gather(call, &scoring);
    if (ok) {
        put_profile(&call->json, call->result, scoring.profile);
        describe_audit(call->result, &document);
        if (!profile_info(scoring.profile)->folds) {
            warn(
                &call->listener,
                "the profile %s has no tables, so nothing can be unmapped; name one with --profile",
                profile_info(scoring.profile)->id);
        }
    }
    ok = ok && json_check(&call->json, call->error) &&
         (!option_given(call->options, "suggest") ||
          write_suggestions(call, scoring.profile, call->options->arguments.items[0].name,
                            &document));
    if (ok) {
        call_show(call, &document);
    }
    document_free(&document);
    scoring_free(&scoring);
    return ok && check_max_unmapped(call);
}

of_status of_audit(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_AUDIT, audit, options, json, error);
}
