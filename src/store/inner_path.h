/* Paths that come from an upload, and must stay inside one folder. */
#pragma once

/* The path without its empty, "." and ".." components, which the caller frees. Null if it is
 * absolute or leaves the folder. It goes by the text alone, so the folder must hold no links. */
char *brume_inner_path(const char *path);
