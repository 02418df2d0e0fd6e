#version 460
/* A group packs one brick of 8 bits, as format/volume.h lays it out. Each cell has its own place.
 */
#define GROUP_SIZE 128
#include "gpu/dispatch.glsl"

#include "render/fluid/shown.glsl"
#include "render/shared/group_sum.glsl"

uniform bricks_block {
    uint channel;
    brume_uint_output indices, occupancy, bricks;
    brume_brick_summary_output summaries;
};

const uint SAMPLES = 125u, WORDS = 32u;
const float FAINTEST = 1e-3;

shared float values[GROUP_SIZE];
/* Floats that are not negative are ordered as their bits are. */
shared uint least_bits, greatest_bits;

vec2 group_range(float value) {
    if (gl_LocalInvocationIndex == 0u) {
        least_bits = floatBitsToUint(FAR_AWAY);
        greatest_bits = 0u;
    }
    barrier();
    vec2 range = vec2(subgroupMin(value), subgroupMax(value));
    if (subgroupElect()) {
        atomicMin(least_bits, floatBitsToUint(abs(range.x)));
        atomicMax(greatest_bits, floatBitsToUint(abs(range.y)));
    }
    barrier();
    return uintBitsToFloat(uvec2(least_bits, greatest_bits));
}

void store_samples(uint brick, vec2 range) {
    uint word = gl_LocalInvocationIndex, stored_range = packHalf2x16(range);
    if (word == 0u)
        bricks.at[brick * (1u + WORDS)] = stored_range;
    if (word >= WORDS)
        return;
    range = unpackHalf2x16(stored_range);
    vec4 four = vec4(values[4u * word], values[4u * word + 1u], values[4u * word + 2u],
                     values[4u * word + 3u]);
    bricks.at[brick * (1u + WORDS) + 1u + word] =
        packUnorm4x8((four - range.x) / max(range.y - range.x, 1e-9));
}

void mark_occupied(ivec3 brick_counts, ivec3 place) {
    const ivec3 group = ivec3(4, 4, 2);
    atomicOr(occupancy.at[index_of((brick_counts + group - 1) / group, place / group)],
             1u << index_of(group, place % group));
}

void main() {
    ivec3 brick_counts = fluid.counts / 4 + 1;
    uint brick = group_index();
    if (brick >= count_of(brick_counts))
        return;
    ivec3 place = cell_of(brick_counts, brick);
    ivec3 slot = cell_of(ivec3(5), min(gl_LocalInvocationIndex, SAMPLES - 1u));
    float value = shown_in(4 * place + slot - 1)[channel];
    values[gl_LocalInvocationIndex] = value;
    vec2 range = group_range(value);
    vec2 sums = group_sum(is_within(ivec3(4), slot) ? vec2(value, value * value) : vec2(0));
    bool is_empty = range.y < FAINTEST;
    if (!is_empty)
        store_samples(brick, range);
    if (gl_LocalInvocationIndex != 0u)
        return;
    indices.at[brick] = is_empty ? BRUME_NONE : brick;
    summaries.at[brick] = brume_brick_summary(sums.x, sums.y, range.y);
    if (!is_empty)
        mark_occupied(brick_counts, place);
}
