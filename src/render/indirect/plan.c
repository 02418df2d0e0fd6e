#include "render/indirect/plan.h"

enum {
    FEWEST_PATHS = 4096,
    MOST_SURVEYED_PIXELS = 1 << 16
};

/* Of the pixels, by the option `gi_rays`. */
static float affordable_share(const brume_frame_settings *settings,
                              const brume_indirect_desc *desc) {
    const float least_share = 0.125F,
                pixel_count = (float)settings->width * (float)settings->height;
    return desc->memory && settings->denoise
               ? glm_clamp((float)settings->gi_rays / pixel_count, least_share, 1)
               : 1;
}

static uint32_t count_paths(const brume_frame_settings *settings, const brume_indirect_desc *desc) {
    const double pixel_count = (double)settings->width * settings->height;
    /* Steps of a quarter stop let the buffers keep their sizes. */
    const double factor = desc->memory ? exp2(round(4.0 * desc->memory->budget_stops) / 4) : 1;
    double count =
        fmax(pixel_count * affordable_share(settings, desc) * settings->gi_paths_per_pixel * factor,
             FEWEST_PATHS);
    if (settings->gi_probe_tails)
        count -= fmin(desc->probes->usual_ray_count, count / 2);
    return (uint32_t)fmin(count, fmin(pixel_count, BRUME_CACHE_MAX_HITS / 4.0));
}

brume_indirect_plan brume_plan_indirect(const brume_frame *frame, const brume_indirect_desc *desc) {
    const brume_frame_settings *settings = frame->settings;
    const uint32_t pixel_count = settings->width * settings->height;
    /* Light that comes through tinted glass takes a path, even if it never bounces. */
    const bool has_cache =
        settings->gi == BRUME_GI_ORCA && (settings->bounces > 0 || frame->has_layers);
    brume_indirect_plan plan = {
        .settings = {.survey_stride_px =
                         (uint32_t)ceil(sqrt((double)pixel_count / MOST_SURVEYED_PIXELS)),
                     .uses_scores = settings->gi_scores,
                     .uses_variance = settings->gi_variance_scores,
                     .has_cache = has_cache,
                     .traces_all = settings->gi == BRUME_GI_PATH,
                     .is_denoised = settings->denoise,
                     .traced_share = fminf(affordable_share(settings, desc),
                                           settings->denoise ? 1 - settings->gi_skipped_rays : 1),
                     .most_white = settings->gi_clamp,
                     .history_weight = settings->gi_history_weight},
        .path_count = has_cache ? count_paths(settings, desc) : 0,
        .dither_voxels = 1 / sqrtf((float)desc->frame_count),
        .revives = has_cache && desc->memory && settings->gi_history_weight > 0,
        .rescues = has_cache && (settings->gi_miss_paths || !settings->denoise),
    };
    /* Chance may choose a few more than the budget. */
    plan.hit_capacity = (plan.path_count + plan.path_count / 8 + 256) * (plan.revives ? 2 : 1);
    plan.list_capacity =
        (plan.settings.traces_all ? pixel_count : plan.hit_capacity) + desc->probes->ray_capacity;
    return plan;
}

/* Only part of a frame's time goes by the budget, so small steps cannot overshoot. */
void brume_follow_frame_time(brume_indirect_memory *memory, double frame_ms, double target_ms) {
    const double step = frame_ms > 0 ? 0.5 * fmin(fmax(log2(target_ms / frame_ms), -1), 1) : 0;
    memory->budget_stops =
        target_ms > 0 ? (float)fmin(fmax(memory->budget_stops + step, -4), 3) : 0;
}
