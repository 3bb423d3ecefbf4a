/* Compile every kernel for one tier, as `kernels`. The including file defines TIER_NAME, LANES
 * and, where the tier needs more than the compiler's default instructions, TIER_TARGET. */
#include <string.h>

#include "kernels.h"

#define PRAGMA_TEXT(text) _Pragma(#text)
#define PRAGMA(text) PRAGMA_TEXT(text)

#if defined __x86_64__
#include <immintrin.h>
#elif defined __aarch64__
#include <arm_neon.h>
#endif

#ifdef TIER_TARGET
#ifdef __clang__
PRAGMA(clang attribute push(__attribute__((target(TIER_TARGET))), apply_to = function))
#else
PRAGMA(GCC push_options)
PRAGMA(GCC target(TIER_TARGET))
#endif
#endif

#include "lanes.h"
#include "score.h"
#include "lines.h"
#include "bitsets.h"
#include "filter.h"
#include "in_parts.h"
#include "pick.h"
#include "collisions.h"
#include "bounds.h"

#ifdef TIER_TARGET
#ifdef __clang__
PRAGMA(clang attribute pop)
#else
PRAGMA(GCC pop_options)
#endif
#endif

static const Kernels kernels = {
    .name = TIER_NAME,
    .score_row = score_row,
    .spell = spell,
    .compare = compare,
    .score_wave = score_wave,
    .weigh_collisions = weigh_collisions,
    .price_collisions = price_collisions,
    .state_conditions = state_conditions,
    .fill_features = fill_features,
    .narrow = narrow,
    .narrow_in_parts = narrow_in_parts,
    .sized_at_most = sized_at_most,
    .pick = pick,
    .weigh = weigh,
    .try_pick = try_pick,
    .score_column = score_column,
    .bar_guesses = bar_guesses,
    .count_collisions = count_collisions,
    .bound_parts = bound_parts,
    .fill_colors = fill_colors,
    .count_parts = count_parts,
    .weigh_parts = weigh_parts,
    .least_collisions = least_collisions,
};
