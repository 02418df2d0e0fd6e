#include "render/path/emitters.h"

#include "render/shared/convert.h"

enum {
    /* Runs grow longer rather than pass this by much, which bounds the cost of a moving emitter. */
    USUAL_RUNS = 1024,
    /* A run's bounds and power only guide the choice, so a few of its triangles serve. */
    MEASURED_TRIANGLES = 4,
    MOST_REFITS = 7
};

static const brume_mesh_data *mesh_of(const brume_snapshot *snapshot, uint32_t placement) {
    return snapshot->meshes[snapshot->placements[placement].mesh].data;
}

static float nits_of(const brume_snapshot *snapshot, uint32_t placement, uint32_t part) {
    const uint32_t slot = snapshot->placements[placement].first_material_slot + part;
    const brume_material_data *material = &snapshot->materials[snapshot->material_slots[slot]];
    return material->flags & BRUME_MATERIAL_UNLIT ? 0 : glms_vec3_max(material->emission_nits);
}

static bool emits(const brume_snapshot *snapshot, uint32_t placement) {
    for (uint32_t part = 0; part < mesh_of(snapshot, placement)->part_count; part++)
        if (nits_of(snapshot, placement, part) > 0)
            return true;
    return false;
}

/* A cluster of an aggregate holds several parts, of which some may be switched off. */
static float brightest_nits(const brume_snapshot *snapshot, uint32_t placement,
                            const brume_cluster *cluster) {
    const brume_uvec4 *triangles =
        mesh_of(snapshot, placement)->triangles + cluster->first_triangle;
    float nits = nits_of(snapshot, placement, triangles[0].w);
    for (uint32_t i = 1; snapshot->placements[placement].level && i < cluster->triangle_count; i++)
        if (triangles[i].w != triangles[i - 1].w)
            nits = fmaxf(nits, nits_of(snapshot, placement, triangles[i].w));
    return nits;
}

/* The longest runs of one brightness. */
static void list_parts(brume_placed_emitter *emitter, const brume_snapshot *snapshot) {
    const brume_mesh_data *mesh = mesh_of(snapshot, emitter->placement);
    float previous_nits = 0;
    emitter->mesh = snapshot->placements[emitter->placement].mesh;
    const uint32_t place = emitter->runs.count ? emitter->runs.items[0].run.place : 0;
    emitter->runs.count = 0;
    for (uint32_t i = 0; i < mesh->cluster_count; i++) {
        const brume_cluster *cluster = &mesh->clusters[i];
        const float nits = brightest_nits(snapshot, emitter->placement, cluster);
        const bool continues = emitter->runs.count > 0 && nits == previous_nits;
        previous_nits = nits;
        if (nits <= 0)
            continue;
        if (!continues)
            brume_array_push(&emitter->runs,
                             (brume_measured_run){.run = {.instance = emitter->placement,
                                                          .first_triangle = cluster->first_triangle,
                                                          .place = place},
                                                  .nits = nits});
        emitter->runs.items[emitter->runs.count - 1].run.triangle_count += cluster->triangle_count;
    }
}

static void cut_into_runs(brume_placed_emitter *emitter, size_t length) {
    const brume_measured_runs parts = emitter->runs;
    emitter->runs = (brume_measured_runs){0};
    for (size_t i = 0; i < parts.count; i++)
        for (brume_measured_run rest = parts.items[i]; rest.run.triangle_count > 0;) {
            brume_measured_run piece = rest;
            piece.run.triangle_count = (uint32_t)BRUME_MIN(length, rest.run.triangle_count);
            brume_array_push(&emitter->runs, piece);
            rest.run.first_triangle += piece.run.triangle_count;
            rest.run.triangle_count -= piece.run.triangle_count;
        }
    free(parts.items);
}

static brume_source_node measure_run(const brume_snapshot *snapshot, brume_emitter_run run,
                                     float nits, brume_dvec3 origin) {
    const brume_mesh_data *mesh = mesh_of(snapshot, run.instance);
    const brume_affine *transform = &snapshot->placements[run.instance].world_from_mesh;
    const uint32_t count = BRUME_MIN(run.triangle_count, MEASURED_TRIANGLES);
    brume_box box = brume_box_empty();
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        const brume_uvec4 triangle =
            mesh->triangles[run.first_triangle + (uint64_t)i * run.triangle_count / count];
        brume_dvec3 corners[3];
        for (int corner = 0; corner < 3; corner++) {
            const brume_vec3 at = mesh->positions[triangle.raw[corner]];
            corners[corner] = brume_dvec3_subtract(
                brume_affine_point(transform, (brume_dvec3){{at.x, at.y, at.z}}), origin);
            box = brume_box_include(box, corners[corner]);
        }
        area +=
            brume_dvec3_length(brume_dvec3_cross(brume_dvec3_subtract(corners[1], corners[0]),
                                                 brume_dvec3_subtract(corners[2], corners[0]))) /
            2;
    }
    return brume_source_bounds(brume_vec3_from(box.min), brume_vec3_from(box.max),
                               (float)(nits * area * run.triangle_count / count), 1e18F);
}

static void measure(brume_placed_emitter *emitter, const brume_snapshot *snapshot,
                    brume_dvec3 origin) {
    for (size_t i = 0; i < emitter->runs.count; i++) {
        brume_measured_run *own = &emitter->runs.items[i];
        own->bounds = measure_run(snapshot, own->run, own->nits, origin);
    }
}

/* Where the runs of each earlier place now start. The caller frees it. */
static uint32_t *find_starts(const brume_emitters *emitters) {
    uint32_t *starts = brume_allocate(emitters->hierarchy.order.count + 2, sizeof *starts);
    for (size_t i = 0; i < emitters->runs.count; i++)
        starts[emitters->runs.items[i].place + 1]++;
    for (size_t place = 0; place < emitters->hierarchy.order.count; place++)
        starts[place + 1] += starts[place];
    return starts;
}

/* Runs keep the order of their places, which makes a sound tree whatever they are. */
static void build_tree(brume_emitters *emitters, bool sorts) {
    brume_source_hierarchy *hierarchy = &emitters->hierarchy;
    emitters->runs.count = 0;
    for (size_t i = 0; i < emitters->placed.count; i++)
        for (size_t run = 0; run < emitters->placed.items[i].runs.count; run++)
            brume_array_push(&emitters->runs, emitters->placed.items[i].runs.items[run].run);
    brume_array_reserve(&hierarchy->sources, emitters->runs.count);
    hierarchy->sources.count = emitters->runs.count;
    uint32_t *starts = find_starts(emitters), index = 0;
    for (size_t i = 0; i < emitters->placed.count; i++)
        for (size_t run = 0; run < emitters->placed.items[i].runs.count; run++, index++) {
            const brume_measured_run *own = &emitters->placed.items[i].runs.items[run];
            hierarchy->sources.items[sorts ? index : starts[own->run.place]++] =
                (brume_source){own->bounds, index};
        }
    free(starts);
    brume_source_hierarchy_build(hierarchy, 1, sorts);
    emitters->refit_count = sorts ? 0 : emitters->refit_count + 1;
}

static void note_places(brume_emitters *emitters) {
    for (uint32_t place = 0; place < emitters->hierarchy.order.count; place++)
        emitters->runs.items[emitters->hierarchy.order.items[place]].place = place;
    const brume_emitter_run *placed = emitters->runs.items;
    for (size_t i = 0; i < emitters->placed.count; i++)
        for (size_t run = 0; run < emitters->placed.items[i].runs.count; run++)
            emitters->placed.items[i].runs.items[run].run.place = placed++->place;
}

static void forget_placed(brume_emitters *emitters) {
    for (size_t i = 0; i < emitters->placed.count; i++)
        free(emitters->placed.items[i].runs.items);
    emitters->placed.count = 0;
}

static void list_anew(brume_emitters *emitters, const brume_snapshot *snapshot) {
    forget_placed(emitters);
    size_t triangle_count = 0;
    for (uint32_t i = 0; i < snapshot->placement_count; i++) {
        if (!emits(snapshot, i))
            continue;
        brume_placed_emitter emitter = {.placement = i};
        list_parts(&emitter, snapshot);
        for (size_t part = 0; part < emitter.runs.count; part++)
            triangle_count += emitter.runs.items[part].run.triangle_count;
        brume_array_push(&emitters->placed, emitter);
    }
    emitters->run_length = BRUME_MAX(brume_divide_up(triangle_count, USUAL_RUNS), 1);
    emitters->origin = brume_box_center(snapshot->bounds);
    for (size_t i = 0; i < emitters->placed.count; i++) {
        cut_into_runs(&emitters->placed.items[i], emitters->run_length);
        measure(&emitters->placed.items[i], snapshot, emitters->origin);
    }
}

/* A change of level counts as a move. False if none has moved. */
static bool follow_moves(brume_emitters *emitters, const brume_snapshot *snapshot) {
    bool any_has_moved = false;
    for (size_t i = 0; i < emitters->placed.count; i++) {
        brume_placed_emitter *emitter = &emitters->placed.items[i];
        if (snapshot->moved_revisions[emitter->placement] <= emitters->revision)
            continue;
        if (snapshot->placements[emitter->placement].mesh != emitter->mesh) {
            list_parts(emitter, snapshot);
            cut_into_runs(emitter, emitters->run_length);
        }
        measure(emitter, snapshot, emitters->origin);
        any_has_moved = true;
    }
    return any_has_moved;
}

bool brume_emitters_update(brume_emitters *emitters, const brume_snapshot *snapshot,
                           bool may_refit) {
    const bool is_new =
        BRUME_MAX(snapshot->structure_revision, snapshot->material_revision) > emitters->revision;
    if (is_new)
        list_anew(emitters, snapshot);
    const bool has_changed =
        is_new || follow_moves(emitters, snapshot) || (!may_refit && emitters->refit_count > 0);
    if (has_changed) {
        build_tree(emitters, is_new || !may_refit || emitters->refit_count == MOST_REFITS);
        note_places(emitters);
    }
    emitters->revision = snapshot->revision;
    return has_changed;
}

void brume_emitters_free(brume_emitters *emitters) {
    forget_placed(emitters);
    free(emitters->placed.items);
    free(emitters->runs.items);
    brume_source_hierarchy_free(&emitters->hierarchy);
}
