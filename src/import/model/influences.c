#include "import/model/influences.h"

brume_influences brume_influences_attach(brume_import *import, brume_part_source *part,
                                         uint32_t wanted) {
    brume_influences influences = {.per_vertex = wanted <= 4 ? 4 : 8};
    const size_t count = (size_t)part->vertex_count * influences.per_vertex;
    part->joints = influences.joints = brume_import_allocate(import, count, sizeof(uint16_t));
    part->weights = influences.weights = brume_import_allocate(import, count, sizeof(float));
    part->influence_count = influences.per_vertex;
    return influences;
}

void brume_influences_add(const brume_influences *influences, size_t vertex, uint16_t joint,
                          float weight) {
    const size_t first = vertex * influences->per_vertex;
    size_t weakest = first;
    for (size_t i = first; i < first + influences->per_vertex; i++)
        if (influences->weights[i] < influences->weights[weakest])
            weakest = i;
    if (weight > influences->weights[weakest]) {
        influences->joints[weakest] = joint;
        influences->weights[weakest] = weight;
    }
}
