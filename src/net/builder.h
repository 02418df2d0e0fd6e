/* Building a form from a source that came over the network, with a confined transcoder. The service
 * and its clients both do it this way, and so get the same bytes. */
#pragma once

#include "net/source.h"
#include "store/process.h"

/* One thread uses it at a time. The last two start zeroed. */
typedef struct brume_builder {
    const char *program;
    uint64_t memory_bytes;
    double seconds_per_file;
    brume_process process;
    json_t *versions;
} brume_builder;

typedef struct brume_build {
    brume_stored_source source;
    int source_file, result_file;
    const char *folder; /* empty; the source is unpacked there */
    const char *transcoder, *settings_json;
    bool reads_input; /* the transcoder derives from the source's bytes instead of from files */
    brume_job_control *control;

    /* Results. The caller frees the messages, which are as in brume_process_job. */
    brume_writer messages;
    bool may_pass; /* the failure was this machine's, and not the source's */
} brume_build;

bool brume_builder_run(brume_builder *builder, brume_build *build, brume_error *error);
/* Ends its process. It may still be used. */
void brume_builder_rest(brume_builder *builder);
