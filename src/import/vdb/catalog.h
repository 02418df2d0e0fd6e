/* The grids of a file or a whole sequence, and which of them fills each channel. */
#pragma once

#include "base/log.h"
#include "base/memory.h"
#include "format/bvol.h"
#include "import/vdb/vdb_file.h"

/* A grid is the same in every frame that has its name and its place among those of that name. */
typedef struct brume_catalog_grid {
    char *name, *type_name;
    uint32_t ordinal;
    brume_vdb_kind kind;
    bool is_fog, is_level_set;
    double voxel_count; /* in all frames */
} brume_catalog_grid;

/* A zeroed one is empty. */
typedef BRUME_ARRAY(brume_catalog_grid) brume_vdb_catalog;

bool brume_vdb_catalog_add(brume_vdb_catalog *catalog, const brume_vdb_file *file,
                           brume_error *error);
void brume_vdb_catalog_free(brume_vdb_catalog *catalog);

typedef struct brume_grid_choice {
    const brume_catalog_grid *grids[BRUME_CHANNEL_COUNT]; /* null for a channel with none */
    brume_solver solver;
    brume_channel smoke_channel;
} brume_grid_choice;

/* `wanted` names the density. If it is null the likeliest grid is taken, with a note. */
bool brume_vdb_catalog_choose(const brume_vdb_catalog *catalog, const char *wanted,
                              const brume_log *log, brume_grid_choice *choice, brume_error *error);

/* As "density", or "density[1]" where the name alone does not tell. The caller frees it. */
char *brume_vdb_catalog_label(const brume_vdb_catalog *catalog, const brume_catalog_grid *grid);

/* The grid's index in one file. False if that frame does not have it. */
bool brume_vdb_find(const brume_vdb_file *file, const brume_catalog_grid *grid, size_t *index);
