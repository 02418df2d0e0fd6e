/* From the world's lights to those of one frame. */
#include "render/light/light.h"

#include "render/shared/frustum.h"
#include "render/sky/atmosphere.h"

#include <string.h>

/* A lamp lights "brightly" as far as it adds this share of the display's white. */
static const double bright_share = 0.03;

typedef struct lister {
    const brume_frame *frame;
    double sensitivity_per_nit;
    bool with_shadows;
    brume_frame_lights *lights;
} lister;

static uint32_t flags_for(const brume_snapshot_light *light) {
    const uint32_t flags = light->flags, choosy = BRUME_SNAPSHOT_CHOSEN_ONLY;
    return !(flags & BRUME_SNAPSHOT_SKIPS_SURFACES) << BRUME_USE_SURFACES |
           !(flags & (BRUME_SNAPSHOT_SKIPS_VOLUMES | choosy)) << BRUME_USE_VOLUMES |
           !(flags & (BRUME_SNAPSHOT_SKIPS_FOG | choosy)) << BRUME_USE_FOG |
           (flags & BRUME_SNAPSHOT_NO_VOLUME_SHADOWS ? BRUME_LIGHT_PIERCES_MEDIA : 0) |
           (flags & choosy ? BRUME_LIGHT_IS_CHOOSY : 0) |
           (flags & BRUME_SNAPSHOT_NO_OPAQUE_SHADOWS ? BRUME_LIGHT_PIERCES_SURFACES : 0) |
           (light->kind == BRUME_SNAPSHOT_RECTANGLE ? BRUME_LIGHT_IS_RECTANGLE : 0) |
           (light->kind == BRUME_SNAPSHOT_TUBE ? BRUME_LIGHT_IS_TUBE : 0);
}

static brume_gpu_light convert_light(const brume_snapshot_light *light) {
    return (brume_gpu_light){.direction = brume_vec3_from(light->direction),
                             .up = brume_vec3_from(light->up),
                             .intensity = light->intensity,
                             .flags = flags_for(light),
                             .cone_offset = 1,
                             .projector = BRUME_NONE};
}

static void add(const lister *state, brume_gpu_light light, brume_listed_light listed) {
    brume_frame_lights *lights = state->lights;
    const brume_snapshot_light *source = listed.source;
    if (glms_vec3_max(light.intensity) <= 0)
        return;
    if (light.flags & BRUME_LIGHT_IS_CHOOSY) {
        light.first_chosen = lights->chosen.count;
        brume_array_push(&lights->chosen, source->chosen_count);
        for (uint32_t i = 0; i < source->chosen_count; i++)
            brume_array_push(&lights->chosen, source->chosen_ids[i]);
    }
    listed.casts_shadows = state->with_shadows && state->frame->snapshot->placement_count > 0 &&
                           !(source->flags & BRUME_SNAPSHOT_NO_OPAQUE_SHADOWS);
    lights->items[lights->counts.all] = light;
    lights->listed[lights->counts.all++] = listed;
}

static void add_sun(const lister *state, const brume_snapshot_light *source) {
    if (source->flags & BRUME_SNAPSHOT_PART_OF_SKY && state->frame->settings->gi == BRUME_GI_NONE)
        return;
    brume_gpu_light light = convert_light(source);
    light.radius = (float)tan(fmin(source->sun_diameter_radians / 2, 1.5));
    if (state->frame->snapshot->sky.is_atmosphere)
        light.intensity = glms_vec3_mul(
            light.intensity, brume_atmosphere_transmittance(state->frame, -source->direction.y));
    add(state, light,
        (brume_listed_light){.source = source, .range_m = INFINITY, .importance = INFINITY});
}

/* How far away a white surface that faces the lamp shows that share of white. */
static double distance_to_share(const lister *state, const brume_snapshot_light *lamp,
                                double share) {
    if (state->sensitivity_per_nit <= 0 || share <= 0)
        return INFINITY;
    return hypot(lamp->width_m, lamp->height_m) / 2 + lamp->radius_m +
           sqrt(glms_vec3_max(lamp->intensity) * state->sensitivity_per_nit / (BRUME_PI * share));
}

/* A cone of under 45 degrees fits a sphere through its tip, and a wider one a sphere on its rim. */
static void bound_lamp(brume_gpu_light *light, const brume_snapshot_light *source, double range_m) {
    const double angle =
        source->kind == BRUME_SNAPSHOT_SPOT ? source->outer_half_angle_radians : BRUME_PI;
    double ahead_m = 0, radius_m = fmin(range_m, 1e15);
    if (isfinite(range_m) && angle < BRUME_PI / 2) {
        const bool narrow = angle < BRUME_PI / 4;
        ahead_m = narrow ? range_m / (2 * cos(angle)) : range_m * cos(angle);
        radius_m = narrow ? ahead_m : range_m * sin(angle);
    }
    light->bounds_center_relative =
        glms_vec3_muladds(light->direction, (float)ahead_m, light->position_relative);
    light->bounds_radius_m = (float)(radius_m * 1.0001);
}

static void shape_lamp(brume_gpu_light *light, const brume_snapshot_light *source) {
    const bool is_spot = source->kind == BRUME_SNAPSHOT_SPOT;
    light->radius = (float)source->radius_m;
    light->half_size_m = (brume_vec2){{(float)source->width_m / 2, (float)source->height_m / 2}};
    light->projector = source->projector - 1;
    if (is_spot || source->kind == BRUME_SNAPSHOT_RECTANGLE)
        light->projector_zoom =
            (float)(1 / tan(fmin(fmax(source->outer_half_angle_radians, 1e-4), 1.55)));
    if (is_spot) {
        const double outer = cos(source->outer_half_angle_radians);
        const double scale = 1 / fmax(1e-5, cos(source->inner_half_angle_radians) - outer);
        light->cone_scale = (float)scale;
        light->cone_offset = (float)(-outer * scale);
    }
}

/* Adds it only if its reaching into the view is as `in_view` says. */
static void add_lamp(const lister *state, const brume_snapshot_light *source, bool in_view) {
    const brume_frame_settings *settings = state->frame->settings;
    /* The reference takes the light from the fire itself. */
    if (source->flags & BRUME_SNAPSHOT_PART_OF_FIRE &&
        (settings->gi == BRUME_GI_NONE || settings->reference))
        return;
    const brume_gpu_camera *camera = &state->frame->constants.camera;
    const double range_m =
        source->range_m > 0
            ? source->range_m
            : distance_to_share(state, source, settings->reference ? 0 : settings->light_cutoff);
    brume_gpu_light light = convert_light(source);
    light.position_relative = brume_frame_relative(state->frame, source->position);
    light.inverse_range_squared = (float)(1 / (range_m * range_m));
    bound_lamp(&light, source, range_m);
    if (brume_camera_sees(camera, light.bounds_center_relative, glms_vec3_zero(),
                          light.bounds_radius_m) != in_view)
        return;
    shape_lamp(&light, source);
    const double bright_m =
        fmin(fmin(range_m, distance_to_share(state, source, bright_share)), 1e15);
    const double distance_m = fmax(glms_vec3_norm(light.position_relative), bright_m);
    const double screen_px = fmin(
        camera->focal_px.y * bright_m / (camera->orthographic ? 1 : distance_m), camera->size_px.y);
    const double brightness = glms_vec3_max(source->intensity) / (bright_m * bright_m);
    add(state, light,
        (brume_listed_light){source, range_m, screen_px, brightness * screen_px * screen_px,
                             false});
}

static void add_lamps(const lister *state, bool in_view) {
    const brume_snapshot *snapshot = state->frame->snapshot;
    for (uint32_t i = 0; i < snapshot->light_count; i++)
        if (snapshot->lights[i].kind != BRUME_SNAPSHOT_SUN)
            add_lamp(state, &snapshot->lights[i], in_view);
}

static bool follows_in_fire(const brume_listed_light *lamp) {
    const brume_snapshot_light *own = lamp->source, *before = lamp[-1].source;
    return own->flags & before->flags & BRUME_SNAPSHOT_PART_OF_FIRE && own->fire == before->fire;
}

static void join_siblings(brume_gpu_light *lamps, uint32_t count) {
    const float afar_in_widths = 3;
    float width_m = 0;
    for (uint32_t i = 1; i < count; i++)
        width_m = fmaxf(width_m,
                        glms_vec3_distance(lamps[0].position_relative, lamps[i].position_relative));
    const float afar_m = afar_in_widths * width_m;
    uint32_t bits;
    memcpy(&bits, &afar_m, sizeof bits);
    for (uint32_t i = 0; i < count && count > 1; i++)
        lamps[i].siblings = (bits & ~15U) | (count - 1) << 2 | i;
}

static void find_siblings(brume_frame_lights *lights) {
    for (uint32_t first = lights->counts.suns, end; first < lights->counts.in_view; first = end) {
        for (end = first + 1;
             end < lights->counts.in_view && follows_in_fire(&lights->listed[end]);)
            end++;
        join_siblings(lights->items + first, end - first);
    }
}

bool brume_list_lights(const brume_frame *frame, double sensitivity_per_nit, bool with_shadows,
                       brume_frame_lights *lights, brume_error *error) {
    const brume_snapshot *snapshot = frame->snapshot;
    *lights = (brume_frame_lights){
        .items = brume_allocate(snapshot->light_count, sizeof *lights->items),
        .listed = brume_allocate(snapshot->light_count, sizeof *lights->listed)};
    const lister state = {frame, sensitivity_per_nit, with_shadows, lights};
    for (uint32_t i = 0; i < snapshot->light_count; i++)
        if (snapshot->lights[i].kind == BRUME_SNAPSHOT_SUN)
            add_sun(&state, &snapshot->lights[i]);
    lights->counts.suns = lights->counts.all;
    add_lamps(&state, true);
    lights->counts.in_view = lights->counts.all;
    if (frame->constants.faint_light > 0)
        find_siblings(lights);
    if (brume_traces_paths(frame->settings))
        add_lamps(&state, false);
    return lights->counts.in_view <= BRUME_MAX_LIGHTS_IN_VIEW ||
           brume_fail(error, BRUME_ERROR_LIMIT, "%u lights reach into the view; the limit is %u",
                      lights->counts.in_view, BRUME_MAX_LIGHTS_IN_VIEW);
}

void brume_frame_lights_free(brume_frame_lights *lights) {
    free(lights->items);
    free(lights->listed);
    free(lights->chosen.items);
}
