/* What differs between operating systems. */
#ifndef WORDLESIM_PLATFORM_H
#define WORDLESIM_PLATFORM_H

#include <stdlib.h>
#include <time.h>

/* Memory that starts a cache line, or NULL. `size` is a multiple of 64. */
static inline void *allocate_aligned(size_t size) { return aligned_alloc(64, size); }

static inline void free_aligned(void *memory) { free(memory); }

/* The clock of Python's time.time(). */
static inline double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}

#endif
