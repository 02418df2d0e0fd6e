/* Where the cells of the depth pyramid are. */
#include "render/shared/frame.glsl"
#include "render/visibility/raster_layout.h"

uniform pyramid_block {
    brume_pyramid_shape pyramid_shape;
};

ivec2 pyramid_size(int level) {
    return ((ivec2(frame.camera.size_px) - 1) >> (level + 1)) + 1;
}

uint pyramid_index(int level, ivec2 cell) {
    return pyramid_shape.level_starts[level] + uint(cell.y * pyramid_size(level).x + cell.x);
}
