/* The files of web/page/, which the build compiles in. */
#pragma once

typedef struct viewer_page_file {
    const char *name, *text;
} viewer_page_file;

/* It ends with a zeroed one. */
extern const viewer_page_file viewer_page_files[];
