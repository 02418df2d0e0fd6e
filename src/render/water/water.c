#include "render/water/water.h"

#include "render/surface/surface.h"
#include "render/water/constants.h"
#include "render/water/patterns.h"

BRUME_SHADER(water_find);
BRUME_SHADER(water_reflect_screen);
BRUME_SHADER(water_reflect_traced);
BRUME_SHADER(water_reflect_blend);
BRUME_SHADER(water_shade);
BRUME_SHADER(water_merge);

static void follow_coast(brume_water_state *water, brume_gpu *gpu, const brume_sea *sea) {
    if (water->coast_serial == sea->coast_serial)
        return;
    const brume_coast *coast = &sea->coast;
    water->coast_serial = sea->coast_serial;
    brume_storage_destroy(water->coast);
    water->coast = NULL;
    if (!coast->cells)
        return;
    water->coast =
        brume_storage_create(gpu, &(brume_storage_desc){.format = BRUME_FORMAT_RGBA16_FLOAT,
                                                        .width = coast->width,
                                                        .height = coast->height});
    brume_image_upload(
        water->coast, (brume_image_region){.width = coast->width, .height = coast->height},
        (brume_bytes){coast->cells, 4 * sizeof *coast->cells * coast->width * coast->height});
}

static void follow_sea(brume_water_state *water, const brume_frame *frame) {
    const brume_sea *sea = frame->snapshot->sea;
    follow_coast(water, frame->gpu, sea);
    if (sea->spectrum)
        brume_ocean_update(&water->ocean, frame);
    if (sea->spectrum && !water->patterns)
        water->patterns = brume_create_water_patterns(frame->gpu);
    water->constants = brume_describe_water(frame);
    water->waves =
        brume_waves_around(sea, frame->eye.x, frame->eye.z, frame->snapshot->time_seconds);
}

static brume_resource import_or_unread(const brume_frame *frame, brume_storage *image,
                                       uint32_t layers) {
    return image ? brume_graph_import(frame->graph, image) : brume_frame_unread(frame, layers);
}

static brume_inputs declare(const brume_water_state *water, const brume_frame *frame) {
    return (brume_inputs){
        .reads = {{"water_pixels", {0}},
                  {"wave_maps", import_or_unread(frame, water->ocean.maps, 1)},
                  {"wave_drift", import_or_unread(frame, water->ocean.drift, 0)},
                  {"caustic_maps", import_or_unread(frame, water->ocean.caustics, 1)},
                  {"water_patterns", import_or_unread(frame, water->patterns, 1)},
                  {"coast_map", import_or_unread(frame, water->coast, 0)}},
        .constants = {{"water", BRUME_BYTES(water->constants)},
                      {"waves", BRUME_BYTES(water->waves)}},
        .variant = frame->snapshot->sea ? BRUME_WITH_WATER : 0,
    };
}

void brume_find_water(brume_water_state *water, brume_frame *frame) {
    if (frame->snapshot->sea)
        follow_sea(water, frame);
    frame->water = declare(water, frame);
    if (!frame->snapshot->sea)
        return;
    const brume_resource pixels = brume_frame_buffer(frame, sizeof(brume_uvec4));
    water->motion = brume_frame_image(frame, BRUME_FORMAT_RG32_FLOAT);
    const brume_surface_images surface = brume_surface_images_of(frame);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "water.find",
                                          .shader = &brume_shader_water_find,
                                          .shared = {&frame->common, &frame->water},
                                          .reads = {{"surface_depth", surface.depth}},
                                          .writes = {{"new_pixels", pixels},
                                                     {"new_motion", water->motion},
                                                     {"wetted_materials", surface.materials}},
                                          BRUME_EVERY_PIXEL(frame),
                                      });
    frame->water.reads[0].resource = pixels;
}

/* As reflections.glsl has it. */
static uint32_t choose_reflection_shift(const brume_frame *frame, bool has_media) {
    const brume_snapshot *snapshot = frame->snapshot;
    if (snapshot->sea->settings.scene_reflection == 0 || !(snapshot->placement_count || has_media))
        return BRUME_NONE;
    return brume_frame_rate_shift(frame);
}

static brume_storage_desc describe_reflections(const brume_frame *frame, uint32_t shift) {
    return (brume_storage_desc){.format = BRUME_FORMAT_RGBA32_UINT,
                                .width = brume_divide_up(frame->settings->width, 1U << shift),
                                .height = brume_divide_up(frame->settings->height, 1U << shift)};
}

static brume_resource reflect_scene(const brume_frame *frame, const brume_volume_state *volumes,
                                    bool has_media, uint32_t shift, brume_resource color) {
    if (shift == BRUME_NONE)
        return brume_graph_image(frame->graph, BRUME_FORMAT_RGBA32_UINT, 1, 1);
    const brume_storage_desc image = describe_reflections(frame, shift);
    const brume_resource reflected = brume_graph_transient(frame->graph, &image);
    brume_inputs sources = frame->sources;
    sources.variant &= frame->settings->traced_water ? BRUME_WITH_HOLES : 0;
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "water.reflect",
            .shader = frame->settings->traced_water ? &brume_shader_water_reflect_traced
                                                    : &brume_shader_water_reflect_screen,
            .variant = has_media ? volumes->variant | BRUME_WITH_MEDIA : 0,
            .shared = {BRUME_LIGHTING_INPUTS(frame), &frame->rays, &frame->surface,
                       BRUME_AMBIENT_INPUTS(frame), &sources, &volumes->inputs, &frame->water},
            .reads = {{"color", color}},
            .writes = {{"new_reflections", reflected}},
            .constants = {{"reflection_shift", BRUME_BYTES(shift)}},
            .pixels = {image.width, image.height, 0},
        });
    return reflected;
}

static brume_resource blend_reflections(const brume_frame *frame, const brume_water_shading *desc,
                                        uint32_t shift, brume_resource fresh) {
    const brume_storage_desc image = describe_reflections(frame, shift);
    const brume_history_frame history =
        brume_graph_history(frame->graph, desc->reflections, &image);
    const uint32_t has_past = history.has_previous;
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "water.reflect",
                                          .shader = &brume_shader_water_reflect_blend,
                                          .shared = {&frame->common, &frame->water},
                                          .reads = {{"fresh", fresh},
                                                    {"past", history.previous},
                                                    {"water_motion", desc->water->motion}},
                                          .writes = {{"blended", history.current}},
                                          .constants = {{"reflection_shift", BRUME_BYTES(shift)},
                                                        {"has_past", BRUME_BYTES(has_past)}},
                                          .pixels = {image.width, image.height, 0},
                                      });
    return history.current;
}

brume_resource brume_shade_water(const brume_frame *frame, const brume_water_shading *desc,
                                 brume_resource color, brume_resource emission) {
    if (!frame->snapshot->sea)
        return color;
    const bool has_media = desc->volumes->extents.count > 0 || frame->snapshot->fog_count > 0;
    const uint32_t shift = choose_reflection_shift(frame, has_media);
    brume_resource reflected = reflect_scene(frame, desc->volumes, has_media, shift, color);
    if (desc->reflections && shift != BRUME_NONE)
        reflected = blend_reflections(frame, desc, shift, reflected);
    const brume_resource shaded = brume_frame_color(frame);
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "water.shade",
            .shader = &brume_shader_water_shade,
            .shared = {BRUME_LIGHTING_INPUTS(frame), &frame->surface, &frame->sky,
                       &frame->global_field, &frame->water},
            .reads = {{"color", color}, {"emission", emission}, {"reflections", reflected}},
            .writes = {{"shaded", shaded}},
            .constants = {{"reflection_shift", BRUME_BYTES(shift)}},
            BRUME_EVERY_PIXEL(frame),
        });
    return shaded;
}

void brume_merge_water(const brume_water_state *water, const brume_frame *frame,
                       brume_resource visibility) {
    if (!frame->snapshot->sea)
        return;
    const brume_surface_images surface = brume_surface_images_of(frame);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "water.merge",
                                          .shader = &brume_shader_water_merge,
                                          .shared = {&frame->common, &frame->water},
                                          .reads = {{"water_motion", water->motion}},
                                          .writes = {{"new_depth", surface.depth},
                                                     {"new_shape", surface.shape},
                                                     {"new_material", surface.materials},
                                                     {"new_motion", surface.motion},
                                                     {"visibility", visibility}},
                                          BRUME_EVERY_PIXEL(frame),
                                      });
}

void brume_water_state_free(brume_water_state *water) {
    brume_ocean_free(&water->ocean);
    brume_storage_destroy(water->patterns);
    brume_storage_destroy(water->coast);
}
