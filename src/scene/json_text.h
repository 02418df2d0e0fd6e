/* What the text of a JSON file tells that its parsed form cannot: lines, and why it is not JSON. */
#pragma once

#include "base/bytes.h"

/* The line, from 1, of a path such as "lights[2].color", or of as much of the path as is there.
 * The text must be valid JSON. */
size_t brume_json_text_line(const char *text, const char *path);
/* The line, from 1, of a place in any text. */
size_t brume_json_text_line_at(const char *text, const char *place);

/* Names a usual slip, if parsing has stopped at one after `read_bytes`. Else null. */
const char *brume_json_text_slip(brume_bytes text, size_t read_bytes);
