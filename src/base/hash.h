/* A quick hash for lookup tables, and SHA-256 for identity. */
#pragma once

#include "base/span.h"

#include <nettle/sha2.h>

static inline uint64_t hash_mix(uint64_t state, uint64_t word) {
    state = (state ^ word) * 0x9E3779B97F4A7C15U;
    return state ^ (state >> 32);
}

static inline uint32_t hash_integer(uint64_t key) {
    return (uint32_t)((key ^ key >> 29) * 0x9E3779B97F4A7C15U >> 32);
}

/* Depends on byte order, so no output may depend on it. */
static inline uint64_t hash_bytes(Span text) {
    const char *bytes = text.data;
    size_t size = text.size;
    uint64_t state = size * 0xD6E8FEB86659FD93U;
    uint64_t word = 0;
    if (size >= 8) {
        for (size_t at = 0; at + 8 < size; at += 8) {
            memcpy(&word, bytes + at, 8);
            state = hash_mix(state, word);
        }
        memcpy(&word, bytes + size - 8, 8);
    } else if (size >= 4) {
        uint32_t head = 0;
        uint32_t tail = 0;
        memcpy(&head, bytes, 4);
        memcpy(&tail, bytes + size - 4, 4);
        word = (uint64_t)head << 32 | tail;
    } else if (size) {
        word = (uint64_t)(uint8_t)bytes[0] << 16 | (uint64_t)(uint8_t)bytes[size / 2] << 8 |
               (uint8_t)bytes[size - 1];
    }
    return hash_mix(hash_mix(state, word), 0);
}

/* 64 lower-case hexadecimal digits, as sha256sum prints them. */
typedef struct {
    char hex[65];
} Digest;

typedef struct {
    struct sha256_ctx state;
} Hasher;

void hasher_start(Hasher *hasher);
void hasher_add(Hasher *hasher, Span bytes);
Digest hasher_finish(Hasher *hasher);
Digest digest_of(Span bytes);
