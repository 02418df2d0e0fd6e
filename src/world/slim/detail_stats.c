#include "world/slim/assembly.h"
#include "world/state.h"

brume_detail_stats brume_world_detail_stats(const brume_world *world) {
    const brume_snapshot *snapshot = &world->stage.snapshot;
    brume_detail_stats stats = {.instances = snapshot->placement_count,
                                .batches = world->stage.batch_count,
                                .selected_triangles = world->detail.selected_triangle_count,
                                .level_bytes = world->detail.aggregates.held_bytes};
    for (size_t index = 0; index < world->detail.aggregates.list.count; index++)
        stats.aggregates += world->detail.aggregates.list.items[index]->table.level_count > 0;
    for (size_t index = 0; index < world->detail.assemblies.count; index++) {
        const brume_assembly *assembly = world->detail.assemblies.items[index];
        if (assembly->aggregate && assembly->staged < BRUME_SHOWS_NOTHING)
            stats.batches += assembly->aggregate->table.levels[assembly->staged].batch_count;
    }
    return stats;
}

double brume_world_selection_seconds(const brume_world *world) {
    return world->detail.selection_seconds;
}
