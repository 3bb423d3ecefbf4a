/* What a vector tier offers: the layouts that kernels read, and a table of the kernels.
 *
 * Every tier is compiled from the same source (tier.h) and gives the same results.
 * Symbols are bytes. A code is a score in base 3, first position least significant.
 */
#ifndef WORDLESIM_KERNELS_H
#define WORDLESIM_KERNELS_H

#include <stddef.h>
#include <stdint.h>

enum {
    MAX_LENGTH = 20, /* 3^20 is the last power of three that fits 32 bits */
    BLOCK = 64,      /* words in a block of a Table: the widest vector */
    LINE_LIMBS = 8,
    LINE_WORDS = 64 * LINE_LIMBS,
};

/* Words laid out for scoring, in blocks of BLOCK words. A block has a row of BLOCK bytes for
 * each position, holding the words' symbols there, and then one for each of the first
 * `symbols` symbols, holding how many copies each word has. Rows are 64-byte aligned. */
typedef struct {
    uint8_t *rows;
    size_t size;
    int length;
    int symbols;
} Table;

/* One cache line of a bitset of words. */
typedef struct {
    uint64_t limbs[LINE_LIMBS];
} Line;

/* A bitset that skips its empty lines, so that it gets cheaper as it empties. */
typedef struct {
    Line *lines;    /* only the live ones mean anything */
    uint64_t *live; /* a bit for each line that has members */
    uint32_t live_limbs;
    /* For picking: a rising list of lines, which has all the live ones. */
    uint32_t listed;
    uint32_t *places;
    uint32_t *before; /* members in the lines listed earlier; before[listed] is the size */
} WordSet;

/* The words in a whole bitset (flip is 0), or those outside it (flip is all ones). */
typedef struct {
    const Line *lines;
    uint64_t flip;
} Condition;

typedef struct {
    const char *name;
    /* The code of one guess against each word of a table; codes are code_size() bytes each.
     * The guess's symbols must be below answers->symbols. */
    void (*score_row)(const uint8_t *guess, const Table *answers, void *codes);
    /* Keep the members that meet every condition. `kept` may be `set` itself. */
    void (*narrow)(const WordSet *set, const Condition *conditions, int count, WordSet *kept);
    /* The member of a set that has `rank` members before it. */
    uint32_t (*select)(const WordSet *set, uint32_t rank);
} Kernels;

static inline int code_size(int length) { return length <= 5 ? 1 : length <= 10 ? 2 : 4; }

/* Each gives its tier, or NULL where this CPU cannot run it. */
const Kernels *avx512_kernels(void);
const Kernels *avx2_kernels(void);
const Kernels *portable_kernels(void);

#endif
