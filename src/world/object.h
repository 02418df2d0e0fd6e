/* What every object of a world has: a label, tracks, and a count of its users. */
#pragma once

#include "world/handles.h"
#include "world/track.h"
#include "world/world.h"

#include <sys/queue.h>

typedef struct brume_object brume_object;

/* What differs between kinds. Any member but the first two may be null. */
typedef struct brume_object_class {
    brume_kind kind;
    size_t bytes; /* of the struct that starts with the brume_object */
    const brume_track_target *targets;
    /* Takes over the kind's descriptor, or fails and changes nothing. */
    bool (*configure)(brume_world *world, brume_object *object, const void *desc,
                      brume_error *error);
    bool (*move)(brume_world *world, brume_object *object, const brume_transform *transform,
                 brume_error *error);
    /* Frees what the object holds, which is nothing if it is still zeroed. */
    void (*clear)(brume_world *world, brume_object *object);
} brume_object_class;

struct brume_object {
    const brume_object_class *class;
    brume_id id; /* its first handle */
    char *label;
    size_t user_count;    /* handles and other objects */
    brume_error *failure; /* of work that ended after its call had returned; null if none */
    brume_tracks tracks;
    TAILQ_ENTRY(brume_object) link, failed_link;
};

typedef TAILQ_HEAD(brume_object_list, brume_object) brume_object_list;

/* Visits the objects of a kind, oldest first. */
#define BRUME_EACH(type, name, world, kind)                                                        \
    for (__typeof__(type) *(name) = (type *)TAILQ_FIRST(&(world)->objects[kind]); (name);          \
         (name) = (type *)TAILQ_NEXT(&(name)->object, link))

/* Both configure the object, and put `label`, or else the kind's name, before any error. */
bool brume_object_add(brume_world *world, const brume_object_class *class, const char *label,
                      const void *desc, brume_id *id, brume_error *error);
bool brume_object_update(brume_world *world, const brume_object_class *class, brume_id id,
                         const char *label, const void *desc, brume_error *error);

/* Its one user is the caller. */
brume_object *brume_object_create(brume_world *world, const brume_object_class *class,
                                  const char *label);
/* Hands the caller's use over to a new handle. */
brume_id brume_object_publish(brume_world *world, brume_object *object);

/* These take any object's struct, or null. Retaining gives back its argument. */
void *brume_object_retain(void *object);
void brume_object_release(brume_world *world, void *object);
/* For one that takes the place of `old`. */
void *brume_object_replace(brume_world *world, void *old, void *object);

/* Finds the object of a descriptor's handle, which may be null. */
bool brume_object_find_optional(const brume_world *world, brume_id id, brume_kind kind,
                                void **object, brume_error *error);

/* `failure` is copied; null clears it. */
void brume_object_set_failure(brume_world *world, brume_object *object, const brume_error *failure);
