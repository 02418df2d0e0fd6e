/* Sorts loose parts into compact groups. The cells are fixed in space, so a part that comes or goes
 * changes only its own. */
#pragma once

#include "base/affine.h"

#include <stddef.h>
#include <stdint.h>

enum {
    BRUME_CELL_MOST_PARTS = 64,
    BRUME_CELL_MOST_TRIANGLES = 1 << 16
};

/* Some parts taken together. */
typedef struct brume_crowd {
    brume_box bounds;
    double size_squares; /* the sum of the squares of their diagonals */
    uint64_t triangle_count;
    uint32_t part_count;
} brume_crowd;

brume_crowd brume_crowd_empty(void);
brume_crowd brume_crowd_of_part(brume_box bounds, uint32_t triangle_count);
void brume_crowd_add(brume_crowd *crowd, const brume_crowd *other);
/* Its parts fill so little of its bounds that these say nothing of what is in view. */
bool brume_crowd_is_sparse(const brume_crowd *crowd);

typedef struct brume_cell_item {
    brume_crowd crowd;
    uint32_t name; /* the caller's */
} brume_cell_item;

/* `center` is the cell's, so it does not depend on the items. */
typedef void brume_cell_function(void *user, const brume_cell_item *items, size_t count,
                                 brume_dvec3 center);

/* Reorders the items, whose bounds are finite. Cells that are not worth an aggregate are left out.
 */
void brume_cells_visit(brume_cell_item *items, size_t count, brume_cell_function *visit,
                       void *user);
