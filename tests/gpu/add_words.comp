#version 460
/* Adds a number to words that another thread wrote, so that a missing barrier shows. */
#include "gpu/dispatch.glsl"

uniform add_block {
    brume_uint_buffer words;
    brume_uint_output sums;
    uint count, addend;
};

void main() {
    if (thread_index() < count)
        sums.at[thread_index()] = words.at[count - 1u - thread_index()] + addend;
}
