/* A point spreads over a disc. Its radius is negative before the plane of focus, so radii are in
 * the order of depths. Narrow discs are drawn on pixels, and wide ones on cells of pixels. */
#include "render/blur/blur_layout.h"
#include "render/blur/gather.glsl"

uniform lens_block {
    brume_lens_settings lens;
};

/* A disc of this radius, in pixels or in cells, stays where it is. */
const float SHARP = 0.5;
const float NARROW_CELLS = 1.0, WIDE_CELLS = 1.5;

/* The share of a point's light that is drawn on cells. */
float wide_share(float radius_px) {
    return saturate((abs(radius_px) / float(lens.cell_px) - NARROW_CELLS) /
                    (WIDE_CELLS - NARROW_CELLS));
}

/* From 0 for two points of one surface to 1 for a point that is clearly before the other. */
float nearer_share(float radius_px, float other_px) {
    return saturate((other_px - radius_px) / (0.5 + 0.03 * abs(other_px)) - 1.0);
}

/* The share of a disc's light that lands at a distance from its middle. Its rim is one unit wide.
 */
float disc_weight(float radius, float away) {
    return saturate(radius + 0.5 - away) / (PI * (radius * radius + 1.0 / 12.0));
}
