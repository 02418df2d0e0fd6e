/* Where the store's things are when the host does not say. The caller frees every path. */
#pragma once

/* The same place, whatever the working folder becomes. */
char *brume_locate_absolute(const char *path);

/* Null if the environment names none. */
char *brume_locate_cache_folder(void);

/* Null if there is none. */
char *brume_locate_transcoder(void);
