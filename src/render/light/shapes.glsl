/* The geometry of lamps that have a size. `offset` runs from the lit point to the lamp's centre. */
#ifndef BRUME_SHAPES_GLSL
#define BRUME_SHAPES_GLSL

#include "render/light/lights.glsl"

/* For one candela: the vector irradiance in xyz, and the light from all directions together in w.
 */
vec4 light_of_point(vec3 offset, float radius_m) {
    float squared = max(dot(offset, offset), 1e-20);
    return vec4(offset * inversesqrt(squared), 1) / max(squared, radius_m * radius_m);
}

bool is_rectangle_or_tube(uint flags) {
    return WITH(SHAPED_LAMPS) && (flags & (BRUME_LIGHT_IS_RECTANGLE | BRUME_LIGHT_IS_TUBE)) != 0u;
}

vec3 lamp_right(brume_gpu_light light) {
    return cross(light.direction, light.up);
}

/* Van Oosterom and Strackee, for unit vectors. */
float triangle_solid_angle(vec3 a, vec3 b, vec3 c) {
    return 2.0 *
           angle_of(abs(dot(a, cross(b - a, c - a))), 1.0 + dot(a, b) + dot(b, c) + dot(c, a));
}

vec3 edge_irradiance(vec3 from, vec3 to) {
    vec3 normal = cross(from, to);
    float sine = max(length(normal), 1e-12);
    return normal * (0.5 * angle_of(sine, dot(from, to)) / sine);
}

/* Lambert's formula for a polygon. */
vec4 light_of_rectangle(brume_gpu_light light, vec3 offset) {
    vec3 across = lamp_right(light) * light.half_size_m.x, up = light.up * light.half_size_m.y;
    vec3 a = normalize(offset - across - up), b = normalize(offset - across + up);
    vec3 c = normalize(offset + across + up), d = normalize(offset + across - up);
    vec3 vector = edge_irradiance(a, b) + edge_irradiance(b, c) + edge_irradiance(c, d) +
                  edge_irradiance(d, a);
    return vec4(dot(vector, offset) < 0.0 ? -vector : vector,
                triangle_solid_angle(a, b, c) + triangle_solid_angle(a, c, d)) /
           (4.0 * light.half_size_m.x * light.half_size_m.y);
}

vec4 light_of_tube(brume_gpu_light light, vec3 offset) {
    vec3 axis = lamp_right(light), across = offset - axis * dot(offset, axis);
    vec2 ends = dot(offset, axis) + vec2(-1, 1) * light.half_size_m.x;
    float gap = max(length(across), max(light.radius, 3e-3 * (abs(ends.x) + abs(ends.y))));
    vec2 per_m = inversesqrt(ends * ends + gap * gap);
    float angle = angle_of(gap * (ends.y - ends.x), gap * gap + ends.x * ends.y);
    return vec4(across * ((ends.y * per_m.y - ends.x * per_m.x) / (gap * gap)) +
                    axis * (per_m.x - per_m.y),
                angle / gap) /
           (ends.y - ends.x);
}

vec4 light_of_lamp(brume_gpu_light light, vec3 offset, float least_distance_m) {
    light.radius = max(light.radius, least_distance_m);
    vec4 point = light_of_point(offset, light.radius);
    if (!is_rectangle_or_tube(light.flags))
        return point;
    /* From afar, the exact forms lose more to rounding than a point does to its shape. */
    bool is_near = dot(offset, offset) < 900.0 * dot(light.half_size_m, light.half_size_m);
    if ((light.flags & BRUME_LIGHT_IS_TUBE) != 0u)
        return is_near ? light_of_tube(light, offset) : point;
    float facing = -dot(light.direction, normalize_or(offset, light.direction));
    if (facing <= 0.0)
        return vec4(0);
    return is_near && light.half_size_m.x * light.half_size_m.y > 0.0
               ? light_of_rectangle(light, offset)
               : point * facing;
}

/* From the lit point to a place on a rectangle or a tube's axis, given from -1 to 1. */
vec3 offset_to_place(brume_gpu_light light, vec3 offset, vec2 place) {
    return offset + mat2x3(lamp_right(light), light.up) * (place * light.half_size_m);
}

/* The place that is closest to a ray from the lit point. */
vec2 place_nearest_ray(brume_gpu_light light, vec3 offset, vec3 ray) {
    vec3 right = lamp_right(light);
    float along = dot(ray, right);
    vec2 place_m =
        vec2((dot(offset, ray) * along - dot(offset, right)) / max(1.0 - along * along, 1e-4), 0);
    if ((light.flags & BRUME_LIGHT_IS_RECTANGLE) != 0u) {
        vec3 crossing =
            ray * (dot(offset, light.direction) / min(dot(ray, light.direction), -1e-3)) - offset;
        place_m = crossing * mat2x3(right, light.up);
    }
    return clamp(place_m / max(light.half_size_m, 1e-12), -1.0, 1.0);
}

#endif
