/* A scene file's JSON. An edit gives a new tree that shares what it has left alone, so threads and
 * the history of edits can all hold on to earlier ones. */
#pragma once

#include "base/affine.h"
#include "base/json.h"

/* A key such as "fog" may hold one object in place of a list. It counts as a list of one. */
size_t viewer_entry_count(const json_t *scene, const char *list);
json_t *viewer_entry(const json_t *scene, const char *list, size_t index);

/* These give a new reference, and take over `value`. With a null one they remove what is there.
 * `path` is a list of keys and indices; the result is null if it does not fit the tree. */
json_t *viewer_tree_with(json_t *tree, const json_t *path, json_t *value);
/* An index that is one past the last appends. */
json_t *viewer_tree_with_entry(json_t *scene, const char *list, size_t index, json_t *value);

/* Zero unless it is a list of three numbers. */
brume_dvec3 viewer_read_vector(const json_t *vector);
/* To the decimal digit that is about a ten-thousandth of `size`, so that files stay readable. */
brume_dvec3 viewer_round_vector(brume_dvec3 vector, double size);
/* To that many significant digits. */
double viewer_round(double number, int digits);
