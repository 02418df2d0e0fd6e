/* Terrains from generated heightmaps, judged by the triangles and textures that a snapshot shows.
 */
#include "heightmaps.h"
#include "scene/scene.h"
#include "support/picture_files.h"
#include "support/transcoding.h"
#include "surface.h"

#include <zlib.h>

/* Neither square nor whole tiles: it takes three by two. */
enum {
    WIDTH = 36,
    HEIGHT = 19
};

static double hills(int column, int row) {
    return 0.3 + 0.01 * column + 0.2 * sin(0.5 * column) * cos(0.4 * row);
}

static double ramp(int column, int row) {
    return 0.2 * column + 0.1 * row;
}

static const test_heightmap RAMP = {4, 3, ramp};

static bool try_terrain(brume_terrain_desc desc) {
    brume_model model;
    if (!brume_world_add_terrain(world, &desc, &model, &error) ||
        !brume_world_poll(world, model.id, true, &error))
        return false;
    add_instance((brume_instance_desc){.model = model});
    return true;
}

static const brume_snapshot *show_hills(void) {
    const test_path path = save_png("hills.png", (test_heightmap){WIDTH, HEIGHT, hills},
                                    SPNG_COLOR_TYPE_GRAYSCALE, 16);
    MUST(try_terrain((brume_terrain_desc){
        .path = path.text, .size_m = {350, 360}, .heights_m = {10, 50}, .tolerance_m = 0.25}));
    return snapshot_now();
}

/* Only the rim of the hills is open. */
static void assert_no_cracks(const brume_snapshot *snapshot) {
    assert_near(open_edge_length(snapshot), 2 * (350 + 360), 1e-3);
}

/* Single quotes stand for double ones. */
static bool read_scene(const char *text) {
    char *json = brume_format("%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    const test_path path = save_text("scene.json", json);
    free(json);
    const brume_scene_inputs inputs = {.paths = (const char *[]){path.text}, .path_count = 1};
    return brume_scene_read(world, &inputs, &options, &messages.log, &error);
}

static void every_pixel_is_within_the_tolerance_of_a_sheet_without_cracks(void **state) {
    (void)state;
    const brume_snapshot *snapshot = show_hills();
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++) {
            const surface_point point = surface_at(snapshot, 10 * column - 175, 20 * row - 180);
            assert_near(point.height, 10 + 40 * hills(column, row), 0.251);
            assert_near(point.uv.x, column / (WIDTH - 1.0), 1e-5);
            assert_near(point.uv.y, row / (HEIGHT - 1.0), 1e-5);
        }
    assert_no_cracks(snapshot);
    assert_string_equal(messages.text, "");
}

static const brume_snapshot *view_from(double z) {
    const brume_viewer viewer = {
        .camera = {.world_from_camera = brume_affine_translation((brume_dvec3){{-100, 60, z}}),
                   .fx = 200,
                   .fy = 200,
                   .cx = 500,
                   .cy = 500},
        .fire_lamp_count = 1,
        .waits = true,
        .width = 1000,
        .height = 1000,
        .budget = {.triangles = 1000000, .bytes = UINT64_MAX, .error_px = 1},
    };
    brume_world_set_viewer(world, &viewer);
    return snapshot_now();
}

static void tiles_coarsen_with_distance_and_still_meet(void **state) {
    (void)state;
    const size_t source_count = count_triangles(show_hills());
    const brume_snapshot *near = view_from(170);
    const size_t near_count = count_triangles(near);
    uint32_t levels = 0;
    for (uint32_t index = 0; index < near->placement_count; index++)
        levels |= 1U << near->placements[index].level;
    assert_true(levels & (levels - 1));
    assert_no_cracks(near);
    const brume_snapshot *far = view_from(1500);
    assert_true(near_count < source_count && count_triangles(far) < near_count / 2);
    assert_no_cracks(far);
}

static double level_ground(int column, int row) {
    (void)column, (void)row;
    return 0.5;
}

static void a_plain_takes_two_triangles_a_tile(void **state) {
    (void)state;
    const test_path path = save_exr("plain.exr", (test_heightmap){33, 17, level_ground});
    MUST(try_terrain((brume_terrain_desc){.path = path.text, .sea_floor_m = 10}));
    assert_int_equal(count_triangles(snapshot_now()), 4);
    assert_near(surface_at(snapshot_now(), 16, -8).height, 0.5, 0);
    assert_contains(messages.text, "no sea floor");
}

static void a_scene_file_places_every_kind_of_picture(void **state) {
    (void)state;
    save_png("grey.png", RAMP, SPNG_COLOR_TYPE_GRAYSCALE, 8);
    save_png("palette.png", RAMP, SPNG_COLOR_TYPE_INDEXED, 8);
    save_png("rgba.png", RAMP, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 16);
    save_exr("floats.exr", RAMP);
    MUST(read_scene("{'terrain': ["
                    "{'file': 'grey.png', 'size': 30, 'heights': [0, 3]},"
                    "{'file': 'palette.png', 'size': 30, 'position': [100, 0, 0]},"
                    "{'file': 'rgba.png', 'size': [3, 2], 'heights': [0, 0.3], 'scale': 10,"
                    " 'position': [200, 0, 0]},"
                    "{'file': 'floats.exr', 'size': 30, 'heights': [-1, 2], "
                    " 'position': [300, 1, 0]}]}"));
    for (int terrain = 0; terrain < 4; terrain++)
        assert_near(surface_at(snapshot_now(), 100 * terrain + 5, 5).height, 3 * ramp(2, 1) + 0.15,
                    terrain < 2 ? 0.02 : 1e-4);
    assert_contains(messages.text, "grey.png: with 8 bits");
    assert_null(strstr(messages.text, "rgba.png"));
}

static double ground_with_voids(int column, int row) {
    const double marks[] = {NAN, INFINITY, -32768};
    return row == 1 && column < 3 ? marks[column] : 250;
}

static void voids_take_the_nearest_height(void **state) {
    (void)state;
    const test_path path = save_exr("voids.exr", (test_heightmap){5, 3, ground_with_voids});
    MUST(try_terrain((brume_terrain_desc){.path = path.text}));
    for (int x = -2; x <= 2; x++)
        assert_near(surface_at(snapshot_now(), x, 0).height, 250, 1e-9);
    assert_contains(messages.text, "3 pixels have no height");
}

static double coast(int column, int row) {
    (void)row;
    return fmax(column - 12, 0);
}

static void a_flat_sea_shelves_down_from_a_sandy_shore(void **state) {
    (void)state;
    save_exr("coast.exr", (test_heightmap){21, 3, coast});
    MUST(read_scene("{'terrain': {'file': 'coast.exr', 'size': 1000, 'sea_floor': 6}}"));
    const brume_snapshot *snapshot = snapshot_now();
    const double shore_x = 125;
    assert_near(surface_at(snapshot, shore_x, 0).height, 0, 0.15);
    for (int out = 20; out <= 600; out += 20)
        assert_near(surface_at(snapshot, shore_x - out, 0).height, 6 * expm1(-out / 120.0), 0.4);
    assert_near(surface_at(snapshot, 400, 0).height, 6, 0.4);
    assert_true(color_at(snapshot, shore_x, 0).x > color_at(snapshot, 400, 0).x + 20);
}

static void a_picture_is_draped_upright_across_the_tiles(void **state) {
    (void)state;
    static const uint8_t quarters[4][4] = {{200, 0, 0}, {0, 200, 0}, {0, 0, 200}, {90, 90, 90}};
    write_png(scratch_path("quarters.png").text,
              &(brume_display_image){2, 2, (const uint8_t *)quarters}, false);
    save_exr("wide.exr", (test_heightmap){WIDTH, HEIGHT, level_ground});
    MUST(read_scene("{'terrain': {'file': 'wide.exr', 'color': 'quarters.png'}}"));
    for (int quarter = 0; quarter < 4; quarter++) {
        const brume_vec3 color =
            color_at(snapshot_now(), quarter % 2 ? 17 : -17, quarter / 2 ? 8.5 : -8.5);
        for (int channel = 0; channel < 3; channel++)
            assert_near(color.raw[channel], quarters[quarter][channel], 6);
    }
}

static double nothing(int column, int row) {
    (void)column, (void)row;
    return NAN;
}

/* Its header declares a width of 65,540. */
static test_path save_oversized(brume_writer png) {
    png.items[17] = 1;
    const uint32_t checksum = crc32(0, png.items + 12, 17);
    for (int byte = 0; byte < 4; byte++)
        png.items[29 + byte] = checksum >> (24 - 8 * byte);
    return save_bytes("huge.png", brume_writer_bytes(&png));
}

static void assert_file_is_refused(test_path path, brume_result code, const char *cause) {
    REFUSED(try_terrain((brume_terrain_desc){.path = path.text}), code, cause);
    assert_contains(error.message, path.text);
}

static void bad_files_are_refused_by_name(void **state) {
    (void)state;
    const test_path good = save_png("good.png", RAMP, SPNG_COLOR_TYPE_GRAYSCALE, 16);
    const brume_writer png = load_bytes(good.text);
    const test_path cut = save_bytes("cut.png", (brume_bytes){png.items, 50});
    assert_file_is_refused(cut, BRUME_ERROR_CORRUPT, "truncated");
    assert_file_is_refused(save_oversized(png), BRUME_ERROR_LIMIT, "65540x3");
    assert_file_is_refused(save_text("survey.tif", "II*"), BRUME_ERROR_UNSUPPORTED, "TIFF");
    assert_file_is_refused(save_exr("line.exr", (test_heightmap){5, 1, ramp}), BRUME_ERROR_CORRUPT,
                           "at least 2 pixels");
    assert_file_is_refused(save_exr("void.exr", (test_heightmap){2, 2, nothing}),
                           BRUME_ERROR_CORRUPT, "no pixel has a height");
    REFUSED(try_terrain((brume_terrain_desc){.path = good.text, .color_path = cut.text}),
            BRUME_ERROR_CORRUPT, "colour picture cut.png");
    free(png.items);
}

static void bad_settings_are_refused_by_name(void **state) {
    (void)state;
    REFUSED(try_terrain((brume_terrain_desc){0}), BRUME_ERROR_ARGUMENT, "give a path");
    REFUSED(try_terrain((brume_terrain_desc){.path = "a.png", .size_m = {1, NAN}}),
            BRUME_ERROR_ARGUMENT, "a.png: size_m");
    REFUSED(read_scene("{'terrain': {'file': 'a.png', 'size': [1, 2, 3]}}"), BRUME_ERROR_CORRUPT,
            "terrain.size");
    REFUSED(read_scene("{'terrain': [{'file': 'a.png', 'heights': [0, 0]}]}"), BRUME_ERROR_CORRUPT,
            "terrain[0].heights");
    REFUSED(read_scene("{'terrain': {'file': 'absent.png'}}"), BRUME_ERROR_FILE, "absent.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_pixel_is_within_the_tolerance_of_a_sheet_without_cracks),
        WORLD_TEST(tiles_coarsen_with_distance_and_still_meet),
        WORLD_TEST(a_plain_takes_two_triangles_a_tile),
        WORLD_TEST(a_scene_file_places_every_kind_of_picture),
        WORLD_TEST(voids_take_the_nearest_height),
        WORLD_TEST(a_flat_sea_shelves_down_from_a_sandy_shore),
        WORLD_TEST(a_picture_is_draped_upright_across_the_tiles),
        WORLD_TEST(bad_files_are_refused_by_name),
        WORLD_TEST(bad_settings_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
