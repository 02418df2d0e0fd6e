/* Scene files and bare inputs, judged by the world that they leave. */
#include "scene/inputs.h"
#include "scene/scene.h"
#include "support/vdb_writer.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

static struct {
    brume_world *world;
    brume_option_values options;
    captured_log captured;
    brume_error error;
    const char *search_folder;
} loaded;

static int close_world(void **state) {
    (void)state;
    if (loaded.world)
        brume_world_destroy(loaded.world);
    loaded.world = NULL;
    return 0;
}

static bool read_paths(const char *const *paths, size_t count) {
    close_world(NULL);
    brume_option_reset(&loaded.options);
    capture_log(&loaded.captured);
    loaded.world = brume_world_create(
        &(brume_world_desc){.options = &loaded.options, .log = &loaded.captured.log});
    brume_scene_inputs inputs = {paths, count, loaded.search_folder, NULL};
    return brume_scene_read(loaded.world, &inputs, &loaded.options, &loaded.captured.log,
                            &loaded.error);
}

static bool read_text(const char *text) {
    test_path path = write_text("scene.json", "%s", text);
    return read_paths((const char *[]){path.text}, 1);
}

static const brume_snapshot *snapshot_at(double seconds) {
    assert_succeeds(brume_world_set_time(loaded.world, seconds, &loaded.error), loaded.error);
    const brume_snapshot *snapshot = brume_world_snapshot(loaded.world, &loaded.error);
    assert_succeeds(snapshot, loaded.error);
    return snapshot;
}

static const brume_snapshot *load(const char *text) {
    assert_succeeds(read_text(text), loaded.error);
    return snapshot_at(0);
}

static brume_camera_data camera_for(uint32_t width, uint32_t height) {
    brume_camera_data camera;
    assert_succeeds(brume_world_resolve_camera(loaded.world, (brume_camera){0}, width, height,
                                               &camera, &loaded.error),
                    loaded.error);
    return camera;
}

#define assert_point(point, x, y, z)                                                               \
    do {                                                                                           \
        assert_near((point)[0], x, 1e-3);                                                          \
        assert_near((point)[1], y, 1e-3);                                                          \
        assert_near((point)[2], z, 1e-3);                                                          \
    } while (0)

static void test_scales_then_rotates_then_moves(void **state) {
    (void)state;
    load("{'models': [{'file': 'box.obj', 'scale': [2, 1, 1], 'rotation': [90, 90, 0],"
         " 'position': [10, 0, 0]}]}");
    /* The corner (2, 2, 3) turns to (2, -3, 2) about X, and then to (2, -3, -2) about Y. */
    brume_extent extent = brume_world_measure_all(loaded.world);
    assert_point(extent.min, 10, -3, -2);
    assert_point(extent.max, 12, 0, 0);
}

static void test_groups_carry_their_models(void **state) {
    (void)state;
    load(
        "{'groups': [{'name': 'cart', 'scale': 2, 'keyframes': [{'time': 0, 'position': [0, 0, 0]},"
        "                                                       {'time': 1, 'position': [0, 8, "
        "0]}]}],"
        " 'models': [{'file': 'box.obj', 'group': 'cart', 'position': [1, 0, 0]},"
        "            {'file': 'box.obj', 'group': 'cart', 'movable': true},"
        "            {'file': 'box.obj', 'slim': true},"
        "            {'file': 'box.obj', 'slim': true, 'latency_critical': true}]}");
    assert_point(brume_world_measure_all(loaded.world).max, 4, 12, 6);
    const brume_viewer far_away = {
        .camera = {brume_affine_translation((brume_dvec3){.z = 50}), .fx = 9, .fy = 9},
        .waits = true,
        .budget = {1000, 1 << 20, 0}};
    brume_world_set_viewer(loaded.world, &far_away);
    const brume_snapshot *snapshot = snapshot_at(0.5);
    assert_int_equal(snapshot->placement_count, 3);
    assert_true(!snapshot->placements[0].level && snapshot->placements[2].level);
    assert_near(snapshot->placements[1].world_from_mesh.rows[1][3], 4, 1e-9);
}

static void test_units_fit_and_stand(void **state) {
    (void)state;
    load("{'models': [{'file': 'box.obj', 'units': 'cm', 'up': 'z'}]}");
    brume_extent extent = brume_world_measure_all(loaded.world);
    assert_point(extent.min, 0, 0, -0.02);
    assert_point(extent.max, 0.01, 0.03, 0);

    load("{'models': [{'file': 'box.obj', 'fit': [0, 4, 0], 'stand': true, 'position': [5, 1, "
         "0]}]}");
    extent = brume_world_measure_all(loaded.world);
    assert_point(extent.min, 4, 1, -3);
    assert_point(extent.max, 6, 5, 3);
}

static void test_lights_and_sky(void **state) {
    (void)state;
    const brume_snapshot *snapshot =
        load("{'lights': [{'type': 'spot', 'position': [1, 2, 3], 'direction': [0, -3, 4],"
             " 'color': [1, 0.5, 0], 'intensity': 40, 'inner_angle': 20, 'outer_angle': 30,"
             " 'radius': 0.1}], 'sky': {'color': [1, 2, 3], 'intensity': 2}}");
    assert_int_equal(snapshot->light_count, 1);
    const brume_snapshot_light *spot = snapshot->lights;
    assert_int_equal(spot->kind, BRUME_SNAPSHOT_SPOT);
    assert_point(spot->position.raw, 1, 2, 3);
    assert_point(spot->direction.raw, 0, -0.6, 0.8);
    assert_point(spot->intensity.raw, 40, 20, 0);
    assert_near(spot->outer_half_angle_radians, BRUME_PI / 6, 1e-9);
    assert_near(spot->radius_m, 0.1, 1e-9);
    assert_point(snapshot->sky.color.raw, 2, 4, 6);
}

static void test_area_lights_projectors_and_switches(void **state) {
    (void)state;
    static const uint8_t one_pixel_tga[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [20] = 255};
    write_bytes("slide.tga", one_pixel_tga, sizeof one_pixel_tga);
    const brume_snapshot *snapshot = load(
        "{'lights': [{'type': 'rectangle', 'width': 2, 'height': 3, 'up': [1, 0, 0],"
        "  'projector': 'slide.tga', 'affects': ['fog'], 'shadows': false},"
        " {'type': 'tube', 'length': 4, 'range': 9, 'only': ['hero'], 'volume_shadows': false}],"
        " 'models': [{'file': 'box.obj'}, {'file': 'box.obj', 'name': 'hero'}]}");
    const brume_snapshot_light *panel = &snapshot->lights[0], *tube = &snapshot->lights[1];
    assert_int_equal(panel->kind, BRUME_SNAPSHOT_RECTANGLE);
    assert_point(((double[]){panel->width_m, panel->height_m, panel->up.x}), 2, 3, 1);
    assert_int_equal(panel->projector, 1);
    assert_int_equal(panel->flags, BRUME_SNAPSHOT_SKIPS_SURFACES | BRUME_SNAPSHOT_SKIPS_VOLUMES |
                                       BRUME_SNAPSHOT_NO_OPAQUE_SHADOWS);
    assert_int_equal(tube->kind, BRUME_SNAPSHOT_TUBE);
    assert_point(((double[]){tube->width_m, tube->range_m, tube->chosen_count}), 4, 9, 1);
    assert_int_equal(tube->chosen_ids[0], snapshot->placements[1].id);
    assert_int_equal(tube->flags, BRUME_SNAPSHOT_CHOSEN_ONLY | BRUME_SNAPSHOT_NO_VOLUME_SHADOWS);
}

static void test_fog(void **state) {
    (void)state;
    const brume_snapshot_fog *fog =
        load("{'fog': {'density': 0.5, 'albedo': [1, 0.5, 0], 'anisotropy': 0.3,"
             " 'bounds': {'min': [-9, 0, -8], 'max': [9, 6, 8]}}}")
            ->fogs;
    assert_point(((double[]){fog->extinction_per_m, fog->anisotropy, fog->bounded}), 0.5, 0.3, 1);
    assert_point(fog->albedo.raw, 1, 0.5, 0);
    assert_point(fog->bounds.min.raw, -9, 0, -8);
    assert_point(fog->bounds.max.raw, 9, 6, 8);

    load("{'fog': [{'base_height': 2, 'falloff_height': 4, 'sun_reach': 70}, {'keyframes': ["
         "{'time': 0, 'density': 0, 'albedo': 0}, {'time': 4, 'density': 2, 'albedo': 1}]}]}");
    fog = snapshot_at(1)->fogs;
    assert_point(((double[]){fog->base_m, fog->falloff_per_m, fog->sun_reach_m}), 2, 0.25, 70);
    assert_point(((double[]){fog[1].extinction_per_m, fog[1].albedo.y, fog[1].sun_reach_m}), 0.5,
                 0.25, 30);
    assert_near(brume_world_measure_all(loaded.world).duration_seconds, 4, 0);
}

static void test_the_atmosphere(void **state) {
    (void)state;
    brume_snapshot_sky sky = load("{'sky': {'type': 'atmosphere'}}")->sky;
    assert_true(sky.is_atmosphere);
    assert_point(((double[]){sky.haze, sky.aerial_perspective, sky.ground_albedo.x}), 1, 1, 0.15);
    sky = load("{'sky': {'type': 'atmosphere', 'intensity': 2, 'haze': 0, 'aerial_perspective': 0, "
               "'ground_albedo': 0}}")
              ->sky;
    assert_point(((double[]){sky.haze, sky.aerial_perspective, sky.ground_albedo.x}), 0, 0, 0);
    assert_point(sky.color.raw, 2, 2, 2);
}

static void test_zero_means_zero(void **state) {
    (void)state;
    const brume_snapshot *snapshot =
        load("{'lights': [{'type': 'sun', 'angle': 0}],"
             " 'volumes': [{'file': 'column.bvol', 'density': 3, 'albedo': 0, 'scale': 5}]}");
    assert_near(snapshot->lights[0].sun_diameter_radians, 0, 0);
    assert_point(snapshot->volumes[0].albedo.raw, 0, 0, 0);
    assert_near(snapshot->volumes[0].extinction_per_m, 3, 1e-6);
}

static void test_cameras(void **state) {
    (void)state;
    load("{'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'fov': 90}}");
    brume_camera_data camera = camera_for(200, 100);
    assert_point(brume_affine_column(&camera.world_from_camera, 3).raw, 0, 0, 5);
    assert_near(camera.fy, 50, 1e-9);

    load("{'camera': {'position': [0, 0, 5], 'type': 'orthographic', 'height': 4}}");
    camera = camera_for(200, 100);
    assert_true(camera.orthographic);
    assert_near(camera.fy, 25, 1e-9);

    load("{'camera': {'position': [0, 0, 5], 'fx': 300, 'fy': 310, 'cx': 0, 'cy': 0}}");
    camera = camera_for(200, 100);
    assert_point(((double[]){camera.fx, camera.fy, camera.cx}), 300, 310, 0);
}

static void test_keyframes(void **state) {
    (void)state;
    load("{'lights': [{'type': 'point', 'repeat': true, 'keyframes': ["
         "{'time': 0, 'position': [0, 0, 0], 'intensity': 10}, {'time': 1, 'position': [4, 0, 0]},"
         "{'time': 2, 'position': [4, 8, 0], 'intensity': 30}]}]}");
    const brume_snapshot_light *lamp = snapshot_at(3.5)->lights;
    assert_point(lamp->position.raw, 4, 4, 0);
    assert_near(lamp->intensity.x, 25, 1e-4);
}

static void test_keyframed_cameras_and_models(void **state) {
    (void)state;
    load("{'camera': {'keyframes': [{'time': 0, 'position': [0, 0, 4], 'fov': 60},"
         " {'time': 2, 'position': [0, 0, 8], 'fov': 120}]},"
         " 'models': [{'file': 'box.obj', 'keyframes': [{'time': 0, 'rotation': [0, 0, 0]},"
         " {'time': 2, 'rotation': [0, 180, 0]}]}]}");
    const brume_affine *world_from_mesh = &snapshot_at(1)->placements[0].world_from_mesh;
    assert_point(brume_affine_column(world_from_mesh, 0).raw, 0, 0, -1);
    brume_camera_data camera = camera_for(200, 100);
    assert_point(brume_affine_column(&camera.world_from_camera, 3).raw, 0, 0, 6);
    assert_near(camera.fy, 50, 1e-9);
}

static void test_render_options(void **state) {
    (void)state;
    load("{'render': {'size': [320, 200], 'quality': 'low', 'texture-taps': 16, 'seed': 4000000000,"
         " 'aov': ['depth', 'id'], 'occlusion_culling': false}}");
    assert_int_equal(loaded.options.frame.height, 200);
    assert_int_equal(loaded.options.samples, 4);
    assert_int_equal(loaded.options.frame.texture_taps, 16);
    assert_int_equal(loaded.options.frame.seed, 4000000000u);
    assert_int_equal(loaded.options.aovs, BRUME_OPTION_AOV_DEPTH | BRUME_OPTION_AOV_ID);
    assert_false(loaded.options.frame.occlusion_culling);
}

static void test_water_has_presets_and_literal_zeros(void **state) {
    (void)state;
    assert_null(load("{}")->sea);
    assert_near(load("{'water': {}}")->sea->settings.wave_height_m, 0.6, 0);
    const brume_snapshot *snapshot =
        load("{'water': {'preset': 'northern_sea', 'level': 3, 'foam': 0, 'tint': 0.5},"
             " 'models': [{'file': 'box.obj', 'floats': true}]}");
    const brume_water_desc *water = &snapshot->sea->settings;
    assert_near(water->wave_height_m, 2, 0);
    assert_near(water->level_m, 3, 0);
    assert_near(water->foam, 0, 0);
    assert_near(water->tint[2], 0.5, 0);
    const double height_m = snapshot->placements[0].world_from_mesh.rows[1][3];
    assert_true(fabs(snapshot_at(1)->placements[0].world_from_mesh.rows[1][3] - height_m) > 0.01);
}

static void test_a_file_saved_on_windows(void **state) {
    (void)state;
    mkdir(scratch_path("my models").text, 0700);
    write_box("my models/BOX.OBJ", 1, 1, 1);
    assert_int_equal(load("\xEF\xBB\xBF{\r\n'comment': 'hi', 'camera': null,\r\n"
                          "'models': [{'file': 'my models\\\\BOX.OBJ'}]}\r\n")
                         ->placement_count,
                     1);
}

static void test_the_search_folder_comes_second(void **state) {
    (void)state;
    test_path folder = scratch_path("data");
    mkdir(folder.text, 0700);
    write_box("data/box.obj", 50, 50, 50);
    write_box("data/tower.obj", 1, 9, 1);
    loaded.search_folder = folder.text;
    load("{'models': [{'file': 'box.obj'}, {'file': 'tower.obj'}]}");
    loaded.search_folder = NULL;
    assert_point(brume_world_measure_all(loaded.world).max, 1, 9, 3);
}

static void test_mistakes_name_the_file_and_the_key(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "line 1"},
        {"{'camera': {},\n'models': [,]}", "line 2"},
        {"[]", "expected an object, found a list"},
        {"{'sky': {}, 'sky': {}}", "duplicate"},
        {"{'ligths': []}", "unknown key \"ligths\"; did you mean \"lights\"?"},
        {"{'models': [{'file': 'box.obj', 'postion': 0}]}", "did you mean \"position\"?"},
        {"{'models': {}}", "models: expected a list"},
        {"{'models': [null]}", "models[0]: expected an object"},
        {"{'models': [{}]}", "models[0].file: this key is needed"},
        {"{'models': [{'file': 'gone.glb'}]}", "gone.glb: No such file"},
        {"{'models': [{'file': 'box.obj', 'scale': [1, 2]}]}", "found a list of 2"},
        {"{'models': [{'file': 'box.obj', 'units': 'cmm'}]}", "did you mean"},
        {"{'models': [{'file': 'box.obj', 'position': [1e300, 0, 0]}]}", "position[0]: 1e+300"},
        {"{'lights': [{'type': 'sun'}, {'type': 'spott'}]}", "lights[1].type"},
        {"{'lights': [{'type': 'sun', 'direction': [0, 0, 0]}]}", "cannot be zero"},
        {"{'lights': [{'type': 'sun', 'position': [0, 1, 0]}]}", "has no \"position\""},
        {"{'lights': [{'type': 'point', 'intensity': -1}]}", "intensity: -1 is out of range"},
        {"{'lights': [{'type': 'point', 'keyframes': [{'time': 1}, {'time': 1}]}]}", "must rise"},
        {"{'lights': [{'type': 'tube', 'width': 1}]}", "a tube light has no \"width\""},
        {"{'lights': [{'type': 'spot', 'projector': 'gone.png'}]}", "gone.png: No such file"},
        {"{'lights': [{'type': 'spot', 'only': ['hero']}]}", "only[0]: no model has the name"},
        {"{'lights': [{'type': 'spot', 'affects': ['fogs']}]}", "did you mean \"fog\"?"},
        {"{'models': [{'file': 'box.obj', 'group': 'cart'}]}", "no group has the name"},
        {"{'groups': [{'name': 'a'}, {'name': 'a'}]}", "groups[1].name: an earlier group"},
        {"{'water': {'wave_hieght': 1}}", "did you mean \"wave_height\"?"},
        {"{'water': {'ior': 0.5}}", "water.ior: 0.5 is out of range"},
        {"{'water': {'color': 1, 'scattering': 1}}", "has no \"scattering\""},
        {"{'water': {'coast': {'min': [0, 0], 'max': [0, 9]}}}", "max must be above"},
        {"{'fog': 0.1}", "fog: expected an object"},
        {"{'fog': {'bounds': {'min': [0, 0, 0], 'max': [0, 0, 0]}}}", "fog.bounds: max must"},
        {"{'fog': [{}, {}, {}, {}, {}, {}, {}, {}, {}]}", "fog[8]: a scene holds at most 8"},
        {"{'sky': {'type': 'atmosphere', 'color': 1}}", "the atmosphere has no \"color\""},
        {"{'sky': {'haze': 2}}", "has no \"haze\""},
        {"{'camera': {'fov': 180}}", "camera.fov"},
        {"{'camera': {'position': [1, 1, 1], 'target': [1, 1, 1]}}", "the same point"},
        {"{'camera': {'fov': 40, 'fx': 100}}", "replace \"fov\""},
        {"{'volumes': [{'file': 'column.bvol', 'anisotropy': 1}]}", "volumes[0].anisotropy"},
        {"{'volumes': [{'file': 'column.bvol', 'fire': {'range': [2, 1]}}]}",
         "volumes[0].fire.range: it must be two rising numbers"},
        {"{'volumes': [{'file': 'column.bvol', 'fire': {'ramp': [1]}}]}",
         "volumes[0].fire.ramp: it needs at least two stops"},
        {"{'volumes': [{'file': 'column.bvol', 'fire': {'ramp': [0, 1], 'kelvin': [1, 2]}}]}",
         "has no \"kelvin\""},
        {"{'volumes': [{'file': 'column.bvol', 'second_lobe': {}}]}",
         "volumes[0].second_lobe.share"},
        {"{'render': {'sampels': 4}}", "did you mean \"samples\"?"},
        {"{'render': {'size': '0x0'}}", "render.size"},
    };
    for (size_t index = 0; index < BRUME_COUNT(cases); index++) {
        assert_false(read_text(cases[index][0]));
        assert_contains(loaded.error.message, "scene.json: ");
        assert_contains(loaded.error.message, cases[index][1]);
    }
}

static brume_box fit_column_into(const char *model_name) {
    test_path model = scratch_path(model_name), column = scratch_path("column.bvol");
    assert_succeeds(read_paths((const char *[]){column.text, model.text}, 2), loaded.error);
    assert_contains(loaded.captured.text, "column.bvol: fitted into");
    const brume_snapshot_volume *volume = snapshot_at(0)->volumes;
    return brume_affine_box(&volume->world_from_volume, volume->frame->bounds);
}

static void test_a_volume_takes_a_phase_function_and_a_fire(void **state) {
    (void)state;
    const brume_snapshot *snapshot = load(
        "{'volumes': [{'file': 'column.bvol', 'multiple_scattering': 0, 'color_grid': false,"
        " 'second_lobe': {'share': 0.25, 'anisotropy': -0.5}, 'speed': 0.5, 'blend': false,"
        " 'shutter': 0.02, 'velocity_scale': 2, 'fire': {'from': 'density', 'range': [0.25, 2],"
        " 'ramp': [0, {'position': 0.75, 'color': [0, 0, 1]}], 'lights': false,"
        " 'keyframes': [{'time': 0, 'intensity': 4}, {'time': 1, 'intensity': 0}]}}]}");
    const brume_snapshot_volume smoke = snapshot->volumes[0], fire = snapshot->volumes[1];
    assert_true(smoke.multiple_scattering == 0 && smoke.second_lobe_share == 0.25 &&
                smoke.second_anisotropy == -0.5);
    assert_true(fire.glow->low == 0.25 && fire.glow->high == 2);
    assert_true(fire.glow->nits_per_m[63].b > 0 && fire.glow->nits_per_m[63].r == 0);
    assert_int_equal(snapshot->light_count, 1);
    assert_near(snapshot_at(0.5)->volumes[1].glow_scale, fire.glow_scale / 2, 1e-6);
    assert_int_equal(snapshot_at(1)->volume_count, 1);
}

static void test_a_bare_volume_and_the_camera_go_into_a_room(void **state) {
    (void)state;
    /* A negative side turns the faces inwards. The room is in millimetres. */
    write_box("room.obj", 8000, 3000, -6000);
    brume_box bounds = fit_column_into("room.obj");
    assert_near(bounds.min.y, 0, 1);
    assert_near(bounds.max.y, 2700, 1);
    assert_near(brume_box_center(bounds).x, 4000, 100);
    assert_near(brume_box_center(bounds).z, -3000, 100);

    brume_camera_data camera = camera_for(160, 90);
    brume_dvec3 eye = brume_affine_column(&camera.world_from_camera, 3);
    assert_true(eye.x > 0 && eye.x < 8000 && eye.y > 0 && eye.y < 3000 && eye.z < 0 &&
                eye.z > -6000);
    double distance = brume_dvec3_length(brume_dvec3_subtract(eye, brume_box_center(bounds)));
    assert_in_range(camera.fy * 2700 / distance, 45, 90);
}

static void test_a_bare_room_with_a_volume_gets_two_lamps(void **state) {
    (void)state;
    write_box("room.obj", 8, 3, -6);
    fit_column_into("room.obj");
    assert_contains(loaded.captured.text, "two lamps");
    const brume_snapshot *snapshot = snapshot_at(0);
    assert_false(snapshot->sky.is_atmosphere);
    assert_int_equal(snapshot->light_count, 2);
    for (size_t index = 0; index < 2; index++) {
        const brume_dvec3 lamp = snapshot->lights[index].position;
        assert_true(lamp.x > 0 && lamp.x < 8 && lamp.y > 0 && lamp.y < 3 && lamp.z < 0 &&
                    lamp.z > -6);
    }
}

static void test_a_bare_volume_stands_on_a_solid_or_on_the_ground(void **state) {
    (void)state;
    write_text("keel.obj", "v 0 2 0\nv 0 2 3\nv 3 2 3\nv 3 2 0\nv 1.5 0 1.5\n"
                           "f 1 2 3 4\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n");
    assert_near(fit_column_into("keel.obj").min.y, 2, 1e-3);
    write_text("ground.obj", "v 0 5 0\nv 0 5 9\nv 9 5 9\nv 9 5 0\nf 1 2 3 4\n");
    brume_box bounds = fit_column_into("ground.obj");
    assert_near(bounds.min.y, 5, 1e-3);
    assert_true(bounds.min.x > 0 && bounds.max.x < 9 && bounds.max.y > 9);
    assert_true(snapshot_at(0)->sky.is_atmosphere);
}

static void test_a_bare_volume_alone_keeps_its_size(void **state) {
    (void)state;
    test_path column = scratch_path("column.bvol");
    test_path options = write_text("z.json", "{'render': {'volume_up': 'z'}}");
    assert_succeeds(read_paths((const char *[]){column.text}, 1), loaded.error);
    assert_point(brume_world_measure_all(loaded.world).max, 8, 16, 8);
    assert_succeeds(read_paths((const char *[]){column.text, options.text}, 2), loaded.error);
    assert_point(brume_world_measure_all(loaded.world).max, 8, 8, 1);
}

static void test_bare_volumes_from_blender_and_embergen_are_stood_up(void **state) {
    (void)state;
    const test_path fire = scratch_path("fire.vdb");
    const test_path options = write_text("y.json", "{'render': {'volume_up': 'y'}}");
    const char *const second_names[] = {"flame", "flames", "shadow"};
    for (size_t index = 0; index < BRUME_COUNT(second_names); index++) {
        VDB_WRITE(fire.text, {"density", .last = {0, 0, 9}, .constant = 1},
                  {second_names[index], .constant = 1});
        assert_succeeds(read_paths((const char *[]){fire.text}, 1), loaded.error);
        assert_near(brume_world_measure_all(loaded.world).max[1], index ? 10 : 1, 1e-6);
    }
    assert_contains(loaded.captured.text, "+Z is up");
    assert_succeeds(read_paths((const char *[]){fire.text, options.text}, 2), loaded.error);
    assert_near(brume_world_measure_all(loaded.world).max[1], 1, 1e-6);
}

static void test_bare_smoke_is_exposed_brighter_and_bare_fire_darker(void **state) {
    (void)state;
    const test_path path = scratch_path("bare.vdb");
    VDB_WRITE(path.text, {"density", .last = {3, 3, 3}, .constant = 1});
    assert_succeeds(read_paths((const char *[]){path.text}, 1), loaded.error);
    assert_near(loaded.options.frame.exposure_stops, 0.75, 0);
    VDB_WRITE(path.text, {"flame", .last = {3, 3, 3}, .constant = 1});
    assert_succeeds(read_paths((const char *[]){path.text}, 1), loaded.error);
    assert_near(loaded.options.frame.exposure_stops, -1.5, 0);
    assert_contains(loaded.captured.text, "lighting with a low sun");
}

static void test_a_faint_glow_is_not_drowned_by_daylight(void **state) {
    (void)state;
    test_path box = scratch_path("box.obj");
    assert_succeeds(read_paths((const char *[]){box.text}, 1), loaded.error);
    assert_near(snapshot_at(0)->lights[0].intensity.y, 128000, 1);
    write_text("glow.mtl", "newmtl glow\nKe 1 0.5 0\n");
    test_path glow = write_text(
        "glow.obj", "mtllib glow.mtl\nusemtl glow\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_succeeds(read_paths((const char *[]){glow.text}, 1), loaded.error);
    assert_near(snapshot_at(0)->lights[0].intensity.y, 3, 0);
    assert_contains(loaded.captured.text, "3 lux");
}

/* The model is one triangle, with sides of a metre, in a node of that scale. */
static const char *messages_at_scale(const char *nodes, double scale) {
    write_bytes("corners.bin", (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36);
    const test_path model = write_text(
        "scaled.gltf",
        "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'corners.bin', 'byteLength': 36}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
        " 'nodes': [{'mesh': 0, 'scale': [%g, %g, %g]}], 'scenes': [{'nodes': %s}]}",
        scale, scale, scale, nodes);
    assert_succeeds(read_paths((const char *[]){model.text}, 1), loaded.error);
    return loaded.captured.text;
}

static void test_a_bare_model_that_cannot_show_gets_a_warning(void **state) {
    (void)state;
    assert_null(strstr(messages_at_scale("[0]", 1), "scaled.gltf: it "));
    assert_contains(messages_at_scale("[]", 1), "scaled.gltf: it has nothing to draw");
    assert_contains(messages_at_scale("[0]", 0), "scaled.gltf: it has nothing to draw");
    assert_contains(messages_at_scale("[0]", 1e-12), "scaled.gltf: it is 1.41e-12 m across");
    assert_contains(messages_at_scale("[0]", 1e12), "scaled.gltf: it is 1.41e+12 m across");
}

static void test_a_black_sky_over_a_model_s_own_lights_is_explained(void **state) {
    (void)state;
    test_path box = scratch_path("box.obj");
    test_path lamp = write_text(
        "lamp.gltf", "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],"
                     "'nodes': [{'extensions': {'KHR_lights_punctual': {'light': 0}}}],"
                     "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}}");
    assert_succeeds(read_paths((const char *[]){box.text}, 1), loaded.error);
    assert_null(strstr(loaded.captured.text, "the sky is black"));
    assert_succeeds(read_paths((const char *[]){box.text, lamp.text}, 2), loaded.error);
    assert_near(snapshot_at(0)->sky.color.y, 0, 0);
    assert_contains(loaded.captured.text, "the sky is black");
}

static void test_a_bare_file_of_no_known_kind(void **state) {
    (void)state;
    test_path notes = write_text("notes.txt", "hello");
    assert_false(read_paths((const char *[]){notes.text}, 1));
    assert_contains(loaded.error.message, "notes.txt: not a scene");
}

static int write_inputs(void **state) {
    (void)state;
    write_box("box.obj", 1, 2, 3);
    write_column("column.bvol");
    return setenv("BRUME_CACHE", scratch_path("cache").text, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_scales_then_rotates_then_moves),
        cmocka_unit_test(test_groups_carry_their_models),
        cmocka_unit_test(test_units_fit_and_stand),
        cmocka_unit_test(test_lights_and_sky),
        cmocka_unit_test(test_area_lights_projectors_and_switches),
        cmocka_unit_test(test_fog),
        cmocka_unit_test(test_the_atmosphere),
        cmocka_unit_test(test_zero_means_zero),
        cmocka_unit_test(test_cameras),
        cmocka_unit_test(test_keyframes),
        cmocka_unit_test(test_keyframed_cameras_and_models),
        cmocka_unit_test(test_render_options),
        cmocka_unit_test(test_water_has_presets_and_literal_zeros),
        cmocka_unit_test(test_a_file_saved_on_windows),
        cmocka_unit_test(test_the_search_folder_comes_second),
        cmocka_unit_test(test_mistakes_name_the_file_and_the_key),
        cmocka_unit_test(test_a_volume_takes_a_phase_function_and_a_fire),
        cmocka_unit_test(test_a_bare_volume_and_the_camera_go_into_a_room),
        cmocka_unit_test(test_a_bare_room_with_a_volume_gets_two_lamps),
        cmocka_unit_test(test_a_bare_volume_stands_on_a_solid_or_on_the_ground),
        cmocka_unit_test(test_a_bare_volume_alone_keeps_its_size),
        cmocka_unit_test(test_bare_volumes_from_blender_and_embergen_are_stood_up),
        cmocka_unit_test(test_bare_smoke_is_exposed_brighter_and_bare_fire_darker),
        cmocka_unit_test(test_a_faint_glow_is_not_drowned_by_daylight),
        cmocka_unit_test(test_a_bare_model_that_cannot_show_gets_a_warning),
        cmocka_unit_test(test_a_black_sky_over_a_model_s_own_lights_is_explained),
        cmocka_unit_test(test_a_bare_file_of_no_known_kind),
    };
    return cmocka_run_group_tests(tests, write_inputs, close_world);
}
