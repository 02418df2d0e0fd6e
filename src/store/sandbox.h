/* Confines a job's process, for sources that nobody vouches for. */
#pragma once

#include "base/error.h"

/* Gives a descriptor for reading, or -1. It is called from a signal handler, on any thread. */
typedef int brume_sandbox_open_function(const char *path);

/* From here on the process can compute, start threads and use the descriptors that it has. It can
 * reach no path, socket or other process. When it looks for a file, `open_file` is asked instead.
 * The process must have one thread. */
bool brume_sandbox_enter(brume_sandbox_open_function *open_file, brume_error *error);
