/* meshoptimizer's clustering takes quadratic time around a vertex that many triangles share, and
 * its last clusters gather leftovers from the whole mesh. Both are bounded here by first cutting
 * the mesh at medians into patches. */
#include "format/mesh_clusters.h"

#include <meshoptimizer.h>
#include <string.h>

enum {
    PATCH_TRIANGLES = 16 * BRUME_CLUSTER_SIZE,
    PATCH_CORNERS = 3 * PATCH_TRIANGLES
};

typedef struct centroid {
    brume_vec3 position;
    uint32_t triangle;
} centroid;

typedef struct clustering {
    const brume_cluster_input *input;
    brume_cluster_function *receive;
    void *user;

    /* The patch in hand, with its vertices numbered from zero. */
    uint32_t *patch_vertex_from_input; /* BRUME_NONE outside the patch */
    uint32_t vertex_count;
    uint32_t input_vertices[PATCH_CORNERS];
    brume_vec3 positions[PATCH_CORNERS];
    brume_uvec3 triangles[PATCH_TRIANGLES];
    uint32_t input_triangles[PATCH_TRIANGLES];
    /* Lists of the triangles not yet in a cluster, by their first vertex. */
    uint32_t first_waiting[PATCH_CORNERS], next_waiting[PATCH_TRIANGLES];

    struct meshopt_Meshlet *meshlets;
    uint32_t *meshlet_vertices;
    uint8_t *meshlet_corners;
} clustering;

static uint32_t add_patch_vertex(clustering *state, uint32_t input_vertex) {
    uint32_t *vertex = &state->patch_vertex_from_input[input_vertex];
    if (*vertex == BRUME_NONE) {
        *vertex = state->vertex_count++;
        state->input_vertices[*vertex] = input_vertex;
        state->positions[*vertex] = state->input->positions[input_vertex];
        state->first_waiting[*vertex] = BRUME_NONE;
    }
    return *vertex;
}

static void gather_patch(clustering *state, const centroid *centroids, uint32_t count) {
    state->vertex_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const brume_uvec3 corners = state->input->triangles[centroids[i].triangle];
        for (int corner = 0; corner < 3; corner++)
            state->triangles[i].raw[corner] = add_patch_vertex(state, corners.raw[corner]);
        state->input_triangles[i] = centroids[i].triangle;
        state->next_waiting[i] = state->first_waiting[state->triangles[i].x];
        state->first_waiting[state->triangles[i].x] = i;
    }
    for (uint32_t i = 0; i < state->vertex_count; i++)
        state->patch_vertex_from_input[state->input_vertices[i]] = BRUME_NONE;
}

/* meshoptimizer keeps the order of a triangle's corners, but does not say which triangle it was. */
static uint32_t claim_triangle(clustering *state, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *link = &state->first_waiting[a];
    while (state->triangles[*link].y != b || state->triangles[*link].z != c)
        link = &state->next_waiting[*link];
    const uint32_t triangle = *link;
    *link = state->next_waiting[triangle];
    return state->input_triangles[triangle];
}

static void send_cluster(clustering *state, const struct meshopt_Meshlet *meshlet) {
    const uint32_t *vertices = &state->meshlet_vertices[meshlet->vertex_offset];
    brume_cluster_draft draft = {.vertex_count = meshlet->vertex_count,
                                 .triangle_count = meshlet->triangle_count};
    for (uint32_t i = 0; i < draft.vertex_count; i++)
        draft.vertices[i] = state->input_vertices[vertices[i]];
    for (uint32_t i = 0; i < draft.triangle_count; i++) {
        const uint8_t *corners = &state->meshlet_corners[meshlet->triangle_offset + 3 * i];
        draft.corners[i] = corners[0] | corners[1] << 8 | corners[2] << 16;
        draft.triangles[i] =
            claim_triangle(state, vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
    }
    state->receive(state->user, &draft);
}

static void cluster_patch(clustering *state, const centroid *centroids, uint32_t count) {
    gather_patch(state, centroids, count);
    const size_t meshlet_count = meshopt_buildMeshlets(
        state->meshlets, state->meshlet_vertices, state->meshlet_corners,
        (const uint32_t *)state->triangles, (size_t)3 * count, (const float *)state->positions,
        state->vertex_count, sizeof(brume_vec3), BRUME_CLUSTER_SIZE, BRUME_CLUSTER_SIZE, 0);
    for (size_t i = 0; i < meshlet_count; i++)
        send_cluster(state, &state->meshlets[i]);
}

static int widest_axis(const centroid *centroids, uint32_t count) {
    brume_vec3 min = centroids[0].position, max = min;
    for (uint32_t i = 1; i < count; i++) {
        min = glms_vec3_minv(min, centroids[i].position);
        max = glms_vec3_maxv(max, centroids[i].position);
    }
    const brume_vec3 size = glms_vec3_sub(max, min);
    if (size.x >= size.y && size.x >= size.z)
        return 0;
    return size.y >= size.z ? 1 : 2;
}

/* Hoare's selection: afterwards nothing before `rank` is greater than anything from it on. */
static void select_rank(centroid *centroids, uint32_t count, int64_t rank, int axis) {
    int64_t low = 0, high = count - 1;
    uint32_t random = count;
    while (low < high) {
        random = random * 1664525 + 1013904223;
        const float pivot = centroids[low + ((high - low + 1) * random >> 32)].position.raw[axis];
        int64_t left = low, right = high;
        while (left <= right) {
            while (centroids[left].position.raw[axis] < pivot)
                left++;
            while (centroids[right].position.raw[axis] > pivot)
                right--;
            if (left <= right) {
                const centroid held = centroids[left];
                centroids[left++] = centroids[right];
                centroids[right--] = held;
            }
        }
        low = right < rank ? left : low;
        high = rank < left ? right : high;
    }
}

static void cut_into_patches(clustering *state, centroid *centroids, uint32_t count) {
    if (count <= PATCH_TRIANGLES) {
        cluster_patch(state, centroids, count);
        return;
    }
    const uint32_t half = brume_divide_up(count, PATCH_TRIANGLES) / 2 * PATCH_TRIANGLES;
    select_rank(centroids, count, half, widest_axis(centroids, count));
    cut_into_patches(state, centroids, half);
    cut_into_patches(state, centroids + half, count - half);
}

static centroid *find_centroids(const brume_cluster_input *input) {
    centroid *centroids = brume_allocate(input->triangle_count, sizeof *centroids);
    for (uint32_t i = 0; i < input->triangle_count; i++) {
        brume_vec3 sum = {{0, 0, 0}};
        for (int corner = 0; corner < 3; corner++)
            sum = glms_vec3_add(sum, input->positions[input->triangles[i].raw[corner]]);
        centroids[i] = (centroid){glms_vec3_divs(sum, 3), i};
    }
    return centroids;
}

void brume_build_clusters(const brume_cluster_input *input, brume_cluster_function *receive,
                          void *user) {
    if (input->triangle_count == 0)
        return;
    const size_t most =
        meshopt_buildMeshletsBound(PATCH_CORNERS, BRUME_CLUSTER_SIZE, BRUME_CLUSTER_SIZE);
    clustering *state = brume_allocate(1, sizeof *state);
    state->input = input;
    state->receive = receive;
    state->user = user;
    state->patch_vertex_from_input = brume_allocate(input->vertex_count, sizeof(uint32_t));
    memset(state->patch_vertex_from_input, 0xff, input->vertex_count * sizeof(uint32_t));
    state->meshlets = brume_allocate(most, sizeof *state->meshlets);
    state->meshlet_vertices = brume_allocate(most * BRUME_CLUSTER_SIZE, sizeof(uint32_t));
    state->meshlet_corners = brume_allocate(most * BRUME_CLUSTER_SIZE, 3);

    centroid *centroids = find_centroids(input);
    cut_into_patches(state, centroids, input->triangle_count);

    free(centroids);
    free(state->patch_vertex_from_input);
    free(state->meshlets);
    free(state->meshlet_vertices);
    free(state->meshlet_corners);
    free(state);
}
