/* The suns' shadow maps of the volumes. */
#include "render/volume/volume.h"

BRUME_SHADER(volume_shadow);

/* The origin is the eye. */
static brume_affine light_from_world(const brume_frame *frame, brume_dvec3 direction) {
    const brume_affine axes = brume_axes_along(direction);
    const brume_affine to_eye = brume_affine_translation(brume_dvec3_scale(frame->eye, -1));
    return brume_affine_multiply(&axes, &to_eye);
}

/* Texels much finer than the finest voxels would add nothing. */
static uint32_t choose_side(const brume_frame *frame) {
    brume_box bounds = brume_box_empty();
    double voxel_m = INFINITY;
    for (uint32_t i = 0; i < frame->snapshot->volume_count; i++) {
        const brume_snapshot_volume *volume = &frame->snapshot->volumes[i];
        const brume_affine world_from_voxel = brume_affine_multiply(
            &volume->world_from_volume,
            &volume->frame->channels[volume->frame->smoke_channel].volume_from_voxel);
        voxel_m = fmin(voxel_m, cbrt(fabs(brume_affine_determinant(&world_from_voxel))));
        bounds = brume_box_union(
            bounds, brume_affine_box(&volume->world_from_volume, volume->frame->bounds));
    }
    const double texels = 32 * ceil(brume_dvec3_length(brume_box_size(bounds)) / voxel_m / 32);
    return (uint32_t)fmin(texels, frame->settings->volume_shadow_size);
}

static brume_volume_shadow fit_shadow(const brume_frame *frame, brume_dvec3 direction,
                                      double side) {
    const brume_affine light = light_from_world(frame, direction);
    brume_box bounds = brume_box_empty();
    for (uint32_t i = 0; i < frame->snapshot->volume_count; i++) {
        const brume_snapshot_volume *volume = &frame->snapshot->volumes[i];
        const brume_affine light_from_volume =
            brume_affine_multiply(&light, &volume->world_from_volume);
        bounds =
            brume_box_union(bounds, brume_affine_box(&light_from_volume, volume->frame->bounds));
    }
    /* An empty rim of texels makes everything outside the map unshadowed. */
    const double rim_scale = side / (side - 2);
    const brume_dvec3 center = brume_box_center(bounds), size = brume_box_size(bounds);
    const brume_dvec3 spans = {{size.x * rim_scale, size.y * rim_scale, size.z / 2}};
    const brume_dvec3 start = {{center.x - spans.x / 2, center.y - spans.y / 2, center.z}};
    brume_affine relative_from_map = {0}, map_from_relative = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            map_from_relative.rows[row][column] = light.rows[row][column] / spans.raw[row];
            relative_from_map.rows[column][row] = light.rows[row][column] * spans.raw[row];
            relative_from_map.rows[column][3] += light.rows[row][column] * start.raw[row];
        }
        map_from_relative.rows[row][3] = -start.raw[row] / spans.raw[row];
    }
    return (brume_volume_shadow){brume_matrix_from(&map_from_relative),
                                 brume_matrix_from(&relative_from_map)};
}

/* Shaders need images even when there is no shadow. */
static brume_resource create_map(const brume_frame *frame, brume_pixel_format format, uint32_t side,
                                 uint32_t count) {
    return brume_graph_transient(
        frame->graph,
        &(brume_storage_desc){
            .format = format, .width = side, .height = side, .layers = BRUME_MAX(count, 1)});
}

void brume_draw_volume_shadows(brume_volume_state *volumes, brume_frame *frame,
                               const brume_frame_lights *lights) {
    const uint32_t count =
        volumes->march.volume_count ? BRUME_MIN(lights->counts.suns, BRUME_MAX_VOLUME_SHADOWS) : 0;
    const uint32_t side = count ? choose_side(frame) : 1;
    brume_volume_shadow fits[BRUME_MAX_VOLUME_SHADOWS];
    for (uint32_t i = 0; i < count; i++)
        fits[i] = fit_shadow(frame, lights->listed[i].source->direction, side);
    const brume_binding shadows = {
        "volume_shadows",
        brume_graph_data(frame->graph, (brume_bytes){fits, count * sizeof *fits})};
    const brume_resource totals = create_map(frame, BRUME_FORMAT_RG16_FLOAT, side, count);
    const brume_resource moments = create_map(frame, BRUME_FORMAT_RGBA16_UNORM, side, count);

    volumes->shadow_count = count;
    frame->volume_shadows = (brume_inputs){
        .reads = {shadows, {"shadow_totals", totals}, {"shadow_moments", moments}},
        .constants = {{"volume_shadow_count", BRUME_BYTES(volumes->shadow_count)}},
    };
    if (count == 0)
        return;

    brume_graph_compute(
        frame->graph, &(brume_pass_desc){
                          .name = "volume.shadows",
                          .shader = &brume_shader_volume_shadow,
                          .variant = volumes->march.volume_count > 1 ? BRUME_WITH_MANY_VOLUMES : 0,
                          .shared = {&frame->common, &volumes->inputs},
                          .reads = {shadows},
                          .writes = {{"new_totals", totals}, {"new_moments", moments}},
                          .pixels = {side, side, count},
                      });
}
