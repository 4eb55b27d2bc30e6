/* Making one segment's texts, alignments and causes again. */
#include "score/view.h"

#include "score/workspace.h"

struct Viewer {
    Workspace workspace;
    /* An alignment may point into its measurer, so the characters have their own. */
    Measurer *char_measurer;
    SegmentView view;
    ARRAY(uint8_t) causes;
};

Viewer *viewer_new(const Scoring *scoring, Error *error) {
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (viewer) {
        viewer->char_measurer = measurer_new(scoring->settings.counting, 1);
    }
    if (!((viewer && viewer->char_measurer) || fail_memory(error)) ||
        !workspace_open(&viewer->workspace, scoring, 1, error)) {
        viewer_free(viewer);
        return NULL;
    }
    return viewer;
}

void viewer_free(Viewer *viewer) {
    if (viewer) {
        workspace_close(&viewer->workspace);
        measurer_free(viewer->char_measurer);
        free(viewer->view.words.items);
        free(viewer->view.chars.items);
        free(viewer->causes.items);
        free(viewer);
    }
}

static bool find_causes(Viewer *viewer, const Shares *shares, size_t segment, Error *error) {
    const Alignment *words = &viewer->view.words;
    Workspace *workspace = &viewer->workspace;
    if (!ARRAY_RESERVE(viewer->causes, words->count) ||
        !ARRAY_RESERVE(workspace->path, words->count)) {
        return fail_memory(error);
    }
    uint32_t errors = 0;
    for (size_t i = 0; i < words->count; i++) {
        bool wrong = words->items[i].edit != EDIT_HIT;
        workspace->path.items[i] = (uint8_t)words->items[i].edit;
        viewer->causes.items[i] = shares && wrong ? CAUSE_RECOGNITION : CAUSE_NONE;
        errors += wrong;
    }
    workspace->path.count = words->count;
    viewer->view.causes = viewer->causes.items;
    if (!shares || shares->errors[CAUSE_RECOGNITION] == errors) {
        return true;
    }
    AttributionInput input;
    return workspace_attribution_input(workspace, segment, true, &input, error) &&
           (attribute(&workspace->attributor, &input, &(Shares){0}, viewer->causes.items) ||
            fail_memory(error));
}

const SegmentView *view_segment(Viewer *viewer, const System *system, size_t segment,
                                unsigned parts, Error *error) {
    Workspace *workspace = &viewer->workspace;
    const Scoring *scoring = workspace->scoring;
    SegmentView *view = &viewer->view;
    Span text = system_text(scoring, system, segment);
    if (!workspace_convert(workspace, text, error)) {
        return NULL;
    }
    view->reference = scoring->reference.folded[segment];
    view->missing = !text.data;
    view->hypothesis = workspace->converted;
    view->words.count = view->chars.count = 0;
    view->causes = NULL;
    TextPair pair = {view->reference, view->hypothesis.stages[scoring_headline(scoring)]};
    bool ok =
        (!(parts & VIEW_WORDS) ||
         measure_word_alignment(workspace->measurer, pair, &view->words, error)) &&
        (!(parts & VIEW_CHARS) ||
         measure_char_alignment(viewer->char_measurer, pair, &view->chars, error)) &&
        ((parts & VIEW_CAUSES) != VIEW_CAUSES ||
         find_causes(viewer, system->shares ? &system->shares[segment] : NULL, segment, error));
    return ok ? view : NULL;
}
