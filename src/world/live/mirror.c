#include "world/live/mirror.h"

#include "format/model_check.h"
#include "world/live/design_model.h"
#include "world/live/settings.h"
#include "world/live/stock.h"
#include "world/state.h"

/* A resource that any number of reflections share. */
typedef struct loan {
    brume_hash key;
    brume_id id;
    size_t user_count;
} loan;

struct brume_reflection {
    const brume_replica *replica;
    loan *loans[BRUME_SLOT_COUNT]; /* one for each blob */
    brume_id object;
    bool is_shown;
    brume_replica_state shown;

    brume_given_pose pose;
    BRUME_ARRAY(brume_material_object *) materials;
};

struct brume_mirror {
    brume_world *world;
    char *blobs_url;
    json_t *loans, *materials; /* maps: by key, and the reflections of materials by id */
};

brume_mirror *brume_mirror_create(brume_world *world, const char *blobs_url) {
    const brume_mirror mirror = {world, brume_format("%s", blobs_url), json_object(),
                                 json_object()};
    return brume_duplicate(&mirror, 1, sizeof mirror);
}

void brume_mirror_destroy(brume_mirror *mirror) {
    json_decref(mirror->loans);
    json_decref(mirror->materials);
    free(mirror->blobs_url);
    free(mirror);
}

static brume_hash key_of_id(uint32_t id) {
    brume_hash key = {0};
    memcpy(key.bytes, &id, sizeof id);
    return key;
}

static brume_id load(brume_world *world, const brume_replica *replica, const char *url) {
    const char *label = *replica->label ? replica->label : url;
    brume_error ignored;
    if (replica->head.kind == BRUME_REPLICA_MODEL)
        return brume_design_model_add(world, url, label).id;
    if (replica->head.kind == BRUME_REPLICA_VOLUME) {
        brume_grid grid;
        const char *name = replica->head.flags & BRUME_REPLICA_HAS_NAMED_SMOKE ? "smoke" : NULL;
        brume_world_add_grid(world,
                             &(brume_grid_desc){.label = label, .asset = url, .grid_name = name},
                             &grid, &ignored);
        return grid.id;
    }
    if (replica->head.kind == BRUME_REPLICA_SKY) {
        brume_sky sky;
        brume_world_add_sky(world, &(brume_sky_desc){.label = label, .asset = url}, &sky, &ignored);
        return sky.id;
    }
    brume_texture texture;
    brume_world_add_texture(world, &(brume_texture_desc){.label = label, .asset = url}, &texture,
                            &ignored);
    return texture.id;
}

static loan *borrow(brume_mirror *mirror, const brume_replica *replica, brume_hash blob) {
    if (brume_hash_equal(blob, (brume_hash){0}))
        return NULL;
    brume_hash key = blob;
    key.bytes[0] ^= (uint8_t)replica->head.kind;
    key.bytes[1] ^= (uint8_t)(replica->head.flags & BRUME_REPLICA_HAS_NAMED_SMOKE);
    loan *found = brume_map_get(mirror->loans, key);
    if (!found) {
        char *url = brume_format("%s%s", mirror->blobs_url, brume_hash_to_text(blob).text);
        found =
            brume_duplicate(&(loan){key, load(mirror->world, replica, url), 0}, 1, sizeof *found);
        brume_map_set(mirror->loans, key, found);
        free(url);
    }
    found->user_count++;
    return found;
}

static void give_back(brume_mirror *mirror, loan *borrowed) {
    if (!borrowed || --borrowed->user_count)
        return;
    brume_world_remove(mirror->world, borrowed->id, &(brume_error){0});
    brume_map_set(mirror->loans, borrowed->key, NULL);
    free(borrowed);
}

static brume_id borrowed_id(const brume_reflection *reflection, size_t index) {
    return reflection->loans[index] ? reflection->loans[index]->id : 0;
}

static bool is_sound(const brume_replica *replica) {
    const brume_replica_head *head = &replica->head;
    if (head->kind >= BRUME_REPLICA_KIND_COUNT || replica->blobs.count > BRUME_SLOT_COUNT)
        return false;
    const uint32_t count = brume_settings_count(head->kind, false);
    const bool has_root = head->kind == BRUME_REPLICA_LIGHT || head->kind == BRUME_REPLICA_VOLUME ||
                          head->kind == BRUME_REPLICA_CAMERA;
    if (head->kind == BRUME_REPLICA_MODEL)
        return head->joint_count > 0 && head->value_count >= count;
    if (head->kind == BRUME_REPLICA_MATERIAL &&
        (replica->details.count != sizeof(brume_material_data) ||
         !brume_texture_uses_are_sound((const brume_material_data *)replica->details.items)))
        return false;
    return head->joint_count == has_root && head->value_count == count;
}

static void add_material(brume_mirror *mirror, brume_reflection *reflection) {
    brume_material_object *material = brume_material_create_default(mirror->world);
    memcpy(&material->data, reflection->replica->details.items, sizeof material->data);
    material->data.used_slots = 0;
    for (size_t slot = 0; slot < BRUME_SLOT_COUNT; slot++)
        material->textures[slot] = brume_object_retain(
            brume_handles_peek(&mirror->world->handles, borrowed_id(reflection, slot)));
    brume_array_push(&reflection->materials, material);
    brume_map_set(mirror->materials, key_of_id(reflection->replica->head.id), reflection);
}

static bool find_materials(brume_mirror *mirror, brume_reflection *reflection) {
    const brume_writer *details = &reflection->replica->details;
    for (size_t slot = 0; slot < details->count / sizeof(uint32_t); slot++) {
        const brume_reflection *found =
            brume_map_get(mirror->materials, key_of_id(((const uint32_t *)details->items)[slot]));
        if (!found)
            return false;
        brume_array_push(&reflection->materials, brume_object_retain(found->materials.items[0]));
    }
    return true;
}

brume_reflection *brume_mirror_add(brume_mirror *mirror, const brume_replica *replica,
                                   brume_error *error) {
    brume_reflection *reflection = brume_allocate(1, sizeof *reflection);
    reflection->replica = replica;
    if (!is_sound(replica) ||
        (replica->head.kind == BRUME_REPLICA_MODEL && !find_materials(mirror, reflection))) {
        brume_mirror_remove(mirror, reflection);
        brume_error_set(error, BRUME_ERROR_CORRUPT, "%s: its replica is damaged", replica->label);
        return NULL;
    }
    reflection->shown = brume_state_copy(&replica->head, replica->first);
    for (size_t index = 0; index < replica->blobs.count; index++)
        reflection->loans[index] = borrow(mirror, replica, replica->blobs.items[index]);
    if (replica->head.kind == BRUME_REPLICA_MATERIAL)
        add_material(mirror, reflection);
    return reflection;
}

void brume_mirror_remove(brume_mirror *mirror, brume_reflection *reflection) {
    brume_world *world = mirror->world;
    const brume_replica_head *head = &reflection->replica->head;
    brume_error ignored;
    if (reflection->object)
        brume_world_remove(world, reflection->object, &ignored);
    if (head->kind == BRUME_REPLICA_SKY && reflection->is_shown)
        brume_world_set_environment(world, NULL, &ignored);
    if (head->kind == BRUME_REPLICA_WATER && reflection->is_shown)
        brume_world_set_water(world, NULL, &ignored);
    if (brume_map_get(mirror->materials, key_of_id(head->id)) == reflection)
        brume_map_set(mirror->materials, key_of_id(head->id), NULL);
    for (size_t index = 0; index < reflection->materials.count; index++)
        brume_object_release(world, reflection->materials.items[index]);
    for (size_t index = 0; index < BRUME_SLOT_COUNT; index++)
        give_back(mirror, reflection->loans[index]);
    brume_state_free(reflection->shown);
    free(reflection->materials.items);
    free(reflection);
}

static bool fits_design(const brume_reflection *reflection, const brume_model_resource *model) {
    const brume_replica_head *head = &reflection->replica->head;
    return model && model->resource.ready &&
           model->data.part_count == reflection->materials.count &&
           model->data.node_count - model->data.mesh_count + 1 == head->joint_count &&
           model->data.weight_count + brume_settings_count(head->kind, false) == head->value_count;
}

/* Only a new pose is free, so the descriptor is given again only if `has_new_values`. */
static bool show_model(brume_world *world, brume_reflection *reflection, brume_instance_desc desc,
                       bool has_new_values) {
    brume_error ignored;
    brume_instance handle = {reflection->object};
    brume_model_resource *model = brume_handles_peek(&world->handles, borrowed_id(reflection, 0));
    if (!fits_design(reflection, model))
        return false;
    model->is_terrain = reflection->replica->head.flags & BRUME_REPLICA_IS_TERRAIN;
    desc.label = reflection->replica->label;
    desc.literal = BRUME_FIELD_SCALE;
    desc.model.id = borrowed_id(reflection, 0);
    brume_root_join(reflection->shown.joints, &desc.transform);
    reflection->pose = (brume_given_pose){brume_world_take_serials(world, 1),
                                          reflection->shown.joints + 1, reflection->shown.values};
    if (handle.id)
        return has_new_values ? brume_world_update_instance(world, handle, &desc, &ignored)
                              : brume_world_move(world, handle.id, &desc.transform, &ignored);
    if (!brume_world_add_instance(world, &desc, &handle, &ignored))
        return false;
    brume_instance_object *instance = brume_handles_peek(&world->handles, handle.id);
    instance->part_materials = reflection->materials.items;
    instance->given_pose = &reflection->pose;
    reflection->object = handle.id;
    return true;
}

static bool show_light(brume_world *world, brume_reflection *reflection, brume_light_desc desc) {
    const brume_affine pose = brume_trs_matrix(reflection->shown.joints);
    for (int axis = 0; axis < 3; axis++) {
        desc.position[axis] = pose.rows[axis][3];
        desc.direction[axis] = -pose.rows[axis][2];
        desc.up[axis] = pose.rows[axis][1];
    }
    desc.label = reflection->replica->label;
    desc.literal = UINT32_MAX;
    desc.projector.id = borrowed_id(reflection, 0);
    brume_light light = {reflection->object};
    const bool is_shown = light.id
                              ? brume_world_update_light(world, light, &desc, &(brume_error){0})
                              : brume_world_add_light(world, &desc, &light, &(brume_error){0});
    reflection->object = light.id;
    return is_shown;
}

static bool show_volume(brume_world *world, brume_reflection *reflection, brume_volume_desc desc,
                        bool has_new_values) {
    const brume_writer *ramp = &reflection->replica->details;
    desc.label = reflection->replica->label;
    desc.literal |= BRUME_FIELD_SCALE;
    desc.grid.id = borrowed_id(reflection, 0);
    desc.fire_ramp = (const brume_ramp_stop *)ramp->items;
    desc.fire_ramp_count = ramp->count / sizeof(brume_ramp_stop);
    brume_root_join(reflection->shown.joints, &desc.transform);
    brume_error ignored;
    brume_volume volume = {reflection->object};
    if (volume.id)
        return has_new_values ? brume_world_update_volume(world, volume, &desc, &ignored)
                              : brume_world_move(world, volume.id, &desc.transform, &ignored);
    const bool is_shown = brume_world_add_volume(world, &desc, &volume, &ignored);
    reflection->object = volume.id;
    return is_shown;
}

static bool show_fog(brume_world *world, brume_reflection *reflection, brume_fog_desc desc) {
    desc.label = reflection->replica->label;
    desc.literal = UINT32_MAX;
    brume_fog fog = {reflection->object};
    const bool is_shown = fog.id ? brume_world_update_fog(world, fog, &desc, &(brume_error){0})
                                 : brume_world_add_fog(world, &desc, &fog, &(brume_error){0});
    reflection->object = fog.id;
    return is_shown;
}

/* It becomes the scene's camera unless the client has chosen one. */
static bool show_camera(brume_world *world, brume_reflection *reflection, brume_camera_desc desc) {
    brume_error ignored;
    brume_camera camera = {reflection->object};
    brume_transform transform = {0};
    brume_root_join(reflection->shown.joints, &transform);
    const bool is_shown = camera.id ? brume_world_update_camera(world, camera, &desc, &ignored)
                                    : brume_world_add_camera(world, &desc, &camera, &ignored);
    reflection->object = camera.id;
    if (!world->camera.id)
        world->camera = camera;
    return is_shown && brume_world_move(world, camera.id, &transform, &ignored);
}

static bool show(brume_world *world, brume_reflection *reflection, bool has_new_values) {
    const brume_replica_head *head = &reflection->replica->head;
    const double *values =
        reflection->shown.values + head->value_count - brume_settings_count(head->kind, false);
    brume_settings settings;
    memset(&settings, 0, sizeof settings);
    if (head->kind == BRUME_REPLICA_MATERIAL)
        settings.material = reflection->materials.items[0]->data;
    brume_settings_write(head->kind, values, &settings);
    switch (head->kind) {
    case BRUME_REPLICA_MATERIAL:
        reflection->materials.items[0]->data = settings.material;
        world->changes |= BRUME_CHANGE_MATERIALS;
        return true;
    case BRUME_REPLICA_MODEL:
        return show_model(world, reflection, settings.instance, has_new_values);
    case BRUME_REPLICA_LIGHT:
        return show_light(world, reflection, settings.light);
    case BRUME_REPLICA_VOLUME:
        return show_volume(world, reflection, settings.volume, has_new_values);
    case BRUME_REPLICA_FOG:
        return show_fog(world, reflection, settings.fog);
    case BRUME_REPLICA_SKY:
        settings.sky.literal = UINT32_MAX;
        settings.sky.sky.id = borrowed_id(reflection, 0);
        return brume_world_set_environment(world, &settings.sky, &(brume_error){0});
    case BRUME_REPLICA_WATER:
        return brume_world_set_water(world, &settings.water, &(brume_error){0});
    default:
        return show_camera(world, reflection, settings.camera);
    }
}

bool brume_mirror_show(brume_mirror *mirror, brume_reflection *reflection,
                       brume_replica_state state) {
    const brume_replica_head *head = &reflection->replica->head;
    /* A model's weights are part of its pose. */
    const size_t first = head->kind == BRUME_REPLICA_MODEL
                             ? head->value_count - brume_settings_count(head->kind, false)
                             : 0;
    const bool has_new_values = memcmp((const uint8_t *)(reflection->shown.values + first),
                                       (const uint8_t *)(state.values + first),
                                       (head->value_count - first) * sizeof(double)) != 0;
    memcpy(reflection->shown.values, state.values, head->value_count * sizeof *state.values);
    memcpy(reflection->shown.joints, state.joints, head->joint_count * sizeof *state.joints);
    reflection->is_shown |= show(mirror->world, reflection, has_new_values);
    return reflection->is_shown;
}

brume_id brume_reflection_object(const brume_reflection *reflection) {
    return reflection->object;
}

bool brume_mirror_collect(brume_mirror *mirror) {
    brume_world_collect(mirror->world);
    return mirror->world->pending.count || mirror->world->detail.awaited_count;
}
