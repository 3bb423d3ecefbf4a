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
    WAVE = 64,       /* games that advance together; a set of them is a mask of 64 bits */
    COUNTED = 8,     /* guesses whose parts are counted together */
    LINE_LIMBS = 4,
    LINE_WORDS = 64 * LINE_LIMBS,
    BARRED = 255,       /* marks a guess that may not be played */
    MAX_COMPARED = 254, /* candidates in a Scan, so that a count fits a byte below BARRED */
    MAX_PRICED = 256,   /* the same for price_collisions, which bars none */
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

/* A piece of a bitset of words. A word's slot is its line * LINE_WORDS + its bit. */
typedef struct {
    uint64_t limbs[LINE_LIMBS];
} Line;

/* A bitset for each feature: something that a score can tell about one symbol of the answer.
 * A feature's number is its kind * symbols + its symbol. */
typedef struct {
    Line *bitsets;       /* a feature's starts at its number * stride */
    uint64_t *summaries; /* for each 64 lines, then each feature, a bit where a line has words */
    const Line *everything;
    uint32_t stride;
    int length;
    int symbols;     /* no word holds the last, which also stands for any greater one */
    int most_copies; /* of one symbol in one word */
} Features;

/* The kinds. With k of 0, "at most k copies" says that a symbol is absent. */
static inline int here_kind(int position) { return 2 * position; }
static inline int elsewhere_kind(int position) { return 2 * position + 1; }
static inline int at_most_kind(int length, int k) { return 2 * (length + k); }
static inline int more_than_kind(int length, int k) { return 2 * (length + k) + 1; }

static inline size_t feature_count(const Features *features) {
    return (more_than_kind(features->length, features->most_copies) + 1) * features->symbols;
}

/* One turn in each game of a wave. Each row has an entry for each game. */
typedef struct {
    uint8_t guesses[MAX_LENGTH][WAVE], answers[MAX_LENGTH][WAVE];
    /* What the score says of each letter of the guess: 255 where it is green, and the answer's
     * copies of it. Any number from the guess's own copies up means the same. */
    uint8_t greens[MAX_LENGTH][WAVE], copies[MAX_LENGTH][WAVE];
    /* The features that the candidates must have. */
    uint32_t conditions[2 * MAX_LENGTH][WAVE];
    int condition_count;
    uint64_t needs_more; /* the games that need more than one for each letter */
    uint64_t won, yellow;
    uint32_t codes[WAVE]; /* only where someone asks for them */
} Moves;

/* One game's candidates in a group of 64 lines. */
typedef struct {
    uint64_t listed; /* the lines that were filtered last, and so have ends */
    uint64_t filled; /* those of them that have members */
    uint32_t size;
} Group;

/* The candidates of each game of a wave. Sets of words are kept in buffers, each of `line_count`
 * lines and ends, and `group_count` groups. A game writes to the buffer of its number, and games
 * that stand alike can read one. A game in `whole` has none: every word is its candidate. */
typedef struct {
    Line *lines;   /* only the listed ones mean anything */
    int16_t *ends; /* in each group, the members up to the end of each listed line */
    Group *groups;
    size_t line_count, group_count;
    uint64_t whole, empty;
    uint32_t buffers[WAVE], sizes[WAVE];
    /* In a sorted pool, from the first score on. Each game's part is a range of slots, and `whole`
     * means all of that. No game is empty. In place of ends and groups, a game's `columns` count
     * the members of its lines' first limbs, of their second, and so on. */
    int in_parts;
    uint32_t part_starts[WAVE], part_stops[WAVE];
    Line *columns;
} Candidates;

static inline size_t first_line(const Candidates *sets, size_t game) {
    return sets->part_starts[game] / LINE_WORDS;
}

static inline size_t last_line(const Candidates *sets, size_t game) {
    return (sets->part_stops[game] - 1) / LINE_WORDS;
}

static inline Line *lines_of(const Candidates *sets, size_t game) {
    return sets->lines + sets->buffers[game] * sets->line_count;
}

/* A random pick in each game of a wave. */
typedef struct {
    uint64_t draws[WAVE]; /* random bits */
    uint32_t slots[WAVE]; /* the words picked */
    /* For picks by weight, each game has room to list `line_count` lines, each with a bound on the
     * weight of the candidates so far. The last bound is the game's total. */
    uint32_t *lines;
    double *bounds, totals[WAVE];
    /* The tail is the lines of the first group that are not among `head_lines`. No word there
     * weighs more than `tail_weight`. Without a tail, every line is in the head. */
    uint64_t head_lines;
    double tail_weight;
    /* For several tries in one game: the game of each draw and each slot. Or else NULL. */
    const uint8_t *owners;
} Picks;

/* Bounds on one row of a Table: (value - least) modulo 256 must be at most `span`. */
typedef struct {
    int row;
    uint8_t least, span;
} Range;

/* Counting collisions for many guesses at once. A candidate collides when an earlier one gives a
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
    /* Copy the words at some games' slots into those games' places in `rows`. */
    void (*spell)(int length, const uint8_t *words, const uint32_t *slots, uint64_t games,
                  uint8_t (*rows)[WAVE]);
    /* From the guesses and answers, fill in greens, copies, won and yellow. */
    void (*compare)(int length, Moves *moves);
    /* The same, and the codes. */
    void (*score_wave)(int length, Moves *moves);
    /* From the guesses, greens and copies, fill in the conditions of some games. */
    void (*state_conditions)(const Features *features, uint64_t games, Moves *moves);
    /* Keep the candidates that meet their game's conditions. */
    void (*narrow)(const Features *features, const Moves *moves, uint64_t games, Candidates *sets);
    void (*narrow_in_parts)(const Features *features, const Moves *moves, uint64_t games,
                            Candidates *sets);
    /* The games with so few candidates, which means nothing for one that is whole. */
    uint64_t (*sized_at_most)(const Candidates *sets, uint32_t limit);
    /* Fill in the bitsets and their summaries. For each limb, `blocks` has a row of BLOCK letters
     * for each position. */
    void (*fill_features)(const Features *features, const uint8_t *blocks, size_t line_count);
    /* Pick uniformly in games that have candidates and are not whole. */
    void (*pick)(const Candidates *sets, uint64_t games, Picks *picks);
    /* Fill in the bounds, from a weight for each slot and one more. Weights must descend within
     * a limb. Returns the games that have several candidates, which weigh more than nothing. */
    uint64_t (*weigh)(const Candidates *sets, const double *weights, uint64_t games, Picks *picks);
    /* Try to pick by weight in such games. Returns those that must try again, with new draws. */
    uint64_t (*try_pick)(const Candidates *sets, const double *weights, uint64_t games,
                         Picks *picks);
    /* One answer against each guess of a table. For each block there are plane_count() rows of
     * BLOCK bytes, each with five digits of the codes. */
    void (*score_column)(const uint8_t *answer, const Table *guesses, uint8_t *column);
    /* Copy `start`, barring the guesses that are outside a range. Returns how many are left. */
    size_t (*bar_guesses)(const Table *guesses, const Range *ranges, int count,
                          const uint8_t *start, uint8_t *result);
    /* Write every guess's count. */
    void (*count_collisions)(const Scan *scan, uint8_t *counts);
    /* List the guesses whose colliding candidates weigh less than the cap, with those weights, and
     * return how many there are. With `lowers_cap`, each must weigh less than the one before. */
    size_t (*weigh_collisions)(const Scan *scan, const uint16_t *weights, int lowers_cap,
                               uint32_t *guesses, uint16_t *sums);
    /* For each guess, the sum over the candidates of prices[k], where k earlier ones share a
     * candidate's code. `start` is not read. */
    void (*price_collisions)(const Scan *scan, const uint16_t *prices, uint32_t *sums);
    /* The least count, or the cap. Returns early with any count of at most `enough`. */
    int (*least_collisions)(const Scan *scan, int enough);
    /* An upper bound on each guess's parts, where 255 stands for any number. `colorings` has
     * guesses->symbols entries for each position. */
    void (*bound_parts)(const Table *guesses, const Colorings *colorings, uint8_t *bounds);
    /* For each position and symbol, a row of whole_blocks(size) bytes: what that letter adds to
     * each candidate's code, if the guess has no other copy. Words have up to five symbols. */
    void (*fill_colors)(const Table *candidates, uint8_t *colors);
    /* The parts of COUNTED guesses of up to five symbols. `colors` may be NULL, and `room` takes
     * whole_blocks(size) bytes for each guess. */
    void (*count_parts)(const uint8_t *const *guesses, const Table *candidates,
                        const uint8_t *colors, uint8_t *room, uint32_t *parts);
    /* The same, but each part counts as the weight of its first candidate. */
    void (*weigh_parts)(const uint8_t *const *guesses, const Table *candidates,
                        const uint8_t *colors, uint8_t *room, const uint32_t *weights,
                        uint32_t *sums);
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
const Kernels *avx2_kernels(int number); /* with and without pdep, the faster first */
const Kernels *portable_kernels(void);

#endif
