/* Running a transcoder in the test's own process, where the sanitizers can watch it. */
#pragma once

#include "store/transcoder.h"
#include "support/support.h"

/* The outcome of the latest run. Its bytes last until the next one. */
typedef struct transcoding {
    bool succeeded;
    brume_error error;
    brume_writer result;
    captured_log messages;
    char dependencies[4096]; /* one a line */
} transcoding;

extern transcoding latest;

/* `settings_json` may be null. */
bool run_transcoder(brume_transcode_function *transcoder, const char *const *paths,
                    size_t path_count, const char *settings_json);

/* Both write a scratch file. */
test_path save_bytes(const char *name, brume_bytes bytes);
test_path save_text(const char *name, const char *text);
/* The caller frees the contents. */
brume_writer load_bytes(const char *path);
