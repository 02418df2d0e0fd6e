#include "base/hash.h"

#include <sodium.h>
#include <string.h>

brume_hash brume_hash_bytes(brume_bytes bytes) {
    /* This picks the processor's fastest code. It is safe to repeat, from any thread. */
    if (sodium_init() < 0)
        abort();
    brume_hash hash;
    crypto_generichash_blake2b(hash.bytes, sizeof hash.bytes, bytes.data, bytes.size, NULL, 0);
    return hash;
}

bool brume_hash_equal(brume_hash a, brume_hash b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

brume_hash_text brume_hash_to_text(brume_hash hash) {
    brume_hash_text text;
    sodium_bin2hex(text.text, sizeof text.text, hash.bytes, sizeof hash.bytes);
    return text;
}
