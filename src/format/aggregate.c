#include "format/aggregate.h"

#include <math.h>

static bool is_level_sound(const brume_level *level, const brume_level *finer) {
    return level->triangle_count > 0 && level->look < BRUME_LOOK_COUNT && level->error >= 0 &&
           level->mean_error >= 0 && isfinite(level->error + level->mean_error) &&
           (!finer || (level->triangle_count < finer->triangle_count &&
                       level->error >= finer->error && level->mean_error >= finer->mean_error));
}

bool brume_aggregate_table_decode(brume_bytes bytes, brume_aggregate_table *table,
                                  brume_error *error) {
    bool is_sound = bytes.size == sizeof *table;
    if (is_sound) {
        memcpy(table, bytes.data, sizeof *table);
        is_sound = table->level_count > 0 && table->level_count <= BRUME_AGGREGATE_MAX_LEVELS &&
                   table->area >= 0 && isfinite(table->area);
    }
    for (uint32_t index = 0; is_sound && index < table->level_count; index++)
        is_sound = is_level_sound(&table->levels[index], index ? &table->levels[index - 1] : NULL);
    return is_sound || brume_fail(error, BRUME_ERROR_CORRUPT, "the table of levels is damaged");
}

bool brume_level_decode(brume_bytes bytes, const brume_level *level,
                        const brume_descriptor *descriptor, brume_mesh_data *mesh,
                        brume_error *error) {
    if (!brume_mesh_decode(&(brume_reader){.bytes = bytes}, mesh, error))
        return false;
    return (mesh->triangle_count == level->triangle_count && mesh->morph_count == 0 &&
            mesh->part_count == descriptor->slot_count &&
            mesh->joint_count <= descriptor->bone_count) ||
           brume_fail(error, BRUME_ERROR_CORRUPT, "a level does not fit its group");
}
