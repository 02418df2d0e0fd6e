/* Keeps a folder of entries within its cap. */
#pragma once

#include <stdint.h>

/* Ends the name of an entry that is being written. */
#define BRUME_CLAIM_SUFFIX ".part"

/* What a file of this size counts for. */
uint64_t brume_disk_bytes(uint64_t file_bytes);

/* Removes the entries that were used longest ago, and what dead writers left. Returns how many
 * bytes the caller may add before calling again. */
uint64_t brume_evict(const char *folder, uint64_t capacity_bytes);
