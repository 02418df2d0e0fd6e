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

/* Of a map's texels. It is empty unless `first` is below `end` along both axes. */
typedef struct texel_box {
    double first[2], end[2];
} texel_box;

/* Holds the texels that a box may cover, and may reach past the map. */
static texel_box project_box(const brume_map_lens *lens, uint32_t side, brume_box box) {
    const brume_dvec3 center = brume_dvec3_subtract(brume_box_center(box), lens->position);
    const brume_dvec3 half_size = brume_dvec3_scale(brume_box_size(box), 0.5);
    const brume_dvec3 axes[3] = {lens->right, lens->down, lens->forward};
    double low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        const brume_dvec3 along = axes[axis];
        const double reach =
            fabs(along.x) * half_size.x + fabs(along.y) * half_size.y + fabs(along.z) * half_size.z;
        low[axis] = brume_dvec3_dot(along, center) - reach;
        high[axis] = low[axis] + 2 * reach;
    }
    texel_box texels = {0};
    const bool is_lamp = lens->near_m > 0;
    if (is_lamp && (high[2] < lens->near_m || low[2] > lens->far_m))
        return texels;
    const double most_zoom = lens->focal_texels / (is_lamp ? BRUME_MAX(low[2], lens->near_m) : 1);
    const double least_zoom = lens->focal_texels / (is_lamp ? high[2] : 1);
    for (int axis = 0; axis < 2; axis++) {
        texels.first[axis] =
            BRUME_MAX(side / 2.0 - 1 + low[axis] * (low[axis] < 0 ? most_zoom : least_zoom), 0);
        texels.end[axis] = BRUME_MIN(
            side / 2.0 + 1 + high[axis] * (high[axis] > 0 ? most_zoom : least_zoom), side);
    }
    return texels;
}

static bool adds_to(const texel_box *so_far, const texel_box *more) {
    bool reaches_out = false;
    for (int axis = 0; axis < 2; axis++) {
        if (!(more->first[axis] < more->end[axis]))
            return false;
        reaches_out |=
            more->first[axis] < so_far->first[axis] || more->end[axis] > so_far->end[axis];
    }
    return reaches_out;
}

/* In whole squares of the atlas. */
static texel_box find_disturbed(const brume_recent_movements *moved, const brume_map_lens *lens,
                                uint32_t side) {
    const double step = BRUME_ATLAS_LEAST_SIDE;
    texel_box disturbed = {{side, side}, {0, 0}};
    for (size_t first = 0; first < moved->count; first += BRUME_MOVEMENTS_A_RUN) {
        const texel_box run =
            project_box(lens, side, moved->run_bounds[first / BRUME_MOVEMENTS_A_RUN]);
        const size_t end = BRUME_MIN(first + BRUME_MOVEMENTS_A_RUN, moved->count);
        for (size_t i = first; i < end && adds_to(&disturbed, &run); i++) {
            const texel_box own = project_box(lens, side, moved->items[i].bounds);
            const bool adds = adds_to(&disturbed, &own);
            for (int axis = 0; axis < 2 && adds; axis++) {
                disturbed.first[axis] =
                    fmin(disturbed.first[axis], step * floor(own.first[axis] / step));
                disturbed.end[axis] = fmax(disturbed.end[axis], step * ceil(own.end[axis] / step));
            }
        }
    }
    return disturbed;
}

void brume_plan_map(brume_shadow_plan *plan, brume_cached_map *map, const brume_map_lens *lens,
                    const brume_recent_movements *moved, uint32_t camera_flags) {
    texel_box stale = {0};
    if (plan->movements.everything || !brume_lenses_are_parallel(&map->lens, lens) ||
        !are_equal(map->lens.position, lens->position))
        stale.end[0] = stale.end[1] = map->side;
    else
        stale = find_disturbed(moved, lens, map->side);
    if (stale.first[0] < stale.end[0]) {
        const brume_uvec2 first = {{(uint32_t)stale.first[0], (uint32_t)stale.first[1]}};
        const brume_uvec2 size = {
            {(uint32_t)stale.end[0] - first.x, (uint32_t)stale.end[1] - first.y}};
        brume_plan_draw(plan, map, lens, first, size, first, camera_flags);
    }
    map->lens = *lens;
    brume_plan_list_map(plan, map, lens, (brume_uvec2){{0, 0}});
}
