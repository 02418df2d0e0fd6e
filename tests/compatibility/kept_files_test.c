/* Files that release 0.1 wrote still mean the same. */
#include "base/file.h"
#include "format/bvol.h"
#include "format/model.h"
#include "format/progressive.h"
#include "scene/scene.h"
#include "store/forms.h"

#include "support/support.h"

#define KEPT BRUME_SOURCE_FOLDER "/tests/compatibility/0.1/"

static brume_error error;

#define assert_triple(vector, first, second, third)                                                \
    do {                                                                                           \
        assert_near((vector).x, first, 1e-3);                                                      \
        assert_near((vector).y, second, 1e-3);                                                     \
        assert_near((vector).z, third, 1e-3);                                                      \
    } while (0)

/* Component m of channel c holds (1 + c + m) / 8 in a column, and twice that in the second frame.
 */
static void a_volume_with_every_channel(void **state) {
    (void)state;
    brume_bvol bvol;
    brume_volume_frame frame;
    assert_succeeds(brume_bvol_open_file(KEPT "fire.bvol", &bvol, &error), error);
    assert_true(bvol.description.frame_count == 2 && bvol.description.frames_per_second == 12);
    assert_string_equal(bvol.description.channels[BRUME_CHANNEL_COLOR].grid_name, "Cd");
    assert_succeeds(brume_bvol_load(&bvol, 1, 0, BRUME_CHANNELS_ALL, &frame, &error), error);
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        for (uint32_t component = 0; component < brume_channel_component_count(channel);
             component++)
            assert_near(brume_brick_grid_sample(&frame.channels[channel], (brume_dvec3){{2, 5, 2}},
                                                component),
                        (1 + channel + component) / 4.0, 0.01);
    brume_volume_frame_free(&frame);
    brume_bvol_close(&bvol);
}

/* The caller frees the form and the model. */
static bool read_pieces(const char *path, brume_writer *form, brume_model_data *model) {
    brume_writer pieces;
    const bool is_read =
        brume_file_read(path, SIZE_MAX, &pieces, &error) &&
        brume_progressive_decode(brume_writer_bytes(&pieces), form, &error) &&
        brume_model_decode(&(brume_reader){.bytes = brume_writer_bytes(form)}, model, &error);
    free(pieces.items);
    return is_read;
}

/* A service keeps serving these. They end in the hash of the whole runtime form, so a change to
 * that of models, meshes or textures fails here until the forms get new versions. */
static void models_from_a_service(void **state) {
    (void)state;
    assert_int_equal(brume_form_find("model-meshopt")->version, 1);
    brume_writer painted_form = {0}, arm_form = {0};
    brume_model_data painted, arm;
    if (!read_pieces(KEPT "painted.model-meshopt", &painted_form, &painted) ||
        !read_pieces(KEPT "arm.model-meshopt", &arm_form, &arm)) {
        fail_msg("%s", error.message);
        return;
    }
    assert_int_equal(painted.node_count, 2);
    assert_int_equal(painted.meshes->data.triangle_count, 2);
    assert_int_equal(painted.textures->width, 16);
    assert_string_equal(painted.text + painted.material_names[0], "paint");
    assert_true(arm.meshes->data.joint_count == 2 && arm.meshes->data.morph_count == 1);
    assert_string_equal(arm.text + arm.animation_names[0], "wave");
    brume_model_free(&painted);
    brume_model_free(&arm);
    free(painted_form.items);
    free(arm_form.items);
}

static brume_box bounds_of(const brume_snapshot *snapshot, uint32_t index) {
    const brume_placement *placement = &snapshot->placements[index];
    return brume_affine_box(&placement->world_from_mesh,
                            snapshot->meshes[placement->mesh].data->bounds);
}

/* The crate's file is 100 by 200 by 300. */
static void check_models(const brume_snapshot *snapshot) {
    assert_int_equal(snapshot->placements[0].matte, BRUME_MATTE_HOLDOUT);
    assert_string_equal(snapshot->light_group_names[snapshot->placements[0].light_group], "cargo");
    assert_triple(bounds_of(snapshot, 0).min, -4.5, 0, -1);
    assert_triple(bounds_of(snapshot, 0).max, -3.5, 3, 1);
    assert_triple(bounds_of(snapshot, 1).min, 10, 2, -200);
    assert_triple(bounds_of(snapshot, 1).max, 610, 802, 0);
    assert_int_equal(snapshot->pose_count, 1);
    const brume_box hill = bounds_of(snapshot, snapshot->placement_count - 1);
    assert_triple(brume_box_center(hill), 0, brume_box_center(hill).y, -30);
    assert_near(brume_box_size(hill).x, 20, 1e-3);
}

static void check_lights(const brume_snapshot_light *lights) {
    assert_triple(lights[0].intensity, 1000, 500, 250);
    assert_near(lights[0].sun_diameter_radians, 2 * BRUME_RADIANS_PER_DEGREE, 1e-9);
    assert_triple(lights[1].position, 1, 2, 3);
    assert_triple(lights[1].intensity, 20, 20, 20);
    assert_true(lights[1].radius_m == 0.5 && lights[1].range_m == 12);
    assert_int_equal(lights[1].flags, BRUME_SNAPSHOT_NO_OPAQUE_SHADOWS);
    assert_near(lights[2].outer_half_angle_radians, 30 * BRUME_RADIANS_PER_DEGREE, 1e-9);
    assert_true(lights[2].projector && lights[2].chosen_count == 1);
    assert_true(lights[3].width_m == 2 && lights[3].height_m == 3);
    assert_int_equal(lights[3].flags,
                     BRUME_SNAPSHOT_SKIPS_VOLUMES | BRUME_SNAPSHOT_NO_VOLUME_SHADOWS);
    assert_true(lights[4].kind == BRUME_SNAPSHOT_TUBE && lights[4].width_m == 4);
}

static void check_air(const brume_snapshot *snapshot) {
    const brume_snapshot_volume *torch = snapshot->volumes;
    assert_near(torch->extinction_per_m, 3, 1e-6);
    assert_triple(torch->albedo, 0.5, 0.25, 0.75);
    assert_true(torch->anisotropy == 0.5 && torch->second_anisotropy == -0.5 && !torch->is_colored);
    assert_triple(brume_affine_point(&torch->world_from_volume, (brume_dvec3){{2, 2, 2}}), 1, 2, 1);
    assert_true(snapshot->volumes[1].channel == BRUME_CHANNEL_FLAME && snapshot->volumes[1].glow);
    assert_true(snapshot->fogs[0].extinction_per_m == 0.125 && snapshot->fogs[0].sun_reach_m == 40);
    assert_near(snapshot->fogs[1].extinction_per_m, 0.5, 1e-9);
    assert_true(snapshot->fogs[1].falloff_per_m == 0.5 && snapshot->fogs[1].bounds.max.y == 4);
    assert_true(snapshot->sky.is_atmosphere && snapshot->sky.haze == 2);
    assert_triple(snapshot->sky.color, 1.5, 1.5, 1.5);
}

static void a_scene_with_most_keys(void **state) {
    (void)state;
    captured_log messages;
    capture_log(&messages);
    brume_option_values options;
    brume_option_reset(&options);
    brume_world *world = brume_world_create(
        &(brume_world_desc){scratch_path("store").text, BRUME_BUILD_FOLDER "/brume-transcode",
                            &options, &messages.log});
    const brume_scene_inputs inputs = {&(const char *){KEPT "scene.json"}, .path_count = 1};
    brume_camera_data camera = {0};
    brume_water_point water = {0};
    assert_succeeds(
        brume_scene_read(world, &inputs, &options, &messages.log, &error) &&
            brume_world_set_time(world, 1, &error) &&
            brume_world_resolve_camera(world, (brume_camera){0}, 320, 200, &camera, &error) &&
            brume_world_water_at(world, 50, 50, &water, &error),
        error);
    assert_triple(brume_affine_column(&camera.world_from_camera, 3), 0, 2, 7);
    assert_near(camera.fy, 100 / tan(30 * BRUME_RADIANS_PER_DEGREE), 1e-6);
    assert_true(camera.near_m == 0.25 && camera.aperture_m == 0.02 && camera.focus_m == 7);
    assert_near(water.height_m, -2, 0.25);
    assert_true(!options.frame.auto_exposure && options.frame.exposure_ev100 == 1.5);
    const brume_snapshot *snapshot = brume_world_snapshot(world, &error);
    assert_succeeds(snapshot, error);
    check_models(snapshot);
    check_lights(snapshot->lights);
    check_air(snapshot);
    brume_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_volume_with_every_channel),
        cmocka_unit_test(models_from_a_service),
        cmocka_unit_test(a_scene_with_most_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
