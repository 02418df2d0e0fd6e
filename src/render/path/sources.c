#include "render/path/sources.h"

#include "render/path/sky_table.h"

enum {
    LAMPS_A_LEAF = 8
};

static void sort_lamps(brume_source_hierarchy *lamps, const brume_frame_lights *lights) {
    lamps->sources.count = 0;
    for (uint32_t i = lights->counts.suns; i < lights->counts.all; i++) {
        const brume_gpu_light *lamp = &lights->items[i];
        const brume_source_node bounds = {
            .center = lamp->position_relative,
            .power = glms_vec3_max(lamp->intensity),
            .half_size = glms_vec3_broadcast(lamp->radius + glms_vec2_norm(lamp->half_size_m)),
            .range_m = (float)fmin(lights->listed[i].range_m, 1e18)};
        brume_array_push(&lamps->sources, (brume_source){bounds, i});
    }
    brume_source_hierarchy_build(lamps, LAMPS_A_LEAF, true);
}

static void follow_emitters(brume_sources *sources, const brume_frame *frame) {
    brume_emitters *emitters = &sources->emitters;
    if (brume_emitters_update(emitters, frame->snapshot, frame->constants.pre_exposed) &&
        emitters->runs.count > 0) {
        brume_buffer_assign(frame->gpu, &sources->emitter_nodes,
                            BRUME_ARRAY_BYTES(emitters->hierarchy.nodes));
        brume_buffer_assign(frame->gpu, &sources->emitter_order,
                            BRUME_ARRAY_BYTES(emitters->hierarchy.order));
        brume_buffer_assign(frame->gpu, &sources->emitter_runs, BRUME_ARRAY_BYTES(emitters->runs));
    }
    emitters->hierarchy.tree.eye =
        brume_vec3_from(brume_dvec3_subtract(frame->eye, emitters->origin));
}

/* False if the sky is no picture. */
static bool follow_sky(brume_sources *sources, const brume_frame *frame) {
    const brume_snapshot *snapshot = frame->snapshot;
    if (!snapshot->sky.data || snapshot->sky.is_atmosphere)
        return false;
    if (sources->sky_serial != snapshot->sky.serial) {
        brume_sky_cell *cells = brume_sky_table_build(snapshot->sky.data);
        brume_buffer_assign(frame->gpu, &sources->sky_cells,
                            (brume_bytes){cells, BRUME_SKY_CELLS * sizeof *cells});
        free(cells);
        sources->sky_serial = snapshot->sky.serial;
    }
    sources->to_sky_sun = glms_vec3_zero();
    for (uint32_t i = 0; i < snapshot->light_count; i++)
        if (snapshot->lights[i].flags & BRUME_SNAPSHOT_PART_OF_SKY)
            sources->to_sky_sun = glms_vec3_negate(brume_vec3_from(snapshot->lights[i].direction));
    return true;
}

void brume_sources_update(brume_sources *sources, brume_frame *frame,
                          const brume_frame_lights *lights) {
    brume_graph *graph = frame->graph;
    sort_lamps(&sources->lamps, lights);
    /* Water's reflections sample only the lamps. */
    const bool samples_emitters = frame->settings->reference || brume_traces_paths(frame->settings);
    if (samples_emitters)
        follow_emitters(sources, frame);
    const uint32_t found =
        (follow_sky(sources, frame) ? BRUME_WITH_SKY_TABLE : 0) |
        (samples_emitters && sources->emitters.runs.count > 0 ? BRUME_WITH_EMITTERS : 0);
    frame->sources = (brume_inputs){
        .reads = {{"lamp_nodes", brume_graph_data(graph, BRUME_ARRAY_BYTES(sources->lamps.nodes))},
                  {"lamp_order", brume_graph_data(graph, BRUME_ARRAY_BYTES(sources->lamps.order))},
                  {"emitter_nodes", brume_graph_import(graph, sources->emitter_nodes)},
                  {"emitter_order", brume_graph_import(graph, sources->emitter_order)},
                  {"emitter_runs", brume_graph_import(graph, sources->emitter_runs)},
                  {"sky_cells", brume_graph_import(graph, sources->sky_cells)}},
        .constants = {{"lamp_tree", BRUME_BYTES(sources->lamps.tree)},
                      {"emitter_tree", BRUME_BYTES(sources->emitters.hierarchy.tree)},
                      {"to_sky_sun", BRUME_BYTES(sources->to_sky_sun)}},
        .variant = (frame->settings->gi != BRUME_GI_NONE ? found : 0) |
                   (frame->has_holes ? BRUME_WITH_HOLES : 0),
    };
}

void brume_sources_free(brume_sources *sources) {
    brume_source_hierarchy_free(&sources->lamps);
    brume_emitters_free(&sources->emitters);
    brume_storage_destroy(sources->emitter_nodes);
    brume_storage_destroy(sources->emitter_order);
    brume_storage_destroy(sources->emitter_runs);
    brume_storage_destroy(sources->sky_cells);
}
