/* Running the brume program in the scratch folder, and reading what it leaves there. */
#pragma once

#include "image/image.h"
#include "scene/inputs.h"
#include "support/program.h"

#include <jansson.h>

extern const char brume_program[];
#define BRUME(...) RUN_PROGRAM(brume_program, __VA_ARGS__)
/* With changes to the environment first, as env(1) takes them. */
#define ENV(...) RUN_PROGRAM("env", __VA_ARGS__)
/* Tracing paths would cost each process seconds of compiling on a CPU driver. */
#define TINY "--size", "16x16", "--samples", "1", "--gi", "sky"

/* A group setup: enters the scratch folder, puts the store there, and writes box.obj. */
int enter_scratch_folder(void **state);

void assert_done(program_run run);
/* It printed one error, which holds `cause`, and left no file named out.* and no draft. */
void assert_refused(program_run run, int status, const char *cause);

/* The caller frees the pixels, or releases the object. */
brume_image read_display(const char *path);
brume_float_image read_linear(const char *path);
json_t *read_json(const char *path);

double number_in(const json_t *object, const char *key);
const float *pixel_at(const brume_float_image *image, uint32_t x, uint32_t y);
bool file_holds(const char *path, const char *text);
size_t count_files(const char *pattern);
