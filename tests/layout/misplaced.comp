#version 460
/* A mistake for the layout test to find: std430 aligns a vec3 to 16 bytes, and C to 4. */
#include "gpu/dispatch.glsl"

#include "misplaced.h"

layout(buffer_reference, std430) buffer misplaced_output {
    misplaced at[];
};

uniform parameters {
    misplaced_output results;
};

void main() {
    results.at[thread_index()].second = vec3(1);
}
