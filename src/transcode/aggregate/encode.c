#include "transcode/aggregate/encode.h"

typedef struct batch {
    BRUME_ARRAY(uint32_t) faces, indices, slots;
    BRUME_ARRAY(brume_vec3) positions, normals;
    BRUME_ARRAY(brume_vec4) tangents, colors;
    BRUME_ARRAY(brume_vec2) uvs, second_uvs;
    BRUME_ARRAY(uint16_t) joints;
    BRUME_ARRAY(float) weights;
    bool has_colors;
} batch;

typedef struct encoder {
    const brume_surface *surface;
    uint32_t influence_count;
    BRUME_ARRAY(batch) batches;
    /* For each vertex of the surface: the batch that last took it, and its index there. */
    uint32_t *owners, *indices;
} encoder;

/* See-through slots are sorted and blended one by one, so they share with none. */
static void sort_into_batches(encoder *state) {
    const brume_surface *surface = state->surface;
    const uint32_t state_count = 2 * BRUME_STATE_SECOND_UVS;
    uint32_t *numbers = brume_allocate_indices(state_count + surface->palette->slot_count);
    for (uint32_t face = 0; face < surface->faces.count; face++) {
        const uint32_t slot = surface->faces.items[face].slot;
        const uint32_t bits = surface->palette->slots[slot].state;
        uint32_t *number = &numbers[bits & BRUME_STATE_SEE_THROUGH ? state_count + slot : bits];
        if (*number == BRUME_NONE) {
            *number = state->batches.count;
            brume_array_push(&state->batches, (batch){0});
        }
        brume_array_push(&state->batches.items[*number].faces, face);
    }
    free(numbers);
}

static uint32_t count_influences(const brume_surface *surface) {
    for (size_t point = 0; point < surface->skins.count; point++)
        if (surface->skins.items[point].weights[4] > 0)
            return 8;
    return surface->palette->bone_count > 1 ? 4 : 0;
}

static brume_vec3 leave_space(const brume_surface_space *space, brume_vec3 point) {
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = (float)(space->origin.raw[axis] + space->unit * point.raw[axis]);
    return point;
}

static void add_vertex(const encoder *state, batch *target, const brume_surface_vertex *vertex,
                       const brume_palette_slot *slot) {
    const brume_surface *surface = state->surface;
    const bool is_textured = slot->state & (BRUME_STATE_TEXTURED | BRUME_STATE_SECOND_UVS);
    brume_array_push(&target->positions,
                     leave_space(&surface->space, surface->points.items[vertex->point]));
    brume_array_push(&target->normals, vertex->normal);
    /* What no texture reads would only keep equal vertices apart. */
    brume_array_push(&target->tangents, is_textured ? vertex->tangent : glms_vec4_zero());
    brume_array_push(&target->uvs, is_textured ? vertex->uvs[0] : glms_vec2_zero());
    if (slot->state & BRUME_STATE_SECOND_UVS)
        brume_array_push(&target->second_uvs, vertex->uvs[1]);
    brume_array_push(&target->colors, vertex->color);
    target->has_colors |= glms_vec4_min(vertex->color) < 0.9999F;
    brume_skin skin = {.bones = {slot->bone}, .weights = {1}};
    if (slot->is_skinned && surface->skins.items[vertex->point].weights[0] > 0)
        skin = surface->skins.items[vertex->point];
    for (uint32_t i = 0; i < state->influence_count; i++) {
        brume_array_push(&target->joints, skin.bones[i]);
        brume_array_push(&target->weights, skin.weights[i]);
    }
}

static brume_part_source fill_batch(encoder *state, uint32_t number) {
    const brume_surface *surface = state->surface;
    batch *target = &state->batches.items[number];
    for (size_t index = 0; index < target->faces.count; index++) {
        const brume_face *face = &surface->faces.items[target->faces.items[index]];
        brume_array_push(&target->slots, face->slot);
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t vertex = face->vertices[corner];
            if (state->owners[vertex] != number) {
                state->owners[vertex] = number;
                state->indices[vertex] = target->positions.count;
                add_vertex(state, target, &surface->vertices.items[vertex],
                           &surface->palette->slots[face->slot]);
            }
            brume_array_push(&target->indices, state->indices[vertex]);
        }
    }
    return (brume_part_source){
        .vertex_count = target->positions.count,
        .triangle_count = target->faces.count,
        .indices = target->indices.items,
        .positions = (const float *)target->positions.items,
        .normals = (const float *)target->normals.items,
        .tangents = (const float *)target->tangents.items,
        .uvs = {(const float *)target->uvs.items, (const float *)target->second_uvs.items},
        .colors = target->has_colors ? (const float *)target->colors.items : NULL,
        .influence_count = state->influence_count,
        .joints = target->joints.items,
        .weights = target->weights.items,
        .slots = target->slots.items,
    };
}

static void free_encoder(encoder *state) {
    for (size_t number = 0; number < state->batches.count; number++) {
        const batch *done = &state->batches.items[number];
        void *arrays[] = {done->faces.items,     done->indices.items, done->slots.items,
                          done->positions.items, done->normals.items, done->tangents.items,
                          done->colors.items,    done->uvs.items,     done->second_uvs.items,
                          done->joints.items,    done->weights.items};
        for (size_t index = 0; index < BRUME_COUNT(arrays); index++)
            free(arrays[index]);
    }
    free(state->batches.items);
    free(state->owners);
    free(state->indices);
}

bool brume_encode_level(const brume_surface *surface, brume_level *row, brume_writer *mesh,
                        brume_error *error) {
    encoder state = {.surface = surface,
                     .influence_count = count_influences(surface),
                     .owners = brume_allocate_indices(surface->vertices.count),
                     .indices = brume_allocate_indices(surface->vertices.count)};
    sort_into_batches(&state);
    row->batch_count = state.batches.count;
    brume_part_source *parts = brume_allocate(row->batch_count, sizeof *parts);
    for (uint32_t number = 0; number < row->batch_count; number++)
        parts[number] = fill_batch(&state, number);
    const brume_mesh_source source = {
        .parts = parts, .part_count = row->batch_count, .slot_count = surface->palette->slot_count};
    /* Encoding drops useless triangles, so only the result knows how many there are. */
    brume_mesh_data encoded;
    const bool succeeded =
        brume_mesh_encode(&source, mesh, error) &&
        brume_mesh_decode(&(brume_reader){.bytes = brume_writer_bytes(mesh)}, &encoded, error);
    row->triangle_count = succeeded ? encoded.triangle_count : 0;
    row->bytes = mesh->count;
    free(parts);
    free_encoder(&state);
    return succeeded;
}
