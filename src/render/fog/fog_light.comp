#version 460
/* The light that each cell's fog sends to the camera, per unit of what it stops, from points of the
 * cell that change from frame to frame. */
#include "gpu/dispatch.glsl"

#include "render/fog/beams.glsl"
#include "render/light/arriving.glsl"
#include "render/light/lottery.glsl"
#include "render/probes/ambient.glsl"
#include "render/surface/surface.glsl"

uniform cells_block {
    brume_float_buffer weights;
    brume_vec4_buffer previous_light; /* 0 if there is none */
    brume_vec4_output cell_light;     /* nits, and 1; or all 0 if it was left out */
    brume_vec4_output kept_light;     /* the same without the ambient light; 0 if none is kept */
    brume_froxel_grid previous_froxels;
    uint samples_a_cell;
};

const float FRESH_WEIGHT = 0.2;
/* A pixel sums many cells, each with a history. */
const float NOISE_OF_FOG = 0.125;

DEFINE_FROXEL_READER(read_previous, previous_light)

/* It changes slowly, so a cell takes it from one of its points. The probes lag already, so it stays
 * out of the history. */
vec3 ambient_nits;
bool has_ambient;

/* Right at a wall, the probes on its open side hardly see a point, and those behind it nearly do.
 */
vec3 clear_of_wall(ivec2 pixel, camera_ray ray, float depth_m) {
    float surface_m = load_surface_depth(pixel);
    float clear_m = max(surface_m - 0.5 * probe_grids.cascades[0].spacing_m, 0.5 * surface_m);
    return ray.origin + (depth_m < surface_m ? min(depth_m, clear_m) : depth_m) * ray.direction;
}

/* `open_slice` is the point's, or negative if a wall is near. The point lies at random.z in it. */
vec3 light_in_fog(ivec2 pixel, camera_ray ray, float depth_m, float thickness_m, float open_slice,
                  vec3 random) {
    vec3 position = ray.origin + depth_m * ray.direction, direction = normalize(ray.direction);
    float width_m = float(froxels.tile_px) * pixel_width_m(frame.camera, depth_m);
    vec4 fog = mix_fogs(position);
    if (!has_ambient)
        ambient_nits = fog.rgb * ambient_in_medium(clear_of_wall(pixel, ray, depth_m), direction,
                                                   fog.a, random.xy);
    has_ambient = true;
    vec3 nits = vec3(0);
    vec2 ends_m = vec2(slice_depth(froxels, open_slice), slice_depth(froxels, open_slice + 1.0));
    light_lottery lottery =
        begin_lottery(find_lights(pixel, depth_m, BRUME_USE_FOG), position,
                      response_of_medium(NOISE_OF_FOG * largest(fog.rgb), fog.a, direction),
                      vec2(random.x, fract(13.0 * random.y)));
    float factor;
    for (uint index; draw_light(lottery, false, index, factor);) {
        if (factor == 0.0)
            continue;
        vec3 point = position;
        vec2 part = vec2(0, 1);
        if (open_slice >= 0.0 && is_beam_across(lights.at[index], ends_m)) {
            part = part_in_cone(lights.at[index], ray, open_slice, ends_m.x);
            point = ray.origin + slice_depth(froxels, open_slice + mix(part.x, part.y, random.z)) *
                                     ray.direction;
        }
        arriving_light light = light_at(index, point, width_m, 0.5 * sqrt(width_m * thickness_m));
        if (largest(light.lux) > 0.0)
            nits += light.lux * shadow_in_medium(index, point, random) *
                    (factor * (part.y - part.x) * exp(-light.smoke_depth) *
                     henyey_greenstein(dot(light.to_light, direction), fog.a * light.directness));
    }
    return nits * fog.rgb;
}

/* With the cell's place in the previous frame's grid. Its fourth component is 0 if it had none. */
vec4 light_before(uvec3 cell) {
    camera_ray ray = ray_at(frame.camera, (vec2(cell.xy) + 0.5) * float(froxels.tile_px));
    vec3 position = ray.origin + slice_depth(froxels, float(cell.z) + 0.5) * ray.direction +
                    offset_between(frame.previous_camera.position, frame.camera.position);
    vec4 clip = clip_from_relative(frame.previous_camera, vec4(position, 1));
    vec3 place = vec3(clip.xy / (clip.w * float(froxels.tile_px)),
                      slice_at(previous_froxels, dot(position, frame.previous_camera.forward)));
    bool was_inside = clip.w > 0.0 && all(greaterThan(place, vec3(0))) &&
                      all(lessThan(place, vec3(froxels.counts)));
    return was_inside ? read_previous(place - 0.5) : vec4(0);
}

/* How much deeper a slanted wall lies at the other pixels that read a cell of this one. */
float slant_of_wall_m(ivec2 pixel) {
    surface_point point;
    load_surface_point(pixel, point);
    vec3 normal = point.geometric_normal;
    float across = abs(dot(normal, frame.camera.right)) + abs(dot(normal, frame.camera.down));
    float facing = abs(dot(normal, ray_through(frame.camera, pixel).direction));
    return 1.5 * float(froxels.tile_px) * pixel_width_m(frame.camera, point.depth_m) * across /
           max(facing, 0.15);
}

/* `place` is in the cell, from 0 to 1. */
vec3 light_in_cell(uvec3 cell, vec3 place) {
    vec2 place_px =
        min((vec2(cell.xy) + place.xy) * float(froxels.tile_px), vec2(frame.camera.size_px) - 0.5);
    ivec2 pixel = ivec2(place_px);
    float depth_m = slice_depth(froxels, float(cell.z) + place.z),
          surface_m = load_surface_depth(pixel);
    float thickness_m = (depth_m + froxels.shift_m) * froxels.growth * 0.7;
    /* A point just behind a wall comes in front of it, or the light from there would seep through.
     */
    if (depth_m > surface_m - 0.1 * thickness_m &&
        depth_m < surface_m + 2.0 * thickness_m + slant_of_wall_m(pixel))
        depth_m = max(surface_m - thickness_m * (0.1 + 0.5 * place.z), 0.5 * surface_m);
    bool is_open = slice_depth(froxels, float(cell.z) + 1.1) < surface_m;
    vec3 nits = light_in_fog(pixel, ray_through(frame.camera, pixel), depth_m, thickness_m,
                             is_open ? float(cell.z) : -1.0, place.yxz);
    return mix(vec3(0), min(nits, FAR_AWAY), greaterThan(nits, vec3(0)));
}

void store_cell(uvec3 cell, vec4 direct, vec3 ambient) {
    cell_light.at[froxel_index(cell)] = direct + vec4(ambient, 0);
    if (uint64_t(kept_light) != 0ul)
        kept_light.at[froxel_index(cell)] = direct;
}

void main() {
    uvec3 cell = uvec3(thread_pixel(), gl_WorkGroupID.z);
    if (any(greaterThanEqual(cell, froxels.counts)))
        return;
    if (weights.at[froxel_index(cell)] < 0.0) {
        store_cell(cell, vec4(0), vec3(0));
        return;
    }
    vec3 random = vec3(blue_noise_pair(ivec2(cell.xy), NOISE_FOG + 16u * cell.z),
                       fract(blue_noise(ivec2(cell.xy), NOISE_MARCH) + 0.618034 * float(cell.z)));
    has_ambient = false;
    vec3 nits = vec3(0);
    for (uint i = 0u; i < samples_a_cell; i++) {
        vec2 across = fract(random.xy + float(i) * vec2(0.7548777, 0.5698403));
        nits +=
            light_in_cell(cell, vec3(across, fract(random.z + float(i) / float(samples_a_cell))));
    }
    nits /= float(samples_a_cell);

    vec4 past = uint64_t(previous_light) != 0ul ? light_before(cell) : vec4(0);
    if (past.a > 0.1)
        nits = mix(past.rgb / past.a, nits, FRESH_WEIGHT);
    store_cell(cell, vec4(nits, 1), ambient_nits);
}
