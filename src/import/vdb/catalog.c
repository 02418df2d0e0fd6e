#include "import/vdb/catalog.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_GRIDS = 4096
};

/* What exporters call each channel, the likeliest first. */
static const char *const *const channel_names[BRUME_CHANNEL_COUNT] = {
    [BRUME_CHANNEL_DENSITY] = (const char *const[]){"density", "smoke", "soot", "fog", NULL},
    [BRUME_CHANNEL_TEMPERATURE] = (const char *const[]){"temperature", "temp", "heat", NULL},
    [BRUME_CHANNEL_FLAME] = (const char *const[]){"flame", "flames", "fire", "burn", NULL},
    [BRUME_CHANNEL_COLOR] = (const char *const[]){"color", "colour", "Cd", "albedo", NULL},
    [BRUME_CHANNEL_VELOCITY] = (const char *const[]){"velocity", "vel", "v", NULL},
};

/* How the names of a solver's working grids start. */
static const char *const solver_names[] = {
    "age",  "collision", "curl", "div",    "flags", "force", "fuel", "mask", "obstacle", "phi",
    "pres", "react",     "rest", "shadow", "v.",    "v_",    "vel",  "vort", NULL,
};

/* How likely a grid is to be what people want to see as smoke. */
typedef enum smoke_rank {
    RANK_NONE,
    RANK_SOLVER,
    RANK_LEVEL_SET,
    RANK_FLAME,
    RANK_TEMPERATURE,
    RANK_UNKNOWN,
    RANK_FOG,
    RANK_LIKE_DENSITY,
    RANK_DENSITY,
} smoke_rank;

static brume_catalog_grid *find_or_add(brume_vdb_catalog *catalog, brume_vdb_entry entry,
                                       uint32_t ordinal) {
    for (size_t i = 0; i < catalog->count; i++)
        if (catalog->items[i].ordinal == ordinal && strcmp(catalog->items[i].name, entry.name) == 0)
            return &catalog->items[i];
    brume_array_push(catalog, (brume_catalog_grid){.name = brume_format("%s", entry.name),
                                                   .type_name = brume_format("%s", entry.type_name),
                                                   .ordinal = ordinal,
                                                   .kind = entry.kind});
    return &catalog->items[catalog->count - 1];
}

bool brume_vdb_catalog_add(brume_vdb_catalog *catalog, const brume_vdb_file *file,
                           brume_error *error) {
    const size_t count = brume_vdb_entry_count(file);
    if (BRUME_MAX(count, catalog->count) > MAX_GRIDS)
        return brume_fail(error, BRUME_ERROR_LIMIT, "there are more than the limit of %d grids",
                          MAX_GRIDS);
    const char **names = brume_allocate(count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        const brume_vdb_entry entry = brume_vdb_entry_at(file, i);
        uint32_t ordinal = 0;
        for (size_t earlier = 0; earlier < i; earlier++)
            ordinal += strcmp(names[earlier], entry.name) == 0;
        names[i] = entry.name;
        brume_catalog_grid *grid = find_or_add(catalog, entry, ordinal);
        grid->is_fog |= entry.is_fog;
        grid->is_level_set |= entry.is_level_set;
        grid->voxel_count += entry.voxel_count < 0 ? 1 : (double)entry.voxel_count;
    }
    free(names);
    return true;
}

void brume_vdb_catalog_free(brume_vdb_catalog *catalog) {
    for (size_t i = 0; i < catalog->count; i++) {
        free(catalog->items[i].name);
        free(catalog->items[i].type_name);
    }
    free(catalog->items);
}

bool brume_vdb_find(const brume_vdb_file *file, const brume_catalog_grid *grid, size_t *index) {
    uint32_t ordinal = 0;
    for (*index = 0; *index < brume_vdb_entry_count(file); ++*index) {
        const brume_vdb_entry entry = brume_vdb_entry_at(file, *index);
        if (strcmp(entry.name, grid->name) == 0 && ordinal++ == grid->ordinal)
            return entry.kind != BRUME_VDB_OTHER;
    }
    return false;
}

char *brume_vdb_catalog_label(const brume_vdb_catalog *catalog, const brume_catalog_grid *grid) {
    bool is_ambiguous = !*grid->name;
    for (size_t i = 0; i < catalog->count; i++)
        is_ambiguous |=
            catalog->items[i].ordinal > 0 && !strcmp(catalog->items[i].name, grid->name);
    return is_ambiguous ? brume_format("%s[%u]", grid->name, grid->ordinal)
                        : brume_format("%s", grid->name);
}

static const char *describe_kind(const brume_catalog_grid *grid) {
    if (grid->kind == BRUME_VDB_OTHER)
        return strstr(grid->type_name, "ptdata") || strstr(grid->type_name, "ptidx")
                   ? "points"
                   : grid->type_name;
    return grid->kind == BRUME_VDB_VECTOR ? "vectors" : NULL;
}

typedef struct grid_list {
    char text[768];
} grid_list;

static grid_list list_grids(const brume_vdb_catalog *catalog, const brume_catalog_grid *left_out) {
    grid_list list = {0};
    size_t length = 0;
    for (size_t i = 0; i < catalog->count && length < sizeof list.text; i++) {
        const brume_catalog_grid *grid = &catalog->items[i];
        if (grid == left_out)
            continue;
        char *label = brume_vdb_catalog_label(catalog, grid);
        const char *kind = describe_kind(grid);
        length += snprintf(list.text + length, sizeof list.text - length,
                           kind ? "%s\"%s\" (%s)" : "%s\"%s\"", length ? ", " : "", label, kind);
        free(label);
    }
    if (length >= sizeof list.text)
        memcpy(list.text + sizeof list.text - sizeof "...", "...", sizeof "...");
    return list;
}

/* Above 0 if the grid can fill the channel and has one of its names; higher for a likelier name. */
static int name_rank(const brume_catalog_grid *grid, brume_channel channel) {
    const bool wants_vectors = brume_channel_component_count(channel) == 3;
    if (grid->kind != (wants_vectors ? BRUME_VDB_VECTOR : BRUME_VDB_REAL))
        return 0;
    for (int i = 0; channel_names[channel][i]; i++)
        if (strcasecmp(grid->name, channel_names[channel][i]) == 0)
            return RANK_DENSITY - i;
    return 0;
}

static bool is_solver_name(const char *name) {
    for (const char *const *start = solver_names; *start; start++)
        if (strncasecmp(name, *start, strlen(*start)) == 0)
            return true;
    return false;
}

static smoke_rank rank_as_smoke(const brume_catalog_grid *grid) {
    if (grid->kind != BRUME_VDB_REAL)
        return grid->kind == BRUME_VDB_INTEGER ? RANK_SOLVER : RANK_NONE;
    if (strcasecmp(grid->name, "density") == 0)
        return RANK_DENSITY;
    if (name_rank(grid, BRUME_CHANNEL_DENSITY) || strcasestr(grid->name, "dens"))
        return RANK_LIKE_DENSITY;
    if (name_rank(grid, BRUME_CHANNEL_TEMPERATURE))
        return RANK_TEMPERATURE;
    if (name_rank(grid, BRUME_CHANNEL_FLAME))
        return RANK_FLAME;
    if (is_solver_name(grid->name))
        return RANK_SOLVER;
    if (grid->is_level_set)
        return RANK_LEVEL_SET;
    return grid->is_fog ? RANK_FOG : RANK_UNKNOWN;
}

typedef struct contest {
    const brume_catalog_grid *winner;
    int rank;
} contest;

/* The highest rank wins, and then the most voxels. */
static void compete(contest *best, const brume_catalog_grid *grid, int rank) {
    if (rank > best->rank ||
        (best->winner && rank == best->rank && grid->voxel_count > best->winner->voxel_count))
        *best = (contest){grid, rank};
}

static bool choose_wanted(const brume_vdb_catalog *catalog, const char *wanted,
                          brume_grid_choice *choice, brume_error *error) {
    contest best = {0};
    for (size_t i = 0; i < catalog->count; i++) {
        const brume_catalog_grid *grid = &catalog->items[i];
        char *numbered = brume_format("%s[%u]", grid->name, grid->ordinal);
        compete(&best, grid, strcmp(wanted, grid->name) == 0 || strcmp(wanted, numbered) == 0);
        free(numbered);
    }
    if (!best.winner)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "there is no grid \"%.100s\"; it has %s",
                          wanted, list_grids(catalog, NULL).text);
    if (best.winner->kind == BRUME_VDB_OTHER)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED, "grid \"%s\" holds %s, not a volume",
                          wanted, describe_kind(best.winner));
    choice->grids[BRUME_CHANNEL_DENSITY] = best.winner;
    return true;
}

static bool choose_likeliest(const brume_vdb_catalog *catalog, const brume_log *log,
                             brume_grid_choice *choice, brume_error *error) {
    contest best = {0};
    for (size_t i = 0; i < catalog->count; i++) {
        const brume_catalog_grid *grid = &catalog->items[i];
        const smoke_rank rank = rank_as_smoke(grid);
        /* Exporters write an empty density beside a fire, but a working grid is no stand-in. */
        const bool shows_something = rank > RANK_SOLVER && grid->voxel_count > 0;
        compete(&best, grid, (int)rank + (shows_something ? RANK_DENSITY : 0));
    }
    if (!best.winner)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                          "no grid holds one number a voxel, as smoke needs; it has %s",
                          list_grids(catalog, NULL).text);
    const smoke_rank rank = rank_as_smoke(best.winner);
    choice->smoke_channel = rank == RANK_TEMPERATURE ? BRUME_CHANNEL_TEMPERATURE
                            : rank == RANK_FLAME     ? BRUME_CHANNEL_FLAME
                                                     : BRUME_CHANNEL_DENSITY;
    choice->grids[choice->smoke_channel] = best.winner;
    char *label = brume_vdb_catalog_label(catalog, best.winner);
    if (choice->smoke_channel != BRUME_CHANNEL_DENSITY)
        brume_log_print(log, BRUME_LOG_NOTE,
                        "it has fire and no smoke; \"grid\" can draw one of these as smoke: %s",
                        list_grids(catalog, NULL).text);
    else if (catalog->count > 1)
        brume_log_print(log, BRUME_LOG_NOTE,
                        "grid \"%s\" is the smoke; \"grid\" can choose another: %s", label,
                        list_grids(catalog, best.winner).text);
    else if (rank != RANK_DENSITY)
        brume_log_print(log, BRUME_LOG_NOTE, "grid \"%s\" is the smoke", label);
    free(label);
    return true;
}

/* Blender's files carry no name of their maker, but only they hold the viewport's shadows. */
static brume_solver guess_solver(const brume_vdb_catalog *catalog) {
    for (size_t i = 0; i < catalog->count; i++)
        if (strcmp(catalog->items[i].name, "shadow") == 0)
            return BRUME_SOLVER_BLENDER;
    return BRUME_SOLVER_UNKNOWN;
}

bool brume_vdb_catalog_choose(const brume_vdb_catalog *catalog, const char *wanted,
                              const brume_log *log, brume_grid_choice *choice, brume_error *error) {
    *choice = (brume_grid_choice){.solver = guess_solver(catalog),
                                  .smoke_channel = BRUME_CHANNEL_DENSITY};
    if (catalog->count == 0)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED, "there are no grids in it");
    for (brume_channel channel = BRUME_CHANNEL_TEMPERATURE; channel < BRUME_CHANNEL_COUNT;
         channel++) {
        contest best = {0};
        for (size_t i = 0; i < catalog->count; i++)
            compete(&best, &catalog->items[i], name_rank(&catalog->items[i], channel));
        choice->grids[channel] = best.winner;
    }
    return wanted ? choose_wanted(catalog, wanted, choice, error)
                  : choose_likeliest(catalog, log, choice, error);
}
