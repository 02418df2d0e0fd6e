#version 460
/* Morphs and then skins each vertex, for this frame and for the one before. */
#include "gpu/dispatch.glsl"

#include "render/deform/deform.glsl"

struct posed_vertex {
    vec3 position, previous_position, normal, tangent;
};

void morph(brume_gpu_pose pose, uint index, inout posed_vertex vertex) {
    for (uint i = pose.morph_starts.at[index]; i < pose.morph_starts.at[index + 1u]; i++) {
        brume_morph_offset offset = pose.morph_offsets.at[i];
        uint target = pose.first_morph + offset.target;
        float weight = morph_weights.at[target];
        vertex.position += weight * offset.position;
        vertex.previous_position += morph_weights.at[target + pose.morph_count] * offset.position;
        vertex.normal += weight * offset.normal;
        vertex.tangent += weight * offset.tangent;
    }
}

void skin(brume_gpu_pose pose, uint index, inout posed_vertex vertex) {
    uint first = index * pose.influence_count;
    if (pose.influences.at[first] >> 16 == 0u)
        return;
    brume_matrix blend = brume_matrix(vec4[3](vec4(0), vec4(0), vec4(0)));
    vec3 previous_position = vec3(0);
    for (uint i = first; i < first + pose.influence_count; i++) {
        uint influence = pose.influences.at[i], joint = pose.first_joint + (influence & 0xffffu);
        float weight = float(influence >> 16) / float(BRUME_FULL_WEIGHT);
        if (weight == 0.0)
            break;
        [[unroll]] for (int row = 0; row < 3; row++) blend.rows[row] +=
            weight * joints.at[joint].rows[row];
        previous_position +=
            weight * transform_point(joints.at[joint + pose.joint_count], vertex.previous_position);
    }
    vertex = posed_vertex(transform_point(blend, vertex.position), previous_position,
                          transform_normal(blend, vertex.normal),
                          transform_vector(blend, vertex.tangent));
}

uint repack(uint rest_bits, vec3 direction) {
    return rest_bits == BRUME_NO_DIRECTION
               ? rest_bits
               : pack_direction(normalize_or(direction, unpack_direction(rest_bits)));
}

void main() {
    brume_gpu_pose pose;
    uint index;
    if (!find_work(pose, index))
        return;
    brume_vertex rest = pose.rest_vertices.at[index];
    vec3 position = pose.rest_positions.at[index];
    posed_vertex vertex = posed_vertex(position, position, unpack_direction(rest.normal),
                                       unpack_direction(rest.tangent));
    if (pose.morph_count > 0u)
        morph(pose, index, vertex);
    if (pose.joint_count > 0u)
        skin(pose, index, vertex);
    pose.positions.at[index] = vertex.position;
    pose.previous_positions.at[index] = vertex.previous_position;
    uint tangent = (repack(rest.tangent, vertex.tangent) & ~1u) | (rest.tangent & 1u);
    pose.vertices.at[index] = brume_vertex(repack(rest.normal, vertex.normal), tangent, rest.uv);
}
