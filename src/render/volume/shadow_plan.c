#include "render/volume/shadow_plan.h"

/* Every map costs each reader a test, so a sun has at most 8 and a lamp 2. */
enum {
    SUN_SPLITS = 3,
    LAMP_SPLITS = 1
};

typedef struct planner {
    const brume_frame *frame;
    const brume_listed_light *light;
    brume_dvec3 position; /* the lamp's, in relative space */
    brume_shadow_plan *plan;
} planner;

static brume_planned_map fit_map(const planner *state, brume_volume_group group) {
    const brume_gpu_camera *camera = &state->frame->constants.camera;
    brume_planned_map map = {.fit = brume_fit_volume_shadow(state->light, state->position, group),
                             .voxel_m = INFINITY};
    double texel_m = INFINITY;
    for (size_t i = 0; i < group.count; i++) {
        const brume_volume_extent *extent = &group.extents[group.members[i]];
        const double distance_m =
            camera->orthographic ? 1 : brume_distance_to_box(extent->bounds, (brume_dvec3){0});
        map.voxel_m = fmin(map.voxel_m, extent->voxel_m);
        texel_m = fmin(texel_m, fmax(0.7 * extent->voxel_m, distance_m / camera->focal_px.y));
    }
    map.useful_side = map.fit.width_m / texel_m;
    if (state->light->source->kind != BRUME_SNAPSHOT_SUN)
        map.useful_side = fmin(map.useful_side, 2 * state->light->screen_px);
    return map;
}

static void add_map(const planner *state, brume_planned_map map, brume_volume_group group) {
    brume_volume_entries *entries = &state->plan->entries;
    map.first_entry = (uint32_t)entries->count;
    map.entry_count = (uint32_t)group.count;
    for (size_t i = 0; i < group.count; i++) {
        const brume_volume_extent *extent = &group.extents[group.members[i]];
        brume_array_push(
            entries, brume_extent_entry(extent, group.members[i],
                                        brume_fit_nearest_m(&map.fit, state->position, extent)));
    }
    brume_sort_entries(entries->items + map.first_entry, group.count);
    brume_array_push(&state->plan->maps, map);
}

/* Cuts across the longest axis. False if the halves would not be much smaller. */
static bool split(brume_volume_group group, brume_volume_group halves[2]) {
    const brume_box bounds = brume_group_bounds(group);
    const brume_dvec3 size = brume_box_size(bounds);
    const int axis = size.x >= fmax(size.y, size.z) ? 0 : 1 + (size.z > size.y);
    size_t low_count = 0;
    for (size_t i = 0; i < group.count; i++) {
        const uint32_t member = group.members[i];
        if (brume_box_center(group.extents[member].bounds).raw[axis] >=
            brume_box_center(bounds).raw[axis])
            continue;
        group.members[i] = group.members[low_count];
        group.members[low_count++] = member;
    }
    halves[0] = (brume_volume_group){group.extents, group.members, low_count};
    halves[1] =
        (brume_volume_group){group.extents, group.members + low_count, group.count - low_count};
    const double longest_m = fmax(brume_box_size(brume_group_bounds(halves[0])).raw[axis],
                                  brume_box_size(brume_group_bounds(halves[1])).raw[axis]);
    return low_count > 0 && low_count < group.count && longest_m < 0.65 * size.raw[axis];
}

/* Volumes that lie too far apart for one map get several. */
static void add_maps(const planner *state, brume_volume_group all, uint32_t splits) {
    struct {
        brume_volume_group group;
        uint32_t splits;
    } stack[SUN_SPLITS + 1] = {{all, splits}};
    for (size_t depth = 1; depth > 0;) {
        const brume_volume_group group = stack[--depth].group;
        const uint32_t left = stack[depth].splits;
        const brume_planned_map map = fit_map(state, group);
        brume_volume_group halves[2];
        if (left == 0 || map.useful_side <= state->frame->settings->volume_shadow_size ||
            !split(group, halves)) {
            add_map(state, map, group);
            continue;
        }
        for (int i = 0; i < 2; i++) {
            stack[depth].group = halves[i];
            stack[depth++].splits = left - 1;
        }
    }
}

static void plan_light(const planner *state, brume_gpu_light *light, brume_volume_group all) {
    brume_volume_group touched = {all.extents, all.members, 0};
    for (uint32_t i = 0; i < all.count; i++) {
        if (!all.extents[i].absorbs ||
            !brume_light_touches(state->light, state->position, all.extents[i].bounds))
            continue;
        touched.members[touched.count++] = i;
        light->touched_volumes |= 1U << i % 32;
    }
    if (touched.count == 0)
        light->flags &= ~(1U << BRUME_USE_VOLUMES);
    if (touched.count == 0 || light->flags & BRUME_LIGHT_PIERCES_MEDIA)
        return;
    light->first_volume_map = (uint32_t)state->plan->maps.count;
    if (light->first_volume_map + (1 << SUN_SPLITS) > BRUME_MAX_VOLUME_MAPS)
        state->plan->overflowed = true;
    else
        add_maps(state, touched,
                 state->light->source->kind == BRUME_SNAPSHOT_SUN ? SUN_SPLITS : LAMP_SPLITS);
    light->volume_map_count = (uint32_t)state->plan->maps.count - light->first_volume_map;
}

brume_shadow_plan brume_plan_volume_shadows(const brume_frame *frame, brume_frame_lights *lights,
                                            const brume_volume_extent *extents,
                                            size_t extent_count) {
    brume_shadow_plan plan = {0};
    const brume_volume_group all = {extents, brume_allocate(extent_count, sizeof(uint32_t)),
                                    extent_count};
    for (uint32_t i = 0; i < lights->counts.in_view; i++) {
        const brume_listed_light *light = &lights->listed[i];
        const planner state = {frame, light,
                               brume_dvec3_subtract(light->source->position, frame->eye), &plan};
        plan_light(&state, &lights->items[i], all);
    }
    free(all.members);
    return plan;
}
