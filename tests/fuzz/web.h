/* Stands in for libmicrohttpd's daemon and for sockets, so that a server's handlers are called
 * directly, on this thread. */
#pragma once

#include "base/bytes.h"

#define FUZZ_REQUEST_END "\n--\n"

/* Takes a request off the front of a row of them, each of which ends with the above. */
brume_bytes fuzz_web_next(brume_bytes *requests);

/* Hands a request to the server that was started last, and gives the status of its answer, or 0 if
 * it hung up. A request is a method and a target, lines of headers, an empty line and a body. */
unsigned fuzz_web_ask(brume_bytes request);

/* Replaces the first `name` in a text, if it has one. */
void fuzz_web_fill(brume_writer *text, const char *name, const char *value);
