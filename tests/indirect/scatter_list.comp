#version 460
/* Evaluates a scatterer in listed directions or, with no list, in those that it samples. */
#include "gpu/dispatch.glsl"

#include "render/path/scatterer.glsl"
#include "scatter_layout.h"

uniform list_block {
    brume_vec3_buffer directions;
    test_scattering_output results;
    test_scatterer subject;
    uint count;
    uint is_sequence; /* the samples are one path's frames, and otherwise independent paths */
};

/* The shipped code sees it tilted, so that its bases are tested too. */
const mat3 TILT = mat3(2, 2, -1, -1, 2, 2, 2, -1, 2) / 3.0;

scatterer make_scatterer() {
    vec3 to_eye = TILT * vec3(sin(subject.eye_radians), 0, cos(subject.eye_radians));
    if (subject.is_medium != 0u)
        return medium_scatterer(vec3(0), to_eye, vec3(1), subject.phase_lobes, BRUME_USE_VOLUMES);
    return scatterer(surface_point(vec3(0), to_eye, 1.0, TILT[2], TILT[2], 0.0, 0.0, 0u),
                     surface_material(vec3(1), subject.metallic, subject.roughness,
                                      vec3(0.04 * subject.specular), subject.specular, 1.0, 0.0,
                                      false),
                     subject.specular_chance, vec3(0), BRUME_USE_SURFACES);
}

void main() {
    uint index = thread_index();
    if (index >= count)
        return;
    scatterer at = make_scatterer();
    begin_sequence(is_sequence != 0u ? 1u : hash(index), is_sequence * index);
    float spread;
    vec3 direction = uint64_t(directions) != 0ul ? TILT * directions.at[index]
                                                 : sample_scattering(at, next_pair(), spread);
    vec4 scattered = evaluate_scattering(at, direction);
    results.at[index] = test_scattering(direction * TILT, scattered.r, scattered.a);
}
