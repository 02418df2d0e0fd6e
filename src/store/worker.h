/* The transcoder program's side of the store. */
#pragma once

#include "store/transcoder.h"

typedef struct brume_transcoder {
    const char *name;
    brume_transcode_function *run;
    /* The format's version, and those of the libraries that shape the output. */
    const char *(*version)(void);
} brume_transcoder;

/* The whole of a transcoder program's main(). The table ends with a null name. */
int brume_worker_main(int argument_count, char **arguments, const brume_transcoder *transcoders);
