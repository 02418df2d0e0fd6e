#include "transcode/aggregate/triangle.h"

static brume_vec3 find_nearest_on_sides(brume_triangle triangle, brume_vec3 point) {
    brume_vec3 best = {{1, 0, 0}};
    float least = INFINITY;
    for (int side = 0; side < 3; side++) {
        const int next = (side + 1) % 3;
        const brume_vec3 along = glms_vec3_sub(triangle.corners[next], triangle.corners[side]);
        const brume_vec3 offset = glms_vec3_sub(point, triangle.corners[side]);
        const float reach = glms_vec3_dot(offset, along), length = glms_vec3_norm2(along);
        const float share = reach <= 0 ? 0 : reach >= length ? 1 : reach / length;
        const float distance = glms_vec3_distance2(offset, glms_vec3_scale(along, share));
        if (distance < least) {
            least = distance;
            best = glms_vec3_zero();
            best.raw[side] = 1 - share;
            best.raw[next] = share;
        }
    }
    return best;
}

brume_vec3 brume_triangle_nearest(brume_triangle triangle, brume_vec3 point) {
    const brume_vec3 first = glms_vec3_sub(triangle.corners[1], triangle.corners[0]);
    const brume_vec3 second = glms_vec3_sub(triangle.corners[2], triangle.corners[0]);
    const brume_vec3 normal = glms_vec3_cross(first, second);
    const brume_vec3 turned = glms_vec3_cross(normal, glms_vec3_sub(point, triangle.corners[0]));
    const float whole = glms_vec3_norm2(normal);
    const float u = glms_vec3_dot(turned, second), v = -glms_vec3_dot(turned, first);
    if (whole > 0 && u >= 0 && v >= 0 && u + v <= whole)
        return (brume_vec3){{1 - (u + v) / whole, u / whole, v / whole}};
    return find_nearest_on_sides(triangle, point);
}
