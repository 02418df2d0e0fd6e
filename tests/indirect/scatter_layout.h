/* For C and GLSL. */
#ifndef BRUME_TEST_SCATTER_LAYOUT_H
#define BRUME_TEST_SCATTER_LAYOUT_H

#include "base/shared_types.h"

/* A white surface that faces +Z, or a white medium. */
BRUME_STRUCT(test_scatterer) {
    float eye_radians; /* from +Z towards +X */
    float metallic, roughness;
    float specular; /* as in KHR_materials_specular */
    float specular_chance;
    brume_uint is_medium;
    brume_vec3 phase_lobes;
};

BRUME_STRUCT(test_scattering) {
    brume_vec3 direction;
    float value, density;
};
BRUME_BUFFER(test_scattering, test_scattering, 4);

#endif
