/* The rules of coverage, which small and large triangles share so that no crack opens between
 * them: corners snap to 1/256 of a pixel, and a centre on an edge belongs to one side only. */
#ifndef BRUME_EDGES_GLSL
#define BRUME_EDGES_GLSL

#include "render/visibility/queues.glsl"

const int SUBPIXEL_BITS = 8;
const float GUARD_BAND_PX = 8192.0;

/* With the centre of pixel 0 at 0. The clamp only catches rounding in the clipper. */
ivec2 snap_corner(vec4 clip) {
    precise vec2 pixels = clamp(clip.xy / clip.w, -2.0 * GUARD_BAND_PX, 4.0 * GUARD_BAND_PX);
    return ivec2(roundEven(pixels * float(1 << SUBPIXEL_BITS))) - (1 << (SUBPIXEL_BITS - 1));
}

/* A corner is kept by plane n if dot(clip_plane(n), corner) >= 0. The near plane comes last. */
const int CLIP_PLANE_COUNT = 5;

vec4 clip_plane(int plane, vec2 size_px) {
    if (plane == 4)
        return vec4(0, 0, -1, 1);
    vec2 axis = plane < 2 ? vec2(1, 0) : vec2(0, 1);
    return (plane & 1) == 0 ? vec4(axis, 0, GUARD_BAND_PX)
                            : vec4(-axis, 0, GUARD_BAND_PX + dot(axis, size_px));
}

float height_over(vec4 plane, vec4 corner) {
    precise float height =
        (plane.x * corner.x + plane.y * corner.y + plane.z * corner.z) + plane.w * corner.w;
    return height;
}

/* The pixels whose centres lie in the corners' box: first in xy, last in zw. */
ivec4 pixel_bounds(ivec3 x, ivec3 y, uvec2 size_px) {
    ivec2 low = ivec2(min(x.x, min(x.y, x.z)), min(y.x, min(y.y, y.z)));
    ivec2 high = ivec2(max(x.x, max(x.y, x.z)), max(y.x, max(y.y, y.z)));
    return ivec4(max((low + (1 << SUBPIXEL_BITS) - 1) >> SUBPIXEL_BITS, 0),
                 min(high >> SUBPIXEL_BITS, ivec2(size_px) - 1));
}

/* Edge n faces corner n. A pixel is covered if, for all three, start + per_x * x + per_y * y >= 0,
 * with x and y counted from a chosen pixel. Triangles run counter-clockwise on the screen. */
struct triangle_edges {
    ivec3 start, per_x, per_y;
};

/* 1 for the edges that leave out the centres on them. */
ivec3 tie_breaks(ivec3 per_x, ivec3 per_y) {
    return ivec3(lessThan(mix(per_x, per_y, equal(per_x, ivec3(0))), ivec3(0)));
}

bool is_covered(ivec3 values) {
    return (values.x | values.y | values.z) >= 0;
}

/* Exact within a tile of `pixel`. */
triangle_edges edges_from(ivec3 x, ivec3 y, ivec2 pixel) {
    ivec3 per_x = y.zxy - y.yzx, per_y = x.yzx - x.zxy;
    ivec2 origin = pixel << SUBPIXEL_BITS;
    i64vec3 start = i64vec3(per_x) * i64vec3(origin.x - x.yzx) +
                    i64vec3(per_y) * i64vec3(origin.y - y.yzx) - i64vec3(tie_breaks(per_x, per_y));
    const int64_t far_from_edge = 1l << 30;
    return triangle_edges(ivec3(clamp(start >> SUBPIXEL_BITS, -far_from_edge, far_from_edge)),
                          per_x, per_y);
}

#endif
