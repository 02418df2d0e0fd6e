#include "render/deform/deform.h"

#include "format/bvh.h"
#include "render/deform/deform_layout.h"

BRUME_SHADER(deform_vertices);
BRUME_SHADER(deform_refit);

typedef BRUME_ARRAY(brume_deform_run) run_list;

/* What the passes of one frame need. */
typedef struct deform_work {
    brume_writer joints, morph_weights;
    run_list vertex_runs;
    BRUME_ARRAY(run_list) node_runs; /* by depth in the hierarchy */
} deform_work;

static const brume_snapshot_mesh *mesh_of(const brume_snapshot *snapshot, uint32_t pose) {
    return &snapshot->meshes[snapshot->placements[snapshot->poses[pose].placement].mesh];
}

enum {
    OUTPUTS_PER_POSE = 6
};

static void list_outputs(brume_gpu_pose *pose, const brume_mesh_data *mesh,
                         brume_bundle_part parts[OUTPUTS_PER_POSE]) {
    const size_t vertices = mesh->vertex_count, nodes = mesh->bvh_node_count;
    parts[0] = (brume_bundle_part){&pose->positions, NULL, vertices, sizeof(brume_vec3)};
    parts[1] = (brume_bundle_part){&pose->previous_positions, NULL, vertices, sizeof(brume_vec3)};
    parts[2] = (brume_bundle_part){&pose->vertices, NULL, vertices, sizeof(brume_vertex)};
    parts[3] = (brume_bundle_part){&pose->nodes, NULL, nodes, sizeof(brume_bvh_node)};
    parts[4] =
        (brume_bundle_part){&pose->leaves, NULL, mesh->bvh_leaf_count, sizeof(brume_bvh_leaf)};
    parts[5] = (brume_bundle_part){&pose->node_bounds, NULL, nodes, 2 * sizeof(brume_vec3)};
}

static brume_gpu_pose rest_of(const brume_resident_mesh *resident, const brume_mesh_data *mesh) {
    return (brume_gpu_pose){
        .rest_positions = resident->geometry.positions,
        .rest_vertices = resident->geometry.vertices,
        .triangles = resident->geometry.triangles,
        .influences = resident->influences,
        .morph_starts = resident->morph_starts,
        .morph_offsets = resident->morph_offsets,
        .rest_nodes = resident->geometry.nodes,
        .rest_leaves = resident->geometry.leaves,
        .influence_count = mesh->influence_count,
    };
}

static void allocate_poses(brume_deformer *deformer, brume_gpu_scene *scene,
                           const brume_frame *frame) {
    const brume_snapshot *snapshot = frame->snapshot;
    const size_t count = snapshot->pose_count;
    brume_gpu_pose *poses = brume_table_reset(&deformer->poses, count, sizeof *poses);
    brume_bundle_part *parts = brume_allocate(count * OUTPUTS_PER_POSE, sizeof *parts);
    for (size_t i = 0; i < count; i++) {
        const brume_snapshot_mesh *mesh = mesh_of(snapshot, i);
        poses[i] = rest_of(brume_gpu_scene_mesh(scene, mesh), mesh->data);
        list_outputs(&poses[i], mesh->data, parts + i * OUTPUTS_PER_POSE);
    }
    brume_storage_destroy(deformer->posed);
    deformer->posed = brume_bundle_upload(frame->gpu, parts, count * OUTPUTS_PER_POSE);
    free(parts);
}

static void update_geometry(brume_gpu_scene *scene, const brume_snapshot *snapshot, uint32_t index,
                            const brume_gpu_pose *pose) {
    brume_gpu_geometry *geometry =
        brume_table_edit(&scene->geometries, snapshot->mesh_count + index);
    *geometry = brume_gpu_scene_mesh(scene, mesh_of(snapshot, index))->geometry;
    geometry->posed = true;
    geometry->positions = pose->positions;
    geometry->previous_positions = pose->previous_positions;
    geometry->vertices = pose->vertices;
    geometry->nodes = pose->nodes;
    geometry->leaves = pose->leaves;
    brume_geometry_set_bounds(geometry, snapshot->poses[index].bounds_mesh);
}

static void add_parameters(deform_work *work, const brume_pose *source, const brume_mesh_data *mesh,
                           brume_gpu_pose *pose) {
    pose->joint_count = source->mesh_from_bind ? mesh->joint_count : 0;
    pose->morph_count = source->morph_weights && pose->morph_offsets ? mesh->morph_count : 0;
    pose->first_joint = work->joints.count / sizeof(brume_matrix);
    pose->first_morph = work->morph_weights.count / sizeof(float);
    const size_t joint_bytes = pose->joint_count * sizeof(brume_matrix);
    const size_t weight_bytes = pose->morph_count * sizeof(float);
    brume_write_bytes(&work->joints, source->mesh_from_bind, joint_bytes);
    brume_write_bytes(&work->joints, source->previous_mesh_from_bind, joint_bytes);
    brume_write_bytes(&work->morph_weights, source->morph_weights, weight_bytes);
    brume_write_bytes(&work->morph_weights, source->previous_morph_weights, weight_bytes);
}

static void add_runs(run_list *runs, uint32_t pose, uint32_t first, uint32_t end) {
    for (; first < end; first += BRUME_DEFORM_RUN)
        brume_array_push(runs,
                         (brume_deform_run){pose, first, BRUME_MIN(end - first, BRUME_DEFORM_RUN)});
}

/* Nodes are stored breadth first, so a level ends where its last node's children do. */
static void add_node_runs(deform_work *work, uint32_t pose, const brume_mesh_data *mesh) {
    for (uint32_t depth = 0, first = 0, end = 1; first < end; depth++) {
        if (depth == work->node_runs.count)
            brume_array_push(&work->node_runs, (run_list){0});
        add_runs(&work->node_runs.items[depth], pose, first, end);
        const brume_bvh_node *last = &mesh->bvh_nodes[end - 1];
        first = end;
        end = last->first_node + __builtin_popcount(brume_bvh_node_slots(last));
    }
}

static void declare_runs(const brume_frame *frame, const char *name, const brume_shader *shader,
                         const brume_inputs *inputs, const run_list *runs) {
    const uint32_t run_count = runs->count;
    const brume_bytes bytes = {runs->items, runs->count * sizeof *runs->items};
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = name,
                            .shader = shader,
                            .shared = {inputs},
                            .reads = {{"runs", brume_graph_data(frame->graph, bytes)}},
                            .constants = {{"run_count", BRUME_BYTES(run_count)}},
                            .threads = (uint64_t)run_count * BRUME_DEFORM_RUN,
                        });
}

static void declare_passes(brume_deformer *deformer, const brume_frame *frame,
                           const deform_work *work, brume_resource posed) {
    brume_graph *graph = frame->graph;
    brume_table_upload(&deformer->poses, frame->gpu);
    const brume_inputs inputs = {
        .reads = {{"poses", brume_graph_import(graph, deformer->poses.storage)},
                  {"joints", brume_graph_data(graph, brume_writer_bytes(&work->joints))},
                  {"morph_weights",
                   brume_graph_data(graph, brume_writer_bytes(&work->morph_weights))}},
        .writes = {{"posed", posed}},
    };
    declare_runs(frame, "deform.vertices", &brume_shader_deform_vertices, &inputs,
                 &work->vertex_runs);
    for (size_t depth = work->node_runs.count; depth-- > 0;)
        declare_runs(frame, "deform.refit", &brume_shader_deform_refit, &inputs,
                     &work->node_runs.items[depth]);
}

brume_resource brume_deform(brume_deformer *deformer, brume_gpu_scene *scene, brume_frame *frame) {
    const brume_snapshot *snapshot = frame->snapshot;
    if (scene->changes.remeshed_poses)
        allocate_poses(deformer, scene, frame);
    deform_work work = {0};
    for (size_t i = 0; i < scene->changes.moved.count; i++) {
        const uint32_t index = snapshot->placements[scene->changes.moved.items[i]].pose;
        if (index == BRUME_NONE)
            continue;
        const brume_mesh_data *mesh = mesh_of(snapshot, index)->data;
        brume_gpu_pose *pose = brume_table_edit(&deformer->poses, index);
        add_parameters(&work, &snapshot->poses[index], mesh, pose);
        update_geometry(scene, snapshot, index, pose);
        add_runs(&work.vertex_runs, index, 0, mesh->vertex_count);
        add_node_runs(&work, index, mesh);
    }
    const brume_resource posed = brume_graph_import(frame->graph, deformer->posed);
    if (work.vertex_runs.count)
        declare_passes(deformer, frame, &work, posed);
    for (size_t depth = 0; depth < work.node_runs.count; depth++)
        free(work.node_runs.items[depth].items);
    free(work.node_runs.items);
    free(work.vertex_runs.items);
    free(work.joints.items);
    free(work.morph_weights.items);
    return posed;
}

void brume_deformer_free(brume_deformer *deformer) {
    brume_storage_destroy(deformer->posed);
    brume_table_free(&deformer->poses);
}
