/* Lights, fog and the environment, as the snapshot shows them. */
#include "world/fixture.h"

#include "base/memory.h"

#include <math.h>

static brume_light add_light(brume_light_desc desc) {
    brume_light light;
    MUST(brume_world_add_light(world, &desc, &light, &error));
    return light;
}

static brume_texture add_texel(uint8_t red, brume_texels texels) {
    const brume_texture_desc desc = {
        .texels = texels, .width = 1, .height = 1, .rgba = (uint8_t[]){red, 0, 0, 255}};
    brume_texture texture;
    MUST(brume_world_add_texture(world, &desc, &texture, &error));
    return texture;
}

static void every_light_has_a_frame(void **state) {
    (void)state;
    add_light((brume_light_desc){.kind = BRUME_LIGHT_TUBE, .length_m = 3});
    add_light(
        (brume_light_desc){.kind = BRUME_LIGHT_RECTANGLE, .direction = {0, -3, 4}, .height_m = 2});
    add_light(
        (brume_light_desc){.kind = BRUME_LIGHT_SPOT, .direction = {1, 0, 0}, .up = {-5, 0, 0}});
    const brume_light moved = add_light((brume_light_desc){.kind = BRUME_LIGHT_SPOT});
    MUST(brume_world_move(world, moved.id, &(brume_transform){.rotation = {0, 0, 90}}, &error));
    const brume_snapshot_light *lights = snapshot_now()->lights;
    assert_point(brume_dvec3_cross(lights[0].direction, lights[0].up), 1, 0, 0, 1e-9);
    assert_near(lights[0].width_m, 3, 0);
    assert_point(lights[1].up, 0, 0.8, 0.6, 1e-9);
    assert_near(lights[1].width_m, 1, 0);
    assert_near(lights[1].height_m, 2, 0);
    assert_point(lights[2].up, 0, 1, 0, 1e-9);
    assert_point(lights[3].up, -1, 0, 0, 1e-9);
}

static void ids_are_unique_and_outlast_changes(void **state) {
    (void)state;
    gltf_writer file = begin_triangle();
    const brume_model model = add_model(save_with(
        &file, "lamps.gltf",
        "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}},"
        "'nodes': [{'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        " {'extensions': {'KHR_lights_punctual': {'light': 0}}}], 'scenes': [{'nodes': [0, 1]}]"));
    const brume_light gone = add_light((brume_light_desc){0}),
                      kept = add_light((brume_light_desc){0});
    add_instance((brume_instance_desc){.model = model});
    add_instance((brume_instance_desc){.model = model});
    uint64_t ids[6];
    assert_int_equal(snapshot_now()->light_count, BRUME_COUNT(ids));
    for (size_t index = 0; index < BRUME_COUNT(ids); index++) {
        ids[index] = snapshot_now()->lights[index].id;
        for (size_t earlier = 0; earlier < index; earlier++)
            assert_int_not_equal(ids[earlier], ids[index]);
    }
    MUST(brume_world_remove(world, gone.id, &error));
    MUST(brume_world_update_light(world, kept, &(brume_light_desc){.intensity = 5}, &error));
    add_instance((brume_instance_desc){.mesh = add_box(1, 1, 1)});
    for (size_t index = 1; index < BRUME_COUNT(ids); index++)
        assert_int_equal(snapshot_now()->lights[index - 1].id, ids[index]);
}

static void a_projector_is_listed_while_a_light_holds_it(void **state) {
    (void)state;
    const brume_texture red = add_texel(255, BRUME_TEXELS_COLOR);
    const brume_light first =
        add_light((brume_light_desc){.projector = add_texel(9, BRUME_TEXELS_COLOR)});
    const brume_light second = add_light((brume_light_desc){.projector = red});
    add_light((brume_light_desc){.projector = red});
    MUST(brume_world_remove(world, red.id, &error));
    const brume_snapshot *snapshot = snapshot_now();
    assert_int_equal(snapshot->texture_count, 2);
    assert_int_equal(snapshot->lights[1].projector, snapshot->lights[2].projector);
    const uint64_t serial = snapshot->textures[snapshot->lights[1].projector - 1].serial;
    const uint32_t revision = snapshot->material_revision;

    MUST(brume_world_move(world, second.id, &(brume_transform){.position = {1}}, &error));
    assert_int_equal(snapshot_now()->material_revision, revision);
    MUST(brume_world_remove(world, first.id, &error));
    snapshot = snapshot_now();
    assert_true(snapshot->material_revision > revision);
    assert_int_equal(snapshot->texture_count, 1);
    assert_int_equal(snapshot->textures[snapshot->lights[0].projector - 1].serial, serial);
}

static void a_light_keeps_to_its_instances_when_they_go(void **state) {
    (void)state;
    brume_instance boxes[3];
    for (size_t index = 0; index < BRUME_COUNT(boxes); index++)
        boxes[index] = add_instance((brume_instance_desc){.mesh = add_box(1, 1, 1)});
    add_light((brume_light_desc){.only_instances = (brume_instance[]){boxes[2], boxes[0]},
                                 .only_instance_count = 2});
    add_light((brume_light_desc){.only_instances = &boxes[1], .only_instance_count = 1});
    const brume_snapshot *snapshot = snapshot_now();
    assert_int_equal(snapshot->lights[0].chosen_count, 2);
    assert_int_equal(snapshot->lights[0].chosen_ids[0], snapshot->placements[0].id);
    assert_int_equal(snapshot->lights[0].chosen_ids[1], snapshot->placements[2].id);
    assert_int_equal(snapshot->lights[1].chosen_ids[0], snapshot->placements[1].id);

    MUST(brume_world_remove(world, boxes[1].id, &error));
    assert_int_equal(snapshot_now()->lights[1].chosen_count, 0);
    assert_int_equal(snapshot_now()->lights[1].flags, BRUME_SNAPSHOT_CHOSEN_ONLY);
}

static void impossible_lights_are_refused(void **state) {
    (void)state;
    const brume_texture color = add_texel(1, BRUME_TEXELS_COLOR);
    const struct {
        brume_light_desc desc;
        brume_result code;
        const char *cause;
    } cases[] = {
        {{.kind = BRUME_LIGHT_SUN, .projector = color}, BRUME_ERROR_ARGUMENT, "a sun cannot"},
        {{.kind = BRUME_LIGHT_SPOT, .projector = color, .outer_angle = 90},
         BRUME_ERROR_ARGUMENT,
         "below 90"},
        {{.projector = add_texel(1, BRUME_TEXELS_DATA)}, BRUME_ERROR_ARGUMENT, "TEXELS_COLOR"},
        {{.width_m = -1}, BRUME_ERROR_ARGUMENT, "width_m"},
        {{.only_instance_count = 1}, BRUME_ERROR_ARGUMENT, "only_instances is null"},
        {{.only_instances = &(brume_instance){color.id}, .only_instance_count = 1},
         BRUME_ERROR_HANDLE,
         "only_instances[0]"},
    };
    for (size_t index = 0; index < BRUME_COUNT(cases); index++)
        REFUSED(brume_world_add_light(world, &cases[index].desc, &(brume_light){0}, &error),
                cases[index].code, cases[index].cause);
}

static void fogs_come_change_and_go(void **state) {
    (void)state;
    brume_fog fog, extra;
    for (int index = 0; index < BRUME_MAX_FOGS; index++)
        MUST(brume_world_add_fog(world, &(brume_fog_desc){0}, &fog, &error));
    REFUSED(brume_world_add_fog(world, &(brume_fog_desc){0}, &extra, &error), BRUME_ERROR_LIMIT,
            "at most 8");
    assert_int_equal(snapshot_now()->fog_count, 8);
    assert_false(snapshot_now()->fogs[7].bounded);
    assert_int_equal(snapshot_now()->light_count, 1);

    REFUSED(brume_world_update_fog(world, fog, &(brume_fog_desc){.bounds_max = {1, 0, 1}}, &error),
            BRUME_ERROR_ARGUMENT, "every axis");
    MUST(brume_world_update_fog(world, fog, &(brume_fog_desc){.literal = BRUME_FIELD_DENSITY},
                                &error));
    assert_int_equal(snapshot_now()->fog_count, 7);
    MUST(brume_world_remove(world, fog.id, &error));
    MUST(brume_world_add_fog(world, &(brume_fog_desc){.density = 3}, &extra, &error));
    assert_near(snapshot_now()->fogs[7].extinction_per_m, 3, 0);
}

static void the_atmosphere_brings_a_sun_only_if_there_is_none(void **state) {
    (void)state;
    MUST(brume_world_set_environment(world, &(brume_environment_desc){.atmosphere = true}, &error));
    add_light((brume_light_desc){0});
    assert_int_equal(snapshot_now()->light_count, 2);
    assert_near(snapshot_now()->lights[1].intensity.y, 128000, 0);
    add_light((brume_light_desc){.kind = BRUME_LIGHT_SUN, .literal = BRUME_FIELD_INTENSITY});
    assert_int_equal(snapshot_now()->light_count, 1);
    const brume_environment_desc both = {.atmosphere = true, .color = {1}};
    REFUSED(brume_world_set_environment(world, &both, &error), BRUME_ERROR_ARGUMENT, "neither");
}

static void the_sun_of_a_picture_turns_with_it(void **state) {
    (void)state;
    enum {
        WIDTH = 254,
        HEIGHT = 127
    };
    static float rgb[HEIGHT][WIDTH][3];
    /* On the horizon, three quarters of the way across: at +Z. */
    rgb[HEIGHT / 2][WIDTH * 3 / 4][0] = 1e6f;
    brume_environment_desc desc = {.intensity = 2, .rotation = 90};
    MUST(brume_world_add_sky(world,
                             &(brume_sky_desc){.width = WIDTH, .height = HEIGHT, .rgb = **rgb},
                             &desc.sky, &error));
    MUST(brume_world_set_environment(world, &desc, &error));
    add_light((brume_light_desc){.kind = BRUME_LIGHT_SUN});
    assert_int_equal(snapshot_now()->light_count, 2);
    const brume_snapshot_light *sun = &snapshot_now()->lights[1];
    assert_int_equal(sun->flags, BRUME_SNAPSHOT_PART_OF_SKY);
    assert_point(sun->direction, -1, 0, 0, 1e-6);
    assert_near(sun->intensity.x, 2e6 * pow(BRUME_PI / HEIGHT, 2), 1);
    assert_near(sun->intensity.y, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_light_has_a_frame),
        WORLD_TEST(ids_are_unique_and_outlast_changes),
        WORLD_TEST(a_projector_is_listed_while_a_light_holds_it),
        WORLD_TEST(a_light_keeps_to_its_instances_when_they_go),
        WORLD_TEST(impossible_lights_are_refused),
        WORLD_TEST(fogs_come_change_and_go),
        WORLD_TEST(the_atmosphere_brings_a_sun_only_if_there_is_none),
        WORLD_TEST(the_sun_of_a_picture_turns_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
