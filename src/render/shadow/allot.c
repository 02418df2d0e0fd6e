#include "render/shadow/allot.h"

#include "base/debug_views.h"

/* The rest of the atlas lets lights come and go without moving the others. */
static const double planned_share = 0.7;
/* Small pictures are rendered for their accuracy, so their maps do not shrink below this one's. */
static const double least_picture_rows = 720;

typedef struct map_request {
    uint32_t light;
    double side; /* that its largest map would like */
    uint32_t divisors[BRUME_MAX_MAPS_A_LIGHT];
    brume_cached_light *cached;
} map_request;

typedef BRUME_ARRAY(map_request) request_list;

static void release_map(brume_atlas *atlas, brume_cached_map *map) {
    if (map->side)
        brume_atlas_give_back(atlas, map->side, map->corner);
    *map = (brume_cached_map){0};
}

void brume_cached_light_release(void *cached) {
    brume_cached_light *light = cached;
    for (int i = 0; i < BRUME_MAX_MAPS_A_LIGHT; i++)
        release_map(light->atlas, &light->maps[i]);
}

static bool needs_maps(const brume_frame *frame, const brume_frame_lights *lights, uint32_t index) {
    const uint32_t flags = lights->items[index].flags;
    const bool on_surfaces = !(flags & BRUME_LIGHT_IS_TRACED) || lights->shares_rays ||
                             frame->has_layers || frame->snapshot->sea ||
                             frame->settings->view == BRUME_VIEW_CASCADES;
    const uint32_t uses = on_surfaces << BRUME_USE_SURFACES |
                          (frame->snapshot->volume_count > 0) << BRUME_USE_VOLUMES |
                          (frame->snapshot->fog_count > 0) << BRUME_USE_FOG;
    return flags & uses;
}

static map_request make_request(const brume_shadow_plan *plan, const brume_frame_lights *lights,
                                uint32_t index, uint32_t atlas_side) {
    const brume_listed_light *light = &lights->listed[index];
    const double rows = plan->frame->settings->height;
    map_request request = {.light = index, .side = 0.7 * atlas_side};
    if (index < lights->counts.suns) {
        brume_sun_map_divisors(plan, light->source, request.divisors);
        return request;
    }
    brume_lamp_map_divisors(light->source, request.divisors);
    request.side =
        fmin(2 * light->screen_px * fmax(least_picture_rows / rows, 1), 0.35 * atlas_side);
    return request;
}

static uint32_t side_of(const map_request *request, int map, double shrink) {
    if (!request->divisors[map])
        return 0;
    const double side =
        fmax(request->side * shrink / request->divisors[map], BRUME_ATLAS_LEAST_SIDE);
    return 1U << (31 - __builtin_clz((uint32_t)side));
}

static double area_of(const request_list *requests, double shrink) {
    double area = 0;
    for (size_t i = 0; i < requests->count; i++)
        for (int map = 0; map < BRUME_MAX_MAPS_A_LIGHT; map++) {
            const double side = side_of(&requests->items[i], map, shrink);
            area += side * side;
        }
    return area;
}

/* A light keeps maps that are near enough to the size that it would like, or it would be redrawn
 * every time that crossed a power of two. */
static bool can_keep(const map_request *request, double shrink) {
    for (int map = 0; map < BRUME_MAX_MAPS_A_LIGHT; map++) {
        const uint32_t side = request->cached->maps[map].side;
        if (side < side_of(request, map, shrink / 1.3) ||
            side > side_of(request, map, shrink * 1.3))
            return false;
    }
    return true;
}

static bool take_room(const map_request *request, double shrink) {
    for (int i = 0; i < BRUME_MAX_MAPS_A_LIGHT; i++) {
        brume_cached_map *map = &request->cached->maps[i];
        const uint32_t side = side_of(request, i, shrink);
        if (side && !brume_atlas_take(request->cached->atlas, side, &map->corner)) {
            brume_cached_light_release(request->cached);
            return false;
        }
        map->side = side;
    }
    return true;
}

/* Returns how many found no room. */
static uint32_t place_all(const request_list *requests, double shrink, bool afresh,
                          brume_cached_light **placed) {
    for (size_t i = 0; i < requests->count; i++) {
        const map_request *request = &requests->items[i];
        placed[request->light] = !afresh && can_keep(request, shrink) ? request->cached : NULL;
        if (!placed[request->light])
            brume_cached_light_release(request->cached);
    }
    uint32_t left_out_count = 0;
    for (size_t i = 0; i < requests->count; i++) {
        const map_request *request = &requests->items[i];
        if (!placed[request->light] && take_room(request, shrink))
            placed[request->light] = request->cached;
        left_out_count += !placed[request->light];
    }
    return left_out_count;
}

static int larger_first(const void *a, const void *b) {
    const map_request *first = a, *second = b;
    if (first->side != second->side)
        return first->side > second->side ? -1 : 1;
    return first->light < second->light ? -1 : 1;
}

brume_cached_light **brume_allot_maps(brume_shadow_cache *cache, const brume_shadow_plan *plan,
                                      const brume_frame_lights *lights, uint32_t *left_out_count) {
    request_list requests = {0};
    for (uint32_t i = 0; i < lights->counts.in_view; i++) {
        if (!lights->listed[i].casts_shadows || !needs_maps(plan->frame, lights, i))
            continue;
        map_request request = make_request(plan, lights, i, cache->atlas.side);
        request.cached = brume_residents_want(&cache->lights, lights->listed[i].source->id,
                                              sizeof *request.cached);
        request.cached->atlas = &cache->atlas;
        brume_array_push(&requests, request);
    }
    brume_residents_sweep(&cache->lights, brume_cached_light_release);
    if (requests.count)
        qsort(requests.items, requests.count, sizeof *requests.items, larger_first);
    const double room = 2.0 * cache->atlas.side * cache->atlas.side;
    double shrink = 1;
    while (shrink > 1e-3 && area_of(&requests, shrink) > planned_share * room)
        shrink *= 0.84;
    brume_cached_light **placed = brume_allocate(lights->counts.in_view, sizeof *placed);
    *left_out_count = place_all(&requests, shrink, false, placed);
    if (*left_out_count && area_of(&requests, shrink) <= room)
        *left_out_count = place_all(&requests, shrink, true, placed);
    free(requests.items);
    return placed;
}
