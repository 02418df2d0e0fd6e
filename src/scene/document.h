/* A scene file that stays open: the calls behind brume/document.h. */
#pragma once

#include "world/world.h"

typedef struct brume_scene_document brume_scene_document;

/* It starts empty. All three arguments outlive it. */
brume_scene_document *brume_scene_document_open(brume_world *world, brume_option_values *options,
                                                const brume_log *log);
/* Takes its objects out of the world. */
void brume_scene_document_close(brume_scene_document *document);

/* `text` may be null. */
bool brume_scene_document_read(brume_scene_document *document, const char *path, const char *text,
                               bool reloads, brume_error *error);
/* 0, with an error, if there is no such entry. */
brume_id brume_scene_document_object(const brume_scene_document *document, const char *list,
                                     size_t index, brume_error *error);
