#include "transcode/progressive/pieces.h"

#include "base/jobs.h"
#include "format/progressive_piece.h"
#include "transcode/progressive/simplify.h"

#include <meshoptimizer.h>

/* What a client has once a piece is there. Coarse meshes are sent besides the whole ones, so they
 * are few and small; a texture's levels are each sent once. */
typedef struct stage {
    brume_simplify_goal goal; /* with a share of 1, the whole mesh */
    uint32_t least_triangles; /* a smaller mesh stays as it was */
    uint32_t missing_levels, most_side;
} stage;

static const stage stages[] = {
    {{1.0F / 32, 0.05F}, 0, 3, 128},
    {{1.0F / 8, 0.01F}, 16384, 2, 512},
    {{1, 0}, 0, 1, BRUME_TEXTURE_MAX_SIZE},
    {{1, 0}, 0, 0, BRUME_TEXTURE_MAX_SIZE},
};

enum {
    STAGE_COUNT = BRUME_COUNT(stages),
    /* Up to this side a texture may be a palette, whose mips have the wrong colours. */
    ALWAYS_SENT_SIDE = 32
};

/* At each stage, the coarse mesh that is sent, or the whole one, or neither. */
typedef struct mesh_plan {
    brume_writer coarse[STAGE_COUNT];
    uint32_t whole_stage;
} mesh_plan;

typedef struct model_plan {
    const brume_model_data *model;
    mesh_plan *meshes;
} model_plan;

static void plan_mesh(void *user, size_t index) {
    const model_plan *plan = user;
    const brume_mesh_data *mesh = &plan->model->meshes[index].data;
    mesh_plan *steps = &plan->meshes[index];
    for (; stages[steps->whole_stage].goal.share < 1; steps->whole_stage++) {
        const stage *row = &stages[steps->whole_stage];
        if (mesh->triangle_count >= row->least_triangles &&
            !brume_simplify_mesh(mesh, row->goal, &steps->coarse[steps->whole_stage]))
            break;
    }
}

static void add_meshes(const model_plan *plan, uint32_t stage_index, brume_model_piece *piece) {
    for (uint32_t index = 0; index < plan->model->mesh_count; index++) {
        const mesh_plan *steps = &plan->meshes[index];
        brume_mesh_data mesh = plan->model->meshes[index].data;
        brume_reader coarse = {.bytes = brume_writer_bytes(&steps->coarse[stage_index])};
        if (stage_index == steps->whole_stage ||
            (coarse.bytes.size && brume_mesh_decode(&coarse, &mesh, &(brume_error){0}))) {
            brume_put_integer(&piece->mesh_indices, index, 4);
            brume_mesh_streams_add(&piece->meshes, &mesh);
        }
    }
}

static uint32_t finest_level(const brume_texture_data *texture, const stage *row) {
    const uint32_t side = BRUME_MAX(texture->width, texture->height) >> row->missing_levels;
    const uint32_t most_side = BRUME_MAX(BRUME_MIN(side, row->most_side), ALWAYS_SENT_SIDE);
    return texture->level_count - brume_texture_reduce(texture, most_side).level_count;
}

static void add_textures(const brume_model_data *model, uint32_t stage_index,
                         brume_model_piece *piece) {
    for (uint32_t index = 0; index < model->texture_count; index++) {
        const brume_texture_data *texture = &model->textures[index];
        const uint32_t finest = finest_level(texture, &stages[stage_index]);
        uint32_t level =
            stage_index ? finest_level(texture, &stages[stage_index - 1]) : texture->level_count;
        brume_array_push(&piece->finest_levels, finest);
        while (level-- > finest)
            brume_write_bytes(&piece->blocks, texture->levels[level].data,
                              texture->levels[level].size);
    }
}

static void add_structure(const brume_model_data *model, brume_model_piece *piece) {
#define ADD_ARRAY(type, array, array_count)                                                        \
    brume_write_bytes(&piece->array, model->array, model->array_count * sizeof(type));

    BRUME_MODEL_ARRAYS(ADD_ARRAY)
    BRUME_MODEL_NAME_ARRAYS(ADD_ARRAY)
    for (uint32_t index = 0; index < model->texture_count; index++) {
        const brume_texture_data *texture = &model->textures[index];
        const brume_texture_record record = {texture->hash, texture->kind, texture->width,
                                             texture->height};
        brume_write_bytes(&piece->textures, &record, sizeof record);
    }
}

/* Stages that add nothing get no piece. Returns how many there are. */
static uint32_t fill_pieces(const model_plan *plan, brume_model_piece pieces[STAGE_COUNT]) {
    uint32_t count = 0;
    add_structure(plan->model, &pieces[0]);
    for (uint32_t stage_index = 0; stage_index < STAGE_COUNT; stage_index++) {
        brume_model_piece *piece = &pieces[count];
        add_meshes(plan, stage_index, piece);
        add_textures(plan->model, stage_index, piece);
        if (stage_index == 0 || piece->blocks.count || piece->mesh_indices.count)
            piece->index = count++;
        else
            brume_model_piece_free(piece);
    }
    brume_write_bytes(&pieces[count - 1].address, &plan->model->address, sizeof(brume_hash));
    return count;
}

void brume_progressive_encode(const brume_model_data *model, brume_writer *writer) {
    /* Newer releases default to codecs that older clients cannot read. */
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
    model_plan plan = {model, brume_allocate(model->mesh_count, sizeof *plan.meshes)};
    brume_parallel_for(model->mesh_count, plan_mesh, &plan);
    brume_model_piece pieces[STAGE_COUNT] = {0};
    const uint32_t count = fill_pieces(&plan, pieces);
    for (uint32_t index = 0; index < count; index++) {
        pieces[index].piece_count = count;
        brume_model_piece_pack(&pieces[index], writer);
        brume_model_piece_free(&pieces[index]);
    }
    for (uint32_t index = 0; index < model->mesh_count; index++)
        for (uint32_t stage_index = 0; stage_index < STAGE_COUNT; stage_index++)
            free(plan.meshes[index].coarse[stage_index].items);
    free(plan.meshes);
}
