/* Paths find each source of light once. */
#include "rooms.h"

#include <string.h>

enum {
    LAMP_COUNT = 200,
    SKY_WIDTH = 256,
    SKY_HEIGHT = 128
};

static void test_the_reference_lights_a_wall_as_200_lamps_do(void **state) {
    (void)state;
    static float expected[SIDE * SIDE * 4];
    uint64_t random = 9;
    SQUARE(MATTE(), .scale = {2, 2, 2});
    for (int i = 0; i < LAMP_COUNT; i++) {
        const brume_vec3 place = random_point(&random);
        const double x = 2 * place.x, y = 2 * place.y, height = 0.6 + 0.4 * place.z;
        const double candela = pow(100, random_unit(&random));
        LIGHT(.position = {x, y, height}, .intensity = candela, .range_m = 1000);
        for (size_t value = 0; value < BRUME_COUNT(expected); value++) {
            const brume_dvec3 point = pixel_center(value / 4);
            const double distance = hypot(hypot(point.x - x, point.y - y), height);
            expected[value] += (float)(candela * height / (M_PI * pow(distance, 3)));
        }
    }
    assert_error("the direct passes", difference(shoot(1), 1, expected), 0.01);
    use_method("reference");
    brume_picture picture = shoot(128);
    const double nits = mean_red(picture);
    assert_error("the reference's pixels", difference(picture, 1, expected), 0.06);
    picture.linear = expected;
    assert_error("the reference's mean", worse_error(0, nits, mean_red(picture)), 0.005);
}

/* A gradient, a bright cloud and a sun. Returns the nits of white ground under it. */
static double set_picture_sky(void) {
    static float rgb[SKY_HEIGHT][SKY_WIDTH][3];
    double lux = 0;
    for (int y = 0; y < SKY_HEIGHT / 2; y++)
        for (int x = 0; x < SKY_WIDTH; x++) {
            const bool is_sun = x / 2 == 40 && y / 2 == 15, is_cloud = x / 32 == 6 && y / 16 == 2;
            const double nits = is_sun ? 2e4 : is_cloud ? 40 : 1 + y / 16.0;
            const double polar = M_PI * (y + 0.5) / SKY_HEIGHT;
            rgb[y][x][0] = rgb[y][x][1] = rgb[y][x][2] = (float)nits;
            lux += nits * cos(polar) * sin(polar) * 2 * M_PI * M_PI / (SKY_WIDTH * SKY_HEIGHT);
        }
    brume_sky sky;
    MUST(brume_sky_create(
        context, SIZED(sky_desc, .width = SKY_WIDTH, .height = SKY_HEIGHT, .rgb = rgb[0][0]),
        &sky));
    keep(sky.id);
    ENVIRONMENT(.sky = sky, .rotation = 50);
    return lux / M_PI;
}

static void look_vertically(double height_m, double sign) {
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, height_m, 0},
         .target = {0, height_m + sign, 0}, .up = {0, 0, -1}, .height_m = 0.5);
}

/* A small tile high over wide ground sees nothing else, so its underside is as bright. */
static void test_a_picture_skys_sun_counts_once(void **state) {
    (void)state;
    const double nits = set_picture_sky();
    SQUARE(MATTE(), .rotation = {-90}, .scale = {1000, 1000, 1});
    SQUARE(MATTE(), .position = {0, 10}, .rotation = {90}, .scale = {0.3, 0.3, 1});
    for (int sign = -1; sign <= 1; sign += 2) {
        look_vertically(5, sign);
        for (size_t i = 0; i < METHOD_COUNT; i++)
            assert_error(methods[i], worse_error(0, mean_red(shoot_by(methods[i])), nits), 0.015);
    }
}

static void test_tinted_glass_tints_the_skys_light(void **state) {
    (void)state;
    static const double tint[] = {0.9, 0.6, 0.4};
    set_sky(4);
    SQUARE(GREY_WALL(0.5), .rotation = {-90});
    SQUARE(WALL(.transmission = 1, .color = {tint[0], tint[1], tint[2]}), .position = {0, 1},
           .rotation = {-90}, .scale = {100, 100, 1});
    look_vertically(0.5, -1);
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        const brume_picture picture = shoot_by(methods[i]);
        double worst = 0;
        for (int channel = 0; channel < 3; channel++)
            worst = worse_error(worst, mean_of_channel(picture, channel), 4 * 0.5 * tint[channel]);
        assert_error(methods[i], worst, 0.03);
    }
}

static double mean_of_group(brume_picture picture, uint32_t group, size_t channel) {
    const size_t pixel_count = (size_t)picture.width * picture.height;
    double sum = 0;
    for (size_t pixel = 0; pixel < pixel_count; pixel++)
        sum += picture.light_groups[group][3 * pixel + channel];
    return sum / (double)pixel_count;
}

/* Each source has a colour of its own, so a channel of the picture is one group's light. */
static void test_light_groups_hold_their_own_bounces_and_add_up(void **state) {
    (void)state;
    static const char *const names[] = {"lights", "emitters", "sky"};
    const brume_material grey = GREY_WALL(0.7);
    ENVIRONMENT(.color = {0, 0, 2});
    SQUARE(grey, .position = {0, -1}, .rotation = {-90}, .scale = {3, 3, 3});
    SQUARE(grey, .position = {0, 0, -1}, .scale = {3, 3, 3});
    BOX(WALL(.emission_nits = {0, 20}), .position = {0.7, -0.5}, .scale = {0.2, 0.2, 0.2});
    LIGHT(.position = {-0.7, 0, 0}, .color = {1}, .intensity = 10, .range_m = 100);
    LOOK(.position = {0, 0.5, 3}, .target = {0, -0.5, 0});
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        use_method(methods[i]);
        const brume_picture picture = shoot_layers(2);
        double worst = 0;
        for (uint32_t group = 0; group < picture.light_group_count; group++)
            for (int channel = 0; channel < 3; channel++) {
                const bool is_own = !strcmp(picture.light_group_names[group], names[channel]);
                const double whole = mean_of_channel(picture, channel);
                const double others = is_own ? 0 : whole;
                worst = worse_error(worst, mean_of_group(picture, group, channel) + others, whole);
            }
        assert_error(methods[i], worst, 0.03);
    }
}

/* Their tree is only refitted in these frames, while they cross the room and change places. */
static void test_emitters_that_move_in_real_time_light_as_still_ones_do(void **state) {
    (void)state;
    use_method("orca");
    add_room(GREY_WALL(0.5));
    brume_id panels[6];
    for (size_t i = 0; i < BRUME_COUNT(panels); i++)
        panels[i] = SQUARE(WALL(.emission_nits = {100.0 * (1 + i), 0, 0}),
                           .position = {0.5 * i - 1.25, 1.5, 1.8}, .scale = {0.1, 0.1, 0.1});
    set_option("temporal_antialiasing", "false");
    set_option("denoise", "false");
    play(1);
    for (size_t i = 0; i < BRUME_COUNT(panels); i++)
        MUST(brume_object_move(
            context, panels[i],
            &AT(.position = {1.25 - 0.5 * i, -1.5 + 0.5 * i, 1.2}, .scale = {0.1, 0.1, 0.1})));
    const double refitted = mean_red(play(1));
    assert_error("moved emitters", worse_error(0, refitted, mean_red(shoot_anew(2))), 0.04);
}

int run_source_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_the_reference_lights_a_wall_as_200_lamps_do),
        STAGE_TEST(test_emitters_that_move_in_real_time_light_as_still_ones_do),
        STAGE_TEST(test_a_picture_skys_sun_counts_once),
        STAGE_TEST(test_tinted_glass_tints_the_skys_light),
        STAGE_TEST(test_light_groups_hold_their_own_bounces_and_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
