#include "world/mips.h"

#include "world/serials.h"

#include <math.h>

/* In mips. It only delays the step to a coarser one, so voxels never grow past their limit. */
static const double HYSTERESIS = 0.25;

uint32_t brume_mip_for_viewer(const brume_showing *showing, const brume_viewer *viewer) {
    const brume_camera_data *camera = &viewer->camera;
    if (camera->fx == 0)
        return 0;
    const brume_box bounds =
        brume_affine_box(&showing->world_from_grid, showing->description->bounds);
    const double distance_m =
        camera->orthographic
            ? 1
            : brume_distance_to_box(bounds, brume_affine_column(&camera->world_from_camera, 3));
    const double pixel_m = distance_m / fmax(fabs(camera->fx), fabs(camera->fy));
    const double level = log2(pixel_m / brume_showing_voxel_m(showing)) + viewer->mip_bias;
    const double mip = fmin(fmax(showing->volume->mip, floor(level - HYSTERESIS)), floor(level));
    return (uint32_t)fmin(fmax(mip, 0), showing->description->mip_count - 1);
}

/* Of its largest frame, so that the mip holds still while it plays. */
static double peak_bytes(const brume_showing *showing) {
    double bytes = 0;
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        if (showing->channels & BRUME_CHANNEL_BIT(channel))
            bytes += (double)showing->volume->grid->peaks.bytes[channel][showing->mip];
    return bytes;
}

/* A frame that several volumes show counts once. */
static double total_bytes(const brume_showings *showings) {
    brume_serials counted = {0};
    double bytes = 0;
    for (const brume_showing *showing = showings->items;
         showing < showings->items + showings->count; showing++) {
        const bool blends = brume_playback_blends(&showing->desc, showing->description);
        for (int which = 0; brume_grid_is_streamed(showing->volume->grid) && which <= blends;
             which++) {
            const brume_frame_key key =
                brume_showing_key(showing, which ? showing->head.second : showing->head.first);
            const uint32_t count = counted.count;
            if (brume_serials_index(&counted, brume_frame_key_serial(&key)) == count)
                bytes += peak_bytes(showing);
        }
    }
    brume_serials_clear(&counted);
    return bytes;
}

static bool can_shrink(const brume_showing *showing) {
    return showing->mip + 1 < showing->description->mip_count;
}

/* False if all are as coarse as they get. */
static bool shrink_largest(brume_showings *showings) {
    double largest = -1;
    for (size_t index = 0; index < showings->count; index++)
        if (can_shrink(&showings->items[index]))
            largest = fmax(largest, peak_bytes(&showings->items[index]));
    for (size_t index = 0; index < showings->count; index++) {
        brume_showing *showing = &showings->items[index];
        showing->mip += can_shrink(showing) && peak_bytes(showing) >= largest / 2;
    }
    return largest >= 0;
}

void brume_mips_fit_budget(brume_showings *showings, uint64_t budget_bytes, const brume_log *log) {
    while (showings->count && total_bytes(showings) > (double)budget_bytes &&
           shrink_largest(showings))
        continue;
    for (size_t index = 0; index < showings->count; index++) {
        const brume_showing *showing = &showings->items[index];
        brume_grid_resource *grid = showing->volume->grid;
        if (showing->mip == showing->volume->mip || grid->warned_of_budget)
            continue;
        grid->warned_of_budget = true;
        brume_log_print(
            log, BRUME_LOG_WARNING,
            "%s: it is drawn at 1/%u of its resolution, to fit a volume_memory of %.3g MiB",
            grid->resource.object.label, 1u << showing->mip, (double)budget_bytes / (1 << 20));
    }
}
