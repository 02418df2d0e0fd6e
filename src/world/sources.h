/* What each transcoder is asked for. Messages and errors name the path as it was given. */
#pragma once

#include "format/aggregate.h"
#include "format/group_assets.h"
#include "store/store.h"
#include "world/handles.h"

/* By its name: a model, grid, sky or texture, or else BRUME_KIND_ANY. A folder is a grid. */
brume_kind brume_source_kind(const char *path);

brume_fetch *brume_fetch_model(brume_store *store, const char *path);
/* Its numbers must be finite. */
brume_fetch *brume_fetch_terrain(brume_store *store, const brume_terrain_desc *terrain);
brume_fetch *brume_fetch_texture(brume_store *store, const char *path, brume_texture_kind kind);
brume_fetch *brume_fetch_sky(brume_store *store, const char *path);

typedef struct brume_aggregate_source {
    const brume_descriptor *descriptor;
    brume_aggregate_settings settings;
    const char *label;
} brume_aggregate_source;

/* Piece 0 is the table, and piece n + 1 is level n. The result is empty if the store lacks it. */
brume_fetch *brume_look_up_aggregate(brume_store *store, const brume_aggregate_source *source,
                                     uint32_t piece);
/* Copies the assets. The result is a row of all the pieces, each an array of bytes. */
brume_fetch *brume_build_aggregate(brume_store *store, const brume_aggregate_source *source,
                                   const brume_group_assets *assets);

/* The result is in the form of format/field.h, or empty if the store lacks it. */
brume_fetch *brume_look_up_fields(brume_store *store, brume_hash address, const char *label);
/* Takes over `input`, which is that of format/field_source.h. The result is a row of one piece. */
brume_fetch *brume_build_fields(brume_store *store, brume_hash address, const char *label,
                                brume_writer input);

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
