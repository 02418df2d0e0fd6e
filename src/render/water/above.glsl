/* Water from above: highlights, reflection, and the body with the scene behind it. */
#include "render/occlusion/openness.glsl"
#include "render/sky/albedo.glsl"
#include "render/water/behind.glsl"
#include "render/water/reflections.glsl"

uniform usampler2D reflections;

/* The water under a pixel, along the refracted view. */
struct water_column {
    water_medium medium;
    vec3 way;
    float length_m;
};

struct water_light {
    vec3 highlights; /* nits */
    vec3 scattered;  /* nits under the surface, after one scattering */
    vec3 lux;        /* on the surface */
    vec3 direct_lux; /* that has entered from the lights */
    bed_light bed;
};

/* Light that comes down at a slant is dimmed on its way to each point of the view too. */
vec3 scattered_once(water_column column, vec3 light_way, float anisotropy) {
    float slant = water.depth_scale_up + water.depth_scale_down * column.way.y / light_way.y;
    vec3 stopped = 1.0 - exp(-column.medium.extinction * (slant * column.length_m));
    return column.medium.albedo * stopped *
           (schlick_phase(-dot(light_way, column.way), anisotropy) / max(slant, 1.0));
}

/* Shadows reach into the body, so they are looked up at a depth that the view may scatter from. */
vec3 place_in_body(vec3 position, water_column column) {
    float free_m = -log(1.0 - 0.9 * blue_noise(thread_pixel(), NOISE_MARCH)) /
                   (2.0 * mean_of(column.medium.extinction) + 1e-3);
    return position + column.way * min(free_m, 0.8 * column.length_m);
}

void add_light(uint index, arriving_light light, surface_point point, float roughness,
               water_column column, inout water_light sum) {
    vec3 lux = light.lux * exp(-light.smoke_depth);
    vec3 surface_lux = lux * unshadowed_share(index, point, light.to_light);
    sum.highlights += surface_lux * highlight_of(index, light, point, water_material(roughness),
                                                 spreads_of(index, light, point.position));
    sum.lux += surface_lux * light.directness * saturate(dot(point.normal, light.to_light));
    if (light.to_light.y <= 0.0 || is_submerged_lamp(index))
        return;
    vec3 body_lux = surface_lux * light.directness;
    if (is_sun(index)) {
        add_sun_on_bed(sum.bed, column.medium, index, light.to_light, lux);
        body_lux = lux * unshadowed_within(index, place_in_body(point.position, column));
    } else {
        add_bed_light(sum.bed, column.medium, light.to_light, body_lux * light.to_light.y, 1.0);
    }
    vec3 way = way_under_water(light.to_light);
    vec3 entered =
        body_lux * light.to_light.y * (1.0 - reflected_share(light.to_light.y, water.ior));
    sum.direct_lux += entered;
    sum.scattered +=
        entered / -way.y * scattered_once(column, way, anisotropy_under(light.to_light.y));
}

void add_lights(ivec2 pixel, surface_point point, float roughness, float foam, water_column column,
                inout water_light sum) {
    float footprint_m = pixel_width_m(frame.camera, point.depth_m);
    rough_response response = response_of_surface(point, water_material(roughness));
    /* The body takes light that the ripple faces away from. */
    response.normal = vec3(0);
    response.matte = mix(0.03, 0.3, foam);
    light_lottery lottery = find_surface_lights(pixel, point.position, point.depth_m, response);
    float factor;
    for (uint index; draw_light(lottery, false, index, factor);) {
        arriving_light light = light_at(index, point.position, footprint_m, 0.0);
        light.lux *= factor;
        if (largest(light.lux) > 0.0 && shines_on(index, point.id))
            add_light(index, light, point, roughness, column, sum);
    }
}

/* All that the medium itself sends up, in nits under the surface. The lights' first scattering has
 * its own term, so it is taken out of theirs here. */
vec3 body_nits(water_column column, water_light light, vec3 sky_lux) {
    vec3 reflectance = deep_reflectance(column.medium.albedo);
    vec3 repeated = max(reflectance - 0.0992 * column.medium.albedo, 0.0);
    float ways = water.depth_scale_up - AMBIENT_SLANT * water.depth_scale_down * column.way.y;
    vec3 stopped = 1.0 - exp(-column.medium.extinction * (ways * column.length_m));
    vec3 diffuse =
        (sky_lux * sky_entering_share() * reflectance + light.direct_lux * repeated) / PI;
    return (light.scattered + stopped * diffuse) * bounce_gain(reflectance);
}

/* The table is of Schlick's curve. Its weight tells the mean angle at which facets are met. */
float mirrored_share(float cosine, float roughness) {
    surface_material probe = water_material(roughness);
    probe.facing_reflectance = vec3(1, 0, 0);
    probe.grazing_reflectance = 1.0;
    vec2 shares = albedos_of(probe, cosine).specular.xy;
    float rough_cosine = 1.0 - pow(max(shares.y / shares.x, 1e-12), 0.2);
    float blend = smoothstep(0.08, 0.2, roughness);
    return mix(1.0, shares.x, blend) * reflected_share(mix(cosine, rough_cosine, blend), water.ior);
}

/* In real time, rough water averages the rays around it, mostly up and down, as its lobe stretches.
 * Those of ripples that face the same way count the most. */
vec4 load_reflection(ivec2 pixel, water_pixel found) {
    if (reflection_shift == BRUME_NONE)
        return vec4(0);
    float blur = smoothstep(0.08, 0.25, found.roughness) * float(frame.pre_exposed);
    if (blur == 0.0 && reflection_shift == 0u)
        return unpack_reflection(texelFetch(reflections, pixel, 0)).light;
    vec2 deviations_px =
        0.02 + 0.7 * float(reflection_shift * (1u + reflection_shift) / 2u) + blur * vec2(0.8, 2);
    float likeness = 1.0 / (pow(found.roughness, 4.0) + 1e-3), total = 1e-30;
    ivec2 last = ivec2(frame.camera.size_px - 1u) >> reflection_shift;
    vec4 sum = vec4(0);
    [[unroll]] for (int i = 0; i < 9; i++) {
        ivec2 step = (ivec2(i % 3, i / 3) - 1) * ivec2(1, reflection_shift == 0u ? 2 : 1);
        uvec4 bits =
            texelFetch(reflections, clamp((pixel >> reflection_shift) + step, ivec2(0), last), 0);
        reflected_ray ray = unpack_reflection(bits);
        vec2 gap = vec2(ray.pixel - pixel) / deviations_px;
        vec3 turn = ray.normal - found.normal;
        float weight =
            bits.w != 0u ? exp(-0.5 * dot(gap, gap)) / (1.0 + likeness * dot(turn, turn)) : 0.0;
        sum += weight * ray.light;
        total += weight;
    }
    return sum / total;
}

/* Of waves that are too fine to show, the eye sees mostly the sides that face it. So the mirrored
 * ray is lifted, the more so the lower it is. */
vec3 reflected_nits(ivec2 pixel, water_pixel found, surface_point point) {
    float alpha = found.roughness * found.roughness;
    vec3 mirrored = mirror_in_water(point.to_eye, point.normal, found.smooth_normal);
    mirrored.y = length(vec2(mirrored.y, 1.5 * alpha));
    vec4 scene = water.scene_reflection * load_reflection(pixel, found);
    return scene.rgb + (1.0 - scene.a) * sky_on_gloss(normalize(mirrored), 0.6 * found.roughness);
}

float specular_strength(surface_point point, float depth_m) {
    float height_m = abs(water.level_relative);
    float nearness =
        1.0 - saturate(length(point.position) * (1.0 + 0.02 * height_m) / water.horizon_distance_m);
    float grazing = pow(max(1.0 - dot(point.normal, point.to_eye), 1e-6), water.specular_power);
    return water.specular * saturate(depth_m / water.reflection_depth_m) *
           saturate(nearness * nearness + water.specular_horizon) *
           mix(water.specular_facing, 1.0, grazing);
}

vec3 water_from_above(ivec2 pixel, water_pixel found) {
    surface_point point = water_point(pixel, found);
    scene_behind behind = refract_behind(pixel, found, point.position);
    float depth_m = behind.exists ? max(point.position.y - behind.position.y, 0.0) : HORIZON_M;
    water_column column;
    column.medium = medium_of(found.shoreline, found.bubbles);
    column.way = refract(-point.to_eye, point.normal, 1.0 / water.ior);
    column.way.y = min(column.way.y, -0.01);
    column.length_m = depth_m / -column.way.y;

    vec3 sky_lux = sky_lux_on_water();
    bed_light bed = begin_bed_light(behind.position, depth_m, column.medium, sky_lux);
    if (WITH(OCCLUSION))
        sky_lux *= openness_of_surface(point.position, UP, blue_noise_pair(pixel, NOISE_PROBE));
    water_light light = water_light(vec3(0), vec3(0), sky_lux, vec3(0), bed);
    add_lights(pixel, point, found.roughness, found.foam, column, light);
    if (behind.exists)
        add_submerged_lamps(light.bed, column.medium, pixel);

    vec3 passed = exp(-column.medium.extinction * (water.depth_scale_up * column.length_m));
    float opacity =
        water.opacity * saturate((1.0 + water.opacity_from_above * abs(point.to_eye.y)) * depth_m /
                                 water.opacity_depth_m);
    vec3 body = (1.0 - opacity) * leaving_share() *
                (body_nits(column, light, sky_lux) +
                 passed * submerged_nits(behind, light.bed, column.medium));
    float strength = specular_strength(point, depth_m);
    float mirrored = strength * water.reflection *
                     mirrored_share(dot(point.normal, point.to_eye), found.roughness);
    vec3 clear =
        mix(body, reflected_nits(pixel, found, point), mirrored) + strength * light.highlights;
    return mix(clear, water.foam_color * light.lux / PI, found.foam);
}
