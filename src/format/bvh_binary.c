/* Top-down building by the binned surface area heuristic, with the spatial splits of Stich,
 * Friedrich and Dietrich, "Spatial Splits in Bounding Volume Hierarchies", 2009. */
#include "format/bvh_binary.h"

#include "base/jobs.h"

#include <string.h>

enum {
    BIN_COUNT = 32,
    SPATIAL_BIN_COUNT = 16,
    /* Below this, ranges are halved, which bounds the depth whatever the input. */
    DEEPEST_CHOICE = 48,
    MOST_CUTS = 1 << 18,
    SMALLEST_JOB = 4096,
    JOB_COUNT = 64
};

/* Cutting is tried where the two sides overlap by this share of the root's area. */
static const float least_overlap = 1e-4F;

typedef struct reference {
    brume_bounds bounds;
    uint32_t item;
} reference;

/* A subtree to be built. It owns `capacity` references, which leaves room for cuts, and
 * 2 * capacity - 1 nodes, so subtrees need nothing from each other. */
typedef struct range {
    reference *references;
    uint32_t count, capacity, node, depth;
} range;

typedef struct builder {
    const brume_bvh_input *input;
    brume_binary_node *nodes;
    float root_area;
    BRUME_ARRAY(range) jobs;
} builder;

typedef struct bin {
    brume_bounds bounds;
    uint32_t entering, leaving;
} bin;

/* Equal bins along one axis. */
typedef struct binning {
    int axis, count;
    float start, bins_per_unit;
} binning;

typedef struct split {
    float cost; /* infinite if there is none */
    binning bins;
    int first_high_bin;
    brume_bounds sides[2];
    uint32_t counts[2];
} split;

static float center(const reference *item, int axis) {
    return (item->bounds.min.raw[axis] + item->bounds.max.raw[axis]) / 2;
}

static int find_bin(const binning *bins, float coordinate) {
    const int index = (int)((coordinate - bins->start) * bins->bins_per_unit);
    return BRUME_MIN(index, bins->count - 1);
}

static float bin_start(const binning *bins, int index) {
    return bins->start + (float)index / bins->bins_per_unit;
}

/* False if the box is flat along the axis. */
static bool start_binning(binning *bins, const brume_bounds *span, int axis, int count,
                          bin *contents) {
    const float size = span->max.raw[axis] - span->min.raw[axis];
    *bins = (binning){axis, count, span->min.raw[axis], (float)count / size};
    for (int i = 0; i < count; i++)
        contents[i] = (bin){.bounds = brume_bounds_empty()};
    return size > 0 && isfinite(bins->bins_per_unit);
}

static void sweep_bins(const binning *bins, const bin *contents, uint32_t capacity, split *best) {
    bin above[BIN_COUNT + 1];
    above[bins->count] = (bin){.bounds = brume_bounds_empty()};
    for (int i = bins->count - 1; i > 0; i--) {
        above[i].bounds = brume_bounds_union(&above[i + 1].bounds, &contents[i].bounds);
        above[i].leaving = above[i + 1].leaving + contents[i].leaving;
    }
    bin below = {.bounds = brume_bounds_empty()};
    for (int i = 1; i < bins->count; i++) {
        brume_bounds_grow(&below.bounds, &contents[i - 1].bounds);
        below.entering += contents[i - 1].entering;
        if (!below.entering || !above[i].leaving || below.entering + above[i].leaving > capacity)
            continue;
        const float cost = brume_bounds_area(&below.bounds) * (float)below.entering +
                           brume_bounds_area(&above[i].bounds) * (float)above[i].leaving;
        if (cost < best->cost)
            *best = (split){cost,
                            *bins,
                            i,
                            {below.bounds, above[i].bounds},
                            {below.entering, above[i].leaving}};
    }
}

static split find_object_split(const range *work, const brume_bounds *centers) {
    split best = {.cost = INFINITY};
    const int bin_count = (int)BRUME_MIN(work->count + 1, (uint32_t)BIN_COUNT);
    for (int axis = 0; axis < 3; axis++) {
        binning bins;
        bin contents[BIN_COUNT];
        if (!start_binning(&bins, centers, axis, bin_count, contents))
            continue;
        for (uint32_t i = 0; i < work->count; i++) {
            bin *target = &contents[find_bin(&bins, center(&work->references[i], axis))];
            brume_bounds_grow(&target->bounds, &work->references[i].bounds);
            target->leaving = ++target->entering;
        }
        sweep_bins(&bins, contents, work->capacity, &best);
    }
    return best;
}

static brume_bounds intersect(const brume_bounds *a, const brume_bounds *b) {
    return (brume_bounds){glms_vec4_maxv(a->min, b->min), glms_vec4_minv(a->max, b->max)};
}

/* Either side may come out empty. */
static void cut(const builder *state, const reference *whole, int axis, float plane,
                brume_bounds sides[2]) {
    state->input->split(state->input->user, whole->item, axis, plane, sides);
    for (int side = 0; side < 2; side++) {
        sides[side] = intersect(&sides[side], &whole->bounds);
        if (brume_bounds_is_empty(&sides[side]))
            sides[side] = brume_bounds_empty();
    }
}

static void spread_over_bins(const builder *state, reference rest, const binning *bins,
                             bin *contents) {
    const int first = find_bin(bins, rest.bounds.min.raw[bins->axis]);
    const int last = find_bin(bins, rest.bounds.max.raw[bins->axis]);
    for (int i = first; i < last; i++) {
        brume_bounds sides[2];
        cut(state, &rest, bins->axis, bin_start(bins, i + 1), sides);
        brume_bounds_grow(&contents[i].bounds, &sides[0]);
        rest.bounds = sides[1];
    }
    brume_bounds_grow(&contents[last].bounds, &rest.bounds);
    contents[first].entering++;
    contents[last].leaving++;
}

static split find_spatial_split(const builder *state, const range *work, float cost_to_beat) {
    split best = {.cost = cost_to_beat};
    for (int axis = 0; axis < 3; axis++) {
        binning bins;
        bin contents[SPATIAL_BIN_COUNT];
        if (!start_binning(&bins, &state->nodes[work->node].bounds, axis, SPATIAL_BIN_COUNT,
                           contents))
            continue;
        for (uint32_t i = 0; i < work->count; i++)
            spread_over_bins(state, work->references[i], &bins, contents);
        sweep_bins(&bins, contents, work->capacity, &best);
    }
    return best;
}

static void swap(reference *a, reference *b) {
    const reference held = *a;
    *a = *b;
    *b = held;
}

/* Each partition returns how many references are now on the low side, at the start. */
static uint32_t partition_objects(range *work, const split *chosen) {
    uint32_t low_count = 0;
    for (uint32_t i = 0; i < work->count; i++)
        if (find_bin(&chosen->bins, center(&work->references[i], chosen->bins.axis)) <
            chosen->first_high_bin)
            swap(&work->references[i], &work->references[low_count++]);
    return low_count;
}

/* The side on which a reference across the plane costs less whole than cut; -1 if neither. */
static int choose_whole_side(split *chosen, const brume_bounds *bounds) {
    float savings[2];
    for (int side = 0; side < 2; side++) {
        const brume_bounds grown = brume_bounds_union(&chosen->sides[side], bounds);
        const float growth = brume_bounds_area(&grown) - brume_bounds_area(&chosen->sides[side]);
        savings[side] = brume_bounds_area(&chosen->sides[!side]) - growth * chosen->counts[side];
    }
    const int side = savings[1] > savings[0];
    if (savings[side] <= 0 || chosen->counts[!side] <= 1)
        return -1;
    brume_bounds_grow(&chosen->sides[side], bounds);
    chosen->counts[!side]--;
    return side;
}

/* Cuts the reference if need be, appending its high part, and says whether it goes low. */
static bool place_reference(const builder *state, range *work, split *chosen, reference *item) {
    const int axis = chosen->bins.axis;
    if (find_bin(&chosen->bins, item->bounds.max.raw[axis]) < chosen->first_high_bin)
        return true;
    if (find_bin(&chosen->bins, item->bounds.min.raw[axis]) >= chosen->first_high_bin)
        return false;
    const int whole_side = choose_whole_side(chosen, &item->bounds);
    if (whole_side >= 0)
        return whole_side == 0;
    brume_bounds sides[2];
    cut(state, item, axis, bin_start(&chosen->bins, chosen->first_high_bin), sides);
    if (brume_bounds_is_empty(&sides[0]) || brume_bounds_is_empty(&sides[1]))
        return brume_bounds_is_empty(&sides[1]);
    work->references[work->count++] = (reference){sides[1], item->item};
    item->bounds = sides[0];
    return true;
}

static uint32_t partition_space(const builder *state, range *work, split *chosen) {
    uint32_t low_count = 0;
    const uint32_t uncut_count = work->count;
    for (uint32_t i = 0; i < uncut_count; i++)
        if (place_reference(state, work, chosen, &work->references[i]))
            swap(&work->references[i], &work->references[low_count++]);
    return low_count;
}

static uint32_t partition(const builder *state, range *work, const brume_bounds *centers) {
    if (work->count == 2 || work->depth > DEEPEST_CHOICE)
        return work->count / 2;
    const split by_object = find_object_split(work, centers);
    if (by_object.cost == INFINITY)
        return work->count / 2;
    const brume_bounds overlap = intersect(&by_object.sides[0], &by_object.sides[1]);
    if (work->capacity > work->count && !brume_bounds_is_empty(&overlap) &&
        brume_bounds_area(&overlap) > least_overlap * state->root_area) {
        split by_space = find_spatial_split(state, work, by_object.cost);
        if (by_space.cost < by_object.cost) {
            const uint32_t low_count = partition_space(state, work, &by_space);
            return low_count > 0 && low_count < work->count ? low_count : work->count / 2;
        }
    }
    return partition_objects(work, &by_object);
}

/* Large references are the ones worth cutting, so the spare room is shared by area. */
static uint32_t share_spare_room(const range *work, uint32_t low_count) {
    if (work->capacity == work->count)
        return 0;
    double areas[2] = {DBL_MIN, DBL_MIN};
    for (uint32_t i = 0; i < work->count; i++)
        areas[i >= low_count] += brume_bounds_area(&work->references[i].bounds);
    return (uint32_t)(areas[0] / (areas[0] + areas[1]) * (work->capacity - work->count));
}

static void divide(const range *work, uint32_t low_count, range halves[2]) {
    const uint32_t low_capacity = low_count + share_spare_room(work, low_count);
    halves[0] = (range){work->references, low_count, low_capacity, work->node + 1, work->depth + 1};
    halves[1] =
        (range){work->references + low_capacity, work->count - low_count,
                work->capacity - low_capacity, work->node + 2 * low_capacity, work->depth + 1};
    memmove(halves[1].references, work->references + low_count,
            halves[1].count * sizeof(reference));
}

static brume_bounds bound_range(const range *work, brume_bounds *centers) {
    brume_bounds bounds = brume_bounds_empty();
    *centers = bounds;
    for (uint32_t i = 0; i < work->count; i++) {
        const brume_bounds *item = &work->references[i].bounds;
        const brume_vec4 middle = glms_vec4_scale(glms_vec4_add(item->min, item->max), 0.5F);
        brume_bounds_grow(&bounds, item);
        brume_bounds_grow(centers, &(brume_bounds){middle, middle});
    }
    return bounds;
}

/* Ranges of at most `job_size` references are put off as jobs. */
static void build_range(builder *state, range work, uint32_t job_size) {
    if (work.count <= job_size) {
        brume_array_push(&state->jobs, work);
        return;
    }
    brume_binary_node *node = &state->nodes[work.node];
    brume_bounds centers;
    node->bounds = bound_range(&work, &centers);
    node->item = work.count == 1 ? work.references[0].item : BRUME_NONE;
    if (work.count == 1)
        return;
    if (work.node == 0)
        state->root_area = brume_bounds_area(&node->bounds);
    range halves[2];
    divide(&work, partition(state, &work, &centers), halves);
    for (int side = 0; side < 2; side++) {
        node->children[side] = halves[side].node;
        state->nodes[halves[side].node].parent = work.node;
        build_range(state, halves[side], job_size);
    }
}

static void build_job(void *user, size_t index) {
    builder *state = user;
    build_range(state, state->jobs.items[index], 0);
}

brume_binary_tree brume_binary_tree_build(const brume_bvh_input *input) {
    const uint32_t count = input->item_count;
    const uint32_t capacity = count + (input->split ? BRUME_MIN(count, (uint32_t)MOST_CUTS) : 0);
    brume_binary_tree tree = {.capacity = 2 * capacity - 1};
    tree.nodes = brume_allocate(tree.capacity, sizeof *tree.nodes);
    tree.nodes[0].parent = BRUME_NONE;
    reference *references = brume_allocate(capacity, sizeof *references);
    for (uint32_t i = 0; i < count; i++)
        references[i] = (reference){input->bounds[i], i};

    builder state = {.input = input, .nodes = tree.nodes};
    build_range(&state, (range){references, count, capacity, 0, 0},
                BRUME_MAX(count / JOB_COUNT, (uint32_t)SMALLEST_JOB));
    brume_parallel_for(state.jobs.count, build_job, &state);
    free(state.jobs.items);
    free(references);
    return tree;
}

uint32_t *brume_binary_tree_list(const brume_binary_tree *tree, uint32_t *count) {
    uint32_t *list = brume_allocate(tree->capacity, sizeof *list);
    /* Depth first, for the caches' sake, with the stack at the far end of the list. */
    uint32_t top = tree->capacity;
    list[--top] = tree->root;
    for (*count = 0; top < tree->capacity; ++*count) {
        list[*count] = list[top++];
        const brume_binary_node *node = &tree->nodes[list[*count]];
        if (node->item == BRUME_NONE) {
            list[--top] = node->children[1];
            list[--top] = node->children[0];
        }
    }
    return list;
}
