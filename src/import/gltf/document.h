/* A glTF file's JSON, read through checked getters.
 *
 * A getter that meets a wrong type or index records the fault and gives its default. Only the first
 * fault is kept, so readers go straight on, and test `failed` before they use a size or an index.
 */
#pragma once

#include "import/model/import.h"

/* The lists that indices refer to. */
typedef enum brume_gltf_list {
    BRUME_GLTF_ACCESSORS,
    BRUME_GLTF_ANIMATIONS,
    BRUME_GLTF_BUFFERS,
    BRUME_GLTF_BUFFER_VIEWS,
    BRUME_GLTF_CAMERAS,
    BRUME_GLTF_IMAGES,
    BRUME_GLTF_MATERIALS,
    BRUME_GLTF_MESHES,
    BRUME_GLTF_NODES,
    BRUME_GLTF_SAMPLERS,
    BRUME_GLTF_SCENES,
    BRUME_GLTF_SKINS,
    BRUME_GLTF_TEXTURES,
    BRUME_GLTF_LIGHTS,
    BRUME_GLTF_LIST_COUNT, /* also stands for the root, which is in no list */
} brume_gltf_list;

/* What an entry of a list has become, so that it is read once and only if it is used. */
typedef struct brume_gltf_memo {
    bool is_known;
    uint32_t index;      /* in the model or the import */
    uint32_t uv_sets[2]; /* of a material: the file's sets that fill ours, or BRUME_NONE */
    brume_bytes bytes;   /* of a buffer, a view or an accessor */
} brume_gltf_memo;

typedef struct brume_gltf {
    brume_import *import;
    json_t *root;
    brume_bytes binary_chunk;
    size_t read_bytes; /* of the file, and of the buffers beside it that have been needed so far */
    const json_t *lists[BRUME_GLTF_LIST_COUNT];
    brume_gltf_memo *memos[BRUME_GLTF_LIST_COUNT];
    brume_gltf_memo default_material;
    brume_error *error;
    bool failed;
} brume_gltf;

/* An object, and the entry that holds it, which messages name. `json` is null if the object is
 * absent, and then every getter gives its default. */
typedef struct brume_gltf_item {
    brume_gltf *gltf;
    const json_t *json;
    brume_gltf_list list;
    uint32_t index;
} brume_gltf_item;

brume_gltf_item brume_gltf_root(brume_gltf *gltf);
/* Finds the lists and gives them their memos. */
void brume_gltf_index_lists(brume_gltf *gltf);
uint32_t brume_gltf_count(const brume_gltf *gltf, brume_gltf_list list);
brume_gltf_item brume_gltf_entry(brume_gltf *gltf, brume_gltf_list list, uint32_t index);
brume_gltf_memo *brume_gltf_memo_of(brume_gltf_item entry);
/* Such as: meshes[3] "door". It lasts as long as the import. */
const char *brume_gltf_label(brume_gltf_item item);

void brume_gltf_record_fault(brume_gltf_item item, brume_result code, const char *format, ...)
    BRUME_PRINTF(3);
#define brume_gltf_reject(item, ...) brume_gltf_record_fault(item, BRUME_ERROR_CORRUPT, __VA_ARGS__)
/* For `return brume_gltf_fail(...)`. */
#define brume_gltf_fail(...) (brume_gltf_reject(__VA_ARGS__), false)
/* Records a fault, and gives false, if there are more than `limit` of something. */
bool brume_gltf_within_limit(brume_gltf_item item, const char *what, size_t count, size_t limit);

bool brume_gltf_has(brume_gltf_item item, const char *key);
/* Records a fault if the member is absent. True if nothing has failed so far. */
bool brume_gltf_require(brume_gltf_item item, const char *key);

brume_gltf_item brume_gltf_child(brume_gltf_item item, const char *key);
brume_gltf_item brume_gltf_extension(brume_gltf_item item, const char *name);
/* Of an array; 0 if it is absent. */
size_t brume_gltf_length(brume_gltf_item item, const char *key);
/* An object in an array. */
brume_gltf_item brume_gltf_element(brume_gltf_item item, const char *key, size_t position);
/* The entry of `list` that a member, or an element of an array, gives the index of. */
brume_gltf_item brume_gltf_follow(brume_gltf_item item, const char *key, brume_gltf_list list);
brume_gltf_item brume_gltf_follow_element(brume_gltf_item item, const char *key, size_t position,
                                          brume_gltf_list list);

bool brume_gltf_flag(brume_gltf_item item, const char *key);
const char *brume_gltf_string(brume_gltf_item item, const char *key);
/* A string's place in `names`, which ends with a null. The first is the default. */
uint32_t brume_gltf_choice(brume_gltf_item item, const char *key, const char *const *names);
/* A whole number from 0 to 2^48, so that sums of a few cannot overflow. */
size_t brume_gltf_size(brume_gltf_item item, const char *key, size_t fallback);
/* Clamped to the range: exporters often stray a little outside the specification's. */
double brume_gltf_number(brume_gltf_item item, const char *key, double fallback, double min,
                         double max);
/* Both leave `values` as they are if the array is absent. */
void brume_gltf_doubles(brume_gltf_item item, const char *key, size_t count, double *values);
void brume_gltf_floats(brume_gltf_item item, const char *key, size_t count, float min, float max,
                       float *values);
