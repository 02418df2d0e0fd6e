/* The pass graph. Passes say what they read and write; the graph orders them, places the barriers,
 * lends out transient storage for no longer than it is needed, and times them.
 *
 * A shader names its inputs itself: images as uniforms, and constants and buffer addresses as
 * members of uniform blocks. A pass supplies each by that name. Names must be static strings. */
#pragma once

#include "gpu/gpu.h"
#include "gpu/shader.h"

typedef struct brume_graph brume_graph;

/* Valid until the graph begins again. Zero is null: as a buffer, it gives the address 0. */
typedef struct brume_resource {
    uint32_t id;
} brume_resource;

/* One graph holds one frame; keep several to have frames in flight. */
brume_graph *brume_graph_create(brume_gpu *gpu);
void brume_graph_destroy(brume_graph *graph);

typedef enum brume_graph_mode {
    /* Each pass runs as soon as what it uses allows, beside others. Only the whole is timed. */
    BRUME_GRAPH_OVERLAPPED,
    BRUME_GRAPH_IN_ORDER, /* and each is timed */
    /* The same with a barrier after each and poisoned transients, to expose a missing declaration.
     */
    BRUME_GRAPH_SERIALIZED,
} brume_graph_mode;

/* What was submitted before must have been waited for. */
void brume_graph_begin(brume_graph *graph, brume_graph_mode mode);
bool brume_graph_submit(brume_graph *graph, brume_error *error);

typedef struct brume_pass_time {
    const char *name;
    double ms;
} brume_pass_time;

typedef struct brume_graph_times {
    const brume_pass_time *passes; /* in order; of several in a row with one name, the last has the
                                      time. They live until the graph begins again */
    size_t pass_count;             /* 0 if they overlapped */
    double total_ms;
} brume_graph_times;

/* `times` may be null. */
bool brume_graph_wait(brume_graph *graph, brume_graph_times *times, brume_error *error);

/* Transients, whose contents start undefined. */
brume_resource brume_graph_transient(brume_graph *graph, const brume_storage_desc *desc);
brume_resource brume_graph_buffer(brume_graph *graph, uint64_t bytes);
brume_resource brume_graph_image(brume_graph *graph, brume_pixel_format format, uint32_t width,
                                 uint32_t height);
/* A buffer that starts as a copy of `bytes`. */
brume_resource brume_graph_data(brume_graph *graph, brume_bytes bytes);
/* Null storage gives the null resource. */
brume_resource brume_graph_import(brume_graph *graph, brume_storage *storage);

/* Storage that carries one frame's result to the next. A zeroed history is ready for use. */
typedef struct brume_history {
    brume_storage *storage[2];
    bool valid; /* clear it to forget the past */
} brume_history;

typedef struct brume_history_frame {
    brume_resource previous, current;
    bool has_previous; /* if not, `previous` is undefined; a change of description clears it */
} brume_history_frame;

/* Advances the history by one frame. A pass must then write `current`. */
brume_history_frame brume_graph_history(brume_graph *graph, brume_history *history,
                                        const brume_storage_desc *desc);
/* The same for a buffer whose `previous` is null when there is none. With a null history, `current`
 * is a transient. */
brume_history_frame brume_graph_optional_history(brume_graph *graph, brume_history *history,
                                                 const brume_storage_desc *desc);
void brume_history_release(brume_history *history);

typedef struct brume_binding {
    const char *name;
    brume_resource resource;
} brume_binding;

typedef struct brume_constant {
    const char *name;
    brume_bytes bytes;
} brume_constant;

enum {
    BRUME_MAX_BINDINGS = 14,
    BRUME_MAX_TALLIES = 3,
    BRUME_MAX_CONSTANTS = 4,
    BRUME_MAX_SHARED = 16
};

/* What a GLSL include needs, declared once for all the passes that use it. Lists end at the first
 * null name. A resource that the shader does not name still orders the pass. */
typedef struct brume_inputs {
    brume_binding reads[BRUME_MAX_BINDINGS], writes[BRUME_MAX_BINDINGS];
    /* Writes whose order does not matter, such as atomic sums. Such passes may run together. */
    brume_binding tallies[BRUME_MAX_TALLIES];
    brume_constant constants[BRUME_MAX_CONSTANTS];
    uint32_t variant;       /* bits that it adds to the pass's */
    bool needs_ray_queries; /* so a shader that has such a form runs in it */
} brume_inputs;

typedef struct brume_pass_desc {
    const char *name; /* "technique.step"; the times of passes with one name add up */
    const brume_shader *shader;
    uint32_t variant; /* the shader's specialisation constant 0 */
    /* With these, `shader` starts the rays of a ray-tracing pipeline, for each of `pixels`. */
    const brume_shader *miss, *closest_hit;
    bool is_slow; /* a thread takes as long as a hundred others */
    const brume_inputs *shared[BRUME_MAX_SHARED];
    brume_binding reads[BRUME_MAX_BINDINGS], writes[BRUME_MAX_BINDINGS];
    brume_constant constants[BRUME_MAX_CONSTANTS]; /* copied at once */

    /* Give one of these three. The functions that go with them are in dispatch.glsl. */
    uint64_t threads; /* for thread_index() */
    struct {
        uint32_t width, height, layers; /* 0 layers means 1 */
    } pixels;                           /* for thread_pixel(), in groups of 8x8 */
    struct {
        brume_resource buffer; /* holds three counts of groups */
        uint64_t offset;
    } indirect;
} brume_pass_desc;

void brume_graph_compute(brume_graph *graph, const brume_pass_desc *desc);
/* Sets every 32-bit word of a buffer. */
void brume_graph_fill(brume_graph *graph, const char *name, brume_resource buffer, uint32_t word);
/* Copies as much of one buffer to another as both hold. */
void brume_graph_copy(brume_graph *graph, const char *name, brume_resource from, brume_resource to);
