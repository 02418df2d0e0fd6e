#version 460
/* Light that has scattered more than once. Taking it to be the same all around a point, and evenly
 * spread, makes all orders a geometric series (Hillaire, 2020). */
#include "gpu/dispatch.glsl"

#include "render/sky/atmosphere.glsl"

uniform writeonly image2D map;

const int DIRECTION_COUNT = 48, STEP_COUNT = 12;

/* Columns: the sunlight that comes back along the ray, and the share of its own light that does. */
mat2x3 gather(float height, vec3 direction, vec3 to_sun) {
    vec3 start = vec3(0, BRUME_PLANET_RADIUS_KM + height, 0), transmittance = vec3(1);
    float length_km = distance_to_end(height, direction.y);
    mat2x3 total = mat2x3(0);
    for (int i = 0; i < STEP_COUNT; i++) {
        vec2 step_km = length_km * air_step(i, STEP_COUNT);
        vec3 point = start + step_km.x * direction;
        air_sample air = air_at(height_km(point));
        vec3 passed = exp(-air.extinction * step_km.y);
        vec3 scattered = transmittance * (1.0 - passed) * (air.gas + air.aerosol) / air.extinction;
        total += mat2x3(
            scattered * transmittance_to_space(height_km(point), dot(normalize(point), to_sun)) /
                (4.0 * PI),
            scattered);
        transmittance *= passed;
    }
    float sun_sine = dot(normalize(start + length_km * direction), to_sun);
    if (direction.y < horizon_sine(height))
        total[0] += transmittance * sky.atmosphere.ground_albedo / PI * max(sun_sine, 0.0) *
                    transmittance_to_space(0.0, sun_sine);
    return total;
}

void main() {
    vec2 place = vec2(thread_pixel()) / vec2(imageSize(map) - 1);
    float height = max(BRUME_AIR_HEIGHT_KM * place.y * place.y, 0.01),
          sun_sine = 2.0 * place.x - 1.0;
    vec3 to_sun = vec3(sqrt(saturate(1.0 - sun_sine * sun_sine)), sun_sine, 0);
    mat2x3 mean = mat2x3(0);
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        /* The two sides of the sun are alike, so one is enough. */
        float sine = 1.0 - (2.0 * float(i) + 1.0) / float(DIRECTION_COUNT),
              turn = PI * fract(0.618034 * float(i));
        vec2 across = sqrt(1.0 - sine * sine) * vec2(cos(turn), sin(turn));
        mean += gather(height, vec3(across.x, sine, across.y), to_sun) / float(DIRECTION_COUNT);
    }
    /* Deep twilight is lit from beyond the horizon, which this method cannot see. It is known to
     * fade tenfold with every two and a half degrees. */
    vec3 twilight = vec3(0.3, 0.5, 1) * 2e-4 * exp2(76.0 * min(sun_sine, 0.0));
    imageStore(map, thread_pixel(), vec4(log2(max(mean[0] / (1.0 - mean[1]), twilight)), 0));
}
