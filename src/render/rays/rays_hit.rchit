#version 460
#extension GL_EXT_ray_tracing : require

layout(location = 0) rayPayloadInEXT float hit_distance;

void main() {
    hit_distance = gl_HitTEXT;
}
