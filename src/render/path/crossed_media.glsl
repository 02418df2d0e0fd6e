/* Smoke, fire and fog along a ray, quickly: they dim it, and scatter light into it from one point.
 */
#ifndef BRUME_CROSSED_MEDIA_GLSL
#define BRUME_CROSSED_MEDIA_GLSL

#include "render/light/dimming.glsl"
#include "render/path/light_sampling.glsl"
#include "render/path/tracking.glsl"
#include "render/probes/ambient.glsl"
#include "render/shadow/shadows.glsl"

const uint MOST_VOLUMES_A_RAY = 8u;

struct crossed_media {
    float passed;
    vec3 glow;
    /* The one point that stands for all that scatters. */
    float distance_m, total_weight, random;
    uint volume; /* BRUME_NONE for fog */
};

uint crossed_volumes[MOST_VOLUMES_A_RAY], crossed_count;

/* The stretch of the ray that they span. */
vec2 list_volumes(vec3 origin, vec3 direction, float length_m) {
    vec2 span = vec2(FAR_AWAY, 0);
    crossed_count = 0u;
    for (uint volume = 0u; volume < march.volume_count && crossed_count < MOST_VOLUMES_A_RAY;
         volume++) {
        volume_track track = begin_track(volume, origin, direction, length_m);
        if (track.at_m >= track.end_m)
            continue;
        crossed_volumes[crossed_count++] = volume;
        span = vec2(min(span.x, track.at_m), max(span.y, track.end_m));
    }
    return span;
}

void cross_volumes(vec3 origin, vec3 direction, float length_m, uint step_count, float jitter,
                   inout crossed_media media) {
    vec2 span = list_volumes(origin, direction, length_m);
    float step_m = (span.y - span.x) / float(step_count);
    for (uint step = 0u; step < step_count && crossed_count > 0u && media.passed > 0.01; step++) {
        float at_m = span.x + (float(step) + jitter) * step_m, clear_m;
        for (uint i = 0u; i < crossed_count; i++) {
            uint volume = crossed_volumes[i];
            float value = value_at(volume, origin + at_m * direction, direction, 0.5, clear_m);
            float stopped =
                media.passed * stopped_share(value * volumes.at[volume].extinction_per_m * step_m);
            if (WITH(GLOW) && value > 0.0)
                media.glow += media.passed * step_m * glow_of(volume, value);
            media.passed -= stopped;
            if (prefer(stopped, media.total_weight, media.random)) {
                media.distance_m = at_m;
                media.volume = volume;
            }
        }
    }
}

/* The point is as deep into one of the fogs as it would be into all of them. */
void cross_fog(vec3 origin, vec3 direction, float length_m, inout crossed_media media) {
    vec2 random = next_pair();
    uint chosen = 0u;
    float total = 0.0;
    for (uint i = 0u; i < fog_count; i++)
        chosen = prefer(depth_of_fog(fogs.at[i], origin, direction, length_m), total, random.y)
                     ? i
                     : chosen;
    float stopped = stopped_share(total);
    if (prefer(media.passed * stopped, media.total_weight, media.random)) {
        float share = total > 1e-3 ? -log(1.0 - stopped * random.x) / total : random.x;
        media.distance_m = distance_to_share(fogs.at[chosen], origin, direction, length_m, share);
        media.volume = BRUME_NONE;
    }
    media.passed *= 1.0 - stopped;
    media.glow *= 1.0 - 0.5 * stopped;
}

vec3 light_from(scatterer at, light_sample light) {
    if (light.light == BRUME_NONE)
        return vec3(0);
    vec3 nits = light.lux * evaluate_scattering(at, light.direction).rgb *
                shadow_in_medium(light.light, at.point.position, vec3(next_pair(), 0.5));
    return nits * passed_by_shadowing_media(light.light, at.point.position, light.direction,
                                            light.distance_m);
}

/* A beam that one ray in many meets would show as sparks, in real-time frames above all. */
vec3 without_sparks(vec3 nits) {
    const float most_white = 1.5;
    float shown = largest(nits) * exposure.at[0].display_per_nit;
    return frame.limits_sparks != 0u && shown > most_white ? nits * (most_white / shown) : nits;
}

/* `weight` is the share of the ray that the point stands for. */
vec3 light_in_media(vec3 position, vec3 direction, uint volume, float weight) {
    scatterer at;
    float openness = 1.0;
    if (volume == BRUME_NONE) {
        vec4 fog = mix_fogs(position);
        at = medium_scatterer(position, -direction, fog.rgb, vec3(fog.a, 0, 0), BRUME_USE_FOG);
    } else {
        at = medium_scatterer(position, -direction, albedo_at(volume, position),
                              volumes.at[volume].lobes, BRUME_USE_VOLUMES);
        vec2 surroundings = surrounding_optical_depth(volume, position);
        float albedo = mean_of(at.material.base_color);
        openness = mix(mean_transmittance(surroundings), mean_transmittance(0.1 * surroundings),
                       albedo * albedo);
    }
    vec2 picks = next_pair(), random = next_pair();
    vec3 ambient = openness * at.material.base_color *
                   ambient_in_medium(position, direction, at.phase_lobes.x, random);
    return weight * (ambient + light_from(at, sample_suns(at, picks.x, random))) +
           without_sparks(weight * light_from(at, sample_lamps(at, picks, random)));
}

struct media_light {
    vec3 nits;
    float passed;
};

/* Only a reflection shows fire and fog. */
media_light light_along(ivec2 pixel, vec3 origin, vec3 direction, float length_m, uint step_count,
                        bool is_reflection) {
    crossed_media media = crossed_media(1.0, vec3(0), 0.0, 0.0, next_pair().x, BRUME_NONE);
    cross_volumes(origin, direction, length_m, step_count, blue_noise(pixel, NOISE_MARCH), media);
    if (is_reflection && fog_count > 0u)
        cross_fog(origin, direction, length_m, media);
    vec3 nits = is_reflection && (frame.muted_lights & 1u) == 0u ? media.glow : vec3(0);
    if (media.total_weight > 0.0 && march.scatters_again != 0u)
        nits += light_in_media(origin + media.distance_m * direction, direction, media.volume,
                               media.total_weight);
    return media_light(nits, media.passed);
}

#endif
