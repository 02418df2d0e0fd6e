#include "render/path/emitters.h"

#include "render/shared/convert.h"

enum {
    /* Runs grow longer rather than pass this by much, which bounds the cost of a moving emitter. */
    USUAL_RUNS = 1024,
    /* A run's bounds and power only guide the choice, so a few of its triangles serve. */
    MEASURED_TRIANGLES = 4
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
static float brightest_nits(const brume_snapshot *snapshot, uint32_t placement, uint32_t first,
                            uint32_t count) {
    const brume_uvec4 *triangles = mesh_of(snapshot, placement)->triangles + first;
    float nits = 0;
    for (uint32_t i = 0; i < (snapshot->placements[placement].level ? count : 1); i++)
        nits = fmaxf(nits, nits_of(snapshot, placement, triangles[i].w));
    return nits;
}

static void list_parts(brume_emitters *emitters, const brume_snapshot *snapshot,
                       uint32_t placement) {
    const brume_mesh_data *mesh = mesh_of(snapshot, placement);
    float previous_nits = 0;
    for (uint32_t i = 0; i < mesh->cluster_count; i++) {
        const brume_cluster *cluster = &mesh->clusters[i];
        const float nits =
            brightest_nits(snapshot, placement, cluster->first_triangle, cluster->triangle_count);
        const bool continues = nits == previous_nits;
        previous_nits = nits;
        if (nits <= 0)
            continue;
        if (!continues)
            brume_array_push(&emitters->parts,
                             (brume_emitter_run){.instance = placement,
                                                 .first_triangle = cluster->first_triangle});
        emitters->parts.items[emitters->parts.count - 1].triangle_count += cluster->triangle_count;
    }
}

static void cut_into_runs(brume_emitters *emitters) {
    size_t total = 0;
    for (size_t i = 0; i < emitters->parts.count; i++)
        total += emitters->parts.items[i].triangle_count;
    const size_t length = brume_divide_up(total, USUAL_RUNS);
    emitters->runs.count = 0;
    for (size_t i = 0; i < emitters->parts.count; i++)
        for (brume_emitter_run rest = emitters->parts.items[i]; rest.triangle_count > 0;) {
            brume_emitter_run run = rest;
            run.triangle_count = (uint32_t)BRUME_MIN(length, rest.triangle_count);
            brume_array_push(&emitters->runs, run);
            rest.first_triangle += run.triangle_count;
            rest.triangle_count -= run.triangle_count;
        }
}

static brume_source_node measure_run(const brume_snapshot *snapshot, brume_emitter_run run,
                                     brume_dvec3 origin) {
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
    const float nits =
        brightest_nits(snapshot, run.instance, run.first_triangle, run.triangle_count);
    return brume_source_bounds(brume_vec3_from(box.min), brume_vec3_from(box.max),
                               (float)(nits * area * run.triangle_count / count), 1e18F);
}

static void build_tree(brume_emitters *emitters, const brume_snapshot *snapshot) {
    brume_source_hierarchy *hierarchy = &emitters->hierarchy;
    emitters->origin = brume_box_center(snapshot->bounds);
    hierarchy->sources.count = 0;
    for (uint32_t i = 0; i < emitters->runs.count; i++)
        brume_array_push(
            &hierarchy->sources,
            (brume_source){measure_run(snapshot, emitters->runs.items[i], emitters->origin), i});
    brume_source_hierarchy_build(hierarchy, 1);
    for (uint32_t place = 0; place < hierarchy->order.count; place++)
        emitters->runs.items[hierarchy->order.items[place]].place = place;
}

static bool has_moved(const brume_emitters *emitters, const brume_snapshot *snapshot) {
    for (size_t i = 0; i < emitters->placements.count; i++)
        if (snapshot->moved_revisions[emitters->placements.items[i]] > emitters->revision)
            return true;
    return false;
}

bool brume_emitters_update(brume_emitters *emitters, const brume_snapshot *snapshot) {
    const bool is_new =
        BRUME_MAX(snapshot->structure_revision, snapshot->material_revision) > emitters->revision;
    if (is_new) {
        emitters->placements.count = 0;
        for (uint32_t i = 0; i < snapshot->placement_count; i++)
            if (emits(snapshot, i))
                brume_array_push(&emitters->placements, i);
    }
    const bool has_changed = is_new || has_moved(emitters, snapshot);
    if (is_new || (has_changed && snapshot->level_revision > emitters->revision)) {
        emitters->parts.count = 0;
        for (size_t i = 0; i < emitters->placements.count; i++)
            list_parts(emitters, snapshot, emitters->placements.items[i]);
        cut_into_runs(emitters);
    }
    if (has_changed)
        build_tree(emitters, snapshot);
    emitters->revision = snapshot->revision;
    return has_changed;
}

void brume_emitters_free(brume_emitters *emitters) {
    free(emitters->placements.items);
    free(emitters->parts.items);
    free(emitters->runs.items);
    brume_source_hierarchy_free(&emitters->hierarchy);
}
