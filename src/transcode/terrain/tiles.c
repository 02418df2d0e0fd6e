#include "transcode/terrain/tiles.h"

#include "base/jobs.h"
#include "import/model/progress.h"
#include "transcode/terrain/bumps.h"
#include "transcode/terrain/tile_mesh.h"

#include <stdio.h>

static const float BUMP_STRENGTHS[] = {[BRUME_TILE_LAND] = 1, [BRUME_TILE_SAND] = 0.12F};

/* Plants and rubble shadow themselves, and so lack the sheen of a smooth face at a low angle. */
static brume_material_data ground_material(const brume_ground *ground, uint32_t bumps_texture) {
    brume_material_data material = brume_material_default();
    material.metallic = material.specular = 0;
    material.used_slots = 1U << BRUME_SLOT_BASE_COLOR | 1U << BRUME_SLOT_NORMAL;
    const brume_vec2 repeats = glms_vec2_divs(brume_ground_size_m(ground), BRUME_BUMPS_SIDE_M);
    brume_texture_use *bumps = &material.textures[BRUME_SLOT_NORMAL];
    bumps->index = bumps_texture;
    bumps->u_from_uv.x = repeats.x;
    bumps->v_from_uv.y = repeats.y;
    return material;
}

static void add_empty_tile(brume_model_source *model, const brume_ground *ground, uint32_t tile,
                           uint32_t bumps_texture) {
    char text[32];
    snprintf(text, sizeof text, "tile %u, %u", tile % ground->tile_columns,
             tile / ground->tile_columns);
    const uint32_t name = brume_model_source_name(model, text);
    brume_model_node node = brume_model_node_default();
    node.mesh = tile;
    node.marks = BRUME_NODE_IS_GROUP;
    brume_array_push(&model->nodes, node);
    brume_array_push(&model->node_names, name);
    brume_array_push(&model->meshes, (brume_writer){0});
    brume_array_push(&model->textures, (brume_writer){0});
    brume_material_data material = ground_material(ground, bumps_texture);
    for (int part = 0; part < BRUME_TILE_PART_COUNT; part++) {
        material.normal_scale = BUMP_STRENGTHS[part];
        brume_array_push(&model->part_materials, model->materials.count);
        brume_array_push(&model->materials, material);
        brume_array_push(&model->material_names, name);
    }
}

typedef struct tile_work {
    const brume_tiles_desc *desc;
    brume_model_source *model;
    brume_shared_progress progress;
    brume_error *errors; /* for each tile */
} tile_work;

static void fill_tile(void *user, size_t tile) {
    tile_work *work = user;
    const brume_tiles_desc *desc = work->desc;
    brume_model_source *model = work->model;
    brume_texture_use color = {.index = tile};
    if (brume_tile_mesh_encode(desc->triangulation, tile, desc->tolerance_m,
                               &model->meshes.items[tile], &work->errors[tile]))
        brume_tile_color_encode(&desc->painter, tile, &color, &model->textures.items[tile],
                                &work->errors[tile]);
    brume_material_data *materials = &model->materials.items[tile * BRUME_TILE_PART_COUNT];
    for (int part = 0; part < BRUME_TILE_PART_COUNT; part++)
        materials[part].textures[BRUME_SLOT_BASE_COLOR] = color;
    brume_shared_progress_add(&work->progress, 1);
}

static bool fill_tiles(const brume_tiles_desc *desc, brume_model_source *model,
                       brume_error *error) {
    const size_t count = model->nodes.count;
    tile_work work = {desc, model, BRUME_SHARED_PROGRESS(desc->log, "tiles", count),
                      brume_allocate(count, sizeof *work.errors)};
    brume_parallel_for(count, fill_tile, &work);
    size_t tile = 0;
    while (tile < count && work.errors[tile].code == BRUME_OK)
        tile++;
    if (tile < count)
        *error = work.errors[tile];
    free(work.errors);
    return tile == count;
}

bool brume_tiles_build(const brume_tiles_desc *desc, brume_model_source *model,
                       brume_error *error) {
    const brume_ground *ground = desc->triangulation->ground;
    const uint32_t count = ground->tile_columns * ground->tile_rows, bumps_texture = count;
    for (uint32_t tile = 0; tile < count; tile++)
        add_empty_tile(model, ground, tile, bumps_texture);
    brume_array_push(&model->textures, (brume_writer){0});
    return brume_bumps_encode(&model->textures.items[bumps_texture], error) &&
           fill_tiles(desc, model, error);
}
