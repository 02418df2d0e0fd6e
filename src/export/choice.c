#include "export/choice.h"

#include <math.h>

/* How far a target at full weight can take a vertex. */
static double measure_morph_reach(const brume_mesh_data *mesh) {
    double reach = 0;
    for (uint32_t index = 0; index < mesh->morph_offset_count; index++)
        reach = fmax(reach, glms_vec3_norm(mesh->morph_offsets[index].position));
    return reach;
}

brume_export_choice brume_export_choose_level(const brume_export_design *design,
                                              const brume_export_aggregate *aggregate,
                                              uint32_t level) {
    const brume_level *row = &aggregate->table.levels[level];
    const double lost_motion = design->morphing ? measure_morph_reach(design->morphing) : 0;
    return (brume_export_choice){&aggregate->meshes[level], design->copies.count, row->look,
                                 row->error + lost_motion};
}

brume_export_choice brume_export_choose_morphing(const brume_export_design *design) {
    return (brume_export_choice){design->morphing, design->copies.count, BRUME_LOOK_FULL, 0};
}

uint64_t brume_export_choice_triangles(const brume_export_choice *choice) {
    return choice->mesh ? (uint64_t)choice->mesh->triangle_count * choice->copy_count : 0;
}

double brume_export_choice_error(const brume_export_choice *choice,
                                 const brume_export_design *design) {
    const double shown = choice->error * design->copies.items[0].scale;
    if (choice->copy_count == design->copies.count)
        return shown;
    return fmax(shown, design->size * design->copies.items[choice->copy_count].scale);
}
