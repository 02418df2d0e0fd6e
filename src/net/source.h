/* A source as a service describes it, to its clients and in its records. */
#pragma once

#include "base/hash.h"
#include "store/forms.h"

typedef struct brume_stored_source {
    brume_hash hash;
    const char *name; /* of its main file, or the #### pattern of its frames */
    bool is_archive;
} brume_stored_source;

/* From an object with "hash", "name" and "archive", into which the name then points. */
bool brume_stored_source_read(const json_t *object, brume_stored_source *source,
                              brume_error *error);

/* A brume_source_type, by the extension; 0 if it is unknown. */
uint32_t brume_source_type_of(const char *name);

/* Where a service keeps the sources of this form, such as "descriptors". */
const char *brume_form_route(const brume_form *form);
