#include "world/resource.h"

#include "world/light.h"
#include "world/live/design_model.h"
#include "world/state.h"
#include "world/volume.h"

#include <string.h>

brume_id brume_resource_share(brume_world *world, brume_kind kind, const char *path,
                              const char *variant) {
    brume_resource *resource = brume_pending_find(&world->pending, kind, path, variant);
    return resource ? brume_object_publish(world, brume_object_retain(resource)) : 0;
}

brume_resource *brume_resource_add_pending(brume_world *world, const brume_resource_load *load) {
    const char *label = load->label ? load->label : load->path;
    brume_resource *resource = (brume_resource *)brume_object_create(world, load->class, label);
    resource->path = brume_format("%s", load->path);
    resource->variant = brume_format("%s", load->variant);
    resource->fetch = load->fetch;
    resource->decode = load->decode;
    brume_pending_add(&world->pending, resource);
    brume_object_publish(world, &resource->object);
    return resource;
}

static bool is_pending(const brume_resource *resource) {
    return resource->fetch && (!resource->ready || resource->shows_preview) &&
           !resource->object.failure;
}

void brume_resource_clear(brume_world *world, brume_object *object) {
    brume_resource *resource = (brume_resource *)object;
    brume_pending_remove(&world->pending, resource);
    brume_fetch_release(resource->fetch);
    brume_fetch_release(resource->preview);
    free(resource->built.items);
    free(resource->path);
    free(resource->variant);
}

static void announce(brume_world *world, brume_resource *resource) {
    const brume_kind kind = resource->object.class->kind;
    world->changes |= kind == BRUME_KIND_TEXTURE ? BRUME_CHANGE_MATERIALS : BRUME_CHANGE_ANY;
    if (kind == BRUME_KIND_MODEL)
        brume_instances_bind(world, (brume_model_resource *)resource);
    world->content_revision += kind == BRUME_KIND_GRID;
}

/* A preview that fails is no error, since the whole will tell. */
static void take_preview(brume_world *world, brume_resource *resource) {
    brume_bytes bytes;
    brume_error ignored;
    if (!resource->preview || resource->shows_preview ||
        brume_fetch_result(resource->preview, false, &bytes, &ignored) == BRUME_PENDING)
        return;
    resource->shows_preview = bytes.size;
    resource->ready = bytes.size && resource->decode(world, resource, bytes, &ignored);
    if (resource->ready) {
        announce(world, resource);
        return;
    }
    brume_fetch_release(resource->preview);
    resource->preview = NULL;
    resource->shows_preview = false;
}

/* False while the store is still at work on it. */
static bool finish(brume_world *world, brume_resource *resource, bool wait) {
    if (!is_pending(resource))
        return true;
    brume_bytes bytes;
    brume_error error;
    const brume_result result = brume_fetch_result(resource->fetch, wait, &bytes, &error);
    if (result == BRUME_PENDING) {
        take_preview(world, resource);
        return false;
    }
    resource->ready = result == BRUME_OK && (resource->decode(world, resource, bytes, &error) ||
                                             brume_fail_within(&error, "%s", resource->path));
    if (!resource->ready)
        brume_object_set_failure(world, &resource->object, &error);
    brume_pending_remove(&world->pending, resource);
    resource->shows_preview = false;
    announce(world, resource);
    brume_fetch_release(resource->preview);
    resource->preview = NULL;
    return true;
}

static void finish_all(brume_world *world, bool wait) {
    for (brume_resource *resource = TAILQ_FIRST(&world->pending.list), *next; resource;
         resource = next) {
        next = TAILQ_NEXT(resource, pending_link);
        finish(world, resource, wait);
    }
    brume_designs_collect(world, wait);
}

void brume_world_collect(brume_world *world) {
    finish_all(world, false);
}

static bool check_failure(const brume_object *object, brume_error *error) {
    if (object && object->failure)
        *error = *object->failure;
    return !object || !object->failure;
}

bool brume_world_wait(brume_world *world, brume_error *error) {
    finish_all(world, true);
    return check_failure(TAILQ_FIRST(&world->failed), error);
}

typedef BRUME_ARRAY(brume_resource *) resource_list;

static void list_textures(const brume_material_object *material, resource_list *list) {
    for (size_t slot = 0; material && slot < BRUME_COUNT(material->textures); slot++)
        if (material->textures[slot])
            brume_array_push(list, &material->textures[slot]->resource);
}

static void list_model(brume_model_resource *model, resource_list *list) {
    brume_array_push(list, &model->resource);
    for (uint32_t part = 0; model->part_materials && part < model->data.part_count; part++)
        list_textures(model->part_materials[part], list);
}

/* The resources that an object is or uses. */
static resource_list list_resources(brume_object *object) {
    resource_list list = {0};
    switch (object->class->kind) {
    case BRUME_KIND_MODEL:
    case BRUME_KIND_MESH:
        list_model((brume_model_resource *)object, &list);
        break;
    case BRUME_KIND_TEXTURE:
    case BRUME_KIND_GRID:
    case BRUME_KIND_SKY:
        brume_array_push(&list, (brume_resource *)object);
        break;
    case BRUME_KIND_MATERIAL:
        list_textures((brume_material_object *)object, &list);
        break;
    case BRUME_KIND_INSTANCE:
        list_model(((brume_instance_object *)object)->model, &list);
        list_textures(((brume_instance_object *)object)->material, &list);
        break;
    case BRUME_KIND_LIGHT:
        if (((brume_light_object *)object)->projector)
            brume_array_push(&list, &((brume_light_object *)object)->projector->resource);
        break;
    case BRUME_KIND_VOLUME:
        brume_array_push(&list, &((brume_volume_object *)object)->grid->resource);
        break;
    default:
        break;
    }
    return list;
}

bool brume_world_poll(brume_world *world, brume_id id, bool wait, brume_error *error) {
    brume_object *object = brume_handles_find(&world->handles, id, BRUME_KIND_ANY, error);
    if (!object)
        return false;
    const resource_list resources = list_resources(object);
    bool finished = true, sound = true;
    for (size_t index = 0; index < resources.count && sound; index++) {
        finished &= finish(world, resources.items[index], wait);
        sound = check_failure(&resources.items[index]->object, error);
    }
    free(resources.items);
    return sound && check_failure(object, error) &&
           (finished || brume_fail(error, BRUME_PENDING, "%s: it is loading", object->label));
}

bool brume_resource_check_origin(const char *label, const char *path, const void *memory,
                                 const char *memory_name, brume_error *error) {
    return !path != !memory || brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: give either path or %s",
                                          label, memory_name);
}

uint64_t brume_serial_of_hash(brume_hash hash) {
    uint64_t serial;
    memcpy(&serial, hash.bytes, sizeof serial);
    /* Half of the range stays free above it, for the numbers of a model's meshes. */
    return serial >> 2 | UINT64_C(1) << 63;
}
