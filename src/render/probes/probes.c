#include "render/probes/probes.h"

#include "base/debug_views.h"
#include "render/path/budget.h"

#include <string.h>

BRUME_SHADER(probe_survey);
BRUME_SHADER(probe_aim);
BRUME_SHADER(probe_blend);

enum {
    CASCADE_GROWTH = 4
};

static bool are_needed(const brume_frame *frame) {
    const brume_snapshot *snapshot = frame->snapshot;
    const brume_frame_settings *settings = frame->settings;
    return brume_traces_paths(settings) && !settings->reference && snapshot->placement_count > 0 &&
           (frame->has_layers || snapshot->volume_count > 0 || snapshot->fog_count > 0 ||
            settings->gi_probe_tails || settings->view == BRUME_VIEW_PROBES);
}

static uint32_t count_probes(const brume_probe_grids *grids) {
    return BRUME_PROBE_CASCADES * grids->counts.x * grids->counts.y * grids->counts.z;
}

static brume_probe_cascade place_cascade(const brume_frame *frame, brume_uvec3 counts,
                                         double spacing_m) {
    /* Walls and floors like round numbers, and a probe on one would see both of its sides. */
    static const double offsets[3] = {0.4371, 0.5413, 0.3877};
    brume_probe_cascade cascade = {.spacing_m = (float)spacing_m};
    for (int axis = 0; axis < 3; axis++) {
        const double count = counts.raw[axis],
                     eye = frame->eye.raw[axis] / spacing_m - offsets[axis];
        const double first = floor(eye) + 1 - floor(count / 2);
        cascade.corner_relative.raw[axis] = (float)((first - eye) * spacing_m);
        cascade.first_cell.raw[axis] = (uint32_t)(int64_t)fmod(first, 0x1p32);
        cascade.first_slot.raw[axis] = (uint32_t)fmod(fmod(first, count) + count, count);
    }
    return cascade;
}

static void place_grids(const brume_frame *frame, brume_probe_grids *grids) {
    const uint32_t side = frame->settings->probe_grid_size;
    grids->counts = (brume_uvec3){{side, BRUME_MAX(side / 4, 6), side}};
    for (uint32_t i = 0; i < BRUME_PROBE_CASCADES; i++)
        grids->cascades[i] = place_cascade(
            frame, grids->counts, frame->settings->probe_spacing_m * pow(CASCADE_GROWTH, i));
}

static void forget(brume_probe_memory *memory, const brume_frame *frame, uint32_t probe_count) {
    brume_buffer_reserve(frame->gpu, &memory->wishes, sizeof(uint32_t) * probe_count);
    brume_graph_fill(frame->graph, "probes.update",
                     brume_graph_import(frame->graph, memory->wishes), 0);
    for (size_t i = 0; i < BRUME_PROBE_SETS; i++)
        memory->sets[i].is_warm = false;
    memory->side = frame->settings->probe_grid_size;
    memory->spacing_m = frame->settings->probe_spacing_m;
    memory->tick = 0;
}

static void empty_set(brume_probe_set *set, const brume_frame *frame, uint32_t probe_count) {
    brume_buffer_reserve(frame->gpu, &set->probes, sizeof(brume_probe) * probe_count);
    brume_buffer_reserve(frame->gpu, &set->texels,
                         sizeof(brume_probe_texel) * BRUME_PROBE_TEXELS * probe_count);
    brume_graph_fill(frame->graph, "probes.update", brume_graph_import(frame->graph, set->probes),
                     0);
}

static void bind(brume_frame *frame, const brume_frame_probes *probes, const brume_probe_set *set,
                 brume_storage *wishes) {
    frame->probes =
        (brume_inputs){.tallies = {{"probes", brume_graph_import(frame->graph, set->probes)},
                                   {"probe_texels", brume_graph_import(frame->graph, set->texels)},
                                   {"probe_wishes", brume_graph_import(frame->graph, wishes)}},
                       .constants = {{"probe_grids", BRUME_BYTES(probes->grids)}},
                       .variant = wishes ? BRUME_WITH_PROBES : 0};
}

/* Readers only add their wishes, so many may run together. An update runs alone. */
static brume_inputs for_writing(const brume_frame *frame) {
    brume_inputs inputs = frame->probes;
    memcpy(inputs.writes, inputs.tallies, sizeof inputs.tallies);
    return inputs;
}

/* A ray for each pixel keeps warming in proportion to the picture's own cost. */
static uint32_t count_warming_rays(const brume_frame_settings *settings) {
    return BRUME_MIN(BRUME_MAX(settings->width * settings->height, 8 * settings->probe_rays),
                     64 * settings->probe_rays);
}

void brume_place_probes(brume_probe_memory *memory, brume_frame *frame, uint32_t set_index,
                        bool is_rehearsal, brume_frame_probes *probes) {
    const brume_frame_settings *settings = frame->settings;
    *probes = (brume_frame_probes){0};
    if (!are_needed(frame)) {
        memory->side = 0;
        bind(frame, probes, &(brume_probe_set){0}, NULL);
        return;
    }
    place_grids(frame, &probes->grids);
    const bool is_new = is_rehearsal || memory->side != settings->probe_grid_size ||
                        memory->spacing_m != settings->probe_spacing_m;
    if (is_new)
        forget(memory, frame, count_probes(&probes->grids));
    brume_probe_set *set = &memory->sets[set_index];
    if (!set->is_warm)
        empty_set(set, frame, count_probes(&probes->grids));
    /* Light layers are drawn before the picture that they belong to. */
    probes->grids.tick = memory->tick + 1;
    memory->tick += set_index == 0;
    probes->grids.is_guessing = is_new;
    if (!is_new) {
        probes->usual_ray_count = settings->probe_rays;
        probes->ray_count = set->is_warm ? settings->probe_rays : count_warming_rays(settings);
        probes->ray_capacity =
            brume_round_up(probes->ray_count + probes->ray_count / 4 + 1024, BRUME_PROBE_TEXELS);
    }
    set->is_warm = !is_new;
    bind(frame, probes, set, memory->wishes);
}

void brume_aim_probes(const brume_frame *frame, brume_frame_probes *probes,
                      const brume_path_list *list) {
    if (probes->ray_capacity == 0)
        return;
    const brume_inputs paths = brume_path_list_inputs(list);
    const uint32_t most_probes = probes->ray_capacity / BRUME_PROBE_TEXELS;
    probes->budget = brume_begin_budget(frame->graph);
    const brume_inputs changed = for_writing(frame);
    brume_pass_desc pass = {
        .name = "probes.update",
        .shader = &brume_shader_probe_survey,
        .shared = {&frame->common, &changed, &paths},
        .writes = {{"budget", probes->budget}},
        .constants = {{"most_probes", BRUME_BYTES(most_probes)}},
        .threads = count_probes(&probes->grids),
    };
    brume_graph_compute(frame->graph, &pass);
    brume_fit_budget(frame->graph, "probes.update", probes->budget,
                     (float)probes->ray_count / BRUME_PROBE_TEXELS);
    pass.shader = &brume_shader_probe_aim;
    brume_graph_compute(frame->graph, &pass);
}

void brume_blend_probes(const brume_frame *frame, const brume_frame_probes *probes,
                        const brume_path_list *list) {
    if (probes->ray_capacity == 0)
        return;
    const brume_inputs paths = brume_path_list_inputs(list), changed = for_writing(frame);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "probes.update",
                                          .shader = &brume_shader_probe_blend,
                                          .shared = {&frame->common, &frame->sky, &changed, &paths},
                                          .writes = {{"budget", probes->budget}},
                                          .threads = probes->ray_capacity,
                                      });
}

void brume_probe_memory_free(brume_probe_memory *memory) {
    for (size_t i = 0; i < BRUME_PROBE_SETS; i++) {
        brume_storage_destroy(memory->sets[i].probes);
        brume_storage_destroy(memory->sets[i].texels);
    }
    brume_storage_destroy(memory->wishes);
}
