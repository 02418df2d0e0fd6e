/* Content hashes: BLAKE2b with 256 bits. */
#pragma once

#include "base/bytes.h"

typedef struct brume_hash {
    uint8_t bytes[32];
} brume_hash;

typedef struct brume_hash_text {
    char text[2 * sizeof(brume_hash) + 1];
} brume_hash_text;

brume_hash brume_hash_bytes(brume_bytes bytes);
/* Hashes the rest of an open file, or leaves the cause in errno. */
bool brume_hash_file(int descriptor, brume_hash *hash);
bool brume_hash_equal(brume_hash a, brume_hash b);
brume_hash_text brume_hash_to_text(brume_hash hash);
/* False unless the text, which may be null, is one that the above gives. */
bool brume_hash_from_text(const char *text, brume_hash *hash);

static inline brume_hash brume_hash_string(const char *text) {
    return brume_hash_bytes((brume_bytes){text, strlen(text)});
}
