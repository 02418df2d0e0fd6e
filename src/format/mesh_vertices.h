/* The vertices of a source part, cleaned and packed so that equal ones have equal bytes. */
#pragma once

#include "format/mesh.h"

enum {
    BRUME_MAX_INFLUENCES = 8
};

/* Vertices with equal places coincide in every pose. */
typedef struct brume_vertex_place {
    brume_vec3 position;
    uint32_t influences[BRUME_MAX_INFLUENCES];
    uint32_t position_morphs; /* equal where all targets' position offsets are */
} brume_vertex_place;

typedef struct brume_packed_vertex {
    brume_vertex_place place;
    brume_vertex attributes;
    brume_vertex_extra extra;
    uint32_t direction_morphs; /* equal where all targets' normal and tangent offsets are */
} brume_packed_vertex;

/* Gives part->vertex_count vertices, for the caller to free. */
brume_packed_vertex *brume_pack_vertices(const brume_part_source *part, uint32_t morph_count);

/* The same for a range of a finished mesh's vertices, without their classes of morph offsets. */
brume_packed_vertex *brume_copy_vertices(const brume_mesh_data *mesh, uint32_t first,
                                         uint32_t count);

/* False if the target leaves the vertex as it is. */
bool brume_read_morph_offset(const brume_part_source *part, uint32_t target, uint32_t vertex,
                             brume_morph_offset *offset);
