/* Stands in for Zstandard, and copies. Hardly any changed frame would unpack, so the code that
 * reads the unpacked bytes would otherwise see only sound ones. */
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

static size_t copy(void *to, size_t capacity, const void *from, size_t size) {
    if (size > capacity)
        return (size_t)-ZSTD_error_dstSize_tooSmall;
    if (size)
        memcpy(to, from, size);
    return size;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's are not ours. */
size_t ZSTD_compress(void *to, size_t capacity, const void *from, size_t size, int level) {
    (void)level;
    /* A frame is never empty. */
    *(char *)to = 0;
    return 1 + copy((char *)to + 1, capacity - 1, from, size);
}

size_t ZSTD_compress2(ZSTD_CCtx *context, void *to, size_t capacity, const void *from,
                      size_t size) {
    (void)context;
    return ZSTD_compress(to, capacity, from, size, 0);
}

size_t ZSTD_decompress(void *to, size_t capacity, const void *from, size_t size) {
    return copy(to, capacity, (const char *)from + 1, size - 1);
}

unsigned long long ZSTD_getFrameContentSize(const void *from, size_t size) {
    (void)from;
    return size ? size - 1 : ZSTD_CONTENTSIZE_ERROR;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
