/* Changes that keep an input's shape, so that it gets past a parser's first checks. */
#pragma once

#include "base/bytes.h"

/* Changes one value of a JSON object that starts a line, if there is one, or else a few bytes. */
void fuzz_mutate(brume_writer *input, uint64_t *random);
