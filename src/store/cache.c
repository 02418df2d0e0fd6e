/* An entry's file is its payload, its messages and a trailer. A claim is a locked NAME.part, which
 * becomes the entry by being renamed. Nothing is synced: the checksum catches a lost write. */
#include "store/cache.h"

#include "base/file.h"
#include "base/jobs.h"
#include "store/eviction.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* So that its state can lie on the stack. */
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    CHECKSUM_CHUNK_BYTES = 8 << 20,
    RESIDENT_BYTES = 256 << 10, /* of a chunk, while it is checked */
};

typedef struct entry_trailer {
    brume_hash key;
    uint64_t payload_bytes;
    uint64_t checksum; /* of all that comes before it */
} entry_trailer;

typedef struct chunk_checksums {
    brume_bytes bytes;
    uint64_t *sums;
} chunk_checksums;

static void checksum_chunk(void *user, size_t index) {
    const chunk_checksums *chunks = user;
    const size_t start = index * CHECKSUM_CHUNK_BYTES;
    const size_t size = BRUME_MIN(chunks->bytes.size - start, CHECKSUM_CHUNK_BYTES);
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset(&state);
    /* An animation may be far larger than the part of it that is ever in use at once. */
    for (size_t done = 0; done < size; done += RESIDENT_BYTES) {
        const brume_bytes piece = {(const uint8_t *)chunks->bytes.data + start + done,
                                   BRUME_MIN(size - done, RESIDENT_BYTES)};
        XXH3_64bits_update(&state, piece.data, piece.size);
        brume_file_release_pages(piece);
    }
    chunks->sums[index] = XXH3_64bits_digest(&state);
}

/* `file` must be a mapping. */
static uint64_t checksum_file(brume_bytes file) {
    const brume_bytes covered = {file.data, file.size - sizeof(uint64_t)};
    const size_t count = brume_divide_up(covered.size, CHECKSUM_CHUNK_BYTES);
    chunk_checksums chunks = {covered, brume_allocate(count, sizeof(uint64_t))};
    brume_parallel_for(count, checksum_chunk, &chunks);
    const uint64_t checksum = XXH3_64bits(chunks.sums, count * sizeof(uint64_t));
    free(chunks.sums);
    return checksum;
}

static char *entries_path(const brume_cache *cache, const char *name, const char *suffix) {
    return brume_format("%s/entries/%s%s", cache->folder, name, suffix);
}

void brume_cache_open(brume_cache *cache, const char *folder, uint64_t capacity_bytes) {
    *cache = (brume_cache){.capacity_bytes = capacity_bytes};
    if (!folder)
        return;
    cache->folder = brume_format("%s", folder);
    char *entries = entries_path(cache, "", "");
    brume_error ignored;
    cache->writable = brume_folder_create(entries, &ignored) && eaccess(entries, W_OK) == 0;
    free(entries);
}

void brume_cache_close(brume_cache *cache) {
    free(cache->folder);
}

brume_hash brume_cache_key(const char *kind, brume_bytes identity) {
    const brume_hash parts[] = {brume_hash_string(kind), brume_hash_bytes(identity)};
    return brume_hash_bytes(BRUME_BYTES(parts));
}

static brume_entry split_entry(brume_bytes file, size_t payload_bytes) {
    return (brume_entry){
        .payload = {file.data, payload_bytes},
        .messages = {(const uint8_t *)file.data + payload_bytes,
                     file.size - sizeof(entry_trailer) - payload_bytes},
        .mapped_bytes = file.size,
    };
}

static bool check_entry(brume_bytes file, brume_hash key, brume_entry *entry) {
    entry_trailer trailer;
    if (file.size < sizeof trailer)
        return false;
    const size_t trailer_offset = file.size - sizeof trailer;
    memcpy(&trailer, (const uint8_t *)file.data + trailer_offset, sizeof trailer);
    if (!brume_hash_equal(trailer.key, key) || trailer.payload_bytes > trailer_offset ||
        trailer.checksum != checksum_file(file))
        return false;
    *entry = split_entry(file, trailer.payload_bytes);
    return true;
}

bool brume_cache_read(brume_cache *cache, brume_hash key, brume_entry *entry) {
    if (!cache->folder)
        return false;
    char *path = entries_path(cache, brume_hash_to_text(key).text, "");
    brume_bytes file;
    brume_error ignored;
    const bool found = brume_file_map(path, &file, &ignored) && check_entry(file, key, entry);
    if (found)
        utimensat(AT_FDCWD, path, NULL, 0); /* eviction goes by this time */
    else
        brume_file_unmap(file);
    free(path);
    return found;
}

void brume_entry_release(brume_entry *entry) {
    brume_file_unmap((brume_bytes){entry->payload.data, entry->mapped_bytes});
    *entry = (brume_entry){0};
}

void brume_cache_remember(brume_cache *cache, brume_hash key, brume_bytes payload) {
    brume_claim claim;
    if (!cache->writable || !brume_cache_try_claim(cache, key, &claim))
        return;
    brume_entry entry;
    if (brume_file_append(claim.file, payload) &&
        brume_cache_commit(cache, &claim, key, (brume_bytes){0}, &entry))
        brume_entry_release(&entry);
    brume_claim_end(&claim);
}

brume_claim brume_claim_in_memory(void) {
    return (brume_claim){.file = memfd_create("brume-result", MFD_CLOEXEC)};
}

/* The last holder may have renamed or removed the file between our opening and locking it. */
static bool is_still_at(int file, const char *path) {
    struct stat opened, named;
    return fstat(file, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

bool brume_cache_try_claim(brume_cache *cache, brume_hash name, brume_claim *claim) {
    if (cache->writable) {
        char *path = entries_path(cache, brume_hash_to_text(name).text, BRUME_CLAIM_SUFFIX);
        const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, DEFFILEMODE);
        const bool locked = file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0;
        const bool contended = locked ? !is_still_at(file, path) : errno == EWOULDBLOCK;
        if (locked && !contended && ftruncate(file, 0) == 0) {
            *claim = (brume_claim){file, path};
            return true;
        }
        if (file >= 0)
            close(file);
        free(path);
        if (contended)
            return false;
    }
    *claim = brume_claim_in_memory();
    return true;
}

static bool seal_entry(int file, brume_hash key, brume_bytes messages, brume_entry *entry) {
    const off_t payload_bytes = lseek(file, 0, SEEK_END);
    entry_trailer trailer = {.key = key, .payload_bytes = (uint64_t)payload_bytes};
    if (payload_bytes < 0 || !brume_file_append(file, messages) ||
        !brume_file_append(file, BRUME_BYTES(trailer)))
        return false;
    const size_t size = (size_t)payload_bytes + messages.size + sizeof trailer;
    const brume_bytes mapping = {mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0), size};
    if (mapping.data == MAP_FAILED)
        return false;
    trailer.checksum = checksum_file(mapping);
    if (pwrite(file, &trailer, sizeof trailer, (off_t)(size - sizeof trailer)) != sizeof trailer) {
        brume_file_unmap(mapping);
        return false;
    }
    *entry = split_entry(mapping, (size_t)payload_bytes);
    return true;
}

static void count_growth(brume_cache *cache, uint64_t disk_bytes) {
    if (atomic_fetch_sub(&cache->bytes_until_trim, (int64_t)disk_bytes) >= (int64_t)disk_bytes)
        return;
    char *entries = entries_path(cache, "", "");
    cache->bytes_until_trim = (int64_t)brume_evict(entries, cache->capacity_bytes);
    free(entries);
}

bool brume_cache_commit(brume_cache *cache, brume_claim *claim, brume_hash key,
                        brume_bytes messages, brume_entry *entry) {
    if (!seal_entry(claim->file, key, messages, entry))
        return false;
    const uint64_t disk_bytes = brume_disk_bytes(entry->mapped_bytes);
    if (!claim->path || disk_bytes > cache->capacity_bytes)
        return true;
    char *path = entries_path(cache, brume_hash_to_text(key).text, "");
    if (rename(claim->path, path) == 0) {
        free(claim->path);
        claim->path = NULL;
        count_growth(cache, disk_bytes);
    }
    free(path);
    return true;
}

void brume_claim_end(brume_claim *claim) {
    if (claim->path)
        unlink(claim->path);
    free(claim->path);
    close(claim->file);
}
