/* Which square of which stale view is this group's. */
#include "render/shared/frame.glsl"

uniform stale_block {
    brume_gpu_camera_buffer stale_views;
    brume_uint_buffer stale_ends; /* the groups of each view and all before it */
    uint stale_count, stale_width;
};

bool find_square(uint side, out uint view, out uvec2 first_pixel) {
    view = 0u;
    for (uint end = stale_count - 1u; view < end;) {
        uint middle = (view + end) / 2u;
        if (stale_ends.at[middle] > group_index())
            end = middle;
        else
            view = middle + 1u;
    }
    uint from_last = stale_ends.at[view] - 1u - group_index();
    uint columns = stale_views.at[view].size_px.x / side;
    first_pixel = uvec2(from_last % columns, from_last / columns) * side;
    return group_index() < stale_ends.at[view];
}
