#include "render/shadow/maps.h"

static brume_vec4 make_row(brume_dvec3 axis, double scale, brume_dvec3 to_eye, double offset) {
    return glms_vec4(brume_vec3_from(brume_dvec3_scale(axis, scale)),
                     (float)(scale * brume_dvec3_dot(axis, to_eye) + offset));
}

void brume_plan_list_map(brume_shadow_plan *plan, const brume_cached_map *map,
                         const brume_map_lens *lens, brume_uvec2 scroll) {
    const brume_dvec3 to_eye = brume_dvec3_subtract(plan->frame->eye, lens->position);
    const brume_gpu_shadow_map listed = {
        .map_from_relative = {{make_row(lens->right, lens->focal_texels, to_eye, 0),
                               make_row(lens->down, lens->focal_texels, to_eye, 0),
                               lens->near_m > 0
                                   ? make_row(lens->forward, 1, to_eye, 0)
                                   : make_row(lens->forward, -1 / lens->far_m, to_eye, 1)}},
        .corner = map->corner.x | map->corner.y << 16,
        .side = map->side,
        .near_m = (float)lens->near_m,
        .scroll = scroll.x | scroll.y << 16,
    };
    brume_array_push(&plan->maps, listed);
}

void brume_plan_draw(brume_shadow_plan *plan, const brume_cached_map *map,
                     const brume_map_lens *lens, brume_uvec2 first, brume_uvec2 size,
                     brume_uvec2 place, uint32_t camera_flags) {
    const float middle = (float)map->side / 2, focal = (float)lens->focal_texels;
    const brume_gpu_camera view = {
        .right = brume_vec3_from(lens->right),
        .down = brume_vec3_from(lens->down),
        .forward = brume_vec3_from(lens->forward),
        .position = brume_position_from(lens->position),
        .focal_px = {{focal, focal}},
        .center_px = {{middle - (float)first.x, middle - (float)first.y}},
        .near_m = (float)lens->near_m,
        .far_m = (float)lens->far_m,
        .flags = BRUME_CAMERA_SEES_BACKS | camera_flags,
        .orthographic = lens->near_m == 0,
        .size_px = size,
        .corner_px = {{map->corner.x + place.x, map->corner.y + place.y}},
    };
    brume_array_push(&plan->stale_views, view);
}

static bool are_equal(brume_dvec3 a, brume_dvec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

bool brume_lenses_are_parallel(const brume_map_lens *a, const brume_map_lens *b) {
    return are_equal(a->forward, b->forward) && are_equal(a->down, b->down) &&
           a->focal_texels == b->focal_texels && a->near_m == b->near_m && a->far_m == b->far_m;
}

void brume_plan_map(brume_shadow_plan *plan, brume_cached_map *map, const brume_map_lens *lens,
                    bool disturbed, uint32_t camera_flags) {
    const brume_uvec2 zero = {{0, 0}};
    if (disturbed || !brume_lenses_are_parallel(&map->lens, lens) ||
        !are_equal(map->lens.position, lens->position))
        brume_plan_draw(plan, map, lens, zero, (brume_uvec2){{map->side, map->side}}, zero,
                        camera_flags);
    map->lens = *lens;
    brume_plan_list_map(plan, map, lens, zero);
}
