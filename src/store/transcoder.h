/* What a transcoder is given. It is a pure function of the files that it reads and its settings. */
#pragma once

#include "base/bytes.h"
#include "base/log.h"

#include <jansson.h>

typedef struct brume_transcode_job {
    /* The source's main files: one, or the frames of a sequence. */
    const char *const *paths;
    size_t path_count;
    brume_bytes input;      /* in place of files, for a result that derives from other forms */
    const json_t *settings; /* an object */
    /* Notes and warnings are stored with the result and repeated whenever it is used. Like errors,
     * they leave out the main file's name, which the host puts before them. */
    const brume_log *log;

    /* Call before reading any other file, or on finding that it is missing, with its path relative
     * to the first main file. The result is then rebuilt when that file changes or appears. */
    void (*depend)(void *user, const char *relative_path);
    /* Appends to the result. */
    bool (*write)(void *user, brume_bytes bytes, brume_error *error);
    void *user;
} brume_transcode_job;

typedef bool brume_transcode_function(const brume_transcode_job *job, brume_error *error);
