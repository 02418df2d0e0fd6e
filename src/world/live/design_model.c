#include "world/live/design_model.h"

#include "base/file.h"
#include "base/jobs.h"
#include "format/design.h"
#include "world/state.h"

enum {
    RETRY_SECONDS = 5
};

typedef struct design_model {
    brume_model_resource model;
    brume_design design;
    brume_model_source arrays; /* that the model's data points into */

    bool is_wanted, has_warned;
    brume_fetch **fetches; /* one for each part, once they are sent for */
    double retry_seconds;
} design_model;

static brume_affine joint_from(const brume_design *design, uint32_t joint,
                               const brume_affine *group_from_own) {
    brume_affine inverse = brume_affine_identity();
    const brume_affine group_from_joint = brume_trs_matrix(&design->joints[joint].group_from_joint);
    if (joint)
        brume_affine_invert(&group_from_joint, &inverse);
    return brume_affine_multiply(&inverse, group_from_own);
}

/* The root has no node, so joint n is node n - 1, and the root is BRUME_NONE. */
static void add_joints(design_model *self) {
    const brume_design *design = &self->design;
    for (uint32_t index = 1; index < design->joint_count; index++) {
        const brume_design_joint *joint = &design->joints[index];
        const brume_affine group_from_joint = brume_trs_matrix(&joint->group_from_joint);
        const brume_affine local = joint_from(design, joint->parent, &group_from_joint);
        const brume_trs pose = brume_trs_of(&local);
        brume_model_node node = brume_model_node_default();
        brume_model_node_place(&node, &pose);
        node.parent = joint->parent - 1;
        node.marks = BRUME_NODE_IS_MOVABLE;
        brume_array_push(&self->arrays.nodes, node);
    }
}

static brume_model_mesh outline_mesh(const brume_design *design, uint32_t part) {
    const brume_mesh_outline *outline = &design->outlines[part];
    const brume_box *boxes = &design->boxes[outline->first_box];
    return (brume_model_mesh){
        .first_part = design->descriptor.parts[part].first_slot,
        .data = {.hash = design->descriptor.parts[part].mesh,
                 .origin = outline->origin,
                 .bounds = outline->bounds,
                 .part_count = design->descriptor.parts[part].slot_count,
                 .triangle_count = outline->triangle_count,
                 .joint_count = outline->joint_count,
                 .morph_count = outline->morph_count,
                 .joint_bounds = boxes,
                 .morph_bounds = boxes + outline->joint_count + 1},
    };
}

static bool add_skin(design_model *self, uint32_t part, const uint32_t *joint_of_bone,
                     const brume_affine *rest) {
    brume_model_source *arrays = &self->arrays;
    const uint32_t count = self->design.outlines[part].joint_count;
    const uint32_t *joints = &joint_of_bone[self->design.descriptor.parts[part].first_bone];
    brume_array_push(&arrays->skins, (brume_model_skin){(uint32_t)arrays->joints.count, count});
    for (uint32_t index = 0; index < count; index++) {
        if (!joints[index])
            return false;
        brume_array_push(&arrays->joints,
                         (brume_model_joint){joint_from(&self->design, joints[index], rest),
                                             joints[index] - 1, 0});
    }
    return true;
}

/* False if a bone that moves it has no joint. */
static bool add_part(design_model *self, uint32_t index, const uint32_t *joint_of_bone) {
    const brume_descriptor_part *part = &self->design.descriptor.parts[index];
    const brume_affine rest = brume_rest_pose_matrix(&part->rest);
    const uint32_t joint = part->motion == BRUME_PART_RIGID ? joint_of_bone[part->first_bone] : 0;
    brume_model_source *arrays = &self->arrays;
    brume_model_node node = brume_model_node_default();
    node.mesh = index;
    node.parent = joint - 1;
    node.matrix = (uint32_t)arrays->matrices.count;
    node.skin = part->motion == BRUME_PART_SKINNED ? (uint32_t)arrays->skins.count : BRUME_NONE;
    node.first_weight = self->design.outlines[index].morph_count ? 0 : BRUME_NONE;
    brume_array_push(&arrays->matrices, joint_from(&self->design, joint, &rest));
    brume_array_push(&arrays->nodes, node);
    for (uint32_t morph = 0; morph < self->design.outlines[index].morph_count; morph++)
        brume_array_push(&arrays->weights, 0);
    self->model.data.meshes[index] = outline_mesh(&self->design, index);
    return node.skin == BRUME_NONE || add_skin(self, index, joint_of_bone, &rest);
}

static bool add_parts(design_model *self, brume_error *error) {
    const brume_design *design = &self->design;
    brume_model_data *data = &self->model.data;
    data->mesh_count = design->descriptor.part_count;
    data->meshes = brume_allocate(data->mesh_count, sizeof *data->meshes);
    uint32_t *joint_of_bone = brume_allocate(design->descriptor.bone_count, sizeof(uint32_t));
    for (uint32_t joint = 1; joint < design->joint_count; joint++)
        joint_of_bone[design->joints[joint].bone] = joint;
    bool is_sound = true;
    for (uint32_t part = 0; part < data->mesh_count && is_sound; part++)
        is_sound = add_part(self, part, joint_of_bone);
    free(joint_of_bone);
    return is_sound || brume_fail(error, BRUME_ERROR_CORRUPT, "a bone of the design has no joint");
}

static bool decode(brume_world *world, brume_resource *resource, brume_bytes bytes,
                   brume_error *error) {
    design_model *self = (design_model *)resource;
    brume_model_resource *model = &self->model;
    if (!brume_design_decode(bytes, &self->design, error))
        return false;
    add_joints(self);
    if (!add_parts(self, error))
        return false;
#define POINT_AT(type, array, array_count)                                                         \
    model->data.array = self->arrays.array.items,                                                  \
    model->data.array_count = (uint32_t)self->arrays.array.count;
    BRUME_MODEL_ARRAYS(POINT_AT)
    model->data.part_count = self->design.descriptor.slot_count;
    model->descriptor = &self->design.descriptor;
    model->is_hollow = true;
    resource->serial = brume_world_take_serials(world, model->data.mesh_count);
    const bool is_laid_out = brume_model_lay_out(model, error);
    model->layout.takes_poses = true;
    return is_laid_out;
}

static void release_fetches(design_model *self) {
    for (uint32_t part = 0; self->fetches && part < self->model.data.mesh_count; part++)
        brume_fetch_release(self->fetches[part]);
    free(self->fetches);
    self->fetches = NULL;
}

static void clear(brume_world *world, brume_object *object) {
    design_model *self = (design_model *)object;
    release_fetches(self);
    brume_model_source_free(&self->arrays);
    brume_model_clear(world, object);
}

brume_model brume_design_model_add(brume_world *world, const char *url, const char *label) {
    static const brume_object_class class = {
        .kind = BRUME_KIND_MODEL, .bytes = sizeof(design_model), .clear = clear};
    brume_fetch *fetch = brume_fetch_blob(brume_world_store(world), url, label);
    const brume_resource_load load = {&class, label, url, "design", fetch, decode};
    return (brume_model){brume_resource_add_pending(world, &load)->object.id};
}

/* Parts are sorted by their meshes, so one that has no fetch shares that of the part before it. */
static void send_for_meshes(brume_world *world, design_model *self) {
    const brume_resource *resource = &self->model.resource;
    const brume_mesh_outline *outlines = self->design.outlines;
    self->fetches = brume_allocate(self->model.data.mesh_count, sizeof *self->fetches);
    for (uint32_t part = 0; part < self->model.data.mesh_count; part++) {
        if (part && brume_hash_equal(outlines[part].blob, outlines[part - 1].blob))
            continue;
        char *url = brume_path_beside(resource->path, brume_hash_to_text(outlines[part].blob).text);
        self->fetches[part] =
            brume_fetch_blob(brume_world_store(world), url, resource->object.label);
        free(url);
    }
}

static bool await_meshes(const design_model *self, bool wait, brume_error *error) {
    brume_bytes bytes;
    for (uint32_t part = 0; part < self->model.data.mesh_count; part++) {
        const brume_result result =
            self->fetches[part] ? brume_fetch_result(self->fetches[part], wait, &bytes, error)
                                : BRUME_OK;
        error->code = result;
        if (result != BRUME_OK)
            return false;
    }
    return true;
}

static bool fills(const brume_mesh_data *mesh, const brume_mesh_data *outline) {
    return mesh->part_count == outline->part_count && mesh->joint_count == outline->joint_count &&
           mesh->morph_count == outline->morph_count &&
           mesh->triangle_count == outline->triangle_count;
}

/* After a failure it has changed nothing. */
static bool fill(design_model *self, brume_error *error) {
    brume_model_data *data = &self->model.data;
    brume_model_mesh *meshes = brume_duplicate(data->meshes, data->mesh_count, sizeof *meshes);
    brume_mesh_data mesh = {0};
    bool is_sound = true;
    for (uint32_t part = 0; part < data->mesh_count && is_sound; part++) {
        brume_reader reader = {0};
        if (self->fetches[part])
            is_sound =
                brume_fetch_result(self->fetches[part], true, &reader.bytes, error) == BRUME_OK &&
                brume_mesh_decode(&reader, &mesh, error);
        is_sound = is_sound && fills(&mesh, &meshes[part].data);
        meshes[part].data = mesh;
    }
    if (is_sound)
        memcpy(data->meshes, meshes, data->mesh_count * sizeof *meshes);
    free(meshes);
    return is_sound || brume_fail(error, BRUME_ERROR_CORRUPT, "%s: a mesh does not fit its design",
                                  self->model.resource.object.label);
}

static void advance(brume_world *world, design_model *self, bool wait) {
    if (!self->fetches && brume_clock_seconds() < self->retry_seconds)
        return;
    if (!self->fetches)
        send_for_meshes(world, self);
    brume_error error;
    if (await_meshes(self, wait, &error) && fill(self, &error)) {
        self->model.is_hollow = false;
        world->changes |= BRUME_CHANGE_STRUCTURE;
        world->content_revision++;
    } else if (error.code != BRUME_PENDING) {
        if (!self->has_warned)
            brume_log_print(world->log, BRUME_LOG_WARNING, "%s; its source cannot be drawn yet",
                            error.message);
        self->has_warned = true;
        self->retry_seconds = brume_clock_seconds() + RETRY_SECONDS;
        release_fetches(self);
    }
}

bool brume_model_expand(brume_world *world, brume_model_resource *model, bool wait) {
    if (!model->is_hollow)
        return true;
    ((design_model *)model)->is_wanted = true;
    if (wait)
        advance(world, (design_model *)model, true);
    return !model->is_hollow;
}

void brume_designs_collect(brume_world *world, bool wait) {
    BRUME_EACH(brume_resource, resource, world, BRUME_KIND_MODEL) {
        design_model *self = (design_model *)resource;
        if (((brume_model_resource *)resource)->is_hollow && self->is_wanted)
            advance(world, self, wait);
    }
}
