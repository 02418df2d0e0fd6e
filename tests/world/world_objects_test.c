/* Handles, lifetimes, loading, and what a snapshot says has changed. */
#include "fixture.h"

#include <math.h>

static brume_material add_material(brume_material_desc desc) {
    brume_material material;
    MUST(brume_world_add_material(world, &desc, &material, &error));
    return material;
}

static brume_texture add_texture(uint8_t grey, brume_texels texels) {
    const uint8_t rgba[] = {grey, grey, grey, 255};
    const brume_texture_desc desc = {.texels = texels, .width = 1, .height = 1, .rgba = rgba};
    brume_texture texture;
    MUST(brume_world_add_texture(world, &desc, &texture, &error));
    return texture;
}

static const brume_material_data *material_of(const brume_snapshot *snapshot, uint32_t placement) {
    const uint32_t slot = snapshot->placements[placement].first_material_slot;
    return &snapshot->materials[snapshot->material_slots[slot]];
}

static void move_to(brume_instance instance, double x) {
    MUST(brume_world_move(world, instance.id, &(brume_transform){.position = {x}}, &error));
}

static test_path save_triangle(const char *name, const char *nodes) {
    gltf_writer file = begin_triangle();
    return save_with(&file, name, nodes);
}

static void stale_and_misplaced_handles_are_refused(void **state) {
    (void)state;
    const brume_mesh mesh = add_box(1, 1, 1);
    const brume_instance first = add_instance((brume_instance_desc){.mesh = mesh});
    MUST(brume_world_remove(world, first.id, &error));
    const brume_instance second = add_instance((brume_instance_desc){.mesh = mesh});
    assert_int_not_equal(first.id, second.id);

    const brume_transform rest = {0};
    REFUSED(brume_world_remove(world, first.id, &error), BRUME_ERROR_HANDLE, "not any more");
    REFUSED(brume_world_move(world, 0, &rest, &error), BRUME_ERROR_HANDLE, "null");
    REFUSED(brume_world_move(world, mesh.id, &rest, &error), BRUME_ERROR_HANDLE, "mesh");
    REFUSED(brume_world_poll(world, UINT64_MAX, false, &error), BRUME_ERROR_HANDLE, "not exist");
    brume_instance made = second;
    const brume_instance_desc wrong = {.label = "crate", .model = {mesh.id}};
    REFUSED(brume_world_add_instance(world, &wrong, &made, &error), BRUME_ERROR_HANDLE,
            "crate: the handle names no model");
    assert_int_equal(made.id, 0);
    assert_int_equal(snapshot_now()->placement_count, 1);
}

static void resources_last_while_they_are_used(void **state) {
    (void)state;
    const brume_mesh mesh = add_box(1, 2, 3);
    const brume_texture texture = add_texture(200, BRUME_TEXELS_COLOR);
    const brume_material material = add_material((brume_material_desc){.color_texture = texture});
    const brume_instance instance =
        add_instance((brume_instance_desc){.mesh = mesh, .material = material});
    MUST(brume_world_remove(world, mesh.id, &error));
    MUST(brume_world_remove(world, texture.id, &error));
    MUST(brume_world_remove(world, material.id, &error));
    const brume_snapshot *snapshot = snapshot_now();
    assert_int_equal(snapshot->meshes[0].data->triangle_count, 12);
    assert_int_equal(snapshot->textures[0].data->width, 1);

    MUST(brume_world_remove(world, instance.id, &error));
    snapshot = snapshot_now();
    assert_int_equal(snapshot->mesh_count + snapshot->texture_count + snapshot->material_count, 0);
}

static void a_move_touches_only_what_moved(void **state) {
    (void)state;
    const brume_mesh mesh = add_box(1, 1, 1);
    brume_instance instances[1000];
    for (size_t index = 0; index < BRUME_COUNT(instances); index++)
        instances[index] = add_instance((brume_instance_desc){.mesh = mesh});
    const brume_snapshot before = *snapshot_now();
    assert_int_equal(before.mesh_count, 1);
    assert_int_equal(snapshot_now()->revision, before.revision);

    move_to(instances[700], 5);
    move_to(instances[700], 7);
    move_to(instances[701], 0);
    const brume_snapshot *after = snapshot_at(1);
    assert_true(after->revision > before.revision);
    assert_int_equal(after->structure_revision, before.structure_revision);
    assert_int_equal(after->material_revision, before.material_revision);
    for (uint32_t index = 0; index < after->placement_count; index++) {
        assert_int_equal(after->moved_revisions[index] == after->revision, index == 700);
        assert_int_equal(after->placements[index].movable, index == 700);
    }
    const brume_placement *moved = &after->placements[700];
    assert_near(moved->world_from_mesh.rows[0][3] - moved->previous_world_from_mesh.rows[0][3], 7,
                0);
    assert_near(after->bounds.max.x, 8, 0);
}

static void survivors_keep_their_ids_and_their_past(void **state) {
    (void)state;
    const brume_mesh mesh = add_box(1, 1, 1);
    const brume_instance gone = add_instance((brume_instance_desc){.mesh = mesh});
    const brume_instance kept = add_instance((brume_instance_desc){.mesh = mesh});
    const uint32_t gone_id = snapshot_now()->placements[0].id;
    const uint32_t kept_id = snapshot_now()->placements[1].id;
    move_to(gone, 1);
    move_to(kept, 3);
    MUST(brume_world_remove(world, gone.id, &error));
    add_instance((brume_instance_desc){.mesh = mesh});

    const brume_snapshot *snapshot = snapshot_now();
    const brume_placement *placement = &snapshot->placements[0];
    assert_int_equal(snapshot->structure_revision, snapshot->revision);
    assert_int_equal(placement->id, kept_id);
    assert_near(placement->world_from_mesh.rows[0][3] -
                    placement->previous_world_from_mesh.rows[0][3],
                3, 0);
    assert_int_equal(brume_world_find_instance(world, kept_id).id, kept.id);
    assert_int_equal(brume_world_find_instance(world, gone_id).id, 0);
    assert_int_equal(brume_world_find_instance(world, 0).id, 0);
}

static void an_update_swaps_hides_or_changes_nothing(void **state) {
    (void)state;
    brume_instance_desc desc = {.mesh = add_box(1, 1, 1)};
    const brume_instance instance = add_instance(desc);
    snapshot_now();
    desc.mesh = add_box(4, 4, 4);
    MUST(brume_world_update_instance(world, instance, &desc, &error));
    assert_near(placed_bounds(snapshot_now(), 0).max.x, 4, 0);

    brume_instance_desc bad = {.mesh = add_box(9, 9, 9), .transform.position = {NAN}};
    REFUSED(brume_world_update_instance(world, instance, &bad, &error), BRUME_ERROR_ARGUMENT,
            "position");
    assert_near(placed_bounds(snapshot_now(), 0).max.x, 4, 0);

    for (int hidden = 1; hidden >= 0; hidden--) {
        desc.hidden = hidden;
        MUST(brume_world_update_instance(world, instance, &desc, &error));
        assert_int_equal(snapshot_now()->placement_count, !hidden);
    }
}

static void materials_change_without_the_structure(void **state) {
    (void)state;
    const brume_mesh mesh = add_box(1, 1, 1);
    const brume_material red = add_material((brume_material_desc){.color = {1, 0, 0}});
    add_instance((brume_instance_desc){.mesh = mesh});
    add_instance((brume_instance_desc){.mesh = mesh, .material = red});
    const uint32_t structure = snapshot_now()->structure_revision;
    assert_near(material_of(snapshot_now(), 0)->base_color.y, 1, 0);
    assert_near(material_of(snapshot_now(), 1)->base_color.y, 0, 0);

    brume_material_desc desc = {.literal = BRUME_FIELD_SPECULAR,
                                .color_texture = add_texture(9, BRUME_TEXELS_COLOR),
                                .emission_texture = add_texture(9, BRUME_TEXELS_COLOR)};
    MUST(brume_world_update_material(world, red, &desc, &error));
    const brume_snapshot *snapshot = snapshot_now();
    assert_int_equal(snapshot->structure_revision, structure);
    assert_int_equal(snapshot->material_revision, snapshot->revision);
    assert_int_equal(snapshot->texture_count, 1);
    assert_near(material_of(snapshot, 1)->specular, 0, 0);
    assert_near(material_of(snapshot, 1)->roughness, 0.5, 0);
    assert_int_equal(material_of(snapshot, 1)->used_slots,
                     1 << BRUME_SLOT_BASE_COLOR | 1 << BRUME_SLOT_EMISSION);

    desc.normal_texture = desc.color_texture;
    REFUSED(brume_world_update_material(world, red, &desc, &error), BRUME_ERROR_ARGUMENT,
            "normal_texture must hold BRUME_TEXELS_NORMAL");
}

static void equal_files_are_loaded_and_listed_once(void **state) {
    (void)state;
    const test_path path = save_triangle("twice.gltf", "'nodes': [{'mesh': 0}]");
    brume_model models[3];
    for (int index = 0; index < 2; index++)
        MUST(brume_world_add_model(world, &(brume_model_desc){.path = path.text}, &models[index],
                                   &error));
    MUST(brume_world_remove(world, models[0].id, &error));
    add_instance((brume_instance_desc){.model = models[1]});
    MUST(brume_world_wait(world, &error));
    add_instance((brume_instance_desc){.model = add_model(path)});
    assert_int_equal(brume_store_transcode_count(brume_world_store(world)), 1);
    assert_int_equal(snapshot_now()->placement_count, 2);
    assert_int_equal(snapshot_now()->mesh_count, 1);

    save_triangle("twice.gltf", "'nodes': [{'mesh': 0, 'translation': [20, 0, 0]}]");
    add_instance((brume_instance_desc){.model = add_model(path)});
    assert_near(placed_bounds(snapshot_now(), 2).min.x, 20, 0);
}

static void a_failed_file_is_reported_until_it_is_gone(void **state) {
    (void)state;
    const test_path path = scratch_path("missing.glb");
    brume_model model;
    MUST(brume_world_add_model(world, &(brume_model_desc){.path = path.text}, &model, &error));
    const brume_instance instance = add_instance((brume_instance_desc){.model = model});
    REFUSED(brume_world_poll(world, instance.id, true, &error), BRUME_ERROR_FILE, "missing.glb");
    assert_int_equal(snapshot_now()->placement_count, 0);
    MUST(brume_world_remove(world, model.id, &error));
    REFUSED(brume_world_wait(world, &error), BRUME_ERROR_FILE, "missing.glb");
    MUST(brume_world_remove(world, instance.id, &error));
    MUST(brume_world_wait(world, &error));
}

static void daylight_comes_only_without_other_light(void **state) {
    (void)state;
    assert_true(snapshot_now()->sky.is_atmosphere);
    assert_near(snapshot_now()->sky.aerial_perspective, 0, 0);
    assert_near(snapshot_now()->lights[0].intensity.x, 128000, 0);

    brume_light lamp;
    const brume_light_desc off = {.literal = BRUME_FIELD_INTENSITY};
    MUST(brume_world_add_light(world, &off, &lamp, &error));
    assert_false(snapshot_now()->sky.is_atmosphere);
    assert_int_equal(snapshot_now()->light_count, 0);
    MUST(brume_world_remove(world, lamp.id, &error));
    assert_int_equal(snapshot_now()->light_count, 1);

    const brume_environment_desc blue = {.color = {0, 0, 2}, .intensity = 3};
    MUST(brume_world_set_environment(world, &blue, &error));
    assert_int_equal(snapshot_now()->light_count, 0);
    assert_near(snapshot_now()->sky.color.z, 6, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(stale_and_misplaced_handles_are_refused),
        WORLD_TEST(resources_last_while_they_are_used),
        WORLD_TEST(a_move_touches_only_what_moved),
        WORLD_TEST(survivors_keep_their_ids_and_their_past),
        WORLD_TEST(an_update_swaps_hides_or_changes_nothing),
        WORLD_TEST(materials_change_without_the_structure),
        WORLD_TEST(equal_files_are_loaded_and_listed_once),
        WORLD_TEST(a_failed_file_is_reported_until_it_is_gone),
        WORLD_TEST(daylight_comes_only_without_other_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
