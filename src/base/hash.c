#include "base/hash.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

enum {
    READ_BYTES = 1 << 18
};

/* Safe to repeat, from any thread. */
static void choose_fastest_code(void) {
    if (sodium_init() < 0)
        abort();
}

brume_hash brume_hash_bytes(brume_bytes bytes) {
    choose_fastest_code();
    brume_hash hash;
    crypto_generichash_blake2b(hash.bytes, sizeof hash.bytes, bytes.data, bytes.size, NULL, 0);
    return hash;
}

bool brume_hash_file(int descriptor, brume_hash *hash) {
    choose_fastest_code();
    crypto_generichash_blake2b_state state;
    crypto_generichash_blake2b_init(&state, NULL, 0, sizeof hash->bytes);
    uint8_t *buffer = brume_reallocate(NULL, READ_BYTES, 1);
    ssize_t size;
    do {
        size = read(descriptor, buffer, READ_BYTES);
        if (size > 0)
            crypto_generichash_blake2b_update(&state, buffer, (size_t)size);
    } while (size > 0 || (size < 0 && errno == EINTR));
    crypto_generichash_blake2b_final(&state, hash->bytes, sizeof hash->bytes);
    free(buffer);
    return size == 0;
}

bool brume_hash_equal(brume_hash a, brume_hash b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

brume_hash_text brume_hash_to_text(brume_hash hash) {
    brume_hash_text text;
    sodium_bin2hex(text.text, sizeof text.text, hash.bytes, sizeof hash.bytes);
    return text;
}

bool brume_hash_from_text(const char *text, brume_hash *hash) {
    const size_t length = 2 * sizeof hash->bytes;
    return text && strspn(text, "0123456789abcdef") == length && !text[length] &&
           sodium_hex2bin(hash->bytes, sizeof hash->bytes, text, length, NULL, NULL, NULL) == 0;
}
