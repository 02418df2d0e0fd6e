#include "render/scene/scene.h"

#include <string.h>

static uint32_t derive_flags(const brume_material_data *material) {
    const bool blended = material->flags & BRUME_MATERIAL_BLENDED;
    if (!blended && material->transmission <= 0)
        return material->flags & BRUME_MATERIAL_MASKED ? BRUME_MATERIAL_HAS_HOLES : 0;
    const uint32_t patchy = 1U << BRUME_SLOT_TRANSMISSION | 1U << BRUME_SLOT_METALLIC_ROUGHNESS;
    const float least_glass =
        material->used_slots & patchy ? 0 : material->transmission * (1 - material->metallic);
    const bool never_opaque = least_glass > BRUME_OPAQUE_BELOW ||
                              (blended && 1 - material->base_color.w > BRUME_OPAQUE_BELOW);
    return BRUME_MATERIAL_HAS_HOLES | BRUME_MATERIAL_SEE_THROUGH |
           (never_opaque ? BRUME_MATERIAL_NEVER_OPAQUE : 0);
}

static void assign(brume_table *table, const uint32_t *numbers, uint32_t count) {
    uint32_t *items = brume_table_reset(table, count, sizeof *items);
    for (uint32_t i = 0; i < count; i++)
        items[i] = numbers[i];
}

static void update_materials(brume_gpu_scene *scene, const brume_snapshot *snapshot) {
    brume_material_data *materials =
        brume_table_reset(&scene->materials, snapshot->material_count, sizeof *materials);
    for (uint32_t i = 0; i < snapshot->material_count; i++) {
        materials[i] = snapshot->materials[i];
        materials[i].flags |= derive_flags(&materials[i]);
    }
    assign(&scene->material_slots, snapshot->material_slots, snapshot->material_slot_count);
}

/* Returns the flags of all its materials. */
static uint32_t survey_materials(brume_gpu_scene *scene, const brume_snapshot *snapshot,
                                 uint32_t index) {
    const brume_placement *placement = &snapshot->placements[index];
    const brume_material_data *materials = scene->materials.items;
    uint32_t flags = 0;
    for (uint32_t part = 0; part < snapshot->meshes[placement->mesh].data->part_count; part++) {
        const uint32_t own =
            materials[snapshot->material_slots[placement->first_material_slot + part]].flags;
        const bool has_holes = own & BRUME_MATERIAL_HAS_HOLES;
        scene->placements[index].holed_parts |= has_holes << part % 8;
        scene->has_cutouts |= has_holes && !(own & BRUME_MATERIAL_NEVER_OPAQUE);
        flags |= own;
    }
    return flags;
}

static void list_placements(brume_gpu_scene *scene, const brume_snapshot *snapshot) {
    free(scene->placements);
    scene->placements = brume_allocate(snapshot->placement_count, sizeof *scene->placements);
    scene->see_through.count = 0;
    scene->has_holes = scene->has_cutouts = scene->has_mattes = scene->has_catchers = false;
    for (uint32_t i = 0; i < snapshot->placement_count; i++) {
        const uint32_t flags = survey_materials(scene, snapshot, i);
        scene->has_holes |= scene->placements[i].holed_parts != 0;
        scene->has_mattes |= snapshot->placements[i].matte != BRUME_MATTE_NONE;
        scene->has_catchers |= snapshot->placements[i].matte == BRUME_MATTE_SHADOW_CATCHER;
        if (flags & BRUME_MATERIAL_SEE_THROUGH)
            brume_array_push(&scene->see_through, i);
    }
}

const brume_resident_mesh *brume_gpu_scene_mesh(brume_gpu_scene *scene,
                                                const brume_snapshot_mesh *mesh) {
    return brume_residents_want(&scene->meshes, mesh->serial, sizeof(brume_resident_mesh));
}

static void update_geometries(brume_gpu_scene *scene, brume_gpu *gpu,
                              const brume_snapshot *snapshot) {
    const brume_gpu_geometry *geometries = scene->geometries.items;
    for (uint32_t i = 0; i < snapshot->mesh_count; i++) {
        if (!snapshot->meshes[i].data)
            continue;
        brume_resident_mesh *resident =
            brume_residents_want(&scene->meshes, snapshot->meshes[i].serial, sizeof *resident);
        if (!resident->storage)
            brume_resident_mesh_upload(resident, gpu, snapshot->meshes[i].data);
        if (!brume_bytes_equal(BRUME_BYTES(geometries[i]), BRUME_BYTES(resident->geometry)))
            *(brume_gpu_geometry *)brume_table_edit(&scene->geometries, i) = resident->geometry;
    }
    brume_residents_sweep(&scene->meshes, brume_resident_mesh_release);
}

static uint32_t cluster_count_of(const brume_snapshot *snapshot, uint32_t placement) {
    return snapshot->meshes[snapshot->placements[placement].mesh].data->cluster_count;
}

static bool update_spans(brume_gpu_scene *scene, const brume_snapshot *snapshot,
                         brume_error *error) {
    uint64_t count = 0;
    scene->cluster_count = 0;
    for (uint32_t i = 0; i < snapshot->placement_count; i++) {
        scene->cluster_count += cluster_count_of(snapshot, i);
        count += brume_divide_up(cluster_count_of(snapshot, i), BRUME_SPAN_CLUSTERS);
    }
    if (count > BRUME_MAX_SPANS)
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "the scene's instances need %llu runs of up to %u triangles; the limit "
                          "is %u",
                          (unsigned long long)count, BRUME_SPAN_CLUSTERS * BRUME_CLUSTER_SIZE,
                          BRUME_MAX_SPANS);
    brume_uvec2 *spans = brume_table_reset(&scene->spans, count, sizeof *spans);
    for (uint32_t i = 0; i < snapshot->placement_count; i++)
        for (uint32_t first = 0; first < cluster_count_of(snapshot, i);
             first += BRUME_SPAN_CLUSTERS)
            *spans++ = (brume_uvec2){{i, first}};
    return true;
}

static bool restructure(brume_gpu_scene *scene, brume_gpu *gpu, const brume_snapshot *snapshot,
                        brume_error *error) {
    if (!update_spans(scene, snapshot, error) ||
        (scene->material_revision != snapshot->material_revision &&
         !brume_textures_update(&scene->textures, gpu, snapshot, error)))
        return false;
    update_materials(scene, snapshot);
    assign(&scene->part_ids, snapshot->part_ids, snapshot->part_id_count);
    brume_table_reset(&scene->geometries, snapshot->mesh_count + snapshot->pose_count,
                      sizeof(brume_gpu_geometry));
    update_geometries(scene, gpu, snapshot);
    list_placements(scene, snapshot);
    brume_movements_forget(&scene->movements, snapshot->revision);
    brume_table_reset(&scene->instances, snapshot->placement_count, sizeof(brume_gpu_instance));
    brume_table_reset(&scene->previous_transforms, snapshot->placement_count,
                      sizeof(brume_gpu_transform));
    scene->structure_revision = snapshot->structure_revision;
    scene->material_revision = snapshot->material_revision;
    return true;
}

static bool change_levels(brume_gpu_scene *scene, brume_gpu *gpu, const brume_snapshot *snapshot,
                          brume_error *error) {
    if (!update_spans(scene, snapshot, error))
        return false;
    update_geometries(scene, gpu, snapshot);
    for (uint32_t i = 0; i < snapshot->pose_count; i++) {
        const uint32_t placement = snapshot->poses[i].placement;
        scene->changes.remeshed_poses |=
            scene->placements[placement].mesh != snapshot->placements[placement].mesh;
    }
    return true;
}

static brume_gpu_transform transform_from(const brume_affine *world_from_mesh, uint32_t flags) {
    return (brume_gpu_transform){
        .world_from_mesh = brume_matrix_from(world_from_mesh),
        .translation_low = brume_position_from(brume_affine_column(world_from_mesh, 3)).low,
        .flags =
            (brume_affine_determinant(world_from_mesh) < 0 ? BRUME_TRANSFORM_MIRRORED : 0) | flags,
    };
}

static uint32_t flags_of(const brume_placement *placement) {
    return (placement->movable ? BRUME_TRANSFORM_MOVABLE : 0) |
           (placement->matte != BRUME_MATTE_NONE ? BRUME_INSTANCE_IS_MATTE : 0) |
           (placement->matte == BRUME_MATTE_SHADOW_CATCHER ? BRUME_INSTANCE_IS_CATCHER : 0) |
           placement->level << BRUME_INSTANCE_LEVEL_SHIFT |
           placement->light_group << BRUME_INSTANCE_GROUP_SHIFT;
}

static void update_instance(brume_gpu_scene *scene, const brume_snapshot *snapshot,
                            uint32_t index) {
    const brume_placement *placement = &snapshot->placements[index];
    *(brume_gpu_instance *)brume_table_edit(&scene->instances, index) = (brume_gpu_instance){
        .transform = transform_from(&placement->world_from_mesh, flags_of(placement)),
        .geometry = placement->pose == BRUME_NONE ? placement->mesh
                                                  : snapshot->mesh_count + placement->pose,
        .first_material_slot = placement->first_material_slot,
        .id = placement->id,
        .moved_revision = snapshot->moved_revisions[index],
    };
    *(brume_gpu_transform *)brume_table_edit(&scene->previous_transforms, index) =
        transform_from(&placement->previous_world_from_mesh, flags_of(placement));
}

static void follow_bounds(brume_gpu_scene *scene, const brume_snapshot *snapshot, uint32_t index) {
    const brume_placement *placement = &snapshot->placements[index];
    brume_placement_state *state = &scene->placements[index];
    const brume_box bounds = brume_affine_box(&placement->world_from_mesh,
                                              placement->pose == BRUME_NONE
                                                  ? snapshot->meshes[placement->mesh].data->bounds
                                                  : snapshot->poses[placement->pose].bounds_mesh);
    if (!scene->changes.restructured)
        brume_movements_add(&scene->movements, snapshot->revision, state->bounds, bounds,
                            !state->movable);
    state->bounds = bounds;
    state->mesh = placement->mesh;
    state->movable = placement->movable;
}

bool brume_gpu_scene_update(brume_gpu_scene *scene, brume_gpu *gpu, const brume_snapshot *snapshot,
                            brume_error *error) {
    brume_scene_changes *changes = &scene->changes;
    changes->moved.count = 0;
    changes->restructured = scene->structure_revision != snapshot->structure_revision ||
                            scene->material_revision != snapshot->material_revision;
    changes->remeshed_poses = changes->restructured;
    if (changes->restructured ? !restructure(scene, gpu, snapshot, error)
                              : scene->level_revision != snapshot->level_revision &&
                                    !change_levels(scene, gpu, snapshot, error))
        return false;
    scene->level_revision = snapshot->level_revision;
    for (uint32_t i = 0; scene->revision != snapshot->revision && i < snapshot->placement_count;
         i++)
        if (changes->restructured || snapshot->moved_revisions[i] > scene->revision ||
            (changes->remeshed_poses && snapshot->placements[i].pose != BRUME_NONE)) {
            update_instance(scene, snapshot, i);
            follow_bounds(scene, snapshot, i);
            brume_array_push(&changes->moved, i);
        }
    scene->revision = snapshot->revision;
    return true;
}

static brume_resource declare_table(brume_table *table, const brume_frame *frame) {
    brume_table_upload(table, frame->gpu);
    return brume_graph_import(frame->graph, table->storage);
}

void brume_gpu_scene_declare(brume_gpu_scene *scene, brume_frame *frame, brume_resource posed) {
    const brume_texture_pages *pages = scene->textures.pages;
    frame->has_holes = scene->has_holes;
    frame->has_mattes = scene->has_mattes;
    frame->has_catchers = scene->has_catchers;
    frame->has_layers = scene->see_through.count > 0;
    frame->scene = (brume_inputs){
        .reads = {
            {"instances", declare_table(&scene->instances, frame)},
            {"previous_transforms", declare_table(&scene->previous_transforms, frame)},
            {"geometries", declare_table(&scene->geometries, frame)},
            {"spans", declare_table(&scene->spans, frame)},
            {"materials", declare_table(&scene->materials, frame)},
            {"material_slots", declare_table(&scene->material_slots, frame)},
            {"part_ids", declare_table(&scene->part_ids, frame)},
            {"textures", declare_table(&scene->textures.table, frame)},
            {"color_pages", brume_graph_import(frame->graph, pages[BRUME_TEXTURE_COLOR].image)},
            {"data_pages", brume_graph_import(frame->graph, pages[BRUME_TEXTURE_DATA].image)},
            {"normal_pages", brume_graph_import(frame->graph, pages[BRUME_TEXTURE_NORMAL].image)},
            {"posed", posed},
        }};
}

void brume_gpu_scene_free(brume_gpu_scene *scene) {
    free(scene->changes.moved.items);
    free(scene->movements.log.items);
    free(scene->placements);
    free(scene->see_through.items);
    brume_residents_free(&scene->meshes, brume_resident_mesh_release);
    brume_textures_free(&scene->textures);
    brume_table_free(&scene->materials);
    brume_table_free(&scene->material_slots);
    brume_table_free(&scene->part_ids);
    brume_table_free(&scene->geometries);
    brume_table_free(&scene->instances);
    brume_table_free(&scene->previous_transforms);
    brume_table_free(&scene->spans);
}
