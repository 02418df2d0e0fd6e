#include "fields/arm.h"

#include "base/affine.h"

#include <math.h>

enum {
    RINGS = 8,
    AROUND = 8,
    ARM_CORNERS = 6 * (RINGS - 1) * AROUND
};

test_path save_arm(void) {
    static const int steps[6][2] = {{0, 0}, {1, 1}, {1, 0}, {0, 0}, {0, 1}, {1, 1}};
    float positions[ARM_CORNERS][3], weights[ARM_CORNERS][4] = {0};
    uint8_t joints[ARM_CORNERS][4] = {0};
    for (int corner = 0; corner < ARM_CORNERS; corner++) {
        const int ring = corner / 6 / AROUND + steps[corner % 6][0];
        const double angle = 2 * BRUME_PI * ((corner / 6 + steps[corner % 6][1]) % AROUND) / AROUND;
        positions[corner][0] = 2.0F * ring / (RINGS - 1);
        positions[corner][1] = (float)(0.1 * cos(angle));
        positions[corner][2] = (float)(0.1 * sin(angle));
        joints[corner][0] = ring >= RINGS / 2;
        weights[corner][0] = 1;
    }
    gltf_writer file = gltf_begin();
    gltf_add_accessor(&file, "VEC3", GLTF_FLOAT, false, BRUME_BYTES(positions));
    gltf_add_accessor(&file, "VEC4", GLTF_UNSIGNED_BYTE, false, BRUME_BYTES(joints));
    gltf_add_accessor(&file, "VEC4", GLTF_FLOAT, false, BRUME_BYTES(weights));
    GLTF_FLOATS(&file, "SCALAR", 0, 1);
    GLTF_FLOATS(&file, "VEC4", 0, 0, 0, 1, 0, 0, 0.70710678F, 0.70710678F);
    GLTF_FLOATS(&file, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0,
                0, 0, 0, 1, 0, -1, 0, 0, 1);
    gltf_add(&file, "skins", "{'joints': [1, 2], 'inverseBindMatrices': 5}");
    gltf_add(&file, "nodes", "{'mesh': 0, 'skin': 0}");
    gltf_add(&file, "nodes", "{'children': [2]}");
    gltf_add(&file, "nodes", "{'translation': [1, 0, 0]}");
    gltf_add(&file, "meshes",
             "{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}");
    gltf_add(&file, "animations",
             "{'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'rotation'}}],"
             " 'samplers': [{'input': 3, 'output': 4}]}");
    return gltf_save(&file, "arm.glb");
}
