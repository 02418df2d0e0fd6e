#pragma once

/* The first of stem.extension, stem-2.extension, ... that names no file. The caller frees it. */
char *viewer_free_path(const char *stem, const char *extension);
