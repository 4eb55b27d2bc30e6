/* The command `audit`. */
#include "api/commands/commands.h"
#include "api/input.h"
#include "report/json/put.h"
#include "report/text/describe.h"

/* The file stands in the place of the reference, but goes through the hypothesis's stages. */
static bool audit_hypothesis(Call *call, Scoring *scoring, Audits *audits) {
    const Settings *settings = &call->settings;
    Reference *transcript = &scoring->reference;
    Strings names = {0};
    bool ok = call_open_profile(call) && call_open_conventions(call, &transcript->conventions) &&
              call_read_corpus(call, &call->arguments[0], &settings->reading[SIDE_HYPOTHESIS],
                               &transcript->corpus) &&
              call_select(call, &transcript->corpus, settings->min_duration > 0) &&
              reference_index(transcript, call->error) &&
              (name_after_files(&call->arguments[0].name, 1, &names) || fail_memory(call->error));
    const Strings *named = settings->names.count ? &settings->names : &names;
    ok = ok &&
         ((scoring->reference_name = span_copy(span_of(named->items[named->count - 1]))) ||
          fail_memory(call->error)) &&
         audit_lone_hypothesis(audits, call->scorer->profile, scoring->reference_name, transcript,
                               call->error);
    strings_free(&names);
    return ok;
}

/* Nothing is scored, so text that the profile was learned from stays in. */
static bool read_reference_alone(Call *call, Reference *reference) {
    FoldOptions options = {false, call->settings.threads, &call->listener};
    return reference_read(call, false, reference) &&
           reference_fold(reference, call->scorer->profile, options, call->error) &&
           reference_hash(reference, reference->folded, &reference->hash, call->error);
}

static bool gather(Call *call, Scoring *scoring, Audits *audits) {
    SideChoice side = call->settings.side;
    if (call->argument_count > 1 && side != SIDE_UNSAID) {
        return fail_usage(call->error,
                          "--side is for one file alone; use audit REF HYP... without it");
    }
    if (call->argument_count == 1 && side == SIDE_UNSAID) {
        fail_usage(call->error, "audit takes REF HYP..., or one file alone and its side");
        error_offer(call->error, "side", span_of("ref"), "it is a reference");
        error_offer(call->error, "side", span_of("hyp"), "it is a recogniser's output");
        return false;
    }
    if (side == SIDE_CHOSEN_HYPOTHESIS) {
        return audit_hypothesis(call, scoring, audits);
    }
    return (side == SIDE_CHOSEN_REFERENCE ? read_reference_alone(call, &scoring->reference)
                                          : load_and_score(call, true, scoring)) &&
           audit_scoring(audits, call->scorer->profile, scoring, call->error);
}

static bool report(Call *call, const Reference *reference, const Audits *audits) {
    const ProfileInfo *info = profile_info(call->scorer->profile);
    Summary summary = {.profile = *info};
    Document document = {0};
    bool ok = !audits->reference.profile ||
              summarise_reference(&summary, call->scorer->profile, reference, true) ||
              fail_memory(call->error);
    if (ok) {
        put_audits(&call->json, call->result, &summary, audits);
        describe_audits(audits, info->label, &document);
    }
    if (ok && !info->folds) {
        warn(&call->listener,
             "the profile %s has no tables, so nothing can be unmapped; name one with --profile",
             info->label);
    }
    ok = ok && json_check(&call->json, call->error) &&
         (!call->settings.suggest || write_suggestions(call, audits, &document));
    if (ok) {
        call_show(call, &document);
    }
    document_free(&document);
    summary_free(&summary);
    return ok;
}

static bool audit(Call *call) {
    Scoring scoring = {0};
    Audits audits = {0};
    bool ok = call_expect_arguments(call, 1, SIZE_MAX, "audit REF HYP...") &&
              gather(call, &scoring, &audits) && report(call, &scoring.reference, &audits);
    for (size_t i = 0; ok && i < audits.systems.count; i++) {
        ok = check_max_unmapped(call, audits.systems.items[i].log, audits.systems.items[i].name);
    }
    ok = ok &&
         (!audits.reference.log || check_max_unmapped(call, audits.reference.log, "the reference"));
    audits_free(&audits);
    scoring_free(&scoring);
    return ok;
}

of_status of_audit(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_AUDIT, audit, options, json, error);
}
