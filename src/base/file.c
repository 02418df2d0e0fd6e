#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(const char *path, const char *action, brume_error *error) {
    return brume_fail(error, BRUME_ERROR_FILE, "%s: cannot %s: %s", path, action, strerror(errno));
}

static bool fail_as_folder(const char *path, brume_error *error) {
    return brume_fail(error, BRUME_ERROR_FILE, "%s: is a folder, not a file", path);
}

static bool measure_regular_file(int descriptor, const char *path, size_t *size,
                                 brume_error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail_with_errno(path, "read", error);
    if (S_ISDIR(status.st_mode))
        return fail_as_folder(path, error);
    if (!S_ISREG(status.st_mode))
        return brume_fail(error, BRUME_ERROR_FILE, "%s: is not a regular file", path);
    *size = (size_t)status.st_size;
    return true;
}

bool brume_file_open(const char *path, int *descriptor, size_t *size, brume_error *error) {
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    *descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (*descriptor < 0)
        return fail_with_errno(path, "open", error);
    if (measure_regular_file(*descriptor, path, size, error))
        return true;
    close(*descriptor);
    return false;
}

/* A file that shrinks meanwhile gives what is left of it. */
static bool read_up_to(int descriptor, size_t size, brume_writer *contents) {
    brume_array_reserve(contents, size);
    while (contents->count < size) {
        const ssize_t got =
            read(descriptor, contents->items + contents->count, size - contents->count);
        if (got == 0)
            break;
        if (got > 0)
            contents->count += (size_t)got;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool brume_file_read(const char *path, size_t limit_bytes, brume_writer *contents,
                     brume_error *error) {
    *contents = (brume_writer){0};
    int descriptor;
    size_t size;
    if (!brume_file_open(path, &descriptor, &size, error))
        return false;
    const bool succeeded =
        size > limit_bytes
            ? brume_fail(error, BRUME_ERROR_LIMIT, "%s: has %zu bytes; the limit is %zu", path,
                         size, limit_bytes)
            : read_up_to(descriptor, size, contents) || fail_with_errno(path, "read", error);
    close(descriptor);
    if (!succeeded) {
        free(contents->items);
        *contents = (brume_writer){0};
    }
    return succeeded;
}

bool brume_file_map(const char *path, brume_bytes *mapping, brume_error *error) {
    *mapping = (brume_bytes){0};
    int descriptor;
    size_t size;
    if (!brume_file_open(path, &descriptor, &size, error))
        return false;
    const void *data = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : NULL;
    const bool succeeded = data != MAP_FAILED || fail_with_errno(path, "read", error);
    close(descriptor);
    if (succeeded)
        *mapping = (brume_bytes){data, size};
    return succeeded;
}

void brume_file_release_pages(brume_bytes part) {
    const size_t offset = (uintptr_t)part.data % (size_t)sysconf(_SC_PAGESIZE);
    if (part.size)
        madvise((char *)part.data - offset, offset + part.size, MADV_DONTNEED);
}

void brume_file_unmap(brume_bytes mapping) {
    if (mapping.size)
        munmap((void *)mapping.data, mapping.size);
}

static const char *find_extension(const char *path) {
    const char *dot = strrchr(brume_path_name(path), '.');
    return dot ? dot : "";
}

static void end_draft(brume_draft *draft) {
    free(draft->name);
    free(draft->path);
    free(draft->temporary_path);
    *draft = (brume_draft){0};
}

bool brume_draft_begin(const char *path, brume_draft *draft, brume_error *error) {
    *draft = (brume_draft){0};
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        return fail_as_folder(path, error);
    if (exists && !S_ISREG(status.st_mode)) {
        *draft = (brume_draft){.name = brume_format("%s", path),
                               .path = brume_format("%s", path),
                               .temporary_path = brume_format("%s", path)};
        return true;
    }
    /* Renaming would take no notice of a file that is protected from writing. */
    if (exists && access(path, W_OK) != 0)
        return fail_with_errno(path, "write", error);
    /* A link stays a link: the file that it points to is replaced. */
    draft->path = exists ? realpath(path, NULL) : brume_format("%s", path);
    if (!draft->path)
        return fail_with_errno(path, "write", error);
    draft->name = brume_format("%s", path);

    uint64_t unique;
    randombytes_buf(&unique, sizeof unique);
    char *name = brume_format(BRUME_DRAFT_PREFIX "%016" PRIx64 "%s", unique, find_extension(path));
    draft->temporary_path = brume_path_beside(draft->path, name);
    free(name);
    /* A private file stays private. */
    const mode_t mode = exists ? (status.st_mode & DEFFILEMODE) | S_IWUSR : DEFFILEMODE;
    const int descriptor =
        open(draft->temporary_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) {
        fail_with_errno(path, "write", error);
        end_draft(draft);
        return false;
    }
    close(descriptor);
    return true;
}

bool brume_draft_is_in_place(const brume_draft *draft) {
    return strcmp(draft->temporary_path, draft->path) == 0;
}

/* A network's file system may tell of a full disk only now. */
static bool close_draft(brume_draft *draft) {
    const bool was_open = draft->is_open;
    draft->is_open = false;
    return !was_open || close(draft->descriptor) == 0;
}

bool brume_draft_commit(brume_draft *draft, brume_error *error) {
    if (!close_draft(draft) ||
        (!brume_draft_is_in_place(draft) && rename(draft->temporary_path, draft->path) != 0)) {
        fail_with_errno(draft->name, "write", error);
        brume_draft_discard(draft);
        return false;
    }
    end_draft(draft);
    return true;
}

void brume_draft_discard(brume_draft *draft) {
    close_draft(draft);
    if (draft->path && !brume_draft_is_in_place(draft))
        unlink(draft->temporary_path);
    end_draft(draft);
}

bool brume_file_append(int descriptor, brume_bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t written =
            write(descriptor, (const uint8_t *)bytes.data + done, bytes.size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool brume_file_append_file(int descriptor, int source) {
    const size_t most_bytes_at_once = 1 << 30;
    off_t offset = 0;
    ssize_t copied;
    do
        copied = sendfile(descriptor, source, &offset, most_bytes_at_once);
    while (copied > 0 || (copied < 0 && errno == EINTR));
    return copied == 0;
}

bool brume_draft_append(brume_draft *draft, brume_bytes bytes, brume_error *error) {
    if (!draft->is_open)
        draft->descriptor = open(draft->temporary_path, O_WRONLY | O_CLOEXEC);
    draft->is_open = draft->descriptor >= 0;
    return (draft->is_open && brume_file_append(draft->descriptor, bytes)) ||
           fail_with_errno(draft->name, "write", error);
}

bool brume_file_write(const char *path, brume_bytes bytes, brume_error *error) {
    brume_draft draft;
    const bool written = brume_draft_begin(path, &draft, error) &&
                         brume_draft_append(&draft, bytes, error) &&
                         brume_draft_commit(&draft, error);
    brume_draft_discard(&draft);
    return written;
}

bool brume_folder_create(const char *path, brume_error *error) {
    char *partial = brume_format("%s/", path);
    bool succeeded = true;
    for (char *slash = strchr(partial + 1, '/'); slash && succeeded;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        succeeded = mkdir(partial, ACCESSPERMS) == 0 || errno == EEXIST;
        *slash = '/';
    }
    /* With its closing slash, the path resolves only if it is a folder. */
    succeeded = (succeeded && access(partial, F_OK) == 0) ||
                fail_with_errno(path, "create the folder", error);
    free(partial);
    return succeeded;
}

char *brume_folder_create_temporary(brume_error *error) {
    const char *parent = getenv("TMPDIR");
    char *name = brume_format("%s/brume-XXXXXX", parent && *parent ? parent : "/tmp");
    char *path = mkdtemp(name) ? realpath(name, NULL) : NULL;
    if (!path)
        brume_error_set(error, BRUME_ERROR_FILE, "%s: %s", name, strerror(errno));
    free(name);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void brume_folder_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

char *brume_path_beside(const char *file, const char *relative) {
    const int folder_length = relative[0] == '/' ? 0 : (int)(brume_path_name(file) - file);
    return brume_format("%.*s%s", folder_length, file, relative);
}

bool brume_path_is_url(const char *path) {
    return strncmp(path, "http://", strlen("http://")) == 0 ||
           strncmp(path, "https://", strlen("https://")) == 0;
}

char *brume_url_trim(const char *url, size_t length) {
    while (length && url[length - 1] == '/')
        length--;
    return brume_format("%.*s", (int)length, url);
}

const char *brume_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool brume_path_has_extension(const char *path, const char *extension) {
    const size_t path_length = strlen(path), length = strlen(extension);
    return path_length >= length && strcasecmp(path + path_length - length, extension) == 0;
}
