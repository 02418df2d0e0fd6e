#include "base/readable.h"

#include "base/file.h"

#include <errno.h>
#include <unistd.h>

bool brume_readable_open(const char *path, brume_readable *file, brume_error *error) {
    *file = (brume_readable){0};
    file->is_file = brume_file_open(path, &file->descriptor, &file->bytes.size, error);
    if (file->is_file)
        fstat(file->descriptor, &file->status);
    return file->is_file;
}

void brume_readable_close(brume_readable *readable) {
    if (readable->is_file)
        close(readable->descriptor);
    *readable = (brume_readable){0};
}

brume_bytes brume_readable_part(const brume_readable *readable, uint64_t offset, uint64_t size,
                                brume_writer *buffer) {
    if (offset >= readable->bytes.size)
        return (brume_bytes){0};
    size = BRUME_MIN(size, readable->bytes.size - offset);
    if (!readable->is_file)
        return (brume_bytes){(const uint8_t *)readable->bytes.data + offset, size};
    brume_array_reserve(buffer, size);
    for (buffer->count = 0; buffer->count < size;) {
        const ssize_t got = pread(readable->descriptor, buffer->items + buffer->count,
                                  size - buffer->count, (off_t)(offset + buffer->count));
        if (got > 0)
            buffer->count += (size_t)got;
        else if (got == 0 || errno != EINTR)
            break;
    }
    return brume_writer_bytes(buffer);
}

bool brume_readable_has_changed(const brume_readable *readable) {
    struct stat now;
    return readable->is_file && fstat(readable->descriptor, &now) == 0 &&
           !brume_file_status_equal(&now, &readable->status);
}

bool brume_file_status_equal(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}
