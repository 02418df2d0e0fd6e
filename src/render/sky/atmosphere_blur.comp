#version 460
/* Convolves the sky with GGX lobes seen head on, and with a cosine. */
#include "gpu/dispatch.glsl"

#include "render/sky/sky.glsl"

uniform writeonly image2DArray map;

const uint SAMPLE_COUNT = 128u;

void main() {
    ivec3 texel = ivec3(thread_pixel(), gl_WorkGroupID.z);
    /* The samples' pattern turns with the azimuth, so that its errors are smooth. */
    vec3 normal = sky_direction((vec2(texel.xy) + 0.5) / vec2(imageSize(map).xy));
    vec3 level = normalize(cross(normal, vec3(0, 1, 0)));
    mat3 basis = mat3(cross(level, normal), level, normal);
    float roughness = float(texel.z + 1) / float(BRUME_BLURRED_SKY_LAYERS - 1u),
          alpha = min(roughness * roughness, 1.0);
    vec4 total = vec4(0);
    for (uint i = 0u; i < SAMPLE_COUNT; i++) {
        vec2 disc = sample_disc(vec2((float(i) + 0.5) / float(SAMPLE_COUNT), 0.618034 * float(i)));
        vec3 cosine_sample = vec3(disc, sqrt(1.0 - dot(disc, disc)));
        vec3 mirrored = reflect(vec3(0, 0, -1), normalize(cosine_sample * vec3(alpha, alpha, 1)));
        vec4 direction =
            roughness > 1.1 ? vec4(cosine_sample, 1) : vec4(mirrored, max(mirrored.z, 0.0));
        total +=
            direction.w * vec4(textureLod(sky_radiance, sky_uv(basis * direction.xyz), 0.0).rgb, 1);
    }
    imageStore(map, texel, total / total.w);
}
