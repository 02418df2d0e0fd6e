#include "render/rays/views.h"

#include "render/rays/rays_layout.h"

BRUME_SHADER(rays_aim);
BRUME_SHADER(rays_trace);
BRUME_SHADER(rays_launch);
BRUME_SHADER(rays_miss);
BRUME_SHADER(rays_hit);

brume_resource brume_draw_ray_view(const brume_frame *frame, const brume_driver_scene *driver) {
    const uint32_t variant =
        frame->settings->view == BRUME_VIEW_SHADOW_RAYS ? BRUME_SHADOW_RAYS : BRUME_DIFFUSE_RAYS;
    const brume_binding rays = {"shown_rays", brume_frame_buffer(frame, sizeof(brume_shown_ray))};
    const brume_resource picture = brume_frame_color(frame);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "rays.aim",
                            .shader = &brume_shader_rays_aim,
                            .variant = variant,
                            .shared = {&frame->common, &frame->lights, &frame->surface},
                            .writes = {rays},
                            BRUME_EVERY_PIXEL(frame),
                        });
    brume_pass_desc pass = {
        .name = "rays.trace",
        .shader = &brume_shader_rays_trace,
        .variant = variant,
        .shared = {&frame->common, &frame->scene, &frame->rays},
        .reads = {rays},
        .writes = {{"picture", picture}},
        BRUME_EVERY_PIXEL(frame),
    };
    if (frame->settings->ray_pipeline) {
        pass.shader = &brume_shader_rays_launch;
        pass.miss = &brume_shader_rays_miss;
        pass.closest_hit = &brume_shader_rays_hit;
        pass.constants[0] = (brume_constant){"driver_scene", BRUME_BYTES(driver->address)};
    }
    brume_graph_compute(frame->graph, &pass);
    return picture;
}
