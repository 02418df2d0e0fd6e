#include "render/surface/surface.h"

BRUME_SHADER(surface_resolve);

brume_resource brume_resolve_surfaces(brume_frame *frame, brume_resource visibility) {
    const brume_resource depth = brume_frame_image(frame, BRUME_FORMAT_R32_FLOAT);
    const brume_resource shape = brume_frame_image(frame, BRUME_FORMAT_RGBA32_UINT);
    const brume_resource material = brume_frame_image(frame, BRUME_FORMAT_RGBA32_UINT);
    const brume_resource motion = brume_frame_image(frame, BRUME_FORMAT_RG32_FLOAT);
    const brume_resource emission = brume_frame_color(frame);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "surface.resolve",
                                          .shader = &brume_shader_surface_resolve,
                                          .shared = {&frame->common, &frame->scene},
                                          .reads = {{"visibility", visibility}},
                                          .writes = {{"new_depth", depth},
                                                     {"new_shape", shape},
                                                     {"new_material", material},
                                                     {"new_motion", motion},
                                                     {"emission", emission}},
                                          BRUME_EVERY_PIXEL(frame),
                                      });
    frame->surface = (brume_inputs){.reads = {{"surface_depth", depth},
                                              {"surface_shape", shape},
                                              {"surface_materials", material},
                                              {"surface_motion", motion}}};
    return emission;
}
