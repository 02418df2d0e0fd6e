/* The formats in which the content service offers a source, and how each is built. A form is one
 * blob: the whole result of one transcoder. It is the same bytes whoever builds it. */
#pragma once

#include "base/bytes.h"

#include <jansson.h>

/* Bits. */
typedef enum brume_source_type {
    BRUME_SOURCE_MODEL = 1 << 0,
    BRUME_SOURCE_PICTURE = 1 << 1,
    BRUME_SOURCE_VOLUME = 1 << 2,     /* one .vdb, or a sequence */
    BRUME_SOURCE_DESCRIPTOR = 1 << 3, /* a group, packed with its meshes */
    BRUME_SOURCE_SHAPE = 1 << 4,      /* the same with what a distance field needs to know */
} brume_source_type;

/* A range of a blob that is of use before the later ones have arrived. */
typedef struct brume_piece {
    char name[32];
    uint64_t offset, size;
} brume_piece;

typedef BRUME_ARRAY(brume_piece) brume_pieces;

typedef bool brume_split_function(brume_bytes blob, brume_pieces *pieces, brume_error *error);

typedef struct brume_form {
    const char *name;
    uint32_t version; /* rises when readers of the last one could not read it */
    uint32_t source_types;
    const char *transcoder;
    uint32_t setting_groups;     /* bits of brume_setting_group */
    brume_split_function *split; /* null for a blob of one piece */
} brume_form;

/* Ends with a zeroed one. "source" is not among them. */
extern const brume_form brume_forms[];

/* Null if there is none of that name. */
const brume_form *brume_form_find(const char *name);

/* From a request's settings, which may be null, to the transcoder's. It drops those that belong to
 * other forms and refuses the rest that it does not know, or that are out of range. Requests that
 * mean the same give the same text. The caller frees it; null after a failure. */
char *brume_form_settings(const brume_form *form, const json_t *asked, brume_error *error);

/* In the order in which to fetch them. They do not overlap. The caller frees the items. */
bool brume_form_pieces(const brume_form *form, brume_bytes blob, brume_pieces *pieces,
                       brume_error *error);
