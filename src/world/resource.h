/* Data that is built in process or fetched from the store, and that never changes once ready. */
#pragma once

#include "world/object.h"

typedef struct brume_resource brume_resource;

/* Makes a resource ready. The bytes last as long as it does. */
typedef bool brume_decode_function(brume_world *world, brume_resource *resource, brume_bytes bytes,
                                   brume_error *error);

struct brume_resource {
    brume_object object;
    bool ready;
    uint64_t serial;
    brume_writer built; /* its bytes, if it was made from memory */

    char *path;    /* null if it was made from memory */
    char *variant; /* tells apart the results of one path */
    brume_fetch *fetch;
    brume_decode_function *decode;
    /* Of a coarse form, which makes it ready while it is still pending. `decode` then runs twice.
     */
    brume_fetch *preview;
    bool shows_preview;

    bool is_listed; /* see pending.h */
    TAILQ_ENTRY(brume_resource) pending_link;
};

typedef struct brume_texture_resource {
    brume_resource resource;
    brume_texture_kind kind;
    brume_texture_data data;
} brume_texture_resource;

typedef struct brume_sky_resource {
    brume_resource resource;
    brume_sky_data data;
    brume_bytes bytes; /* that it was decoded from */
} brume_sky_resource;

/* Gives another handle to a resource that is still loading the same thing; 0 if there is none. A
 * ready one is not shared, since its files may have been edited. */
brume_id brume_resource_share(brume_world *world, brume_kind kind, const char *path,
                              const char *variant);

typedef struct brume_resource_load {
    const brume_object_class *class;
    const char *label, *path, *variant;
    brume_fetch *fetch; /* the resource takes it over */
    brume_decode_function *decode;
} brume_resource_load;

/* Gives a pending resource that has a handle. */
brume_resource *brume_resource_add_pending(brume_world *world, const brume_resource_load *load);
/* For a class's `clear`. */
void brume_resource_clear(brume_world *world, brume_object *object);

/* Fails unless a descriptor has exactly one of its `path` and the member called `memory_name`. */
bool brume_resource_check_origin(const char *label, const char *path, const void *memory,
                                 const char *memory_name, brume_error *error);

/* Equal content gets equal serials, apart from those that the world counts out. */
uint64_t brume_serial_of_hash(brume_hash hash);
