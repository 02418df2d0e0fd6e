/* The table of a distance field. For C and GLSL.
 *
 * A cell is 7 voxels along an edge, and a block 4 cells. A brick of level L has 8 samples along an
 * edge, which span 2^L cells from corner to corner, starting at a multiple of 2^L. Fine bricks
 * exist only in a narrow band around the surface, and only where a coarser one would be wrong.
 *
 * The table starts with an entry for each block, x first and z last. An entry is either a brick's
 * index above its level, or BRUME_FIELD_PAGE and the place in the table of 64 more entries, one for
 * each of the block's cells in the same order. Those are all bricks. */
#ifndef BRUME_FIELD_LAYOUT_H
#define BRUME_FIELD_LAYOUT_H

#define BRUME_FIELD_BRICK_SIDE 8u
#define BRUME_FIELD_CELL_VOXELS 7u
#define BRUME_FIELD_BLOCK_CELLS 4u
#define BRUME_FIELD_LEVEL_BITS 4u
#define BRUME_FIELD_PAGE 0x80000000u
/* On a sheet or a wire, the distance may be this much instead of 0. */
#define BRUME_FIELD_SKIN_VOXELS 0.1

#endif
