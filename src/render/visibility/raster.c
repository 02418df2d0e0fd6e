#include "render/visibility/raster.h"

#include <assert.h>

BRUME_SHADER(cull_spans);
BRUME_SHADER(cull_clusters);
BRUME_SHADER(raster_clusters);
BRUME_SHADER(raster_clip);
BRUME_SHADER(raster_bin);
BRUME_SHADER(raster_allocate);
BRUME_SHADER(raster_scatter);
BRUME_SHADER(raster_tiles);

enum {
    GROUP_SIZE = 64,
    BINNING_GROUP_SIZE = 256,
    MAX_QUEUE_BYTES = 1 << 30
};

/* Where the worst case is known and smaller than the room, a queue takes that instead. */
static const struct {
    const char *name;
    uint32_t item_bytes, items_per_group, first_capacity;
} queue_kinds[BRUME_QUEUE_COUNT] = {
    {"queued_spans", sizeof(brume_uvec2), GROUP_SIZE / BRUME_SPAN_CLUSTERS, 1 << 19},
    {"solid_clusters", sizeof(brume_uvec2), 1, 1 << 21},
    {"holed_clusters", sizeof(brume_uvec2), 1, 1 << 21},
    {"large_triangles", sizeof(brume_large_triangle), GROUP_SIZE, 1 << 17},
    {"pieces", sizeof(brume_raster_piece), GROUP_SIZE, 1 << 17},
    {"blocks", sizeof(brume_uvec2), BINNING_GROUP_SIZE / (BRUME_BLOCK_TILES * BRUME_BLOCK_TILES),
     1 << 19},
    {"binned", sizeof(brume_uvec4), GROUP_SIZE, 1 << 20},
    {"batches", sizeof(brume_uvec4), 1, 0},
};

static uint32_t capacity_of(const brume_raster_room *room, uint32_t mode, uint32_t queue) {
    return BRUME_MAX(room->capacities[mode][queue], queue_kinds[queue].first_capacity);
}

bool brume_raster_room_learn(brume_raster_room *room, const brume_raster_round *round,
                             bool *overflowed, brume_error *error) {
    for (uint32_t i = 0; i < BRUME_QUEUE_COUNT; i++) {
        const brume_raster_queue *queue = &round->queues[i];
        const uint64_t count = queue->count, limit = MAX_QUEUE_BYTES / queue_kinds[i].item_bytes;
        if (count > limit)
            return brume_fail(error, BRUME_ERROR_LIMIT,
                              "too many triangles cover the view: the rasteriser's list of %s "
                              "needs %llu entries, and its limit is %llu",
                              queue_kinds[i].name, (unsigned long long)count,
                              (unsigned long long)limit);
        *overflowed |= count > queue->capacity;
        room->overflow_count += count > queue->capacity;
        /* Growing at half full stays ahead of a moving camera. */
        if (2 * count > capacity_of(room, round->mode, i))
            room->capacities[round->mode][i] = BRUME_MIN(3 * count, limit);
    }
    return true;
}

typedef struct raster_round {
    const brume_frame *frame;
    const brume_raster_desc *desc;
    brume_inputs inputs;
    brume_binding items[BRUME_QUEUE_COUNT];
    brume_resource state;
    uint32_t span_count, tile_count, variant;
} raster_round;

/* On a CPU driver, drawing a huge scene again after an overflow takes many seconds, and memory that
 * is never touched costs nothing. */
static uint32_t capacity_for(const raster_round *round, uint32_t queue) {
    const brume_raster_desc *desc = round->desc;
    const bool is_generous = brume_gpu_is_cpu(round->frame->gpu) &&
                             (uint64_t)desc->scene->cluster_count * desc->view_count > 1 << 22;
    return BRUME_MAX(capacity_of(desc->room, desc->mode, queue),
                     is_generous ? 8 * queue_kinds[queue].first_capacity : 0);
}

static void create_queues(raster_round *round) {
    const brume_raster_desc *desc = round->desc;
    const uint64_t most_clusters = desc->scene->cluster_count * desc->view_count;
    const uint64_t worst_cases[BRUME_QUEUE_COUNT] = {
        [BRUME_QUEUE_SPANS] = (uint64_t)round->span_count * desc->view_count,
        [BRUME_QUEUE_SOLID_CLUSTERS] = most_clusters,
        [BRUME_QUEUE_HOLED_CLUSTERS] = desc->scene->has_cutouts ? most_clusters : 1,
        [BRUME_QUEUE_BATCHES] =
            round->tile_count + capacity_for(round, BRUME_QUEUE_BINNED) / BRUME_BATCH_SIZE,
    };
    brume_raster_round state = {.mode = desc->mode};
    for (uint32_t i = 0; i < BRUME_QUEUE_COUNT; i++) {
        uint64_t capacity = capacity_for(round, i);
        if (worst_cases[i] && (worst_cases[i] < capacity || i == BRUME_QUEUE_BATCHES))
            capacity = worst_cases[i];
        state.queues[i] = (brume_raster_queue){.groups = {{0, 0, 1}},
                                               .capacity = capacity,
                                               .items_per_group = queue_kinds[i].items_per_group};
        round->items[i] = (brume_binding){
            queue_kinds[i].name,
            brume_graph_buffer(round->frame->graph, capacity * queue_kinds[i].item_bytes)};
    }
    round->state = brume_graph_data(round->frame->graph, BRUME_BYTES(state));
}

/* Declares a pass. Unless `queue` is BRUME_NONE, it runs over that queue's items. */
static void run(const raster_round *round, uint32_t queue, brume_pass_desc pass) {
    pass.name = round->desc->name ? round->desc->name : pass.name;
    pass.variant |= round->variant;
    pass.shared[0] = &round->frame->common;
    pass.shared[1] = &round->frame->scene;
    pass.shared[2] = &round->inputs;
    /* Shaders name a pyramid even when they will not read one. */
    static const brume_pyramid_shape flat;
    static const brume_inputs no_pyramid = {.reads = {{"pyramid", {0}}},
                                            .constants = {{"pyramid_shape", {&flat, sizeof flat}}}};
    pass.shared[3] = round->desc->pyramid ? round->desc->pyramid : &no_pyramid;
    if (queue != BRUME_NONE) {
        pass.indirect.buffer = round->state;
        pass.indirect.offset = queue * sizeof(brume_raster_queue);
    }
    brume_graph_compute(round->frame->graph, &pass);
}

static void cull(const raster_round *round) {
    const brume_binding *items = round->items, deferred = {"deferred", round->desc->deferred};
    run(round, BRUME_NONE,
        (brume_pass_desc){
            .name = "visibility.cull",
            .shader = &brume_shader_cull_spans,
            .writes = {items[BRUME_QUEUE_SPANS], deferred},
            .constants = {{"culling", BRUME_BYTES(round->desc->culling)}},
            .threads =
                round->span_count * brume_divide_up(round->desc->view_count, BRUME_VIEWS_A_THREAD),
        });
    run(round, BRUME_QUEUE_SPANS,
        (brume_pass_desc){
            .name = "visibility.cull",
            .shader = &brume_shader_cull_clusters,
            .reads = {items[BRUME_QUEUE_SPANS]},
            .writes = {items[BRUME_QUEUE_SOLID_CLUSTERS], items[BRUME_QUEUE_HOLED_CLUSTERS],
                       deferred},
            .constants = {{"culling", BRUME_BYTES(round->desc->culling)}},
        });
}

static void draw_clusters(const raster_round *round, uint32_t queue) {
    run(round, queue,
        (brume_pass_desc){
            .name = "visibility.small",
            .shader = &brume_shader_raster_clusters,
            .variant = queue == BRUME_QUEUE_HOLED_CLUSTERS,
            .reads = {{"clusters_to_draw", round->items[queue].resource}},
            .writes = {round->items[BRUME_QUEUE_LARGE_TRIANGLES], {"target", round->desc->target}},
        });
}

/* Sorts the large triangles into `bins`: a run of pieces for each tile. */
static void bin_large_triangles(const raster_round *round, brume_binding tiles,
                                brume_binding bins) {
    const brume_binding *items = round->items;
    run(round, BRUME_QUEUE_LARGE_TRIANGLES,
        (brume_pass_desc){.name = "visibility.bin",
                          .shader = &brume_shader_raster_clip,
                          .reads = {items[BRUME_QUEUE_LARGE_TRIANGLES]},
                          .writes = {items[BRUME_QUEUE_PIECES], items[BRUME_QUEUE_BLOCKS]}});
    run(round, BRUME_QUEUE_BLOCKS,
        (brume_pass_desc){.name = "visibility.bin",
                          .shader = &brume_shader_raster_bin,
                          .reads = {items[BRUME_QUEUE_PIECES], items[BRUME_QUEUE_BLOCKS]},
                          .writes = {items[BRUME_QUEUE_BINNED], tiles}});
    run(round, BRUME_NONE,
        (brume_pass_desc){.name = "visibility.bin",
                          .shader = &brume_shader_raster_allocate,
                          .writes = {items[BRUME_QUEUE_BATCHES], tiles},
                          .threads = round->tile_count});
    run(round, BRUME_QUEUE_BINNED,
        (brume_pass_desc){.name = "visibility.bin",
                          .shader = &brume_shader_raster_scatter,
                          .reads = {items[BRUME_QUEUE_BINNED], tiles},
                          .writes = {bins}});
}

static void draw_tiles(const raster_round *round, brume_binding bins) {
    run(round, BRUME_QUEUE_BATCHES,
        (brume_pass_desc){
            .name = "visibility.large",
            .shader = &brume_shader_raster_tiles,
            .variant = round->desc->scene->has_cutouts,
            .reads = {round->items[BRUME_QUEUE_BATCHES], round->items[BRUME_QUEUE_PIECES], bins},
            .writes = {{"target", round->desc->target}},
        });
}

brume_inputs brume_rasterize(brume_frame *frame, const brume_raster_desc *desc) {
    static const uint32_t variants[] = {
        [BRUME_RASTER_DEPTH] = BRUME_WITH_DEPTH_ONLY, [BRUME_RASTER_LAYERS] = BRUME_WITH_BINS_ONLY};
    brume_graph *graph = frame->graph;
    raster_round round = {.frame = frame,
                          .desc = desc,
                          .span_count = desc->scene->spans.count,
                          .tile_count = brume_divide_up(desc->target_size_px.x, BRUME_TILE_SIDE) *
                                        brume_divide_up(desc->target_size_px.y, BRUME_TILE_SIDE),
                          .variant = variants[desc->mode]};
    if (round.span_count == 0)
        return (brume_inputs){0};
    create_queues(&round);
    assert(frame->round_count < BRUME_MAX_ROUNDS);
    frame->rounds[frame->round_count++] = round.state;
    const brume_binding views = {
        "views", brume_graph_data(
                     graph, (brume_bytes){desc->views, desc->view_count * sizeof *desc->views})};
    round.inputs = (brume_inputs){
        .reads = {views},
        .writes = {{"round", round.state}},
        .constants = {{"view_count", BRUME_BYTES(desc->view_count)},
                      {"span_count", BRUME_BYTES(round.span_count)},
                      {"target_size_px", BRUME_BYTES(desc->target_size_px)}},
    };
    const size_t bin_count = capacity_for(&round, BRUME_QUEUE_BINNED);
    const brume_binding tiles = {"tiles",
                                 brume_graph_buffer(graph, round.tile_count * sizeof(brume_uvec2))};
    const brume_binding bins = {"bins", brume_graph_buffer(graph, bin_count * sizeof(uint32_t))};
    brume_graph_fill(graph, desc->name ? desc->name : "visibility.clear", tiles.resource, 0);
    cull(&round);
    draw_clusters(&round, BRUME_QUEUE_SOLID_CLUSTERS);
    if (desc->scene->has_cutouts && desc->mode != BRUME_RASTER_LAYERS)
        draw_clusters(&round, BRUME_QUEUE_HOLED_CLUSTERS);
    bin_large_triangles(&round, tiles, bins);
    if (desc->mode != BRUME_RASTER_LAYERS)
        draw_tiles(&round, bins);
    return (brume_inputs){.reads = {tiles, bins, round.items[BRUME_QUEUE_PIECES]}};
}
