#version 460
#include "gpu/dispatch.glsl"

#include "render/probes/update.glsl"

void main() {
    uint rank;
    if (rank_probe(place_of_probe(thread_index()), rank))
        count_candidate(rank, 1.0);
}
