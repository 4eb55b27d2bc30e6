/* Handing an audit the segments that lost characters. */
#include "score/audits.h"

#include "attribute/suggest.h"

bool audit_reference(Audits *audits, const Profile *profile, const Reference *reference,
                     Error *error) {
    Audit *audit = &audits->reference;
    *audit = (Audit){.profile = profile, .name = "reference", .is_reference = true};
    return (!reference->unmapped.total || audit_alone(audit, reference, NULL, error)) &&
           audit_finish(audit, &reference->unmapped, error);
}

static Audit *add_audit(Audits *audits, const Profile *profile, const char *name, Error *error) {
    return ARRAY_PUSH(audits->systems, (Audit){.profile = profile, .name = name}) ||
                   fail_memory(error)
               ? &audits->systems.items[audits->systems.count - 1]
               : NULL;
}

bool audit_lone_hypothesis(Audits *audits, const Profile *profile, const char *name,
                           Reference *transcript, Error *error) {
    Audit *audit = add_audit(audits, profile, name, error);
    return audit && audit_alone(audit, transcript, &transcript->unmapped, error) &&
           audit_finish(audit, &transcript->unmapped, error);
}

static bool audit_segment(Audit *audit, const Scoring *scoring, const System *system,
                          size_t segment, Error *error) {
    const Reference *reference = &scoring->reference;
    Workspace *workspace = scorer_workspace(scoring->scorer, 0, error);
    ConvertedReference written = {.folded = {0}};
    AttributionInput input;
    if (!workspace ||
        (reference->unmapped.total &&
         !workspace_fold(workspace, reference_source(reference, segment), reference->drop_tags,
                         &written, error)) ||
        !scoring_score(scoring, 0, system, segment, audit->costed ? WITH_PATH : 0, error) ||
        (audit->costed && !workspace_attribution_input(workspace, false, &input, error))) {
        return false;
    }
    AuditedSegment audited = {.id = reference_id(reference, segment),
                              .text = workspace->result.untagged,
                              .lost = workspace->result.converted.lost,
                              .input = audit->costed ? &input : NULL,
                              .shares = system->shares ? system->shares[segment] : (Shares){{0}},
                              .lossy_reference = written.lost.count > 0};
    return audit_add_segment(audit, &audited) || fail_memory(error);
}

static bool audit_system(Audit *audit, const Scoring *scoring, const System *system, Error *error) {
    audit->costed = system->shares != NULL;
    for (size_t i = 0; system->unmapped_counts && i < scoring->reference.count; i++) {
        if (system->unmapped_counts[i] && !audit_segment(audit, scoring, system, i, error)) {
            return false;
        }
    }
    return audit_finish(audit, &system->unmapped, error);
}

bool audit_systems(Audits *audits, const Scoring *scoring, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < scoring->systems.count; i++) {
        const System *system = &scoring->systems.items[i];
        Audit *audit = add_audit(audits, scoring->scorer->profile, system->name, error);
        ok = audit && audit_system(audit, scoring, system, error);
    }
    return ok;
}

void audits_free(Audits *audits) {
    audit_free(&audits->reference);
    for (size_t i = 0; i < audits->systems.count; i++) {
        audit_free(&audits->systems.items[i]);
    }
    free(audits->systems.items);
}
