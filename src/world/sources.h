/* What each transcoder is asked for. Messages and errors name the path as it was given. */
#pragma once

#include "base/sequence.h"
#include "format/aggregate.h"
#include "format/group_assets.h"
#include "store/store.h"
#include "world/handles.h"

#include <jansson.h>

/* By its extension: a model, grid, sky or texture, or else BRUME_KIND_ANY. */
brume_kind brume_name_kind(const char *name);
/* The same, except that a folder is a grid. */
brume_kind brume_source_kind(const char *path);

/* A file, an asset on a service, or both: see brume_model_desc. */
typedef struct brume_origin {
    const char *path, *url;
} brume_origin;

/* Null if it has neither. */
static inline const char *brume_origin_name(brume_origin origin) {
    return origin.url ? origin.url : origin.path;
}

brume_fetch *brume_fetch_model(brume_store *store, brume_origin origin);
/* A coarse form of an asset's model, or no bytes. */
brume_fetch *brume_fetch_model_preview(brume_store *store, const char *url);
/* A blob of a service, as it is. */
brume_fetch *brume_fetch_blob(brume_store *store, const char *url, const char *label);
/* Its numbers must be finite. */
brume_fetch *brume_fetch_terrain(brume_store *store, const brume_terrain_desc *terrain);
brume_fetch *brume_fetch_texture(brume_store *store, brume_origin origin, brume_texture_kind kind);
brume_fetch *brume_fetch_sky(brume_store *store, brume_origin origin);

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
    const char *url; /* as in brume_origin */
} brume_volume_source;

/* The result is a .bvol. Null if the settings are not valid or no file matches. */
brume_fetch *brume_fetch_volume(brume_store *store, const brume_volume_source *source,
                                const brume_log *log, brume_error *error);

/* Tells the transcoder of the gaps in a sequence, if it has any. */
void brume_volume_note_gaps(json_t *settings, const brume_sequence *files);

bool brume_volume_bits_check(uint32_t bits, brume_error *error);
