/* One context for the tests of a program, so that they share its device. */
#pragma once

#include "support/gltf_writer.h"

#include <brume/brume.h>

extern brume_context *context;
extern captured_log messages;

int open_context(void **state);
int close_context(void **state);

/* A descriptor or an answer, with its size set. */
#define SIZED(type, ...) (&(brume_##type){.struct_size = sizeof(brume_##type), __VA_ARGS__})

#define MUST(call) check_result((call), BRUME_OK, "", __FILE__, __LINE__)
#define REFUSED(call, code, part) check_result((call), (code), (part), __FILE__, __LINE__)
void check_result(brume_result result, brume_result expected, const char *part, const char *file,
                  int line);

/* A square from -1 to 1 that faces +Z. */
brume_part_desc square_part(brume_material material);
