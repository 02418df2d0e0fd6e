#include "export/gltf/level.h"

#include "export/gltf/animations.h"
#include "export/gltf/attachments.h"
#include "export/gltf/decompose.h"
#include "export/gltf/meshes.h"
#include "export/gltf/skins.h"
#include "world/transform.h"

typedef struct level_writer {
    const brume_layout *layout;
    brume_glb glb;
    brume_glb_nodes nodes;
    brume_glb_palette palette;
    brume_indices *morphers; /* as brume_glb_add_animations takes them */
} level_writer;

/* The group's root holds the mesh itself if it can. */
static uint32_t place_rigid(level_writer *writer, const brume_export_copy *copy) {
    const brume_affine identity = brume_affine_identity();
    const uint32_t root = brume_glb_keep_node(&writer->nodes, copy->root);
    if (brume_affine_is_same(&copy->root_from_group, &identity) &&
        !json_object_get(brume_glb_node(&writer->nodes, root), "mesh"))
        return root;
    return brume_glb_add_node(&writer->nodes, root, &copy->root_from_group);
}

static void set_instance_attribute(brume_glb *glb, json_t *attributes, const char *name,
                                   const double *values, uint32_t width) {
    float floats[4];
    for (uint32_t index = 0; index < width; index++)
        floats[index] = (float)values[index];
    const brume_glb_array array = {.items = floats, .count = 1, .width = width};
    brume_glb_set_index(attributes, name, brume_glb_add_accessor(glb, array));
}

/* A copy of a skinned mesh is moved after its skin has posed it, which no node can express. */
static void set_instance(brume_glb *glb, json_t *node, const brume_affine *matrix) {
    brume_glb_pose pose;
    brume_glb_decompose(matrix, &pose, &(brume_glb_pose){0});
    json_t *attributes = json_object();
    set_instance_attribute(glb, attributes, "TRANSLATION", pose.translation.raw, 3);
    set_instance_attribute(glb, attributes, "ROTATION", pose.rotation, 4);
    set_instance_attribute(glb, attributes, "SCALE", pose.scale.raw, 3);
    json_object_set_new(brume_glb_extension(glb, node, "EXT_mesh_gpu_instancing"), "attributes",
                        attributes);
}

/* Only its joints place a skinned mesh, but its own node still says which side is the front. */
static uint32_t place_skinned(level_writer *writer, const brume_descriptor *descriptor,
                              const brume_export_copy *copy) {
    const brume_layout *layout = writer->layout;
    const brume_model_data *model = layout->model;
    const brume_affine model_from_group = brume_set_model_from_group(
        layout, &(brume_draw_set){.root = copy->root, .root_from_group = copy->root_from_group});
    brume_affine handedness = brume_affine_identity();
    handedness.rows[0][0] = brume_affine_determinant(&model_from_group) < 0 ? -1 : 1;
    const uint32_t holder = brume_glb_add_node(&writer->nodes, BRUME_NONE, &handedness);
    json_t *node = brume_glb_node(&writer->nodes, holder);
    brume_glb_set_index(node, "skin", brume_glb_add_skin(&writer->nodes, layout, descriptor, copy));
    const brume_draw *draw = &layout->draws.items[copy->draws[0]];
    if (model->nodes[draw->node].skin != BRUME_NONE && draw->instance_matrix != BRUME_NONE)
        set_instance(&writer->glb, node, &model->matrices[draw->instance_matrix]);
    return holder;
}

static void attach_morphs(level_writer *writer, uint32_t holder, const brume_export_copy *copy,
                          uint32_t morph_count) {
    const brume_model_data *model = writer->layout->model;
    const uint32_t source = writer->layout->draws.items[copy->draws[0]].node;
    json_object_set_new(
        brume_glb_node(&writer->nodes, holder), "weights",
        brume_glb_floats(model->weights + model->nodes[source].first_weight, morph_count));
    brume_array_push(&writer->morphers[source], holder);
}

static void add_design(level_writer *writer, const brume_export_design *design,
                       const brume_export_choice *choice) {
    const brume_descriptor *descriptor = &design->description.descriptor;
    uint32_t *meshes =
        brume_glb_add_meshes(&writer->glb, &writer->palette, writer->layout, design, choice);
    for (size_t index = 0; index < choice->copy_count; index++) {
        const brume_export_copy *copy = &design->copies.items[index];
        const uint32_t holder = descriptor->bone_count > 1 ? place_skinned(writer, descriptor, copy)
                                                           : place_rigid(writer, copy);
        brume_glb_set_index(brume_glb_node(&writer->nodes, holder), "mesh", meshes[index]);
        if (choice->mesh->morph_count)
            attach_morphs(writer, holder, copy, choice->mesh->morph_count);
    }
    free(meshes);
}

bool brume_glb_encode_level(const brume_glb_level_desc *desc, brume_writer *file,
                            brume_error *error) {
    const brume_model_data *model = desc->designs->layout->model;
    level_writer writer = {.layout = desc->designs->layout,
                           .glb = brume_glb_begin(desc->compresses),
                           .morphers = brume_allocate(model->node_count, sizeof(brume_indices))};
    writer.nodes = brume_glb_nodes_create(&writer.glb, model);
    writer.palette = brume_glb_palette_create(&writer.glb, desc->pictures, model);
    for (size_t index = 0; index < desc->designs->count; index++)
        if (desc->choices[index].mesh)
            add_design(&writer, &desc->designs->items[index], &desc->choices[index]);
    brume_glb_add_attachments(&writer.nodes);
    brume_glb_add_animations(&writer.nodes, writer.morphers);

    for (uint32_t node = 0; node < model->node_count; node++)
        free(writer.morphers[node].items);
    free(writer.morphers);
    brume_glb_palette_free(&writer.palette);
    brume_glb_nodes_free(&writer.nodes);
    const brume_error *fault = &desc->pictures->error;
    return brume_glb_end(&writer.glb, file, error) &&
           (fault->code == BRUME_OK || brume_fail(error, fault->code, "%s", fault->message));
}
