#include "render/refinement.h"

static bool is_same_camera(const brume_camera_data *a, const brume_camera_data *b) {
    return brume_bytes_equal(BRUME_BYTES(a->world_from_camera),
                             BRUME_BYTES(b->world_from_camera)) &&
           a->orthographic == b->orthographic && a->fx == b->fx && a->fy == b->fy &&
           a->cx == b->cx && a->cy == b->cy && a->near_m == b->near_m &&
           a->aperture_m == b->aperture_m && a->focus_m == b->focus_m;
}

/* Detail may go on arriving for minutes, in which no average would ever be finished. */
static bool is_current(const brume_refinement *mean, const brume_snapshot *snapshot) {
    return mean->done_count < mean->samples ? snapshot->edit_revision <= mean->revision
                                            : snapshot->revision == mean->revision;
}

/* Settings start as zeroed memory and are only ever copied whole, so their padding is equal too. */
bool brume_refinement_follow(brume_refinement *mean, const brume_render_request *request) {
    if (mean->done_count && mean->samples == request->samples &&
        mean->outputs == request->outputs && is_current(mean, request->snapshot) &&
        mean->keeps_image == request->keeps_image &&
        is_same_camera(&mean->camera, request->camera) &&
        brume_bytes_equal(BRUME_BYTES(mean->settings), BRUME_BYTES(*request->settings)))
        return true;
    *mean = (brume_refinement){.samples = request->samples,
                               .outputs = request->outputs,
                               .revision = request->snapshot->revision,
                               .keeps_image = request->keeps_image,
                               .camera = *request->camera};
    memcpy(&mean->settings, request->settings, sizeof mean->settings);
    return false;
}
