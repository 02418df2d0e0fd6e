#include "world/object.h"

#include "world/state.h"

static const char *label_or_kind(const brume_object_class *class, const char *label) {
    return label && *label ? label : brume_kind_name(class->kind);
}

brume_object *brume_object_create(brume_world *world, const brume_object_class *class,
                                  const char *label) {
    brume_object *object = brume_allocate(1, class->bytes);
    object->class = class;
    object->label = brume_format("%s", label_or_kind(class, label));
    object->user_count = 1;
    TAILQ_INSERT_TAIL(&world->objects[class->kind], object, link);
    return object;
}

brume_id brume_object_publish(brume_world *world, brume_object *object) {
    const brume_id id = brume_handles_add(&world->handles, object->class->kind, object);
    if (!object->id)
        object->id = id;
    if (world->journal)
        brume_array_push(world->journal, id);
    return id;
}

bool brume_object_add(brume_world *world, const brume_object_class *class, const char *label,
                      const void *desc, brume_id *id, brume_error *error) {
    *id = 0;
    brume_object *object = brume_object_create(world, class, label);
    if (!class->configure(world, object, desc, error)) {
        brume_error_prefix(error, "%s", object->label);
        brume_object_release(world, object);
        return false;
    }
    *id = brume_object_publish(world, object);
    return true;
}

bool brume_object_update(brume_world *world, const brume_object_class *class, brume_id id,
                         const char *label, const void *desc, brume_error *error) {
    brume_object *object = brume_handles_find(&world->handles, id, class->kind, error);
    if (!object)
        return false;
    if (!class->configure(world, object, desc, error))
        return brume_fail_within(error, "%s", label_or_kind(class, label));
    free(object->label);
    object->label = brume_format("%s", label_or_kind(class, label));
    return true;
}

void *brume_object_retain(void *object) {
    if (object)
        ((brume_object *)object)->user_count++;
    return object;
}

void brume_object_release(brume_world *world, void *object) {
    brume_object *ended = object;
    if (!ended || --ended->user_count)
        return;
    TAILQ_REMOVE(&world->objects[ended->class->kind], ended, link);
    brume_object_set_failure(world, ended, NULL);
    if (ended->class->clear)
        ended->class->clear(world, ended);
    brume_tracks_free(&ended->tracks);
    free(ended->label);
    free(ended);
}

void *brume_object_replace(brume_world *world, void *old, void *object) {
    brume_object_retain(object);
    brume_object_release(world, old);
    return object;
}

bool brume_object_find_optional(const brume_world *world, brume_id id, brume_kind kind,
                                void **object, brume_error *error) {
    *object = id ? brume_handles_find(&world->handles, id, kind, error) : NULL;
    return !id || *object;
}

void brume_object_set_failure(brume_world *world, brume_object *object,
                              const brume_error *failure) {
    if (object->failure)
        TAILQ_REMOVE(&world->failed, object, failed_link);
    free(object->failure);
    object->failure = failure ? brume_duplicate(failure, 1, sizeof *failure) : NULL;
    if (failure)
        TAILQ_INSERT_TAIL(&world->failed, object, failed_link);
}
