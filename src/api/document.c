#include "scene/document.h"

#include "api/arguments.h"

static bool read_into(brume_context *context, brume_scene_document *document,
                      const brume_document_desc *desc) {
    return BRUME_REQUIRE(context, desc->path) &&
           brume_scene_document_read(document, desc->path, desc->text, desc->reloads,
                                     &context->error);
}

static bool create(brume_context *context, const brume_document_desc *desc,
                   brume_document *document) {
    brume_scene_document *opened =
        brume_scene_document_open(context->world, &context->options, &context->log);
    if (!read_into(context, opened, desc)) {
        brume_scene_document_close(opened);
        return false;
    }
    document->id = brume_handles_add(&context->handles, BRUME_KIND_DOCUMENT, opened);
    return true;
}

brume_result brume_document_create(brume_context *context, const brume_document_desc *desc,
                                   brume_document *document) {
    brume_document_desc whole;
    return BRUME_CALL(context, BRUME_MAKES(context, document) &&
                                   BRUME_READ(context, desc, &whole) &&
                                   create(context, &whole, document));
}

static bool find(brume_context *context, brume_document document, brume_scene_document **found) {
    *found =
        brume_handles_find(&context->handles, document.id, BRUME_KIND_DOCUMENT, &context->error);
    return *found;
}

brume_result brume_document_update(brume_context *context, brume_document document,
                                   const brume_document_desc *desc) {
    brume_scene_document *found;
    brume_document_desc whole;
    return BRUME_CALL(context, find(context, document, &found) &&
                                   BRUME_READ(context, desc, &whole) &&
                                   read_into(context, found, &whole));
}

static bool find_object(brume_context *context, const brume_scene_document *document,
                        const char *list, size_t index, brume_id *object) {
    *object = brume_scene_document_object(document, list, index, &context->error);
    return *object;
}

brume_result brume_document_object(brume_context *context, brume_document document,
                                   const char *list, size_t index, brume_id *object) {
    brume_scene_document *found;
    return BRUME_CALL(context, find(context, document, &found) && BRUME_REQUIRE(context, list) &&
                                   BRUME_REQUIRE(context, object) &&
                                   find_object(context, found, list, index, object));
}

brume_result brume_context_sources(brume_context *context, const char **json) {
    return BRUME_CALL(
        context,
        BRUME_REQUIRE(context, json) &&
            brume_context_answer_json(
                context, brume_store_list_sources(brume_world_store(context->world)), json));
}
