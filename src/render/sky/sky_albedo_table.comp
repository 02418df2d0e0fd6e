#version 460
/* The specular lobe's albedo by the cosine of the view (x) and roughness (y), split into the shares
 * of the head-on and the grazing reflectance. Karis, "Real Shading in Unreal Engine 4", 2013. */
#include "gpu/dispatch.glsl"

#include "render/light/brdf.glsl"
#include "render/sky/sky_layout.h"

uniform writeonly image2D table;

const uint SAMPLE_COUNT = 512u;

void main() {
    vec2 place = vec2(thread_pixel()) / float(BRUME_ALBEDO_TABLE_SIDE - 1u);
    float cos_eye = max(place.x, 0.01), alpha = max(place.y * place.y, LEAST_ALPHA);
    vec3 to_eye = vec3(sqrt(1.0 - cos_eye * cos_eye), 0, cos_eye);
    float per_masking = 2.0 * (cos_eye + sqrt(mix(cos_eye * cos_eye, 1.0, alpha * alpha)));
    vec2 sum = vec2(0);
    for (uint i = 0u; i < SAMPLE_COUNT; i++) {
        vec2 random =
            vec2((float(i) + 0.5) / float(SAMPLE_COUNT), unit_from_bits(bitfieldReverse(i)));
        vec3 facet = sample_visible_facet(to_eye, alpha, random);
        float cos_light = max(reflect(-to_eye, facet).z, 0.0);
        float grazing = schlick_weight(dot(to_eye, facet));
        sum += vec2(1.0 - grazing, grazing) *
               (facet_visibility(cos_eye, cos_light, alpha) * cos_light * per_masking);
    }
    imageStore(table, thread_pixel(), vec4(sum / float(SAMPLE_COUNT), 0, 0));
}
