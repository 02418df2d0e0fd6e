#include "api/context.h"

#include "api/arguments.h"
#include "api/movie.h"
#include "api/view.h"
#include "scene/document.h"

const char *brume_version(void) {
    return BRUME_VERSION;
}

const char *brume_result_message(brume_result result) {
#define MESSAGE(name, value, message) [name] = (message),
    static const char *const messages[] = {BRUME_RESULTS(MESSAGE)};
    return (size_t)result < BRUME_COUNT(messages) ? messages[result] : "an unknown result";
}

brume_result brume_context_create(const brume_context_desc *desc, brume_context **context) {
    if (!context)
        return BRUME_ERROR_ARGUMENT;
    *context = NULL;
    brume_context_desc whole = {0};
    brume_error error;
    if (desc && !brume_desc_read(desc, &whole, sizeof whole, "desc", &error))
        return error.code;

    brume_context *created = brume_allocate(1, sizeof *created);
    created->version = BRUME_VERSION;
    created->log = (brume_log){whole.log, whole.progress, whole.user};
    brume_option_reset(&created->options);
    created->writes = brume_write_queue_create();
    created->world = brume_world_create(&(brume_world_desc){
        .store_folder = whole.store_folder,
        .transcoder_path = whole.transcoder_path,
        .options = &created->options,
        .log = &created->log,
    });
    const brume_result result =
        whole.device ? brume_context_set_option(created, "device", whole.device) : BRUME_OK;
    if (result == BRUME_OK)
        *context = created;
    else
        brume_context_destroy(created);
    return result;
}

static bool is_own(brume_id id) {
    return brume_id_kind(id) == BRUME_KIND_VIEW || brume_id_kind(id) == BRUME_KIND_MOVIE ||
           brume_id_kind(id) == BRUME_KIND_DOCUMENT;
}

static bool destroy_own(brume_context *context, brume_id id) {
    void *item = brume_handles_find(&context->handles, id, brume_id_kind(id), &context->error);
    if (!item)
        return false;
    brume_handles_remove(&context->handles, id);
    if (brume_id_kind(id) == BRUME_KIND_VIEW)
        brume_view_free(item);
    else if (brume_id_kind(id) == BRUME_KIND_DOCUMENT)
        brume_scene_document_close(item);
    else
        brume_movie_free(item);
    return true;
}

void brume_context_destroy(brume_context *context) {
    if (!context)
        return;
    brume_write_queue_destroy(context->writes);
    for (size_t slot = 0; slot < context->handles.slots.count; slot++)
        if (context->handles.slots.items[slot].item)
            destroy_own(context, context->handles.slots.items[slot].id);
    brume_handles_free(&context->handles);
    if (context->renderer)
        brume_renderer_destroy(context->renderer);
    brume_world_destroy(context->world);
    free(context->description);
    free(context);
}

const char *brume_context_error(const brume_context *context) {
    return context ? context->failure.message : "there is no context";
}

bool brume_context_answer_json(brume_context *context, json_t *json, const char **text) {
    free(context->description);
    *text = context->description = json_dumps(json, JSON_INDENT(2));
    json_decref(json);
    return true;
}

bool brume_context_open_renderer(brume_context *context) {
    return context->renderer || brume_context_start_renderer(context, NULL);
}

bool brume_context_start_renderer(brume_context *context, const brume_host_device *host) {
    const brume_renderer_desc desc = {
        .device = *context->options.device ? context->options.device : NULL,
        .cache_folder = brume_store_folder(brume_world_store(context->world)),
        .log = &context->log,
        .host = host,
    };
    context->renderer = brume_renderer_create(&desc, &context->error);
    return context->renderer;
}

static bool describe_device(brume_context *context, brume_device_info *info) {
    if (!BRUME_EXPECT(context, info) || !brume_context_open_renderer(context))
        return false;
    const brume_device_info whole = {
        .name = brume_renderer_device_name(context->renderer),
        .is_cpu = brume_renderer_is_on_cpu(context->renderer),
        .has_ray_queries = brume_renderer_has_ray_queries(context->renderer),
        .has_ray_pipelines = brume_renderer_has_ray_pipelines(context->renderer)};
    return BRUME_ANSWER(info, &whole);
}

brume_result brume_context_device(brume_context *context, brume_device_info *info) {
    return BRUME_CALL(context, describe_device(context, info));
}

brume_result brume_context_wait(brume_context *context) {
    return BRUME_CALL(context, brume_world_wait(context->world, &context->error));
}

static bool poll_object(brume_context *context, brume_id id, bool wait) {
    if (is_own(id))
        return brume_handles_find(&context->handles, id, brume_id_kind(id), &context->error);
    return brume_world_poll(context->world, id, wait, &context->error);
}

brume_result brume_object_poll(brume_context *context, brume_id object) {
    return BRUME_CALL(context, poll_object(context, object, false));
}

brume_result brume_object_wait(brume_context *context, brume_id object) {
    return BRUME_CALL(context, poll_object(context, object, true));
}

brume_result brume_object_destroy(brume_context *context, brume_id object) {
    return BRUME_CALL(context, is_own(object)
                                   ? destroy_own(context, object)
                                   : brume_world_remove(context->world, object, &context->error));
}
