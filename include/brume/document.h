/* Scene files for editors: one stays open, and its text is replaced as the user works. */
#ifndef BRUME_DOCUMENT_H
#define BRUME_DOCUMENT_H

#include "context.h"

typedef struct brume_document_desc {
    size_t struct_size;
    const char *path; /* names it in messages, and its own paths are relative to this one */
    const char *text; /* its JSON; what the file holds by default */
    bool reloads;     /* an update reads all that it names again, also for unchanged entries */
} brume_document_desc;

/* Adds the file's content to the scene as brume_scene_load does, and waits for it. Destroying the
 * document takes its objects out again. */
BRUME_API brume_result brume_document_create(brume_context *context,
                                             const brume_document_desc *desc,
                                             brume_document *document);
/* Replaces only the objects of entries that have changed, and waits for those. An entry that has
 * only moved keeps its object, and a volume whose "fluid" is the same keeps its simulation. */
BRUME_API brume_result brume_document_update(brume_context *context, brume_document document,
                                             const brume_document_desc *desc);

/* The object of an entry of "groups", "models", "terrain", "lights", "volumes" or "fog". The
 * document owns it. */
BRUME_API brume_result brume_document_object(brume_context *context, brume_document document,
                                             const char *list, size_t index, brume_id *object);

/* Every file that the context has read or missed, those that models name included, as a JSON list
 * of paths. The text lives as that of brume_file_describe does. */
BRUME_API brume_result brume_context_sources(brume_context *context, const char **json);

#endif
