/* A pixel's surface, and its form in the surface images. */
#ifndef BRUME_SURFACE_PACKING_GLSL
#define BRUME_SURFACE_PACKING_GLSL

#include "render/shared/math.glsl"

/* Both normals face the camera. */
struct surface_point {
    vec3 position, to_eye;
    float depth_m;
    vec3 geometric_normal, normal;
    float error_m; /* how far rounding may have put `position` off its triangle */
    float bulge_m; /* how far above it the smooth surface lies that its normals describe */
    uint id;
};

struct surface_material {
    vec3 base_color;
    float metallic, roughness;
    /* What its dielectric part reflects, head on and at grazing angles. */
    vec3 facing_reflectance;
    float grazing_reflectance;
    float occlusion;
    float transmission; /* the share of its diffuse light that passes through instead */
    bool unlit;
};

/* Where a ray along `direction` starts. Grazing rays start on the smooth surface, or a coarse mesh
 * would show its facets at the edge of its own shadow. */
vec3 leave_surface(surface_point point, vec3 direction) {
    float grazing = saturate(1.5 - 2.5 * dot(point.geometric_normal, direction));
    return point.position + point.geometric_normal * (point.error_m + grazing * point.bulge_m);
}

/* The two lengths keep the upper halves of their floats, rounded up. */
uvec4 pack_shape(surface_point point) {
    uvec2 lengths = (floatBitsToUint(vec2(point.error_m, point.bulge_m)) + 0xffffu) >> 16;
    return uvec4(pack_direction(point.geometric_normal), pack_direction(point.normal),
                 lengths.x | lengths.y << 16, point.id);
}

void unpack_shape(uvec4 bits, inout surface_point point) {
    point.geometric_normal = unpack_direction(bits.x);
    point.normal = unpack_direction(bits.y);
    point.error_m = uintBitsToFloat(bits.z << 16);
    point.bulge_m = uintBitsToFloat(bits.z & 0xffff0000u);
    point.id = bits.w;
}

const uint PACKED_CATCHER = 1u << 30;

uvec4 pack_material(surface_material material, bool is_catcher) {
    uvec3 facing = uvec3(sqrt(clamp(material.facing_reflectance, 0.0, 1.0)) * 1023.0 + 0.5);
    return uvec4(packUnorm2x16(material.base_color.rg),
                 packUnorm2x16(vec2(material.base_color.b, material.roughness)),
                 facing.r | facing.g << 10 | facing.b << 20 | (is_catcher ? PACKED_CATCHER : 0u),
                 packUnorm4x8(vec4(material.metallic, material.grazing_reflectance,
                                   material.occlusion, material.unlit)));
}

surface_material unpack_material(uvec4 bits) {
    vec2 blue_and_roughness = unpackUnorm2x16(bits.y);
    vec3 facing = vec3((uvec3(bits.z) >> uvec3(0, 10, 20)) & 1023u) / 1023.0;
    vec4 bytes = unpackUnorm4x8(bits.w);
    return surface_material(vec3(unpackUnorm2x16(bits.x), blue_and_roughness.x), bytes.x,
                            blue_and_roughness.y, facing * facing, bytes.y, bytes.z, 0.0,
                            bytes.w > 0.0);
}

#endif
