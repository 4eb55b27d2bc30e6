/* Handing an audit the segments that lost characters. */
#include "score/audits.h"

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

static bool audit_segment(Audits *audits, Audit *audit, const Scoring *scoring,
                          const System *system, size_t segment, Error *error) {
    Workspace *workspace =
        scoring_score(scoring, 0, system, segment, audit->costed ? WITH_PATH : 0, error);
    AttributionInput input;
    if (!workspace ||
        (audit->costed && !workspace_attribution_input(workspace, false, &input, error))) {
        return false;
    }
    AuditedSegment audited = {.id = reference_id(&scoring->reference, segment),
                              .text = workspace->result.untagged,
                              .lost = workspace->result.converted.lost,
                              .input = audit->costed ? &input : NULL,
                              .shares = system->shares ? system->shares[segment] : (Shares){{0}}};
    return audit_add_segment(audit, &audits->reference, &audited) || fail_memory(error);
}

static bool audit_system(Audits *audits, const Scoring *scoring, const System *system,
                         Error *error) {
    Audit *audit = add_audit(audits, scoring->scorer->profile, system->name, error);
    if (!audit) {
        return false;
    }
    audit->costed = system->shares != NULL;
    audits->reference.costed |= audit->costed;
    for (size_t i = 0; i < scoring->reference.count; i++) {
        bool lost = (system->unmapped_counts && system->unmapped_counts[i]) ||
                    (system->shares && system->shares[i].errors[CAUSE_UNMAPPED]);
        if (lost && !audit_segment(audits, audit, scoring, system, i, error)) {
            return false;
        }
    }
    return audit_finish(audit, &system->unmapped, error);
}

bool audit_scoring(Audits *audits, const Profile *profile, const Scoring *scoring, Error *error) {
    const Reference *reference = &scoring->reference;
    audits->reference = (Audit){.profile = profile, .name = "reference", .is_reference = true};
    bool ok = !reference->unmapped.total || audit_alone(&audits->reference, reference, NULL, error);
    for (size_t i = 0; ok && i < scoring->systems.count; i++) {
        ok = audit_system(audits, scoring, &scoring->systems.items[i], error);
    }
    return ok && audit_finish(&audits->reference, &reference->unmapped, error);
}

void audits_free(Audits *audits) {
    audit_free(&audits->reference);
    for (size_t i = 0; i < audits->systems.count; i++) {
        audit_free(&audits->systems.items[i]);
    }
    free(audits->systems.items);
}
