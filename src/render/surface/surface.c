#include "render/surface/surface.h"

BRUME_SHADER(surface_resolve);
BRUME_SHADER(surface_halve);

/* Sets the frame's `surface` to new images, and returns them for the pass that writes them. */
static brume_inputs create_images(brume_frame *frame) {
    const brume_resource depth = brume_frame_image(frame, BRUME_FORMAT_R32_FLOAT);
    const brume_resource shape = brume_frame_image(frame, BRUME_FORMAT_RGBA32_UINT);
    const brume_resource material = brume_frame_image(frame, BRUME_FORMAT_RGBA32_UINT);
    const brume_resource motion = brume_frame_image(frame, BRUME_FORMAT_RG32_FLOAT);
    frame->surface = (brume_inputs){.reads = {{"surface_depth", depth},
                                              {"surface_shape", shape},
                                              {"surface_materials", material},
                                              {"surface_motion", motion}}};
    return (brume_inputs){.writes = {{"new_depth", depth},
                                     {"new_shape", shape},
                                     {"new_material", material},
                                     {"new_motion", motion}}};
}

brume_resource brume_resolve_surfaces(brume_frame *frame, brume_resource visibility) {
    const brume_inputs images = create_images(frame);
    const brume_resource emission = brume_frame_color(frame);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "surface.resolve",
                                          .shader = &brume_shader_surface_resolve,
                                          .shared = {&frame->common, &frame->scene, &images},
                                          .reads = {{"visibility", visibility}},
                                          .writes = {{"emission", emission}},
                                          BRUME_EVERY_PIXEL(frame),
                                      });
    return emission;
}

/* Its rays are then exactly those of the pixels that are taken. */
static void halve_camera(brume_gpu_camera *camera, brume_uvec2 taken_px) {
    for (int axis = 0; axis < 2; axis++) {
        camera->focal_px.raw[axis] /= 2;
        camera->center_px.raw[axis] =
            (camera->center_px.raw[axis] - (float)taken_px.raw[axis] + 0.5F) / 2;
        camera->size_px.raw[axis] = (camera->size_px.raw[axis] + 1) / 2;
    }
}

const brume_frame *brume_halve_frame(const brume_frame *frame, brume_half_frame *half) {
    const brume_uvec2 taken_px = brume_pixel_of_half_frame(frame);
    *half = (brume_half_frame){*frame, *frame->settings};
    brume_gpu_frame *constants = &half->frame.constants;
    halve_camera(&constants->camera, taken_px);
    halve_camera(&constants->previous_camera, taken_px);
    half->settings.width = constants->camera.size_px.x;
    half->settings.height = constants->camera.size_px.y;
    half->frame.settings = &half->settings;
    half->frame.common.constants[0].bytes = BRUME_BYTES(*constants);
    const brume_inputs images = create_images(&half->frame);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "surface.halve",
                                          .shader = &brume_shader_surface_halve,
                                          .shared = {&frame->common, &frame->surface, &images},
                                          .constants = {{"taken_px", BRUME_BYTES(taken_px)}},
                                          BRUME_EVERY_QUAD(frame),
                                      });
    return &half->frame;
}
