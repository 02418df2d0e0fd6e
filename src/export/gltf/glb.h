/* A GLB file being put together: its JSON, and the buffer that its accessors read.
 *
 * Functions that are given JSON take it over. Those that add to a list give the entry's index. */
#pragma once

#include "base/bytes.h"
#include "world/serials.h"

#include <jansson.h>

typedef struct brume_glb {
    json_t *root;
    brume_writer buffer;
    bool compresses;
    size_t expanded_bytes; /* of all that was compressed */
    brume_serials accessors;
} brume_glb;

brume_glb brume_glb_begin(bool compresses);
/* Appends the file, and ends the document whatever the outcome. */
bool brume_glb_end(brume_glb *glb, brume_writer *file, brume_error *error);

/* To the list of that name in `owner`, which is made if need be. */
uint32_t brume_glb_append(json_t *owner, const char *list, json_t *entry);
void brume_glb_set_index(json_t *owner, const char *key, uint32_t index);
/* Does nothing for an empty name. */
void brume_glb_set_name(json_t *owner, const char *name);
json_t *brume_glb_floats(const float *values, size_t count);
/* The extension's object in `owner`, which is made if need be and stays the owner's. */
json_t *brume_glb_extension(brume_glb *glb, json_t *owner, const char *name);

typedef enum brume_glb_component {
    BRUME_GLB_FLOAT,
    BRUME_GLB_UINT16,
    BRUME_GLB_UNORM16,
} brume_glb_component;

typedef enum brume_glb_role {
    BRUME_GLB_OTHER,
    BRUME_GLB_VERTICES,
    BRUME_GLB_TRIANGLES,
} brume_glb_role;

typedef struct brume_glb_array {
    const void *items; /* tightly packed */
    size_t count;
    uint32_t width; /* components in an item: 1 to 4, or 16 for a matrix */
    brume_glb_component component;
    brume_glb_role role;
    bool has_bounds; /* as positions and times must */
} brume_glb_array;

/* Equal arrays share one accessor. */
uint32_t brume_glb_add_accessor(brume_glb *glb, brume_glb_array array);
/* For bytes that no accessor reads. */
uint32_t brume_glb_add_view(brume_glb *glb, brume_bytes bytes);
