/* Moving, measuring and loading the scene. */
#include "scene/scene.h"

#include "api/arguments.h"

brume_result brume_instance_find(brume_context *context, uint32_t pixel_id,
                                 brume_instance *instance) {
    const brume_result result = BRUME_CALL(context, BRUME_REQUIRE(context, instance));
    if (result == BRUME_OK)
        *instance = brume_world_find_instance(context->world, pixel_id);
    return result;
}

static bool resolve_camera(brume_context *context, brume_camera camera, uint32_t width,
                           uint32_t height, brume_camera_state *state) {
    if (width == 0 || height == 0)
        return brume_fail(&context->error, BRUME_ERROR_ARGUMENT, "a picture of %ux%u is empty",
                          width, height);
    brume_camera_data data;
    if (!brume_world_resolve_camera(context->world, camera, width, height, &data, &context->error))
        return false;
    brume_camera_state whole = {
        .orthographic = data.orthographic,
        .fx = data.fx,
        .fy = data.fy,
        .cx = data.cx,
        .cy = data.cy,
        .near_m = data.near_m,
        .aperture_m = data.aperture_m,
        .focus_m = data.focus_m,
    };
    brume_affine_to_columns(&data.world_from_camera, whole.world_from_camera);
    return BRUME_ANSWER(state, &whole);
}

brume_result brume_camera_resolve(brume_context *context, brume_camera camera, uint32_t width,
                                  uint32_t height, brume_camera_state *state) {
    return BRUME_CALL(context, BRUME_EXPECT(context, state) &&
                                   resolve_camera(context, camera, width, height, state));
}

brume_result brume_object_move(brume_context *context, brume_id object,
                               const brume_transform *transform) {
    return BRUME_CALL(context,
                      BRUME_REQUIRE(context, transform) &&
                          brume_world_move(context->world, object, transform, &context->error));
}

brume_result brume_object_locate(brume_context *context, brume_id object,
                                 double world_from_object[16]) {
    brume_affine affine = {0};
    const brume_result result = BRUME_CALL(
        context, BRUME_REQUIRE(context, world_from_object) &&
                     brume_world_locate(context->world, object, &affine, &context->error));
    if (result == BRUME_OK)
        brume_affine_to_columns(&affine, world_from_object);
    return result;
}

brume_result brume_object_animate(brume_context *context, brume_id object,
                                  const brume_track_desc *track) {
    brume_track_desc whole;
    return BRUME_CALL(context,
                      BRUME_READ(context, track, &whole) &&
                          brume_world_animate(context->world, object, &whole, &context->error));
}

brume_result brume_object_measure(brume_context *context, brume_id object, brume_extent *extent) {
    brume_extent whole;
    return BRUME_CALL(context,
                      BRUME_EXPECT(context, extent) &&
                          brume_world_measure(context->world, object, &whole, &context->error) &&
                          BRUME_ANSWER(extent, &whole));
}

brume_result brume_volume_describe(brume_context *context, brume_volume volume,
                                   brume_volume_info *info) {
    brume_volume_info whole;
    return BRUME_CALL(
        context, BRUME_EXPECT(context, info) &&
                     brume_world_describe_volume(context->world, volume, &whole, &context->error) &&
                     BRUME_ANSWER(info, &whole));
}

static bool measure_scene(brume_context *context, brume_extent *extent) {
    const brume_extent whole = brume_world_measure_all(context->world);
    return BRUME_ANSWER(extent, &whole);
}

brume_result brume_scene_measure(brume_context *context, brume_extent *extent) {
    return BRUME_CALL(context, BRUME_EXPECT(context, extent) && measure_scene(context, extent));
}

brume_result brume_scene_transmittance(brume_context *context, const brume_transmittance_desc *desc,
                                       double *transmittance) {
    brume_transmittance_desc whole;
    return BRUME_CALL(context, BRUME_READ(context, desc, &whole) &&
                                   BRUME_REQUIRE(context, transmittance) &&
                                   brume_world_transmittance(context->world, &whole, transmittance,
                                                             &context->error));
}

brume_result brume_scene_set_time(brume_context *context, double seconds) {
    return BRUME_CALL(context, brume_world_set_time(context->world, seconds, &context->error));
}

brume_result brume_scene_set_camera(brume_context *context, brume_camera camera) {
    return BRUME_CALL(context, brume_world_set_camera(context->world, camera, &context->error));
}

brume_result brume_scene_set_environment(brume_context *context,
                                         const brume_environment_desc *desc) {
    brume_environment_desc whole;
    return BRUME_CALL(context, (!desc || BRUME_READ(context, desc, &whole)) &&
                                   brume_world_set_environment(context->world, desc ? &whole : NULL,
                                                               &context->error));
}

brume_result brume_scene_set_water(brume_context *context, const brume_water_desc *desc) {
    brume_water_desc whole;
    return BRUME_CALL(
        context, (!desc || BRUME_READ(context, desc, &whole)) &&
                     brume_world_set_water(context->world, desc ? &whole : NULL, &context->error));
}

brume_result brume_scene_water_at(brume_context *context, double x, double z,
                                  brume_water_point *point) {
    brume_water_point whole;
    return BRUME_CALL(context,
                      BRUME_EXPECT(context, point) &&
                          brume_world_water_at(context->world, x, z, &whole, &context->error) &&
                          BRUME_ANSWER(point, &whole));
}

static bool load(brume_context *context, const brume_load_desc *desc) {
    for (size_t index = 0; index < desc->path_count; index++)
        if (!desc->paths || !desc->paths[index])
            return brume_fail(&context->error, BRUME_ERROR_ARGUMENT, "path %zu is null", index);
    json_t *bare = NULL;
    const brume_scene_inputs inputs = {.paths = desc->paths,
                                       .path_count = desc->path_count,
                                       .search_folder = desc->search_folder,
                                       .bare_json = desc->bare_json ? &bare : NULL};
    return brume_scene_read(context->world, &inputs, &context->options, &context->log,
                            &context->error) &&
           (!bare || brume_context_answer_json(context, bare, desc->bare_json));
}

brume_result brume_scene_load(brume_context *context, const brume_load_desc *desc) {
    brume_load_desc whole;
    return BRUME_CALL(context, BRUME_READ(context, desc, &whole) && load(context, &whole));
}
