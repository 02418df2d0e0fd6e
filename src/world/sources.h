/* What each transcoder is asked for. Messages and errors name the path as it was given. */
#pragma once

#include "format/texture.h"
#include "store/store.h"
#include "world/handles.h"

/* By its name: a model, grid, sky or texture, or else BRUME_KIND_ANY. A folder is a grid. */
brume_kind brume_source_kind(const char *path);

brume_fetch *brume_fetch_model(brume_store *store, const char *path);
brume_fetch *brume_fetch_texture(brume_store *store, const char *path, brume_texture_kind kind);
brume_fetch *brume_fetch_sky(brume_store *store, const char *path);

/* Zero means the default. */
typedef struct brume_volume_source {
    const char *path; /* a .vdb or a sequence of them */
    const char *grid_name;
    uint32_t bits;
    double fps;
} brume_volume_source;

/* The result is a .bvol. Null if the settings are not valid or no file matches. */
brume_fetch *brume_fetch_volume(brume_store *store, const brume_volume_source *source,
                                const brume_log *log, brume_error *error);

bool brume_volume_bits_check(uint32_t bits, brume_error *error);
