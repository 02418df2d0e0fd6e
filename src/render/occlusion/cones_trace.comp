#version 460
/* Each cell's cones, through the occluders' own fields and then the global one. Sixteen cells
 * together cover the hemisphere evenly. */
#include "gpu/dispatch.glsl"

#include "render/occlusion/cells.glsl"
#include "render/occlusion/search.glsl"

uniform trace_block {
    brume_uint_buffer bins;
    brume_uvec4_output traced;
};

const uint CONES = 3u;

struct cone_fan {
    vec3 position, normal;
    vec3 directions[CONES];
    float open_shares[CONES];
    float start_m, reach_m;
    float lift_m; /* the most that any occluder has needed */
};

void aim_fan(ivec2 cell, inout cone_fan fan) {
    const uint bayer[16] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    uint rank = (bayer[cell.x % 4 + cell.y % 4 * 4] + 7u * frame.sample_index) % 16u;
    vec2 random = blue_noise_pair(ivec2(0), NOISE_BOUNCE);
    mat3 basis = basis_around(fan.normal);
    [[unroll]] for (uint i = 0u; i < CONES; i++) {
        fan.directions[i] = basis * aim_cone(spread_evenly(16u * i + rank, 16u * CONES, random));
        fan.open_shares[i] = 1.0;
    }
}

/* The lift in voxels that clears a surface of its own field, and the distance there. A sheet is as
 * thick as its samples are apart, so this goes on until the distance grows as it should. Beside a
 * wall it never does, and the least lift has to serve. */
vec2 rise_clear(occluder found, vec3 origin, vec3 up, float clearance) {
    /* Terrain's samples are far apart, but it has no sheets to keep clear of. */
    if (found.shape == SHAPE_HEIGHTS)
        return vec2(max(-clearance, 0.0), max(clearance, 0.0));
    vec2 least = vec2(0, clearance), last = least;
    float step = lift_for(clearance);
    for (int attempt = 0; attempt < 5 && step > 0.0; attempt++) {
        vec2 tried = vec2(last.x + step, distance_in_voxels(found, origin + (last.x + step) * up));
        if (tried.y - last.y > 0.7 * step)
            return tried;
        least = attempt == 0 ? tried : least;
        last = tried;
        step = 0.4 * spacing_in_voxels(found, origin);
    }
    return least;
}

/* Where a cone is near enough to an occluder's bounds, in its voxels. It ends a step late, since a
 * sheet shows only from the sample behind it. */
vec2 span_near(occluder found, vec3 origin, vec3 direction, float margin) {
    return vec2(1, 1.0 + 1.5 * CONE_STEP) * box_interval(origin, safe_reciprocal(direction),
                                                         found.field.low - margin,
                                                         found.field.high + margin);
}

void trace_occluder(uint index, inout cone_fan fan) {
    occluder found = load_occluder(index, frame.camera.position);
    vec3 origin = transform_point(found.voxels_from_space, fan.position);
    float per_m = 1.0 / found.voxel_m, reach = fan.reach_m * per_m;
    float clearance = distance_in_voxels(found, origin);
    if (clearance > reach)
        return;
    vec3 up = found.voxel_m * transform_vector(found.voxels_from_space, fan.normal);
    vec2 risen = rise_clear(found, origin, up, clearance);
    origin += risen.x * up;
    fan.lift_m = max(fan.lift_m, risen.x * found.voxel_m);
    float skin = skin_voxels(found) - shrinking_for(risen.y), free = risen.y - skin;
    /* A surface that runs along within a sheet keeps the half of its sky that is on its own side.
     */
    float opacity = found.field.opacity * (found.shape == SHAPE_BRICKS && free < 0.05 ? 0.5 : 1.0);
    [[unroll]] for (uint i = 0u; i < CONES; i++) {
        vec3 direction =
            found.voxel_m * transform_vector(found.voxels_from_space, fan.directions[i]);
        vec2 span = span_near(found, origin, direction, 0.2 + CONE_APERTURE * max(free, 0.0));
        cone along =
            begin_cone(max(max(free, span.x), fan.start_m * per_m), free, fan.open_shares[i]);
        while (goes_on(along, min(span.y, reach)))
            advance_cone(along, distance_in_voxels(found, origin + along.at * direction) - skin,
                         opacity, clipmaps.max_distance_m * per_m);
        fan.open_shares[i] = along.open_share;
    }
}

/* Far away, the cells of a subgroup lie near different occluders. So each thread first collects its
 * own, and then all trace theirs at once. */
const uint MOST_PENDING = 12u;
shared uint pending[MOST_PENDING][GROUP_SIZE];

bool is_aimed_at(brume_region bounds, cone_fan fan) {
    float gap_m = gap_between(bounds, brume_region(fan.position, vec3(0)));
    if (gap_m >= fan.reach_m)
        return false;
    vec3 half_m = bounds.half_size_m + CONE_APERTURE * gap_m + fan.start_m;
    bool is_hit = false;
    [[unroll]] for (uint i = 0u; i < CONES; i++) {
        vec2 span = box_interval(fan.position, 1.0 / fan.directions[i], bounds.center - half_m,
                                 bounds.center + half_m);
        is_hit = is_hit || max(span.x, 0.0) <= min(span.y, fan.reach_m);
    }
    return is_hit;
}

uint collect_occluders(inout occluder_search search, cone_fan fan) {
    uint count = 0u, index;
    for (brume_region bounds;
         subgroupAll(count < MOST_PENDING) && find_next(search, index, bounds);)
        if (is_aimed_at(bounds, fan))
            pending[count++][gl_LocalInvocationIndex] = index;
    return count;
}

void trace_occluders(ivec2 cell, bool has_surface, inout cone_fan fan) {
    vec3 low = subgroupMin(has_surface ? fan.position : vec3(FAR_AWAY));
    vec3 high = subgroupMax(has_surface ? fan.position : vec3(-FAR_AWAY));
    uvec2 bin = uvec2(cell) / cells.bin_side;
    occluder_search search = begin_search(
        bins, bin.y * cells.bin_counts.x + bin.x, BRUME_BIN_WORDS, frame.camera.position,
        brume_region(0.5 * (low + high), 0.5 * (high - low)), subgroupMax(fan.reach_m));
    for (bool has_more = true; has_more;) {
        uint count = collect_occluders(search, fan);
        has_more = subgroupAny(count == MOST_PENDING);
        for (uint i = 0u; i < count; i++)
            trace_occluder(pending[i][gl_LocalInvocationIndex], fan);
    }
}

/* A lift would shift all that a cone sees, so it gets only what its own slope has not given it. */
void trace_beyond(inout cone_fan fan) {
    cone_start lifted = start_in_global_field(fan.position + fan.lift_m * fan.normal, fan.normal);
    float from_m = (1.0 - CONE_STEP) * fan.reach_m,
          lift_m = distance(lifted.position, fan.position);
    [[unroll]] for (uint i = 0u; i < CONES; i++) {
        float risen_m = 0.6 * from_m * max(dot(fan.directions[i], fan.normal) - 0.15, 0.0);
        cone_start start =
            cone_start(lifted.position - min(risen_m, lift_m) * fan.normal, lifted.shrinking_m);
        fan.open_shares[i] =
            trace_global_field(start, fan.directions[i], from_m, fan.open_shares[i]);
    }
}

bool takes_light(ivec2 pixel) {
    return !load_surface_material(pixel).unlit || is_shadow_catcher(pixel);
}

void main() {
    ivec2 cell = thread_pixel();
    surface_point point;
    bool has_surface = load_surface_point(pixel_of_cell(cell), point) && is_cell(cell) &&
                       takes_light(pixel_of_cell(cell));
    point.depth_m = has_surface ? point.depth_m : FAR_AWAY;
    cone_fan fan;
    fan.position = point.position;
    fan.normal = point.geometric_normal;
    fan.start_m = max(cell_width_m(point.depth_m), 1e-5 * clipmaps.max_distance_m);
    fan.reach_m = has_surface ? object_reach_m(largest(abs(point.position))) : 0.0;
    fan.lift_m = 0.0;
    aim_fan(cell, fan);
    if (subgroupAny(has_surface))
        trace_occluders(cell, has_surface, fan);
    if (has_surface && fan.reach_m < clipmaps.max_distance_m)
        trace_beyond(fan);
    vec4 hidden = vec4(0);
    [[unroll]] for (uint i = 0u; i < CONES; i++) hidden +=
        vec4(fan.directions[i], 1) * ((1.0 - fan.open_shares[i]) / float(CONES));
    if (is_cell(cell))
        traced.at[index_of_cell(cell)] =
            pack_cell(occlusion_cell(hidden, point.depth_m, fan.normal, 1.0));
}
