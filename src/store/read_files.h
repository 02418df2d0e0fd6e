/* The files that have been read, so that they can be watched and are never overwritten. */
#pragma once

#include "store/source.h"

#include <jansson.h>
#include <pthread.h>

/* Any thread may use it. Both objects serve as sets. */
typedef struct brume_read_files {
    pthread_mutex_t mutex;
    json_t *stamps;
    json_t *paths; /* with those that were missing */
} brume_read_files;

void brume_read_files_open(brume_read_files *files);
void brume_read_files_close(brume_read_files *files);

void brume_read_files_add(brume_read_files *files, const char *path, brume_file_stamp stamp);
/* Whether the file, as it is now and under any name, is one of them. */
bool brume_read_files_contain(brume_read_files *files, const char *path);
/* A new list. Names that are not UTF-8 are left out. */
json_t *brume_read_files_list(brume_read_files *files);
