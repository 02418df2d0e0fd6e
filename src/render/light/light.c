#include "render/light/light.h"

BRUME_SHADER(light_shadows);
BRUME_SHADER(light_direct);

static brume_gpu_light convert_light(const brume_frame *frame, const brume_snapshot_light *light) {
    brume_gpu_light result = {.direction = brume_vec3_from(light->direction),
                              .intensity = light->intensity,
                              .cone_offset = 1};
    if (light->kind == BRUME_SNAPSHOT_SUN) {
        result.radius = (float)tan(fmin(light->sun_diameter_radians / 2, 1.5));
        return result;
    }
    result.position_relative = brume_frame_relative(frame, light->position);
    result.radius = (float)light->radius_m;
    if (light->range_m > 0)
        result.inverse_range_squared = (float)(1 / (light->range_m * light->range_m));
    if (light->kind == BRUME_SNAPSHOT_SPOT) {
        const double outer = cos(light->outer_half_angle_radians);
        const double scale = 1 / fmax(0.001, cos(light->inner_half_angle_radians) - outer);
        result.cone_scale = (float)scale;
        result.cone_offset = (float)(-outer * scale);
    }
    return result;
}

static void add_lights(const brume_frame *frame, brume_frame_lights *lights, bool suns) {
    for (uint32_t i = 0; i < frame->snapshot->light_count; i++) {
        const brume_snapshot_light *light = &frame->snapshot->lights[i];
        if ((light->kind == BRUME_SNAPSHOT_SUN) == suns && glms_vec3_max(light->intensity) > 0)
            lights->items[lights->counts.all++] = convert_light(frame, light);
    }
}

void brume_list_lights(brume_frame *frame, brume_frame_lights *lights) {
    *lights = (brume_frame_lights){
        .items = brume_allocate(frame->snapshot->light_count, sizeof *lights->items)};
    add_lights(frame, lights, true);
    lights->counts.suns = lights->counts.all;
    add_lights(frame, lights, false);
    const brume_bytes bytes = {lights->items, lights->counts.all * sizeof *lights->items};
    frame->lights = (brume_inputs){
        .reads = {{"lights", brume_graph_data(frame->graph, bytes)}},
        .constants = {{"light_counts", BRUME_BYTES(lights->counts)}},
    };
}

/* A bit for each light of the batch that reaches the pixel's surface. */
static brume_resource trace_shadows(const brume_frame *frame, uint32_t first_light) {
    const brume_resource lit = brume_frame_image(frame, BRUME_FORMAT_R32_UINT);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "light.shadows",
                                          .shader = &brume_shader_light_shadows,
                                          .variant = frame->has_holes,
                                          .shared = {&frame->common, &frame->scene, &frame->rays,
                                                     &frame->lights, &frame->surface},
                                          .writes = {{"lit", lit}},
                                          .constants = {{"first_light", BRUME_BYTES(first_light)}},
                                          BRUME_EVERY_PIXEL(frame),
                                      });
    return lit;
}

brume_resource brume_add_direct_light(const brume_frame *frame, const brume_frame_lights *lights,
                                      brume_resource color) {
    for (uint32_t first = 0; first < lights->counts.all; first += BRUME_LIGHT_BATCH) {
        const brume_resource lit = trace_shadows(frame, first), sum = brume_frame_color(frame);
        brume_graph_compute(frame->graph, &(brume_pass_desc){
                                              .name = "light.direct",
                                              .shader = &brume_shader_light_direct,
                                              .shared = {&frame->common, &frame->lights,
                                                         &frame->surface, &frame->volume_shadows},
                                              .reads = {{"lit", lit}, {"color", color}},
                                              .writes = {{"sum", sum}},
                                              .constants = {{"first_light", BRUME_BYTES(first)}},
                                              BRUME_EVERY_PIXEL(frame),
                                          });
        color = sum;
    }
    return color;
}
