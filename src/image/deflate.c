#include "image/deflate.h"

#include <libdeflate.h>

brume_writer brume_deflate(brume_bytes input) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (!compressor)
        brume_run_out_of_memory();
    brume_writer output = {0};
    brume_array_reserve(&output, libdeflate_zlib_compress_bound(compressor, input.size));
    output.count =
        libdeflate_zlib_compress(compressor, input.data, input.size, output.items, output.capacity);
    libdeflate_free_compressor(compressor);
    return output;
}
