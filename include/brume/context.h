/* The context, which owns every object, and the calls that work on objects of any kind. */
#ifndef BRUME_CONTEXT_H
#define BRUME_CONTEXT_H

#include "linkage.h"
#include "result.h"
#include "types.h"

typedef struct brume_context brume_context;

/* The library's version, as "major.minor.patch". Both strings are static. */
BRUME_API const char *brume_version(void);
BRUME_API const char *brume_result_message(brume_result result);

typedef struct brume_context_desc {
    size_t struct_size;
    const char *device;          /* sets the option "device": an index, or part of a name */
    const char *store_folder;    /* $BRUME_CACHE, else the user's cache folder */
    const char *transcoder_path; /* brume-transcode, beside the program or the library */
    brume_log_function *log;     /* also receives every error; null drops messages */
    brume_progress_function *progress;
    void *user; /* passed to both */
} brume_context_desc;

/* `desc` may be null. The store and the Vulkan device are opened when they are first needed. */
BRUME_API brume_result brume_context_create(const brume_context_desc *desc,
                                            brume_context **context);
/* Destroys every object of the context too. Null is harmless. */
BRUME_API void brume_context_destroy(brume_context *context);

/* The cause of the latest failed call, naming the file or label; "" before any. The context owns
 * the text, which the next failure replaces. */
BRUME_API const char *brume_context_error(const brume_context *context);

typedef struct brume_device_info {
    size_t struct_size;
    const char *name; /* lives as long as the context */
    bool is_cpu;
    bool has_ray_queries, has_ray_pipelines; /* for the options of those names */
} brume_device_info;

/* Opens the Vulkan device if it is not open yet. */
BRUME_API brume_result brume_context_device(brume_context *context, brume_device_info *info);

/* Waits for every pending resource. Fails if any resource, or any instance of one, has failed. */
BRUME_API brume_result brume_context_wait(brume_context *context);

/* BRUME_OK if the object and the resources that it uses are ready, BRUME_PENDING if not yet, or the
 * error with which one of them failed. Whatever is not ready is left out of frames. */
BRUME_API brume_result brume_object_poll(brume_context *context, brume_id object);
/* The same, but it waits instead of giving BRUME_PENDING. */
BRUME_API brume_result brume_object_wait(brume_context *context, brume_id object);

/* Ends the handle at once. A resource's data stays for as long as other objects use it, and frames
 * in flight are not disturbed. */
BRUME_API brume_result brume_object_destroy(brume_context *context, brume_id object);

#endif
