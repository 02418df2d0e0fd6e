/* A sun's maps: three cascades near the camera, a scrolling one of static casters, and one of the
 * whole world. Those that would be coarser than the last are left out. Every window moves by whole
 * texels of a grid that is fixed in the world, so shadows hold still as the camera moves. */
#include "render/shadow/maps.h"

enum {
    NEAR_COUNT = 3,
    SCROLLING = 3,
    WORLD = 4,
    PAGES_ALONG_SIDE = 32
};

/* A near cascade lies ahead of the camera and reaches a little past its distance. */
static double width_of(const brume_shadow_plan *plan, int map) {
    const double distance_m = plan->frame->settings->shadow_distance_m;
    return map == SCROLLING ? 16 * distance_m : 1.4 * distance_m / pow(3, NEAR_COUNT - 1 - map);
}

/* Its position is the world's origin, so far. `bounds` is the world along its axes. */
static brume_map_lens face_world(const brume_shadow_plan *plan, brume_dvec3 direction,
                                 brume_box *bounds) {
    const brume_affine light_from_world = brume_axes_along(direction);
    *bounds = brume_affine_box(&light_from_world, plan->world);
    brume_map_lens lens = {.far_m = fmax(brume_box_size(*bounds).z, 1e-9)};
    for (int axis = 0; axis < 3; axis++) {
        lens.right.raw[axis] = light_from_world.rows[0][axis];
        lens.down.raw[axis] = light_from_world.rows[1][axis];
        lens.forward.raw[axis] = light_from_world.rows[2][axis];
    }
    return lens;
}

static double world_width(brume_box bounds) {
    return fmax(fmax(brume_box_size(bounds).x, brume_box_size(bounds).y), 1e-9);
}

void brume_sun_map_divisors(const brume_shadow_plan *plan, const brume_snapshot_light *sun,
                            uint32_t divisors[BRUME_MAX_MAPS_A_LIGHT]) {
    brume_box bounds;
    face_world(plan, sun->direction, &bounds);
    for (int map = 0; map < WORLD; map++) {
        const uint32_t divisor = map < NEAR_COUNT ? 2 : 1;
        divisors[map] = width_of(plan, map) * divisor < world_width(bounds) ? divisor : 0;
    }
    divisors[WORLD] = 1;
    divisors[WORLD + 1] = 0;
}

static void center_lens(brume_map_lens *lens, double x, double y, double z) {
    lens->position = brume_dvec3_add(
        brume_dvec3_add(brume_dvec3_scale(lens->right, x), brume_dvec3_scale(lens->down, y)),
        brume_dvec3_scale(lens->forward, z));
}

static void plan_near(brume_shadow_plan *plan, brume_cached_map *map, brume_map_lens lens,
                      double width_m, double first_z) {
    const brume_vec3 ahead =
        glms_vec3_scale(plan->frame->constants.camera.forward, (float)width_m / 4);
    const brume_dvec3 center =
        brume_dvec3_add(plan->frame->eye, (brume_dvec3){{ahead.x, ahead.y, ahead.z}});
    /* Steps of many texels let a slow camera keep the map. */
    const double step_m = width_m / 16;
    lens.focal_texels = map->side / width_m;
    center_lens(&lens, step_m * round(brume_dvec3_dot(center, lens.right) / step_m),
                step_m * round(brume_dvec3_dot(center, lens.down) / step_m), first_z);
    brume_plan_map(plan, map, &lens, &plan->movements, 0);
}

/* A range of pages along one axis, counted from the window's first. */
typedef struct page_range {
    int64_t first, end;
} page_range;

/* Draws a rectangle of pages, in up to four parts where it wraps around the map. */
static void draw_pages(brume_shadow_plan *plan, const brume_cached_map *map, int64_t page_count,
                       page_range x, page_range y) {
    const page_range ranges[2] = {x, y};
    const uint32_t page_side = map->side / page_count;
    for (int part = 0; part < 4; part++) {
        brume_uvec2 first, size, place;
        for (int axis = 0; axis < 2; axis++) {
            const int64_t scroll = map->first_page[axis] & (page_count - 1),
                          seam = page_count - scroll;
            const bool after = part >> axis & 1;
            const int64_t start = after ? BRUME_MAX(ranges[axis].first, seam) : ranges[axis].first;
            const int64_t end = after ? ranges[axis].end : BRUME_MIN(ranges[axis].end, seam);
            first.raw[axis] = start * page_side;
            size.raw[axis] = BRUME_MAX(end - start, 0) * page_side;
            place.raw[axis] = (start + scroll) % page_count * page_side;
        }
        if (size.x && size.y)
            brume_plan_draw(plan, map, &map->lens, first, size, place, BRUME_CAMERA_SKIPS_MOVABLE);
    }
}

/* Bit x of row y is set for a page in which something static has moved or changed its level. */
static void find_disturbed_pages(const brume_shadow_plan *plan, const brume_cached_map *map,
                                 int64_t page_count, uint64_t rows[PAGES_ALONG_SIDE]) {
    const brume_affine light_from_world = brume_axes_along(map->lens.forward);
    const brume_dvec3 middle = brume_affine_point(&light_from_world, map->lens.position);
    const double count = (double)page_count,
                 pages_per_m = map->lens.focal_texels / map->side * count;
    for (size_t i = 0; i < plan->movements.count; i++) {
        if (!plan->movements.items[i].was_static)
            continue;
        const brume_box box = brume_affine_box(&light_from_world, plan->movements.items[i].bounds);
        page_range pages[2];
        for (int axis = 0; axis < 2; axis++) {
            const double low = (box.min.raw[axis] - middle.raw[axis]) * pages_per_m + count / 2;
            const double high = (box.max.raw[axis] - middle.raw[axis]) * pages_per_m + count / 2;
            pages[axis] = (page_range){(int64_t)fmin(fmax(floor(low), 0), count),
                                       (int64_t)fmin(fmax(floor(high) + 1, 0), count)};
        }
        for (int64_t y = pages[1].first; y < pages[1].end; y++)
            rows[y] |= (UINT64_C(1) << pages[0].end) - (UINT64_C(1) << pages[0].first);
    }
}

/* Of the pages that were `kept`. Each view costs a look at every instance, so a row is one. */
static void draw_disturbed_pages(brume_shadow_plan *plan, const brume_cached_map *map,
                                 int64_t page_count, const page_range kept[2]) {
    uint64_t rows[PAGES_ALONG_SIDE] = {0};
    find_disturbed_pages(plan, map, page_count, rows);
    for (int64_t y = kept[1].first; y < kept[1].end; y++) {
        if (!rows[y])
            continue;
        const page_range x = {BRUME_MAX(__builtin_ctzll(rows[y]), kept[0].first),
                              BRUME_MIN(64 - __builtin_clzll(rows[y]), kept[0].end)};
        draw_pages(plan, map, page_count, x, (page_range){y, y + 1});
    }
}

static int64_t page_count_of(const brume_cached_map *map) {
    return BRUME_MIN(PAGES_ALONG_SIDE, map->side / BRUME_ATLAS_LEAST_SIDE);
}

static void plan_scrolling(brume_shadow_plan *plan, brume_cached_map *map, brume_map_lens lens,
                           double first_z) {
    const int64_t count = page_count_of(map);
    const double width_m = width_of(plan, SCROLLING), page_m = width_m / (double)count;
    const double eye[2] = {brume_dvec3_dot(plan->frame->eye, lens.right),
                           brume_dvec3_dot(plan->frame->eye, lens.down)};
    lens.focal_texels = map->side / width_m;
    const bool keeps = brume_lenses_are_parallel(&map->lens, &lens) && !plan->movements.everything;
    page_range kept[2];
    brume_uvec2 scroll;
    for (int axis = 0; axis < 2; axis++) {
        const int64_t first = llround((eye[axis] - width_m / 2) / page_m);
        const int64_t shift =
            keeps ? BRUME_MAX(BRUME_MIN(map->first_page[axis] - first, count), -count) : count;
        kept[axis] = (page_range){BRUME_MAX(shift, 0), BRUME_MIN(count + shift, count)};
        map->first_page[axis] = first;
        scroll.raw[axis] = (first & (count - 1)) * (map->side / count);
    }
    center_lens(&lens, (double)map->first_page[0] * page_m + width_m / 2,
                (double)map->first_page[1] * page_m + width_m / 2, first_z);
    map->lens = lens;
    draw_pages(plan, map, count, (page_range){0, kept[0].first}, (page_range){0, count});
    draw_pages(plan, map, count, (page_range){kept[0].end, count}, (page_range){0, count});
    draw_pages(plan, map, count, kept[0], (page_range){0, kept[1].first});
    draw_pages(plan, map, count, kept[0], (page_range){kept[1].end, count});
    draw_disturbed_pages(plan, map, count, kept);
    brume_plan_list_map(plan, map, &lens, scroll);
}

/* A map of a large world is dear to draw, so in real time it waits until the sun has moved by so
 * many of its own widths. */
static brume_dvec3 lagging_direction(const brume_shadow_plan *plan, const brume_cached_map *map,
                                     const brume_snapshot_light *sun, double widths) {
    const double sun_width_radians = 0.0093;
    const double moved_radians =
        brume_dvec3_length(brume_dvec3_subtract(map->lens.forward, sun->direction));
    const bool waits = plan->frame->constants.pre_exposed && !plan->movements.everything &&
                       moved_radians < widths * sun_width_radians;
    return waits ? map->lens.forward : sun->direction;
}

void brume_plan_sun(brume_shadow_plan *plan, const brume_snapshot_light *sun,
                    brume_cached_light *cached) {
    brume_box bounds;
    brume_map_lens lens = face_world(plan, sun->direction, &bounds);
    for (int map = 0; map < NEAR_COUNT; map++)
        if (cached->maps[map].side)
            plan_near(plan, &cached->maps[map], lens, width_of(plan, map), bounds.min.z);
    if (cached->maps[SCROLLING].side) {
        lens = face_world(plan, lagging_direction(plan, &cached->maps[SCROLLING], sun, 1), &bounds);
        plan_scrolling(plan, &cached->maps[SCROLLING], lens, bounds.min.z);
        lens = face_world(plan, lagging_direction(plan, &cached->maps[WORLD], sun, 3), &bounds);
    }

    /* In a world too small to need the scrolling map, this one shows what moves too. */
    const bool is_static = cached->maps[SCROLLING].side;
    lens.focal_texels = (cached->maps[WORLD].side - 2 * BRUME_SHADOW_RIM) / world_width(bounds);
    center_lens(&lens, brume_box_center(bounds).x, brume_box_center(bounds).y, bounds.min.z);
    const size_t view_count = plan->stale_views.count;
    brume_plan_map(plan, &cached->maps[WORLD], &lens,
                   is_static ? &(brume_recent_movements){0} : &plan->movements,
                   is_static ? BRUME_CAMERA_SKIPS_MOVABLE : 0);
    const int64_t count = page_count_of(&cached->maps[WORLD]);
    if (is_static && plan->stale_views.count == view_count)
        draw_disturbed_pages(plan, &cached->maps[WORLD], count,
                             (page_range[]){{0, count}, {0, count}});
}
