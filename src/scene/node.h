/* Typed reading of a JSON file, with errors such as "line 9: lights[2].color: ...".
 *
 * Only the first error is kept, and a read that fails gives its fallback, so a caller reads all
 * its keys and then asks brume_node_ok once. A null counts as a missing key. */
#pragma once

#include "base/bytes.h"

#include <jansson.h>

enum {
    BRUME_MAX_SCENE_BYTES = 256 << 20
};

typedef struct brume_node {
    json_t *json; /* null if the key is missing */
    char path[128];
    char *file_text;    /* in which errors find their lines; null if there is no file */
    brume_error *error; /* its code is BRUME_OK until something fails */
} brume_node;

/* Parses a file. The caller releases `json` and frees `file_text`. Errors here name the file. */
bool brume_node_load(const char *path, brume_node *root, brume_error *error);

/* The same for such contents, which get no `file_text`: they may differ from the file's. */
bool brume_node_parse(const char *path, brume_bytes contents, brume_node *root, brume_error *error);

bool brume_node_ok(brume_node node);
void brume_node_fail(brume_node node, brume_result code, const char *format, ...) BRUME_PRINTF(3);

brume_node brume_node_key(brume_node object, const char *key);
brume_node brume_node_item(brume_node list, size_t index);
/* 0 if it is missing. */
size_t brume_node_length(brume_node list);

/* Checks for an object with no keys but these and "comment". False if it is missing or fails. */
bool brume_node_has_only(brume_node object, const char *const *keys);
#define BRUME_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Fails if the object has one of these keys, saying that `subject` has no such thing. */
void brume_node_refuse(brume_node object, const char *const *keys, const char *subject);

/* Gives the node back, failing if it is missing. */
brume_node brume_node_require(brume_node node);

const char *brume_node_text(brume_node node); /* null if it is missing */
bool brume_node_switch(brume_node node, bool fallback);
/* The index of the name that it holds; 0 if it is missing. */
size_t brume_node_choice(brume_node node, const char *const *names);

typedef struct brume_range {
    double minimum, maximum;
    bool excludes_ends;
    const char *words; /* such as "above 0" */
} brume_range;

extern const brume_range brume_any_number, brume_not_negative, brume_positive, brume_zero_to_one;
extern const brume_range brume_anisotropies;

/* 0 if it is missing. */
double brume_node_number(brume_node node, const brume_range *range);
/* The same, giving `field` if the key is there, else 0. */
uint32_t brume_node_literal(brume_node node, const brume_range *range, uint32_t field,
                            double *number);
/* Three numbers; or, if `accepts_one`, one for all three. Zeros if it is missing. */
void brume_node_vector(brume_node node, const brume_range *range, bool accepts_one,
                       double vector[3]);
/* Two numbers, which `meaning` describes in an error. They stay as they are if it is missing. */
void brume_node_pair(brume_node node, const brume_range *range, const char *meaning,
                     double pair[2]);
