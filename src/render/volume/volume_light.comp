#version 460
/* Lights the march's points. Deep strata show less, so there the threads of 2x2 pixels, and then of
 * 4x4, each light one of a run of strata along their own ray, and share the results. */
#include "gpu/dispatch.glsl"

#include "render/sky/air.glsl"
#include "render/transparency/transmittance.glsl"
#include "render/volume/group_ambient.glsl"
#include "render/volume/scatter.glsl"

uniform sampler2D glow;
uniform writeonly image2D new_light;

/* The nits that reach the camera through fog and air, and the fog's transmittance. */
shared vec4 lit_points[GROUP_SIZE];
/* A count of strata above a lane, for the deepest pixel of each 2x2, of each 4x4 and of the group;
 * and whether any pixel is thin. */
shared uint deepest[GROUP_SIZE];

/* The bits of a lane that tell apart the pixels of a block. */
const uint IN_2X2 = 5u, IN_4X4 = 15u;

struct lighting_round {
    uint first, count; /* of its strata */
    uint block;        /* 0, IN_2X2 or IN_4X4 */
    uint turn;         /* rotates the strata among the block's pixels */
};

/* The blocks lie elsewhere in each frame, so that their edges average out. */
ivec2 pixel_of(uint lane) {
    /* Any four frames in a row use each column and each row once, and sixteen use every place. */
    uint turn = frame.sample_index;
    uvec2 shift = uvec2(turn, 0x8du >> 2u * (turn & 3u)) + uvec2(0, turn >> 2) & 3u;
    return ivec2(gl_WorkGroupID.xy * BRUME_GROUP_SIDE + pixel_of_lane(lane) - shift);
}

uint block_size(uint block) {
    return 1u << bitCount(block);
}

uint deepest_slot(uint block) {
    return block == IN_2X2 ? gl_LocalInvocationIndex & ~IN_2X2
                           : (gl_LocalInvocationIndex & ~IN_4X4) + 1u;
}

const uint GROUP_SLOT = 3u, THIN_SLOT = 6u;

uint share_counts(uint count) {
    deepest[gl_LocalInvocationIndex] = 0u;
    barrier();
    if (count <= march.first_quarter_rate + 2u)
        atomicOr(deepest[THIN_SLOT], 1u);
    if (count > 0u) {
        uint key = count << 6 | gl_LocalInvocationIndex;
        atomicMax(deepest[deepest_slot(IN_2X2)], key);
        atomicMax(deepest[deepest_slot(IN_4X4)], key);
        atomicMax(deepest[GROUP_SLOT], key);
    }
    barrier();
    return deepest[GROUP_SLOT] >> 6;
}

/* It takes no larger block than the strata that are left can fill. Where the whole group is dense,
 * the first stratum hardly shows and is shared too. */
lighting_round plan_round(uint first, uint end) {
    uint deemed = first + uint(deepest[THIN_SLOT] == 0u);
    uint block = deemed >= march.first_quarter_rate && end - first > 4u ? IN_4X4
                 : deemed >= march.first_half_rate && end - first > 1u  ? IN_2X2
                                                                        : 0u;
    int side = block == IN_4X4 ? 4 : 2;
    float random = blue_noise(thread_pixel() / side, NOISE_RATE);
    return lighting_round(first, min(block_size(block), end - first), block,
                          uint(random * float(block_size(block))));
}

uint own_place(lighting_round run) {
    uint lane = gl_LocalInvocationIndex & run.block;
    return ((run.block == IN_2X2 ? (lane & 1u) | lane >> 1 : lane) + run.turn) &
           (block_size(run.block) - 1u);
}

vec4 read_place(lighting_round run, uint place) {
    uint rank = (place - run.turn) & (block_size(run.block) - 1u);
    return lit_points[(gl_LocalInvocationIndex & ~run.block) |
                      (run.block == IN_2X2 ? (rank & 1u) | (rank & 2u) << 1 : rank)];
}

/* A ray that ends before its stratum lights a neighbour's, so nothing seeps across an edge. */
void light_own_place(lighting_round run, uint own_count) {
    uint stratum = run.first + own_place(run), lane = gl_LocalInvocationIndex;
    if (stratum >= own_count) {
        if (run.block == 0u || stratum >= deepest[deepest_slot(run.block)] >> 6)
            return;
        lane = deepest[deepest_slot(run.block)] & 63u;
    }
    ivec2 pixel = pixel_of(lane);
    float depth_m = load_point_depth(pixel, stratum), passed = passed_by_fog(pixel, depth_m);
    vec3 random =
        fract(vec3(blue_noise_pair(pixel, NOISE_SHADOW), blue_noise(pixel, NOISE_CASCADE)) +
              vec3(0.7548777, 0.5698403, 0.618034) * float(stratum));
    volume_pair pair = WITH(MANY_VOLUMES) ? load_point_pair(pixel, stratum) : unpack_pair(0u);
    vec3 nits = light_in_smoke(pixel, depth_m, pair, ambient_around(pair.volumes.x), random);
    lit_points[gl_LocalInvocationIndex] =
        vec4(through_air(pixel, depth_m, nits, vec3(1)), 1) * passed;
}

/* Each pixel leans towards the stratum before or after by its own noise, which hides the blocks. */
vec4 gather_round(lighting_round run, pixel_media media) {
    ivec2 pixel = pixel_of(gl_LocalInvocationIndex);
    uint count = min(run.count, media.stratum_count - run.first);
    float lean = blue_noise(pixel, NOISE_RATE + 1u) - 0.5,
          before = transmittance_before(run.first, media);
    bool has_layers = load_layer_totals(pixel).a > 0.0;
    vec4 total = vec4(0);
    for (uint place = 0u; place < count; place++) {
        uint beside = lean < 0.0 ? max(place, 1u) - 1u : min(place + 1u, count - 1u);
        vec4 light = mix(read_place(run, place), read_place(run, beside), abs(lean));
        if (has_layers) {
            vec3 passed = passed_by_layers(pixel, load_point_depth(pixel, run.first + place));
            light *= vec4(passed, mean_of(passed));
        }
        float after = transmittance_before(run.first + place + 1u, media);
        total += light * (before - after);
        before = after;
    }
    return total;
}

void main() {
    ivec2 pixel = pixel_of(gl_LocalInvocationIndex);
    pixel_media media = is_in_picture(pixel) ? load_media(pixel) : pixel_media(1.0, 0.0, 0.0, 0u);
    uint end = share_counts(media.stratum_count);
    if (end > 0u)
        gather_ambient(pixel, media.stratum_count);
    vec4 total = vec4(0);
    for (uint first = 0u; first < end;) {
        lighting_round run = plan_round(first, end);
        light_own_place(run, media.stratum_count);
        barrier();
        if (first < media.stratum_count)
            total += gather_round(run, media);
        barrier();
        first += run.count;
    }
    if (!is_in_picture(pixel))
        return;
    total.rgb *= pre_exposure();
    if (WITH(GLOW))
        total.rgb += through_air(pixel, media.depth_m, texelFetch(glow, pixel, 0).rgb, vec3(0));
    imageStore(new_light, pixel, vec4(storable(total.rgb), total.a));
}
