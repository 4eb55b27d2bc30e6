/* SHA-256 through nettle. */
#include "base/hash.h"

#include <nettle/base16.h>
#include <nettle/version.h>

void hasher_start(Hasher *hasher) {
    sha256_init(&hasher->state);
}

void hasher_add(Hasher *hasher, Span bytes) {
    if (bytes.size) {
        sha256_update(&hasher->state, bytes.size, (const uint8_t *)bytes.data);
    }
}

Digest hasher_finish(Hasher *hasher) {
    uint8_t bytes[SHA256_DIGEST_SIZE];
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(&hasher->state, bytes);
#else
    sha256_digest(&hasher->state, sizeof bytes, bytes);
#endif
    Digest digest = {{0}};
    base16_encode_update(digest.hex, sizeof bytes, bytes);
    return digest;
}

Digest digest_of(Span bytes) {
    Hasher hasher;
    hasher_start(&hasher);
    hasher_add(&hasher, bytes);
    return hasher_finish(&hasher);
}
