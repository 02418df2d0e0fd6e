/* The store's folder: immutable, checksummed entries by key, within a size cap. Thread safe, and
 * safe to share between processes. */
#pragma once

#include "base/hash.h"

#include <stdatomic.h>

typedef struct brume_cache {
    char *folder; /* null if there is none */
    bool writable;
    uint64_t capacity_bytes;
    _Atomic int64_t bytes_until_trim;
} brume_cache;

/* A null `folder` gives a cache that holds nothing. */
void brume_cache_open(brume_cache *cache, const char *folder, uint64_t capacity_bytes);
void brume_cache_close(brume_cache *cache);

/* Keys of different kinds never collide. */
brume_hash brume_cache_key(const char *kind, brume_bytes identity);

typedef struct brume_entry {
    brume_bytes payload; /* aligned to a page */
    brume_bytes messages;
    size_t mapped_bytes;
} brume_entry;

/* False if the entry is missing or damaged. */
bool brume_cache_read(brume_cache *cache, brume_hash key, brume_entry *entry);
void brume_entry_release(brume_entry *entry);

/* For what is cheap to work out again: it may quietly do nothing. */
void brume_cache_remember(brume_cache *cache, brume_hash key, brume_bytes payload);

/* An empty file to write a payload into. */
typedef struct brume_claim {
    int file;
    char *path; /* null for a file in memory */
} brume_claim;

/* False while someone else holds the claim of that name. It is in memory if the folder fails. */
bool brume_cache_try_claim(brume_cache *cache, brume_hash name, brume_claim *claim);
brume_claim brume_claim_in_memory(void);
/* Makes an entry of the written payload, and keeps it unless it is in memory or over the cap. */
bool brume_cache_commit(brume_cache *cache, brume_claim *claim, brume_hash key,
                        brume_bytes messages, brume_entry *entry);
/* Call it whether or not the claim was committed. */
void brume_claim_end(brume_claim *claim);
