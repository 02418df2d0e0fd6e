/* A world whose files are all samples. Its store starts no transcoder, and asks no service. */
#pragma once

#include "base/bytes.h"
#include "world/handles.h"
#include "world/world.h"

/* Writes the files that the sample scene names into a scratch folder, and that scene beside them.
 * Gives the scene's path. */
const char *fuzz_stage_prepare(void);

/* Copies the blob that a URL names, or gives false. */
typedef bool fuzz_blob_function(brume_hash blob, brume_writer *bytes);

/* From now on, the world's sources are samples. `find_blob` may be null. */
void fuzz_stage_attach(brume_world *world, fuzz_blob_function *find_blob);
brume_world *fuzz_stage_create(brume_option_values *options, fuzz_blob_function *find_blob);

/* Does all that drawing a frame would ask of the world. */
bool fuzz_stage_look(brume_world *world, double seconds, brume_error *error);

/* Puts a model's form, or a volume's, into a world as if a service had sent it, and looks. */
bool fuzz_stage_show(brume_kind kind, brume_bytes form, brume_error *error);

/* Whether a text could name a file outside the scratch folder. */
bool fuzz_may_stray(brume_bytes text);
