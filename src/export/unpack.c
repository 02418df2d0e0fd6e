#include "export/unpack.h"

#include <math.h>

static brume_vec3 unfold_octahedron(uint32_t bits) {
    if (bits == BRUME_NO_DIRECTION)
        return glms_vec3_zero();
    const float x = (float)(int16_t)bits / INT16_MAX, y = (float)(int16_t)(bits >> 16) / INT16_MAX;
    const float z = 1 - fabsf(x) - fabsf(y);
    if (z >= 0)
        return glms_vec3_normalize((brume_vec3){{x, y, z}});
    return glms_vec3_normalize(
        (brume_vec3){{copysignf(1 - fabsf(y), x), copysignf(1 - fabsf(x), y), z}});
}

brume_vec3 brume_export_normal(const brume_mesh_data *mesh, uint32_t vertex) {
    return unfold_octahedron(mesh->vertices[vertex].normal);
}

brume_vec4 brume_export_tangent(const brume_mesh_data *mesh, uint32_t vertex) {
    const uint32_t bits = mesh->vertices[vertex].tangent;
    return glms_vec4(unfold_octahedron(bits), bits & 1 ? -1 : 1);
}

brume_vec2 brume_export_uv(const brume_mesh_data *mesh, uint32_t vertex, uint32_t set) {
    if (set == 0)
        return mesh->vertices[vertex].uv;
    return mesh->vertex_extras ? mesh->vertex_extras[vertex].second_uv : (brume_vec2){{0, 0}};
}

brume_vec4 brume_export_color(const brume_mesh_data *mesh, uint32_t vertex) {
    brume_vec4 color = glms_vec4_one();
    for (int channel = 0; mesh->vertex_extras && channel < 4; channel++) {
        const uint32_t pair = mesh->vertex_extras[vertex].color.raw[channel / 2];
        color.raw[channel] = (float)(uint16_t)(pair >> channel % 2 * 16) / UINT16_MAX;
    }
    return color;
}

brume_dvec3 brume_export_face_normal(const brume_mesh_data *mesh, uint32_t triangle) {
    brume_dvec3 corners[3];
    for (int corner = 0; corner < 3; corner++) {
        const brume_vec3 position = mesh->positions[mesh->triangles[triangle].raw[corner]];
        corners[corner] = (brume_dvec3){{position.x, position.y, position.z}};
    }
    return brume_dvec3_normalize(brume_dvec3_cross(brume_dvec3_subtract(corners[1], corners[0]),
                                                   brume_dvec3_subtract(corners[2], corners[0])));
}
