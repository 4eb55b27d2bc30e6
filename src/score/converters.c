/* A stack of idle converters under a lock. */
#include "score/converters.h"

#include "base/parallel.h"

#include <pthread.h>

struct Converters {
    const Profile *profile;
    pthread_mutex_t lock;
    Converter *idle[MAX_THREADS];
    size_t count;
};

Converters *converters_new(const Profile *profile) {
    Converters *converters = calloc(1, sizeof *converters);
    if (!converters || pthread_mutex_init(&converters->lock, NULL) != 0) {
        free(converters);
        return NULL;
    }
    converters->profile = profile;
    return converters;
}

void converters_free(Converters *converters) {
    if (converters) {
        while (converters->count) {
            converter_free(converters->idle[--converters->count]);
        }
        pthread_mutex_destroy(&converters->lock);
        free(converters);
    }
}

Converter *converters_take(Converters *converters, Error *error) {
    pthread_mutex_lock(&converters->lock);
    Converter *converter = converters->count ? converters->idle[--converters->count] : NULL;
    pthread_mutex_unlock(&converters->lock);
    return converter ? converter : converter_new(converters->profile, error);
}

void converters_give_back(Converters *converters, Converter *converter) {
    pthread_mutex_lock(&converters->lock);
    bool kept = converters->count < COUNT_OF(converters->idle);
    if (kept) {
        converters->idle[converters->count++] = converter;
    }
    pthread_mutex_unlock(&converters->lock);
    if (!kept) {
        converter_free(converter);
    }
}
