#include "render/blur/blur.h"

#include "render/blur/blur_layout.h"

BRUME_SHADER(lens_measure);
BRUME_SHADER(lens_shrink);
BRUME_SHADER(lens_gather);
BRUME_SHADER(lens_blend);
BRUME_SHADER(streak_measure);
BRUME_SHADER(streak_gather);

static const char lens_pass[] = "post.depth_of_field", streak_pass[] = "post.motion_blur";

static brume_uvec2 count_squares(const brume_frame *frame, uint32_t side_px) {
    return (brume_uvec2){{brume_divide_up(frame->settings->width, side_px),
                          brume_divide_up(frame->settings->height, side_px)}};
}

static brume_resource zeroed_tiles(const brume_frame *frame, const char *pass, brume_uvec2 counts) {
    const brume_resource tiles =
        brume_graph_buffer(frame->graph, sizeof(uint32_t) * counts.x * counts.y);
    brume_graph_fill(frame->graph, pass, tiles, 0);
    return tiles;
}

/* Cells grow with the picture, so that the same share of it can be blurred at the same cost. */
static brume_lens_settings lens_settings(const brume_frame *frame) {
    const uint32_t cells_high = 360;
    const uint32_t cell_px = BRUME_MIN(BRUME_MAX(frame->settings->height / cells_high, 2), 8);
    const brume_camera_data *camera = frame->camera;
    return (brume_lens_settings){
        .cell_counts = count_squares(frame, cell_px),
        .tile_counts = count_squares(frame, cell_px * BRUME_LENS_TILE_CELLS),
        .cell_px = cell_px,
        .far_radius_px = (float)fmin(camera->fy * camera->aperture_m / 2 / camera->focus_m, 1e6),
        .focus_m = (float)camera->focus_m,
    };
}

static brume_resource cell_image(const brume_frame *frame, const brume_lens_settings *lens) {
    return brume_graph_image(frame->graph, brume_frame_color_format(frame), lens->cell_counts.x,
                             lens->cell_counts.y);
}

/* Gives what lens_blend.comp reads of the wide discs. */
static brume_inputs draw_wide_discs(const brume_frame *frame, const brume_lens_settings *lens,
                                    const brume_inputs *picture, brume_resource narrow_tiles) {
    const brume_resource tiles = zeroed_tiles(frame, lens_pass, lens->tile_counts);
    const brume_resource fronts = cell_image(frame, lens), backs = cell_image(frame, lens);
    const brume_resource shapes = cell_image(frame, lens), covers = cell_image(frame, lens);
    const brume_resource veils = cell_image(frame, lens), backdrops = cell_image(frame, lens);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = lens_pass,
                                          .shader = &brume_shader_lens_shrink,
                                          .shared = {&frame->common, picture},
                                          .writes = {{"wide_tiles", tiles},
                                                     {"narrow_tiles", narrow_tiles},
                                                     {"fronts", fronts},
                                                     {"backs", backs},
                                                     {"shapes", shapes}},
                                          .pixels = {lens->cell_counts.x, lens->cell_counts.y, 0},
                                      });
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = lens_pass,
            .shader = &brume_shader_lens_gather,
            .shared = {&frame->common},
            .reads =
                {{"wide_tiles", tiles}, {"fronts", fronts}, {"backs", backs}, {"shapes", shapes}},
            .writes = {{"veils", veils}, {"covers", covers}, {"backdrops", backdrops}},
            .constants = {{"lens", BRUME_BYTES(*lens)}},
            .pixels = {lens->cell_counts.x, lens->cell_counts.y, 0},
        });
    return (brume_inputs){
        .reads = {{"veils", veils}, {"covers", covers}, {"backdrops", backdrops}}};
}

static brume_resource measure_radii(const brume_frame *frame, brume_history *history) {
    const brume_lens_settings lens = lens_settings(frame);
    const brume_history_frame radii =
        brume_graph_optional_history(frame->graph, history,
                                     &(brume_storage_desc){.format = BRUME_FORMAT_RG16_FLOAT,
                                                           .width = frame->settings->width,
                                                           .height = frame->settings->height});
    const uint32_t has_previous = radii.has_previous;
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = lens_pass,
            .shader = &brume_shader_lens_measure,
            .shared = {&frame->common, &frame->surface, &frame->media},
            .reads = {{"previous", brume_frame_or_unread(frame, radii.previous)}},
            .writes = {{"radii", radii.current}},
            .constants = {{"lens", BRUME_BYTES(lens)}, {"has_previous", BRUME_BYTES(has_previous)}},
            BRUME_EVERY_PIXEL(frame),
        });
    return radii.current;
}

static brume_resource defocus(const brume_frame *frame, brume_resource color,
                              brume_resource radii) {
    const brume_lens_settings lens = lens_settings(frame);
    const brume_inputs picture = {.reads = {{"color", color}, {"radii", radii}},
                                  .constants = {{"lens", BRUME_BYTES(lens)}}};
    const brume_resource narrow_tiles = zeroed_tiles(frame, lens_pass, lens.tile_counts);
    const brume_inputs wide = draw_wide_discs(frame, &lens, &picture, narrow_tiles);
    const brume_resource blurred = brume_frame_color(frame);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = lens_pass,
                                          .shader = &brume_shader_lens_blend,
                                          .shared = {&frame->common, &picture, &wide},
                                          .reads = {{"narrow_tiles", narrow_tiles}},
                                          .writes = {{"blurred", blurred}},
                                          BRUME_EVERY_PIXEL(frame),
                                      });
    return blurred;
}

static brume_resource smear(const brume_frame *frame, brume_resource color, brume_resource radii,
                            bool is_antialiased) {
    const uint32_t tiles_high = 24;
    const uint32_t tile_px = BRUME_MAX(brume_round_up(frame->settings->height / tiles_high, 8), 16);
    const brume_streak_settings streak = {
        .tile_counts = count_squares(frame, tile_px),
        .tile_px = tile_px,
        .shutter_frames = fminf(frame->shutter_frames, 1e6F),
        .is_antialiased = is_antialiased,
        .has_radii = radii.id != 0,
    };
    const brume_resource tiles = zeroed_tiles(frame, streak_pass, streak.tile_counts);
    const brume_resource streaks = brume_frame_image(frame, BRUME_FORMAT_RGBA16_FLOAT);
    const brume_resource blurred = brume_frame_color(frame);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = streak_pass,
                            .shader = &brume_shader_streak_measure,
                            .shared = {&frame->common, &frame->surface, &frame->media},
                            .reads = {{"radii", brume_frame_or_unread(frame, radii)}},
                            .writes = {{"tiles", tiles}, {"streaks", streaks}},
                            .constants = {{"streak", BRUME_BYTES(streak)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = streak_pass,
                            .shader = &brume_shader_streak_gather,
                            .shared = {&frame->common},
                            .reads = {{"tiles", tiles}, {"streaks", streaks}, {"color", color}},
                            .writes = {{"blurred", blurred}},
                            .constants = {{"streak", BRUME_BYTES(streak)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    return blurred;
}

bool brume_is_blurred(const brume_frame *frame) {
    return frame->camera->aperture_m > 0 || frame->shutter_frames > 0;
}

brume_resource brume_blur_picture(const brume_frame *frame, brume_resource color,
                                  brume_history *history) {
    brume_resource radii = {0};
    if (frame->camera->aperture_m > 0) {
        radii = measure_radii(frame, history);
        color = defocus(frame, color, radii);
    }
    return frame->shutter_frames > 0 ? smear(frame, color, radii, history != NULL) : color;
}
