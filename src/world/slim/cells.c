#include "world/slim/cells.h"

#include "base/memory.h"

#include <math.h>

enum {
    SPARSE_BEYOND = 16, /* times the size that the parts would have side by side */
    FEWEST_TRIANGLES = 64,
    MOST_DEPTH = 3 * 52 /* past the precision of a double along each axis */
};

brume_crowd brume_crowd_empty(void) {
    return (brume_crowd){.bounds = brume_box_empty()};
}

brume_crowd brume_crowd_of_part(brume_box bounds, uint32_t triangle_count) {
    const brume_dvec3 size = brume_box_size(bounds);
    return (brume_crowd){bounds, brume_dvec3_dot(size, size), triangle_count, 1};
}

void brume_crowd_add(brume_crowd *crowd, const brume_crowd *other) {
    crowd->bounds = brume_box_union(crowd->bounds, other->bounds);
    crowd->size_squares += other->size_squares;
    crowd->triangle_count += other->triangle_count;
    crowd->part_count += other->part_count;
}

bool brume_crowd_is_sparse(const brume_crowd *crowd) {
    return brume_dvec3_length(brume_box_size(crowd->bounds)) >
           SPARSE_BEYOND * sqrt(crowd->size_squares);
}

typedef struct visitor {
    brume_cell_function *visit;
    void *user;
} visitor;

static brume_crowd gather(const brume_cell_item *items, size_t count) {
    brume_crowd crowd = brume_crowd_empty();
    for (size_t index = 0; index < count; index++)
        brume_crowd_add(&crowd, &items[index].crowd);
    return crowd;
}

static bool fits(const brume_crowd *crowd) {
    return crowd->part_count <= BRUME_CELL_MOST_PARTS &&
           crowd->triangle_count <= BRUME_CELL_MOST_TRIANGLES;
}

static void visit_in_runs(const visitor *to, const brume_cell_item *items, size_t count,
                          brume_box cell) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        brume_crowd crowd = items[end++].crowd;
        for (brume_crowd grown = crowd; end < count; end++, crowd = grown) {
            brume_crowd_add(&grown, &items[end].crowd);
            if (!fits(&grown))
                break;
        }
        if (crowd.triangle_count >= FEWEST_TRIANGLES)
            to->visit(to->user, items + first, end - first, brume_box_center(cell));
    }
}

typedef struct cut {
    int axis; /* -1 cuts by size */
    double at;
} cut;

/* Moves the items that are under the cut to the front, and counts them. */
static size_t split(brume_cell_item *items, size_t count, cut by) {
    size_t under = 0;
    for (size_t index = 0; index < count; index++) {
        const brume_cell_item item = items[index];
        const double value = by.axis < 0 ? brume_dvec3_length(brume_box_size(item.crowd.bounds))
                                         : brume_box_center(item.crowd.bounds).raw[by.axis];
        if (value < by.at) {
            items[index] = items[under];
            items[under++] = item;
        }
    }
    return under;
}

static void divide(const visitor *to, brume_cell_item *items, size_t count, brume_box cell,
                   int depth) {
    const brume_crowd crowd = gather(items, count);
    if (count < 2 || depth == MOST_DEPTH || (fits(&crowd) && !brume_crowd_is_sparse(&crowd))) {
        visit_in_runs(to, items, count, cell);
        return;
    }
    /* What is much larger than the cell would blow up the bounds of a smaller one. */
    const size_t small =
        split(items, count, (cut){-1, 2 * brume_dvec3_length(brume_box_size(cell))});
    visit_in_runs(to, items + small, count - small, cell);

    const int axis = (int[]){0, 2, 1}[depth % 3];
    brume_box low = cell, high = cell;
    low.max.raw[axis] = high.min.raw[axis] = brume_box_center(cell).raw[axis];
    const size_t under = split(items, small, (cut){axis, low.max.raw[axis]});
    divide(to, items, under, low, depth + 1);
    divide(to, items + under, small - under, high, depth + 1);
}

void brume_cells_visit(brume_cell_item *items, size_t count, brume_cell_function *visit,
                       void *user) {
    if (count == 0)
        return;
    const brume_box bounds = gather(items, count).bounds;
    const double reach = fmax(brume_dvec3_length(bounds.min), brume_dvec3_length(bounds.max));
    /* With the origin a third of the way along a power of four, no cut passes through it, and a
     * larger world only adds cells around those of a smaller one. */
    double side = 1;
    while (side < 3 * reach)
        side *= 4;
    const brume_dvec3 corner = {{-side / 3, -side / 3, -side / 3}};
    divide(&(visitor){visit, user}, items, count,
           (brume_box){corner, brume_dvec3_scale(corner, -2)}, 0);
}
