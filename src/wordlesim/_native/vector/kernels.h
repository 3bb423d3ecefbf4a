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
    BARRED = 255,       /* marks a guess that may not be played */
    MAX_COMPARED = 254, /* candidates in a Scan, so that a count fits a byte below BARRED */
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

/* Bounds on one row of a Table: (value - least) modulo 256 must be at most `span`. */
typedef struct {
    int row;
    uint8_t least, span;
} Range;

/* Counting clashes for many guesses at once. A candidate clashes when an earlier one gives a
 * guess the same code. Each guess's count goes on from its byte in `start`, unless that is BARRED. */
typedef struct {
    const uint8_t *const *columns; /* for each candidate, what score_column wrote */
    int size, planes;
    const uint8_t *start;
    size_t first, last; /* the guesses to look at; multiples of BLOCK */
    int cap;            /* a count may be left short once it has reached this */
} Scan;

/* For one symbol at one position of a guess: how many candidates color it each way, if the guess
 * has no other copy. Counts stop at 255. */
typedef struct {
    uint8_t greens, yellows, blacks;
} Colorings;

typedef struct {
    const char *name;
    /* The code of one guess against each word of a table; codes are code_size() bytes each.
     * The guess's symbols must be below answers->symbols. */
    void (*score_row)(const uint8_t *guess, const Table *answers, void *codes);
    /* Keep the members that meet every condition. `kept` may be `set` itself. */
    void (*narrow)(const WordSet *set, const Condition *conditions, int count, WordSet *kept);
    /* The member of a set that has `rank` members before it. */
    uint32_t (*select)(const WordSet *set, uint32_t rank);
    /* One answer against each guess of a table. For each block there are plane_count() rows of
     * BLOCK bytes, each with five digits of the codes. */
    void (*score_column)(const uint8_t *answer, const Table *guesses, uint8_t *column);
    /* Copy `start`, barring the guesses that are outside a range. Returns how many are left. */
    size_t (*bar_guesses)(const Table *guesses, const Range *ranges, int count,
                          const uint8_t *start, uint8_t *result);
    /* Write every guess's count. */
    void (*count_clashes)(const Scan *scan, uint8_t *counts);
    /* The least count, or the cap. Returns early with any count of at most `enough`. */
    int (*least_clashes)(const Scan *scan, int enough);
    /* An upper bound on each guess's parts, where 255 stands for any number. `colorings` has
     * guesses->symbols entries for each position. */
    void (*bound_parts)(const Table *guesses, const Colorings *colorings, uint8_t *bounds);
} Kernels;

static inline int code_size(int length) { return length <= 5 ? 1 : length <= 10 ? 2 : 4; }

static inline int plane_count(int length) { return (length + 4) / 5; }

/* Where a guess's byte of one plane stands in a column. */
static inline size_t plane_offset(int planes, size_t guess, int plane) {
    return (guess / BLOCK * planes + plane) * BLOCK + guess % BLOCK;
}

static inline size_t whole_blocks(size_t size) { return (size + BLOCK - 1) / BLOCK * BLOCK; }

/* Each gives its tier, or NULL where this CPU cannot run it. */
const Kernels *avx512_kernels(void);
const Kernels *avx2_kernels(void);
const Kernels *portable_kernels(void);

#endif
