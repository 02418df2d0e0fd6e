/* A scene that changes between frames. The camera is orthographic and sees from -4 to 4 m. */
#include "fixture.h"
#include "support/vdb_writer.h"

#include <math.h>

static brume_view view;
static BRUME_ARRAY(brume_id) leftovers;

enum {
    SIZE = 32,
    OUTPUTS = BRUME_OUTPUT_LINEAR | BRUME_OUTPUT_DEPTH | BRUME_OUTPUT_MOTION | BRUME_OUTPUT_ID |
              BRUME_OUTPUT_TRANSMITTANCE
};

static brume_camera add_camera(double x) {
    brume_camera camera;
    MUST(brume_camera_create(context,
                             SIZED(camera_desc, .projection = BRUME_PROJECTION_ORTHOGRAPHIC,
                                   .position = {x, 0, 10}, .target = {x, 0, 0}, .height_m = 8),
                             &camera));
    return camera;
}

static int begin_test(void **state) {
    (void)state;
    MUST(brume_context_set_option(context, "gi", "sky"));
    MUST(brume_scene_set_environment(context, SIZED(environment_desc)));
    MUST(brume_scene_set_camera(context, add_camera(0)));
    return brume_view_create(context, SIZED(view_desc, .width = SIZE, .height = SIZE), &view);
}

/* Some are gone already. */
static int end_test(void **state) {
    (void)state;
    while (leftovers.count)
        brume_object_destroy(context, leftovers.items[--leftovers.count]);
    return brume_object_destroy(context, view.id);
}

static brume_picture read_from(brume_view source) {
    brume_picture *picture = SIZED(picture);
    MUST(brume_view_read(context, source, picture));
    return *picture;
}

static void queue(brume_view target, brume_camera camera) {
    MUST(brume_view_render(
        context, target,
        SIZED(frame_desc, .camera = camera, .samples = 1, .outputs = OUTPUTS, .wait = true)));
}

static brume_picture draw(void) {
    queue(view, (brume_camera){0});
    return read_from(view);
}

static size_t pixel_at(const brume_picture *picture, double x, double y) {
    const double per_m = picture->height / 8.0;
    return (size_t)(picture->height / 2.0 - y * per_m) * picture->width +
           (size_t)(picture->width / 2.0 + x * per_m);
}

static double red_at(brume_picture picture, double x, double y) {
    return picture.linear[4 * pixel_at(&picture, x, y)];
}

static brume_id instance_at(brume_picture picture, double x, double y) {
    brume_instance instance;
    MUST(brume_instance_find(context, picture.id[pixel_at(&picture, x, y)], &instance));
    return instance.id;
}

static brume_material add_material(const brume_material_desc *desc) {
    brume_material material;
    MUST(brume_material_create(context, desc, &material));
    return material;
}

static brume_instance add_instance(const brume_instance_desc *desc) {
    brume_instance instance;
    MUST(brume_instance_create(context, desc, &instance));
    brume_array_push(&leftovers, instance.id);
    return instance;
}

static brume_instance add_square(double x, brume_material material) {
    const brume_part_desc part = square_part(material);
    brume_mesh mesh;
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = &part, .part_count = 1), &mesh));
    const brume_instance instance =
        add_instance(SIZED(instance_desc, .mesh = mesh, .transform.position = {x}));
    MUST(brume_object_destroy(context, mesh.id));
    return instance;
}

static brume_instance add_glowing_square(double x, double nits) {
    return add_square(x, add_material(SIZED(material_desc, .emission_nits = {nits})));
}

static void instances_come_move_and_go(void **state) {
    (void)state;
    assert_int_equal(instance_at(draw(), 0, 0), 0);
    const brume_instance first = add_glowing_square(-2, 5);
    assert_int_equal(instance_at(draw(), -2, 0), first.id);

    const brume_instance second = add_glowing_square(2, 7);
    MUST(brume_object_move(context, first.id, &(brume_transform){.position = {-2, 2, 1}}));
    brume_picture picture = draw();
    assert_int_equal(instance_at(picture, -2, 0), 0);
    assert_near(red_at(picture, -2, 2), 5, 0.01);
    assert_near(red_at(picture, 2, 0), 7, 0.01);
    assert_near(picture.depth[pixel_at(&picture, -2, 2)], 9, 1e-3);
    assert_near(picture.motion[2 * pixel_at(&picture, -2, 2) + 1], 8, 0.01);
    picture = draw();
    assert_near(picture.motion[2 * pixel_at(&picture, -2, 2) + 1], 0, 0.01);

    MUST(brume_object_destroy(context, first.id));
    picture = draw();
    assert_near(red_at(picture, -2, 2), 0, 0);
    assert_int_equal(instance_at(picture, 2, 0), second.id);
}

static void frames_in_flight_keep_what_is_destroyed(void **state) {
    (void)state;
    for (int frame = 1; frame <= BRUME_MAX_UNREAD_PICTURES; frame++) {
        const brume_instance square = add_glowing_square(0, frame);
        queue(view, (brume_camera){0});
        MUST(brume_object_destroy(context, square.id));
    }
    assert_int_equal(brume_view_render(context, view, NULL), BRUME_ERROR_LIMIT);
    for (int frame = 1; frame <= BRUME_MAX_UNREAD_PICTURES; frame++)
        assert_near(red_at(read_from(view), 0, 0), frame, 0.01);
    assert_int_equal(brume_view_read(context, view, SIZED(picture)), BRUME_ERROR_ARGUMENT);
}

static void lights_and_materials_change(void **state) {
    (void)state;
    brume_material_desc *matte = SIZED(material_desc, .literal = BRUME_FIELD_SPECULAR);
    const brume_material material = add_material(matte);
    add_square(0, material);
    brume_light light;
    MUST(brume_light_create(
        context,
        SIZED(light_desc, .kind = BRUME_LIGHT_SUN, .direction = {0, 0, -1}, .intensity = M_PI),
        &light));
    brume_array_push(&leftovers, light.id);
    assert_near(red_at(draw(), 0, 0), 1, 0.01);
    MUST(brume_object_move(context, light.id, &(brume_transform){.rotation = {0, 60, 0}}));
    assert_near(red_at(draw(), 0, 0), 0.5, 0.01);

    matte->color[0] = 0.25;
    MUST(brume_material_update(context, material, matte));
    MUST(brume_light_update(context, light,
                            SIZED(light_desc, .position = {0, 0, 10}, .intensity = 800 * M_PI)));
    assert_near(red_at(draw(), 0, 0), 2, 0.02);
    MUST(brume_object_destroy(context, light.id));
    assert_near(red_at(draw(), 0, 0), 0, 0);
}

static void textures_and_models_come_from_files_or_memory(void **state) {
    (void)state;
    uint8_t top_half[16][16][4] = {0};
    for (int texel = 0; texel < 256; texel++) {
        top_half[texel / 16][texel % 16][0] = texel < 128 ? 255 : 0;
        top_half[texel / 16][texel % 16][3] = 255;
    }
    const test_path png = scratch_path("half.png");
    MUST(brume_picture_write(context,
                             SIZED(picture, .width = 16, .height = 16, .display = top_half[0][0]),
                             SIZED(write_desc, .path = png.text)));
    brume_texture built, loaded;
    MUST(brume_texture_create(
        context, SIZED(texture_desc, .width = 16, .height = 16, .rgba = top_half[0][0]), &built));
    MUST(brume_texture_create(context, SIZED(texture_desc, .path = png.text), &loaded));
    add_square(-2,
               add_material(SIZED(material_desc, .emission_nits = {4}, .emission_texture = built)));

    gltf_writer gltf = gltf_begin();
    gltf_add(&gltf, "nodes", "{'mesh': %d}", gltf_add_quad(&gltf, -1));
    const test_path glb = gltf_save(&gltf, "quad.glb");
    brume_model model;
    MUST(brume_model_create(context, SIZED(model_desc, .path = glb.text), &model));
    const brume_material material =
        add_material(SIZED(material_desc, .emission_nits = {4}, .emission_texture = loaded));
    add_instance(
        SIZED(instance_desc, .model = model, .material = material, .transform.position = {2}));

    const brume_picture picture = draw();
    for (int x = -2; x <= 2; x += 4) {
        assert_near(red_at(picture, x, 0.6), 4, 0.5);
        assert_near(red_at(picture, x, -0.4), 0, 0.5);
    }
}

static double transmittance_at(brume_picture picture, double x, double y) {
    return picture.transmittance[pixel_at(&picture, x, y)];
}

static void volumes_come_from_files_or_memory_and_move(void **state) {
    (void)state;
    static float ones[16 * 16 * 16];
    for (size_t index = 0; index < BRUME_COUNT(ones); index++)
        ones[index] = 1;
    const test_path vdb = scratch_path("cube.vdb");
    VDB_WRITE(vdb.text, {.name = "density", .last = {15, 15, 15}, .constant = 1});
    const brume_grid_desc *sources[] = {SIZED(grid_desc, .counts = {16, 16, 16}, .values = ones),
                                        SIZED(grid_desc, .path = vdb.text)};
    for (size_t source = 0; source < BRUME_COUNT(sources); source++) {
        brume_volume_desc *desc = SIZED(volume_desc, .fit.units_m = 0.125, .density = 0.5);
        brume_volume volume;
        MUST(brume_grid_create(context, sources[source], &desc->grid));
        MUST(brume_volume_create(context, desc, &volume));
        brume_array_push(&leftovers, volume.id);
        assert_near(transmittance_at(draw(), 1, 1), exp(-1), 0.03);
        MUST(brume_object_move(context, volume.id,
                               &(brume_transform){.position = {-3}, .scale = {1, 1, 2}}));
        assert_near(transmittance_at(draw(), 1, 1), 1, 0);
        assert_near(transmittance_at(draw(), -2, 1), exp(-2), 0.03);
        MUST(brume_object_destroy(context, volume.id));
        assert_near(transmittance_at(draw(), -2, 1), 1, 0);
    }
}

static double lopsided_puff(brume_dvec3 point) {
    return fmax(1 - brume_dvec3_dot(point, point) / 144, 0) * (12 + point.x) / 12;
}

static void the_transmittance_query_agrees_with_the_picture(void **state) {
    (void)state;
    const test_path path = scratch_path("puff.vdb");
    VDB_WRITE(path.text,
              {"density", .first = {-12, -12, -12}, .last = {12, 12, 12}, .field = lopsided_puff});
    brume_volume_desc *desc =
        SIZED(volume_desc, .fit.units_m = 0.25, .density = 0.25, .transform.scale = {1, 0.7, 1.2});
    MUST(brume_grid_create(context, SIZED(grid_desc, .path = path.text), &desc->grid));
    for (int copy = 0; copy < 2; copy++) {
        brume_volume volume;
        desc->transform.position[0] = desc->transform.position[2] = copy;
        desc->transform.rotation[1] = desc->transform.rotation[2] = 50 * copy;
        MUST(brume_volume_create(context, desc, &volume));
        brume_array_push(&leftovers, volume.id);
    }
    const brume_picture picture = draw();
    assert_true(picture.transmittance[pixel_at(&picture, 0, 0)] < 0.3);
    for (int pixel = 0; pixel < SIZE * SIZE; pixel++) {
        const int column = pixel % SIZE, row = pixel / SIZE;
        const double x = 8 * (column + 0.5) / SIZE - 4, y = 4 - 8 * (row + 0.5) / SIZE;
        double transmittance;
        MUST(brume_scene_transmittance(
            context, SIZED(transmittance_desc, .from = {x, y, 10}, .to = {x, y, -10}),
            &transmittance));
        assert_near(transmittance, picture.transmittance[pixel], 0.015);
    }
}

static void views_have_their_own_sizes_cameras_and_motion(void **state) {
    (void)state;
    const brume_instance square = add_glowing_square(0, 3);
    const brume_camera aside = add_camera(2);
    brume_view other;
    MUST(brume_view_create(context, SIZED(view_desc, .width = 48, .height = 16), &other));
    brume_array_push(&leftovers, other.id);
    queue(other, aside);
    queue(view, (brume_camera){0});
    assert_near(red_at(read_from(view), 0, 0), 3, 0.01);
    assert_near(red_at(read_from(other), -2, 0), 3, 0.01);

    MUST(brume_object_move(context, square.id, &(brume_transform){.position = {0.5}}));
    queue(view, (brume_camera){0});
    queue(other, aside);
    const brume_picture first = read_from(view), second = read_from(other);
    assert_near(first.motion[2 * pixel_at(&first, 0.5, 0)], -2, 0.01);
    assert_near(second.motion[2 * pixel_at(&second, -1.5, 0)], -1, 0.01);
}

static void a_view_is_resized_between_real_time_frames(void **state) {
    (void)state;
    add_glowing_square(0, 3);
    static const struct {
        const char *text;
        uint32_t width;
    } sizes[] = {{"32x32", 32}, {"65x33", 65}, {"1x1", 1}, {"40x40", 40}};
    for (size_t index = 0; index < BRUME_COUNT(sizes); index++) {
        MUST(brume_view_set_option(context, view, "size", sizes[index].text));
        MUST(brume_view_render(context, view, SIZED(frame_desc, .discard = true)));
        MUST(brume_view_render(context, view, SIZED(frame_desc, .outputs = BRUME_OUTPUT_LINEAR)));
        const brume_picture picture = read_from(view);
        assert_int_equal(picture.width, sizes[index].width);
        assert_null(picture.display);
        assert_near(red_at(picture, 0, 0), 3, picture.width > 1 ? 0.05 : 3);
    }
    brume_stats *stats = SIZED(stats);
    MUST(brume_view_stats(context, view, stats));
    assert_int_equal(stats->frame_count, 2 * BRUME_COUNT(sizes));
    assert_int_equal(stats->triangles, 2);
}

#define FRAME_TEST(function) cmocka_unit_test_setup_teardown(function, begin_test, end_test)

int main(void) {
    const struct CMUnitTest tests[] = {
        FRAME_TEST(instances_come_move_and_go),
        FRAME_TEST(frames_in_flight_keep_what_is_destroyed),
        FRAME_TEST(lights_and_materials_change),
        FRAME_TEST(textures_and_models_come_from_files_or_memory),
        FRAME_TEST(volumes_come_from_files_or_memory_and_move),
        FRAME_TEST(the_transmittance_query_agrees_with_the_picture),
        FRAME_TEST(views_have_their_own_sizes_cameras_and_motion),
        FRAME_TEST(a_view_is_resized_between_real_time_frames),
    };
    const int failures = cmocka_run_group_tests(tests, open_context, close_context);
    free(leftovers.items);
    return failures;
}
