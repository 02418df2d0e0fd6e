/* Light in the air. Space is in kilometres from the planet's centre. */
#include "render/sky/sky.glsl"

uniform sampler2D atmosphere_depths; /* the optical depth from a height, along a ray, to space */
uniform sampler2D atmosphere_scattering; /* log2 of the light that has scattered before, per lux */

const float AEROSOL_ALBEDO = 0.9, AEROSOL_ANISOTROPY = 0.76;

struct air_sample {
    vec3 gas, extinction;
    float aerosol;
};

float height_km(vec3 point) {
    return clamp(length(point) - BRUME_PLANET_RADIUS_KM, 0.0, BRUME_AIR_HEIGHT_KM);
}

air_sample air_at(float height) {
    vec3 gas = vec3(BRUME_GAS_PER_KM) * exp(-height / BRUME_GAS_HEIGHT_KM);
    float aerosol =
        BRUME_AEROSOL_PER_KM * sky.atmosphere.haze * exp(-height / BRUME_AEROSOL_HEIGHT_KM);
    float ozone = max(1.0 - abs(height - BRUME_OZONE_PEAK_KM) / BRUME_OZONE_REACH_KM, 0.0);
    return air_sample(gas, gas + aerosol + vec3(BRUME_OZONE_PER_KM) * ozone,
                      aerosol * AEROSOL_ALBEDO);
}

/* Of the elevation of the horizon. */
float horizon_sine(float height) {
    return -sqrt(height * (height + 2.0 * BRUME_PLANET_RADIUS_KM)) /
           (height + BRUME_PLANET_RADIUS_KM);
}

float distance_to_space(float height, float sine) {
    float radius = BRUME_PLANET_RADIUS_KM + height, rest = BRUME_AIR_HEIGHT_KM - height;
    return sqrt(radius * sine * radius * sine + rest * (rest + 2.0 * radius)) - radius * sine;
}

/* To the ground, or else to space. */
float distance_to_end(float height, float sine) {
    float below = -(BRUME_PLANET_RADIUS_KM + height) * sine,
          over = height * (height + 2.0 * BRUME_PLANET_RADIUS_KM);
    return sine < horizon_sine(height) ? over / (below + sqrt(max(below * below - over, 0.0)))
                                       : distance_to_space(height, sine);
}

/* A table's first and last texels hold the ends of its range. */
vec3 read_table(sampler2D table, vec2 place) {
    vec2 size = vec2(textureSize(table, 0));
    return textureLod(table, (clamp(place, 0.0, 1.0) * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

vec3 transmittance_to_space(float height, float sine) {
    float horizon = horizon_sine(height), risen = (sine - horizon) / (1.0 - horizon);
    vec2 place = sqrt(vec2(max(risen, 0.0), height / BRUME_AIR_HEIGHT_KM));
    return exp(-read_table(atmosphere_depths, place)) * smoothstep(-0.005, 0.005, risen);
}

vec3 scattered_before(float height, float sun_sine) {
    return exp2(read_table(atmosphere_scattering,
                           vec2(0.5 + 0.5 * sun_sine, sqrt(height / BRUME_AIR_HEIGHT_KM))));
}

/* What the air at a point sends back along a ray, per kilometre. */
vec3 light_of_air(vec3 point, vec3 direction, air_sample air) {
    vec3 total = vec3(0);
    [[unroll]] for (int sun = 0; sun < 2; sun++) {
        vec3 to_sun = sky.atmosphere.to_suns[sun], lux = sky.atmosphere.sun_lux[sun];
        if (largest(lux) <= 0.0)
            continue;
        float sine = dot(normalize(point), to_sun), cosine = dot(direction, to_sun);
        vec3 once = air.gas * (3.0 / (16.0 * PI) * (1.0 + cosine * cosine)) +
                    air.aerosol * henyey_greenstein(cosine, AEROSOL_ANISOTROPY);
        total += lux * (once * transmittance_to_space(height_km(point), sine) +
                        (air.gas + air.aerosol) * scattered_before(height_km(point), sine));
    }
    return total;
}

vec3 eye_km() {
    return vec3(0, BRUME_PLANET_RADIUS_KM + sky.atmosphere.altitude_km, 0);
}

/* Of step `index` of `count`: its middle and its length, as shares of the ray. They start short. */
vec2 air_step(int index, int count) {
    float middle = (float(index) + 0.5) / float(count);
    return vec2(middle * middle, 2.0 * middle / float(count));
}

/* From the eye. */
vec3 gather_air(vec3 direction, float length_km, int step_count, out vec3 transmittance) {
    vec3 total = vec3(0);
    transmittance = vec3(1);
    for (int i = 0; i < step_count; i++) {
        vec2 step_km = length_km * air_step(i, step_count);
        vec3 point = eye_km() + step_km.x * direction;
        air_sample air = air_at(height_km(point));
        vec3 depth = air.extinction * step_km.y;
        vec3 stopped = vec3(stopped_share(depth.r), stopped_share(depth.g), stopped_share(depth.b));
        total += transmittance * stopped * light_of_air(point, direction, air) / air.extinction;
        transmittance *= 1.0 - stopped;
    }
    return total;
}
