#version 460
/* Traces the one shadow ray of each pixel that has ordered it. A group takes 16x16 pixels, and
 * sorts them by their lights, so that its threads are all busy and go the same way. */
#include "gpu/dispatch.glsl"

#include "render/light/opaque.glsl"
#include "render/shared/rgbe.glsl"

uniform orders_block {
    brume_ray_order_buffer ray_orders;
};
layout(rgba16f) uniform image2D sum;

const uint SIDE = 2u * BRUME_GROUP_SIDE, BUCKETS = 16u;

shared uint bucket_ends[BUCKETS];
shared uint sorted_places[SIDE * SIDE];

ivec2 pixel_at(uint place) {
    uvec2 quarter = uvec2(place / GROUP_SIZE & 1u, place / (2u * GROUP_SIZE));
    return ivec2(SIDE * gl_WorkGroupID.xy + BRUME_GROUP_SIDE * quarter +
                 pixel_of_lane(place % GROUP_SIZE));
}

/* Returns how many there are. */
uint sort_orders() {
    uint lane = gl_LocalInvocationIndex;
    if (lane < BUCKETS)
        bucket_ends[lane] = 0u;
    barrier();
    uvec4 chosen, ranks;
    [[unroll]] for (uint i = 0u; i < 4u; i++) {
        ivec2 pixel = pixel_at(i * GROUP_SIZE + lane);
        chosen[i] = is_in_picture(pixel) ? ray_orders.at[index_of_pixel(pixel)].light : BRUME_NONE;
        ranks[i] = chosen[i] != BRUME_NONE ? atomicAdd(bucket_ends[chosen[i] % BUCKETS], 1u) : 0u;
    }
    barrier();
    for (uint bucket = 1u; lane == 0u && bucket < BUCKETS; bucket++)
        bucket_ends[bucket] += bucket_ends[bucket - 1u];
    barrier();
    [[unroll]] for (uint i = 0u; i < 4u; i++) if (chosen[i] != BRUME_NONE)
        sorted_places[bucket_ends[chosen[i] % BUCKETS] - 1u - ranks[i]] = i * GROUP_SIZE + lane;
    barrier();
    return bucket_ends[BUCKETS - 1u];
}

void main() {
    uint count = sort_orders();
    for (uint index = gl_LocalInvocationIndex; index < count; index += GROUP_SIZE) {
        ivec2 pixel = pixel_at(sorted_places[index]);
        brume_ray_order order = ray_orders.at[index_of_pixel(pixel)];
        surface_point point;
        load_surface_point(pixel, point);
        vec3 nits =
            unpack_rgbe(order.nits) *
            trace_shadow(aim_at_light(pixel, order.light, point, unpack_direction(order.to_light)));
        vec4 before = imageLoad(sum, pixel);
        imageStore(sum, pixel, vec4(storable(before.rgb + nits * pre_exposure()), before.a));
    }
}
