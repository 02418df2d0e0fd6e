/* Cuts a team's rays into segments in which the same volumes overlap. A window of 32 slots moves
 * along the view's list, so there may be any number one behind another. */
#include "render/volume/volumes.glsl"

#include "render/volume/team.glsl"

uniform entries_block {
    brume_volume_entry_buffer entries;
};

/* The point at a depth is origin + depth * direction. Depths are not negative. */
struct march_ray {
    vec3 origin, direction;
    float start, end;
    float step_voxels;
    float jitter; /* where in each step its sample lies */
    float moment; /* of the shutter */
};

const uint SLOTS = 32u;

/* From one depth at which a volume starts or ends to the next. */
struct march_segment {
    float start;
    uint slots, next;
};

shared uint slot_volumes[2][SLOTS];
shared vec2 slot_spans[2][SLOTS];
shared march_segment segments[2][2u * SLOTS];

/* The same for the whole team. */
struct volume_window {
    uint next_entry, end_entry;
    uint candidates; /* among the 32 entries before `next_entry` */
    uint slots;      /* in use */
    float end;       /* up to here no volume is missing */
    bool overflowed;
};

/* Where a ray is in a grid's box. */
vec2 cross_grid(brume_gpu_grid grid, vec3 origin, vec3 direction, march_ray ray) {
    vec2 inside = box_interval(origin, safe_reciprocal(direction), vec3(-grid.margin_voxels),
                               size_voxels(grid) + grid.margin_voxels);
    return vec2(max(inside.x, ray.start), min(inside.y, ray.end));
}

vec2 tight_span(uint volume, march_ray ray) {
    brume_gpu_grid grid = volumes.at[volume].grid;
    vec3 origin = transform_point(grid.voxel_from_relative, ray.origin);
    vec3 direction = transform_vector(grid.voxel_from_relative, ray.direction);
    vec2 span = cross_grid(grid, origin, direction, ray);
    if (WITH(UNPACKED) || is_advected(volume) || march.skips_empty_space == 0u)
        return span;
    span.x = skip_empty_groups(grid, origin, direction, span);
    return vec2(span.x, -skip_empty_groups(grid, origin, -direction, -span.yx));
}

/* Which of 32 entries have a sphere that touches the cone around a subgroup's rays. */
uint find_candidates(uint first, uint end, march_ray ray) {
    vec3 origin = subgroupShuffle(ray.origin, 0u),
         axis = subgroupShuffle(normalize(ray.direction), 0u);
    float width_m = subgroupMax(distance(ray.origin, origin)),
          spread = subgroupMax(distance(normalize(ray.direction), axis)) + 1e-6;
    float deepest = subgroupMax(ray.end);
    uint found = 0u, lanes = subgroup_lanes();
    for (uint i = gl_SubgroupInvocationID; i < min(end - first, 32u); i += lanes) {
        brume_volume_entry entry = entries.at[first + i];
        vec3 offset = entry.center_relative - origin;
        float radius_m = entry.radius_m + width_m;
        if (entry.nearest < deepest &&
            length(cross(offset, axis)) <= radius_m + spread * (length(offset) + radius_m))
            found |= 1u << i;
    }
    return team_or(found);
}

/* The slots in use that start before a depth (x) and end before it (y), and the same with those
 * at it (z and w). */
uvec4 compare_slots(uint slots, float depth) {
    uvec4 masks = uvec4(0);
    for (uint first = 0u; first < SLOTS && slots >> first != 0u; first += subgroup_lanes()) {
        vec2 span = slot_spans[team()][(first + gl_SubgroupInvocationID) % SLOTS];
        masks |= uvec4(subgroupBallot(span.x < depth).x, subgroupBallot(span.y < depth).x,
                       subgroupBallot(span.x <= depth).x, subgroupBallot(span.y <= depth).x)
                 << first;
    }
    return masks & slots;
}

void admit(inout volume_window window, uint volume, march_ray ray) {
    vec2 span = team_span(tight_span(volume, ray));
    if (span.x >= span.y)
        return;
    uint slot = uint(findLSB(~window.slots));
    window.slots |= 1u << slot;
    if (leads_team()) {
        slot_volumes[team()][slot] = volume;
        slot_spans[team()][slot] = span;
    }
    sync_team();
}

/* Frees the slots that have been passed, and fills as many as it can. */
void advance_window(inout volume_window window, march_ray ray) {
    window.slots &= ~compare_slots(window.slots, window.end).w;
    window.end = FAR_AWAY;
    sync_team();
    while (window.end == FAR_AWAY &&
           (window.candidates != 0u || window.next_entry < window.end_entry)) {
        if (window.candidates == 0u) {
            window.candidates = find_candidates(window.next_entry, window.end_entry, ray);
            window.next_entry += 32u;
            continue;
        }
        brume_volume_entry entry =
            entries.at[window.next_entry - 32u + uint(findLSB(window.candidates))];
        if (window.slots != ~0u)
            admit(window, entry.volume, ray);
        else if (compare_slots(window.slots, entry.nearest).w != 0u)
            window.end = entry.nearest;
        else
            window.overflowed = true;
        if (window.end == FAR_AWAY)
            window.candidates &= window.candidates - 1u;
    }
}

/* A depth's place in the order is the number of those before it, which ballots count. Equal depths
 * share a place, and `next` leads past those that stay unused. */
void sort_segments(uint slots) {
    for (uint rest = slots; rest != 0u; rest &= rest - 1u) {
        vec2 span = slot_spans[team()][findLSB(rest)];
        [[unroll]] for (int side = 0; side < 2; side++) {
            uvec4 masks = compare_slots(slots, span[side]);
            ivec4 counts = bitCount(masks);
            if (leads_team())
                segments[team()][counts.x + counts.y] =
                    march_segment(span[side], masks.z & ~masks.w, uint(counts.z + counts.w));
        }
    }
    sync_team();
}
