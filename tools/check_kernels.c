/* Check the portable tier against plain C, with no Python, so that it can run on another
 * architecture under an emulator: `make neon`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernels.h"

enum { WORDS = 150, WIDTH = 192, SYMBOLS = 5, CANDIDATES = 23 };
enum { MOST_FEATURES = (4 * MAX_LENGTH + 2) * (SYMBOLS + 1) };

static const Kernels *kernels;
static int length, checks, failures;
static uint8_t words[WORDS][MAX_LENGTH];
static _Alignas(BLOCK) uint8_t rows[WIDTH * (MAX_LENGTH + SYMBOLS)], start[WIDTH], result[WIDTH];
static _Alignas(BLOCK) uint8_t columns[CANDIDATES][WIDTH * 4];
static Table table;

static void check(int holds, const char *kernel) {
    checks++;
    if (!holds && failures++ < 10) printf("%s is wrong at length %d\n", kernel, length);
}

static int copies(const uint8_t *word, int symbol) {
    int count = 0;
    for (int i = 0; i < length; i++) count += word[i] == symbol;
    return count;
}

static uint32_t plain_code(const uint8_t *guess, const uint8_t *answer) {
    int spare[SYMBOLS] = {0};
    uint32_t code = 0, digit = 1;
    for (int i = 0; i < length; i++) spare[answer[i]] += guess[i] != answer[i];
    for (int i = 0; i < length; i++, digit *= 3)
        code += digit * (guess[i] == answer[i] ? 2 : spare[guess[i]]-- > 0);
    return code;
}

static int plain_collisions(int guess) {
    int collisions = 0;
    for (int i = 0; i < CANDIDATES; i++) {
        int j = 0;
        while (plain_code(words[guess], words[j]) != plain_code(words[guess], words[i])) j++;
        collisions += j < i;
    }
    return collisions;
}

static void make_words(void) {
    memset(rows, 0, sizeof rows);
    memset(start, BARRED, sizeof start);
    for (int word = 0; word < WORDS; word++) {
        uint8_t *lane = rows + word / BLOCK * BLOCK * (length + SYMBOLS) + word % BLOCK;
        for (int i = 0; i < length; i++) {
            lane[i * BLOCK] = words[word][i] = rand() % SYMBOLS;
            lane[(length + words[word][i]) * BLOCK]++;
        }
        start[word] = rand() % 5 ? 1 : BARRED;
    }
    table = (Table){rows, WORDS, length, SYMBOLS};
}

static void check_scores(void) {
    for (int one = 0; one < CANDIDATES; one++) {
        uint8_t codes[WORDS * 4];
        kernels->score_row(words[one], &table, codes);
        kernels->score_column(words[one], &table, columns[one]);
        for (int other = 0; other < WORDS; other++) {
            uint32_t code = 0, joined = 0;
            memcpy(&code, codes + other * code_size(length), code_size(length));
            check(code == plain_code(words[one], words[other]), "score_row");
            for (int plane = plane_count(length) - 1; plane >= 0; plane--)
                joined = 243 * joined + columns[one][plane_offset(plane_count(length), other, plane)];
            check(joined == plain_code(words[other], words[one]), "score_column");
        }
    }
}

static void check_collisions(void) {
    const uint8_t *pointers[CANDIDATES];
    for (int i = 0; i < CANDIDATES; i++) pointers[i] = columns[i];
    Scan scan = {pointers, CANDIDATES, plane_count(length), start, 0, WIDTH, MAX_COMPARED};
    int least = scan.cap;
    uint16_t weights[CANDIDATES], sums[WIDTH];
    for (int i = 0; i < CANDIDATES; i++) weights[i] = 300;
    uint32_t light[WIDTH];
    Scan uncapped = scan;
    uncapped.cap = 0xFFFF;
    size_t listed = 0, lights = kernels->weigh_collisions(&uncapped, weights, 0, light, sums);
    kernels->count_collisions(&scan, result);
    for (int guess = 0; guess < WORDS; guess++) {
        int count = start[guess] == BARRED ? BARRED : 1 + plain_collisions(guess);
        check(result[guess] == count, "count_collisions");
        if (count != BARRED) {
            check(listed < lights && light[listed] == (uint32_t)guess, "weigh_collisions");
            check(sums[listed++] == 300 * (count - 1), "weigh_collisions");
        }
        if (count < least) least = count;
    }
    check(kernels->least_collisions(&scan, 0) == least, "least_collisions");
}

static void check_bars_and_bounds(void) {
    Range ranges[] = {{0, 2, 254}, {length + 3, 1, MAX_LENGTH}};
    size_t left = kernels->bar_guesses(&table, ranges, 2, start, result);
    for (int guess = 0; guess < WORDS; guess++) {
        int allowed = start[guess] != BARRED && words[guess][0] != 1 && copies(words[guess], 3);
        check(result[guess] == (allowed ? 1 : BARRED), "bar_guesses");
        left -= allowed;
    }
    check(left == 0, "bar_guesses");

    Colorings colorings[MAX_LENGTH * SYMBOLS] = {{0}};
    for (int cell = 0; cell < length * SYMBOLS; cell++)
        for (int word = 0; word < CANDIDATES; word++) {
            int green = words[word][cell / SYMBOLS] == cell % SYMBOLS;
            int held = copies(words[word], cell % SYMBOLS) > 0;
            colorings[cell].greens += green;
            colorings[cell].yellows += held - green;
            colorings[cell].blacks += !held;
        }
    kernels->bound_parts(&table, colorings, result);
    for (int guess = 0; guess < WORDS; guess++)
        check(result[guess] >= CANDIDATES - plain_collisions(guess), "bound_parts");

    if (code_size(length) > 1) return;
    const uint8_t *guesses[COUNTED];
    _Alignas(BLOCK) uint8_t room[COUNTED * BLOCK];
    uint32_t parts[COUNTED];
    for (int i = 0; i < COUNTED; i++) guesses[i] = words[WORDS - 1 - i];
    static _Alignas(BLOCK) uint8_t colors[MAX_LENGTH * SYMBOLS * BLOCK];
    kernels->fill_colors(&(Table){rows, CANDIDATES, length, SYMBOLS}, colors);
    kernels->count_parts(guesses, &(Table){rows, CANDIDATES, length, SYMBOLS}, colors, room, parts);
    uint32_t weights[BLOCK], sums[COUNTED];
    for (int i = 0; i < BLOCK; i++) weights[i] = 7;
    kernels->weigh_parts(guesses, &(Table){rows, CANDIDATES, length, SYMBOLS}, colors, room, weights,
                         sums);
    for (int i = 0; i < COUNTED; i++) {
        check((int)parts[i] == CANDIDATES - plain_collisions(WORDS - 1 - i), "count_parts");
        check(sums[i] == 7 * parts[i], "weigh_parts");
    }
}

/* The kinds of feature that kernels.h names, from their meaning. */
static int has_feature(const uint8_t *word, int kind, int symbol) {
    int held = copies(word, symbol);
    if (kind >= at_most_kind(length, 0)) return (held > kind / 2 - length) == kind % 2;
    return kind % 2 ? held && word[kind / 2] != symbol : word[kind / 2] == symbol;
}

/* One line, with every word in it. */
static Features make_features(void) {
    static _Alignas(BLOCK) Line bitsets[MOST_FEATURES], everything;
    static uint64_t summaries[MOST_FEATURES];
    Features features = {bitsets, summaries, &everything, 1, length, SYMBOLS + 1, length};
    memset(bitsets, 0, sizeof bitsets);
    for (int word = 0; word < WORDS; word++) {
        everything.limbs[word / 64] |= 1ULL << word % 64;
        for (size_t i = 0; i < feature_count(&features); i++) {
            uint64_t has = has_feature(words[word], i / features.symbols, i % features.symbols);
            bitsets[i].limbs[word / 64] |= has << word % 64;
            summaries[i] = 1;
        }
    }
    return features;
}

static void check_fill(const Features *plain) {
    static _Alignas(BLOCK) Line bitsets[MOST_FEATURES];
    static _Alignas(BLOCK) uint8_t blocks[LINE_WORDS * MAX_LENGTH];
    static uint64_t summaries[MOST_FEATURES];
    Features filled = *plain;
    filled.bitsets = bitsets, filled.summaries = summaries;
    for (int word = 0; word < WORDS; word++)
        for (int i = 0; i < length; i++)
            blocks[(word / BLOCK * length + i) * BLOCK + word % BLOCK] = words[word][i];
    kernels->fill_features(&filled, blocks, 1);
    check(!memcmp(bitsets, plain->bitsets, feature_count(plain) * sizeof(Line)), "fill_features");
}

/* The same turn again, as if all words were one part. */
static void check_in_parts(const Features *features, const Moves *moves, const Candidates *plain,
                           Picks picks) {
    static _Alignas(BLOCK) Line lines[WAVE + 1], columns[WAVE];
    Candidates sets = {lines, .line_count = 1, .in_parts = 1, .columns = columns};
    lines[WAVE] = *features->everything;
    for (int game = 0; game < WAVE; game++) sets.buffers[game] = WAVE, sets.part_stops[game] = WORDS;
    kernels->narrow_in_parts(features, moves, UINT64_MAX, &sets);
    check(!memcmp(lines, plain->lines, WAVE * sizeof(Line)), "narrow_in_parts");
    check(!memcmp(sets.sizes, plain->sizes, sizeof sets.sizes), "narrow_in_parts");
    kernels->pick(&sets, UINT64_MAX, &picks);
    for (int game = 0; game < WAVE; game++)
        check(lines[game].limbs[picks.slots[game] / 64] >> picks.slots[game] % 64 & 1, "pick");
}

/* Game n guesses word n, and its answer is word WAVE + n. */
static void check_wave(void) {
    static _Alignas(BLOCK) Moves moves;
    static _Alignas(BLOCK) Line lines[WAVE];
    static int16_t ends[WAVE + BLOCK];
    static Group groups[WAVE];
    static uint32_t weighed[WAVE];
    static double weights[LINE_WORDS + 1], bounds[WAVE + BLOCK];
    Features features = make_features();
    Candidates sets = {lines, ends, groups, 1, 1, .whole = UINT64_MAX};
    Picks picks = {.lines = weighed, .bounds = bounds, .head_lines = UINT64_MAX};
    for (int word = 0; word < WORDS; word++) weights[word] = 1;
    for (int game = 0; game < WAVE; game++) {
        for (int i = 0; i < length; i++)
            moves.guesses[i][game] = words[game][i], moves.answers[i][game] = words[WAVE + game][i];
        picks.draws[game] = (uint64_t)rand() << 33;
    }
    kernels->score_wave(length, &moves);
    kernels->state_conditions(&features, UINT64_MAX, &moves);
    kernels->narrow(&features, &moves, UINT64_MAX, &sets);
    kernels->pick(&sets, UINT64_MAX, &picks);
    check_fill(&features);
    check_in_parts(&features, &moves, &sets, picks);
    Picks by_weight = picks;
    uint64_t weighty = kernels->weigh(&sets, weights, UINT64_MAX, &by_weight);
    check(!kernels->try_pick(&sets, weights, weighty, &by_weight), "try_pick");
    for (int game = 0; game < WAVE; game++) {
        uint32_t code = plain_code(words[game], words[WAVE + game]), size = 0;
        for (int word = 0; word < WORDS; word++) {
            int kept = plain_code(words[game], words[word]) == code;
            check((lines[game].limbs[word / 64] >> word % 64 & 1) == kept, "narrow");
            size += kept;
        }
        check(moves.codes[game] == code, "score_wave");
        check(sets.sizes[game] == size, "narrow");
        check((moves.won >> game & 1) == !memcmp(words[game], words[WAVE + game], length), "compare");
        check((weighty >> game & 1) == (size > 1), "weigh");
        check(plain_code(words[game], words[picks.slots[game]]) == code, "pick");
        check(plain_code(words[game], words[by_weight.slots[game]]) == code, "try_pick");
    }
}

int main(void) {
    kernels = portable_kernels();
    for (length = 1; length <= MAX_LENGTH; length++) {
        make_words();
        check_scores();
        check_collisions();
        check_bars_and_bounds();
        check_wave();
    }
    printf("%d checks, %d wrong\n", checks, failures);
    return failures != 0;
}
