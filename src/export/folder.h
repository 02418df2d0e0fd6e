/* A folder of levels: lod0.glb, lod1.glb, ... and levels.json. */
#pragma once

#include "store/store.h"

typedef struct brume_export_file_name {
    char text[32];
} brume_export_file_name;

brume_export_file_name brume_export_level_name(size_t level);

/* Creates it, and finds out before long work whether it can be filled without harm to an input. */
bool brume_export_folder_prepare(brume_store *store, const char *folder, brume_error *error);

/* Replaces all levels of an earlier run. The table goes first and comes back last, so it never
 * describes a mixture of two runs. */
bool brume_export_folder_fill(const char *folder, const brume_writer *levels, size_t level_count,
                              const char *table, brume_error *error);

/* As brume_export_folder_prepare, for a single file. */
bool brume_export_file_check(brume_store *store, const char *path, brume_error *error);
