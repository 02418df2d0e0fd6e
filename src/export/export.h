/* Writing a model's levels of detail as plain glTF. */
#pragma once

#include "store/store.h"

typedef struct brume_export_desc {
    const char *input_path;
    const char *output_path; /* a folder for all levels, or a file for one */
    uint64_t triangle_count; /* of that one; 0 asks for all */
    bool keeps_hidden, compresses;
} brume_export_desc;

/* Gives the table of what it wrote, as JSON for the caller to free, or null after a failure. */
char *brume_export_model(brume_store *store, const brume_log *log, const brume_export_desc *desc,
                         brume_error *error);
