/* All that a service remembers is behind three interfaces. Each has one implementation in a
 * folder, and one on NATS or S3. They are thread safe, and what they have accepted is durable. A
 * server that is away gives BRUME_ERROR_NETWORK. An opener that fails may still leave one to close.
 */
#pragma once

#include "base/hash.h"
#include "service/backend/disk.h"
#include "service/service.h"

/* Small values under keys. A key is words of letters and digits, joined by dots. */
typedef struct brume_catalogue brume_catalogue;

struct brume_catalogue {
    /* An absent key has no bytes, but has a revision too. The caller frees the value. */
    bool (*read)(brume_catalogue *catalogue, const char *key, brume_writer *value,
                 uint64_t *revision, brume_error *error);
    /* Writes only if the key still has that revision. A value with no bytes removes it. */
    bool (*write)(brume_catalogue *catalogue, const char *key, brume_bytes value, uint64_t revision,
                  bool *is_written, brume_error *error);
    /* The keys of two words that start with `group`. The caller frees them. */
    bool (*list)(brume_catalogue *catalogue, const char *group, brume_name_list *keys,
                 brume_error *error);
    void (*close)(brume_catalogue *catalogue);
};

typedef enum brume_shelf {
    BRUME_SHELF_SOURCES, /* nothing can remove a blob from it */
    BRUME_SHELF_DISPOSABLE,
    BRUME_SHELF_COUNT
} brume_shelf;

typedef struct brume_blob_status {
    bool exists;
    double stored_seconds; /* when it was last put, or a little later */
} brume_blob_status;

/* Blobs under their hashes. One appears whole or not at all. */
typedef struct brume_shelves brume_shelves;

struct brume_shelves {
    /* Commits the file, whose hash that must be. */
    bool (*put)(brume_shelves *shelves, brume_shelf shelf, brume_hash hash, brume_scratch *contents,
                brume_error *error);
    /* From either shelf. The file is -1 if there is no such blob. */
    bool (*open)(brume_shelves *shelves, brume_hash hash, int *file, brume_error *error);
    bool (*examine)(brume_shelves *shelves, brume_shelf shelf, brume_hash hash,
                    brume_blob_status *status, brume_error *error);
    /* These two act on the disposable shelf. The caller frees the names. */
    bool (*list)(brume_shelves *shelves, brume_name_list *names, brume_error *error);
    bool (*remove)(brume_shelves *shelves, brume_hash hash, brume_error *error);
    void (*close)(brume_shelves *shelves);
};

typedef struct brume_blob_name {
    char text[80];
} brume_blob_name;

/* Where a blob is, in a folder or a bucket. */
brume_blob_name brume_shelf_name(brume_shelf shelf, brume_hash hash);
extern const char *const brume_shelf_folders[BRUME_SHELF_COUNT];

typedef enum brume_push_outcome {
    BRUME_PUSH_ADDED,
    BRUME_PUSH_PRESENT,
    BRUME_PUSH_FULL,
} brume_push_outcome;

typedef struct brume_taken_job {
    brume_bytes text; /* lives until the job is finished or postponed */
    void *handle;     /* null if none was taken */
} brume_taken_job;

/* Jobs, each held once under its hash until it is finished. One whose taker dies is given again. */
typedef struct brume_queue brume_queue;

struct brume_queue {
    bool (*push)(brume_queue *queue, brume_hash hash, brume_bytes text, uint64_t most_length,
                 brume_push_outcome *outcome, brume_error *error);
    /* Waits for a fraction of a second at most. */
    brume_taken_job (*take)(brume_queue *queue);
    void (*finish)(brume_queue *queue, brume_taken_job job);
    void (*postpone)(brume_queue *queue, brume_taken_job job, double seconds);
    bool (*measure)(brume_queue *queue, uint64_t *length, brume_error *error);
    void (*close)(brume_queue *queue);
};

brume_catalogue *brume_folder_catalogue_open(const brume_disk *disk);
brume_shelves *brume_folder_shelves_open(const brume_disk *disk);
bool brume_folder_queue_open(const brume_disk *disk, brume_queue **queue, brume_error *error);

bool brume_nats_catalogue_open(const char *url, brume_catalogue **catalogue, brume_error *error);
bool brume_nats_queue_open(const char *url, brume_queue **queue, brume_error *error);
/* It keeps copies of the blobs in use on `disk`. */
bool brume_s3_shelves_open(const brume_disk *disk, const brume_service_desc *desc,
                           brume_shelves **shelves, brume_error *error);
