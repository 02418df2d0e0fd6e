/* A benchmark: a scene file whose "bench" object says what to measure. */
#pragma once

#include "cli/arguments.h"

typedef struct benchmark {
    char *name, *path;
    json_t *scene; /* the whole file, which owns what the fields below point to */
    const char *about;
    json_t *passes; /* a list: times the passes whose names start so; null times the whole frame */
    double goal;    /* in the unit of the score; 0 for none */
    bool is_still;  /* nothing moves, so what changes from frame to frame is flicker */
    bool counts_rays; /* the score is rays a second, not milliseconds */
    brume_result (*generate)(brume_context *context); /* what the file adds to; may be null */
    const char *crowd; /* a model in the data folder, of which a crowd is added; may be null */
    json_t *floors;    /* the least work of passes, by the start of their names; may be null */
    json_t *baseline;  /* options of a second run to compare with; may be null */
} benchmark;

typedef BRUME_ARRAY(benchmark) benchmark_list;

/* Reads those that the inputs name, as paths or as names of the program's own. With no inputs,
 * reads all of the program's own. Free the list even after a failure. */
bool benchmark_list_read(cli_state *cli, const cli_arguments *arguments, benchmark_list *list);
void benchmark_list_free(benchmark_list *list);

/* The first model, volume or sky that is neither beside the scene file nor in `folder`, which may
 * be null. Null if they are all there. */
const char *benchmark_missing_file(const benchmark *bench, const char *folder);
