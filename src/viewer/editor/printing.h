#pragma once

#include "base/bytes.h"

#include <jansson.h>

/* JSON as a person would lay it out: keys in their order, what fits on one line on one line, and
 * each number in the fewest digits that read back as it. The caller frees the text. */
brume_writer viewer_print_scene(json_t *scene);
