/* The blobs that a server's replicas name. It holds what they are made from, not their bytes. */
#pragma once

#include "base/readable.h"
#include "world/resource.h"
#include "world/slim/aggregates.h"

#include <jansson.h>

typedef struct brume_ware brume_ware;
typedef BRUME_ARRAY(brume_ware *) brume_wares;

struct brume_ware {
    brume_hash key;  /* of what it is made from */
    brume_hash blob; /* of its bytes */
    size_t user_count;

    brume_resource *owner; /* of the one of these three that it has; null for a design */
    const brume_mesh_data *mesh;
    const brume_texture_data *texture;
    brume_readable contents;

    /* Of a design, which owns its bytes. The aggregate has nothing but the descriptor. */
    brume_aggregate *aggregate;
    brume_wares meshes;
    bool was_offered;
};

typedef struct brume_stock {
    brume_world *world;
    json_t *by_key, *by_blob; /* objects, used as maps */
} brume_stock;

/* Each adds a user to a ware, new or not. */
brume_ware *brume_stock_use_mesh(brume_stock *stock, brume_resource *owner,
                                 const brume_mesh_data *mesh);
brume_ware *brume_stock_use_texture(brume_stock *stock, brume_resource *owner,
                                    const brume_texture_data *texture);
brume_ware *brume_stock_use_contents(brume_stock *stock, brume_resource *owner,
                                     brume_readable contents);
/* Takes over the encoded design and the uses of its meshes. */
brume_ware *brume_stock_use_design(brume_stock *stock, brume_writer design, brume_wares meshes);
/* Ends a use of each, and frees the array. Any may be null. */
void brume_stock_release(brume_stock *stock, brume_wares wares);

/* A copy; empty if there is no such blob. */
brume_writer brume_stock_bytes(const brume_stock *stock, brume_hash blob);

/* For a JSON object that maps hashes to pointers. Setting null removes the key. */
void *brume_map_get(const json_t *map, brume_hash key);
void brume_map_set(json_t *map, brume_hash key, void *value);
