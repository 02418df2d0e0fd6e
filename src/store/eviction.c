#include "store/eviction.h"

#include "base/hash.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    DISK_BLOCK_BYTES = 4096,
    /* A pass frees this part of the cap, and no process adds more than it between passes. */
    SLACK_DIVISOR = 16,
    ABANDONED_CLAIM_SECONDS = 60,
};

typedef struct listed_entry {
    brume_hash_text name;
    struct timespec used;
    uint64_t disk_bytes;
} listed_entry;

typedef struct entry_list {
    BRUME_ARRAY(listed_entry) entries;
    uint64_t disk_bytes;
} entry_list;

uint64_t brume_disk_bytes(uint64_t file_bytes) {
    return brume_round_up(file_bytes, DISK_BLOCK_BYTES);
}

static void remove_unless_locked(int folder, const char *name) {
    const int file = openat(folder, name, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return;
    if (flock(file, LOCK_EX | LOCK_NB) == 0)
        unlinkat(folder, name, 0);
    close(file);
}

/* Files with other names than ours are left alone. */
static void visit_file(int folder, const char *name, entry_list *list) {
    const size_t digits = strspn(name, "0123456789abcdef");
    struct stat status;
    if (digits != 2 * sizeof(brume_hash) || fstatat(folder, name, &status, 0) != 0)
        return;
    if (name[digits] == '\0') {
        listed_entry entry = {.used = status.st_mtim,
                              .disk_bytes = brume_disk_bytes((uint64_t)status.st_size)};
        memcpy(entry.name.text, name, digits);
        brume_array_push(&list->entries, entry);
        list->disk_bytes += entry.disk_bytes;
    } else if (strcmp(name + digits, BRUME_CLAIM_SUFFIX) == 0 &&
               time(NULL) - status.st_mtime > ABANDONED_CLAIM_SECONDS) {
        remove_unless_locked(folder, name);
    }
}

static int compare_use(const void *first, const void *second) {
    const struct timespec a = ((const listed_entry *)first)->used;
    const struct timespec b = ((const listed_entry *)second)->used;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec < b.tv_sec ? -1 : 1;
    return (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

/* The newest entry stays: it is the reason for the pass. */
static void remove_oldest(int folder, entry_list *list, uint64_t target_bytes) {
    listed_entry *entries = list->entries.items;
    qsort(entries, list->entries.count, sizeof *entries, compare_use);
    for (size_t i = 0; i + 1 < list->entries.count && list->disk_bytes > target_bytes; i++) {
        unlinkat(folder, entries[i].name.text, 0);
        list->disk_bytes -= entries[i].disk_bytes;
    }
}

uint64_t brume_evict(const char *folder, uint64_t capacity_bytes) {
    DIR *listing = opendir(folder);
    if (!listing)
        return 0;
    entry_list list = {0};
    for (const struct dirent *file = readdir(listing); file; file = readdir(listing))
        visit_file(dirfd(listing), file->d_name, &list);
    const uint64_t slack_bytes = capacity_bytes / SLACK_DIVISOR;
    if (list.disk_bytes > capacity_bytes)
        remove_oldest(dirfd(listing), &list, capacity_bytes - slack_bytes);
    closedir(listing);
    free(list.entries.items);
    const uint64_t room_bytes = capacity_bytes - BRUME_MIN(list.disk_bytes, capacity_bytes);
    return BRUME_MIN(room_bytes, slack_bytes);
}
