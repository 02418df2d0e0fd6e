#include "net/archive.h"

#include "base/file.h"
#include "store/inner_path.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_EXPANDED_BYTES (UINT64_C(64) << 30)

enum {
    BLOCK_BYTES = 1 << 16,
    MOST_ENTRIES = 1 << 16,
    MOST_PATH_BYTES = 1024,
    MOST_DEPTH = 32,
    /* An archive may always expand to this size, and beyond it by this factor. */
    FREE_EXPANDED_BYTES = 256 << 20,
    MOST_EXPANSION = 200
};

typedef struct extraction {
    struct archive *archive;
    int folder; /* -1 to check only */
    brume_name_list *names;
    uint64_t expanded_bytes, most_bytes;
} extraction;

void brume_name_list_free(brume_name_list *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
    *names = (brume_name_list){0};
}

static bool fail_to_unpack(const char *name, brume_error *error) {
    const bool is_bad_name = errno == ENOTDIR || errno == EISDIR || errno == ENAMETOOLONG;
    return brume_fail(error, is_bad_name ? BRUME_ERROR_CORRUPT : BRUME_ERROR_FILE,
                      "cannot unpack %.200s: %s", name, strerror(errno));
}

static const char *explain(struct archive *archive) {
    const char *cause = archive_error_string(archive);
    return cause ? cause : "it ends too soon";
}

static bool fail_as_damaged(struct archive *archive, brume_error *error) {
    return brume_fail(error, BRUME_ERROR_CORRUPT, "the archive is damaged: %s", explain(archive));
}

/* The caller frees it. */
static char *check_name(const char *name, brume_error *error) {
    char *inner = name ? brume_inner_path(name) : NULL;
    size_t depth = 0;
    for (const char *letter = inner; letter && *letter; letter++)
        depth += *letter == '/';
    if (inner && *inner && strlen(inner) <= MOST_PATH_BYTES && depth <= MOST_DEPTH)
        return inner;
    brume_error_set(error, BRUME_ERROR_CORRUPT, "the path \"%.200s\" %s", name ? name : "",
                    inner && *inner ? "is too long" : "is not inside the source");
    free(inner);
    return NULL;
}

static int create_file(int folder, char *name) {
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const bool exists = mkdirat(folder, name, ACCESSPERMS) == 0 || errno == EEXIST;
        *slash = '/';
        if (!exists)
            return -1;
    }
    return openat(folder, name, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, DEFFILEMODE);
}

/* The sizes that an archive declares may be wrong, so the bytes themselves are counted. */
static bool expand(extraction *work, const char *name, int file, brume_error *error) {
    char block[BLOCK_BYTES];
    la_ssize_t size;
    while ((size = archive_read_data(work->archive, block, sizeof block)) > 0) {
        work->expanded_bytes += (uint64_t)size;
        if (work->expanded_bytes > work->most_bytes)
            return brume_fail(error, BRUME_ERROR_LIMIT,
                              "the archive expands to more than its limit of %" PRIu64 " bytes",
                              work->most_bytes);
        if (file >= 0 && !brume_file_append(file, (brume_bytes){block, (size_t)size}))
            return fail_to_unpack(name, error);
    }
    return size == 0 || fail_as_damaged(work->archive, error);
}

static bool extract_entry(extraction *work, struct archive_entry *entry, brume_error *error) {
    if (archive_entry_filetype(entry) == AE_IFDIR)
        return expand(work, "", -1, error);
    char *name = check_name(archive_entry_pathname(entry), error);
    if (!name)
        return false;
    brume_array_push(work->names, name);
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry))
        return brume_fail(error, BRUME_ERROR_CORRUPT,
                          "%.200s is a link or a device; an archive may hold only files", name);
    if (work->folder < 0)
        return expand(work, name, -1, error);
    const int file = create_file(work->folder, name);
    if (file < 0)
        return fail_to_unpack(name, error);
    const bool succeeded = expand(work, name, file, error);
    close(file);
    return succeeded;
}

/* A file that does not even start as an archive has no entries. */
static bool extract_entries(extraction *work, brume_error *error) {
    for (size_t count = 0; count <= MOST_ENTRIES; count++) {
        struct archive_entry *entry;
        const int status = archive_read_next_header(work->archive, &entry);
        if (status == ARCHIVE_EOF)
            return true;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return count == 0 || fail_as_damaged(work->archive, error);
        if (!extract_entry(work, entry, error))
            return false;
    }
    return brume_fail(error, BRUME_ERROR_LIMIT, "the archive has more than %d entries",
                      MOST_ENTRIES);
}

static bool extract(int blob, int folder, brume_name_list *names, brume_error *error) {
    const uint64_t allowed_bytes = (uint64_t)lseek(blob, 0, SEEK_END) * MOST_EXPANSION;
    lseek(blob, 0, SEEK_SET);
    /* libarchive converts names to the thread's character set. */
    const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t previous = uselocale(unicode);
    extraction work = {
        .archive = archive_read_new(),
        .folder = folder,
        .names = names,
        .most_bytes = BRUME_MIN(BRUME_MAX(allowed_bytes, FREE_EXPANDED_BYTES), MOST_EXPANDED_BYTES),
    };
    archive_read_support_filter_gzip(work.archive);
    archive_read_support_filter_zstd(work.archive);
    archive_read_support_format_tar(work.archive);
    archive_read_support_format_zip(work.archive);
    const bool succeeded = archive_read_open_fd(work.archive, blob, BLOCK_BYTES) != ARCHIVE_OK ||
                           extract_entries(&work, error);
    archive_read_free(work.archive);
    uselocale(previous);
    if (unicode)
        freelocale(unicode);
    return succeeded;
}

/* libarchive would also take a model that has a zip file inside it. */
static bool starts_as_archive(int blob) {
    char start[512] = {0};
    return pread(blob, start, sizeof start, 0) > 0 &&
           (memcmp(start, "PK\3\4", 4) == 0 || memcmp(start, "\x1f\x8b", 2) == 0 ||
            memcmp(start, "\x28\xb5\x2f\xfd", 4) == 0 || memcmp(start + 257, "ustar", 5) == 0);
}

bool brume_archive_list(int blob, brume_name_list *names, brume_error *error) {
    *names = (brume_name_list){0};
    return !starts_as_archive(blob) || extract(blob, -1, names, error);
}

static bool copy_file(int blob, int folder, char *name, brume_error *error) {
    const int file = create_file(folder, name);
    const bool succeeded =
        (file >= 0 && brume_file_append_file(file, blob)) || fail_to_unpack(name, error);
    if (file >= 0)
        close(file);
    return succeeded;
}

static bool extract_all(int blob, int folder, brume_error *error) {
    brume_name_list names = {0};
    const bool succeeded =
        extract(blob, folder, &names, error) &&
        (names.count > 0 || brume_fail(error, BRUME_ERROR_CORRUPT, "it is no archive of files"));
    brume_name_list_free(&names);
    return succeeded;
}

bool brume_source_unpack(int blob, const char *name, bool is_archive, const char *folder,
                         brume_error *error) {
    const int root = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (root < 0)
        return fail_to_unpack(name, error);
    char *inner = check_name(name, error);
    const bool succeeded = inner && (is_archive ? extract_all(blob, root, error)
                                                : copy_file(blob, root, inner, error));
    free(inner);
    close(root);
    return succeeded;
}

static bool fail_to_write(struct archive *archive, brume_error *error) {
    return brume_fail(error, BRUME_ERROR_FILE, "cannot write the archive: %s", explain(archive));
}

static bool write_member(struct archive *archive, const brume_archive_member *member,
                         brume_error *error) {
    brume_writer contents;
    if (!brume_file_read(member->path, SIZE_MAX, &contents, error))
        return false;
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, member->name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)contents.count);
    bool succeeded = archive_write_header(archive, entry) == ARCHIVE_OK;
    for (size_t done = 0; succeeded && done < contents.count; done += BLOCK_BYTES)
        succeeded = archive_write_data(archive, contents.items + done,
                                       BRUME_MIN(contents.count - done, BLOCK_BYTES)) > 0;
    archive_entry_free(entry);
    free(contents.items);
    return succeeded || fail_to_write(archive, error);
}

/* It is not compressed, because a compressor's output changes with its version. */
bool brume_archive_write(int file, const brume_archive_member *members, size_t count,
                         brume_error *error) {
    struct archive *archive = archive_write_new();
    archive_write_set_format_gnutar(archive);
    bool succeeded =
        archive_write_open_fd(archive, file) == ARCHIVE_OK || fail_to_write(archive, error);
    for (size_t i = 0; succeeded && i < count; i++)
        succeeded = write_member(archive, &members[i], error);
    succeeded =
        succeeded && (archive_write_close(archive) == ARCHIVE_OK || fail_to_write(archive, error));
    archive_write_free(archive);
    return succeeded;
}
