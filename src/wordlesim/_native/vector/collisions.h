/* Judging a whole vector of guesses at once, for the exact search. */

enum { GROUP = 4 }; /* candidates compared together, to share the loads of the earlier ones */

static size_t bar_guesses(const Table *guesses, const Range *ranges, int count,
                          const uint8_t *start, uint8_t *result) {
    const Table table = *guesses;
    size_t left = 0;
    for (size_t first = 0; first < whole_blocks(table.size); first += LANES) {
        const uint8_t *rows = rows_at(&table, first);
        Bytes marks = load(start + first);
        for (int i = 0; i < count; i++) {
            Bytes above_least = load(rows + ranges[i].row * BLOCK) - ranges[i].least;
            marks |= (Bytes)(above_least > splat(ranges[i].span));
        }
        *(Bytes *)(result + first) = marks;
        left += count_below(marks, splat(BARRED));
    }
    return left;
}

/* Zero in the lanes where two candidates have the same code. */
INLINE Bytes difference(int planes, const Bytes *a, const Bytes *b) {
    Bytes bits = a[0] ^ b[0];
    for (int plane = 1; plane < planes; plane++) bits |= a[plane] ^ b[plane];
    return bits;
}

/* Load `count` more candidates into `seen`, after the `done` already there. Each one's `nearest`
 * is zero in the lanes where it collides. */
INLINE void compare_group(int planes, int count, const Scan *scan, size_t first, int done,
                          Bytes *seen, Bytes *nearest) {
    Bytes codes[GROUP * MAX_PLANES];
    UNROLL for (int i = 0; i < count; i++) {
        for (int plane = 0; plane < planes; plane++)
            seen[(done + i) * planes + plane] = codes[i * planes + plane] =
                load(scan->columns[done + i] + plane_offset(planes, first, plane));
        nearest[i] = splat(1);
        UNROLL for (int j = 0; j < i; j++) {
            Bytes apart = difference(planes, codes + i * planes, codes + j * planes);
            nearest[i] = minimum(nearest[i], apart);
        }
    }
    for (const Bytes *earlier = seen; earlier < seen + done * planes; earlier += planes) {
        UNROLL for (int i = 0; i < count; i++)
            nearest[i] = minimum(nearest[i], difference(planes, codes + i * planes, earlier));
    }
}

/* Minus the number of those candidates that collide. */
INLINE Bytes collisions_in_group(int planes, int count, const Scan *scan, size_t first, int done,
                                 Bytes *seen) {
    Bytes nearest[GROUP], collisions = splat(0);
    compare_group(planes, count, scan, first, done, seen, nearest);
    UNROLL for (int i = 0; i < count; i++) collisions += (Bytes)(nearest[i] == splat(0));
    return collisions;
}

INLINE Bytes count_lanes(int planes, const Scan *scan, size_t first, Bytes cap, Bytes *seen) {
    Bytes counts = load(scan->start + first), open = (Bytes)(counts != splat(BARRED));
    int done = 0;
    for (; done + GROUP <= scan->size; done += GROUP) {
        if (!any_below(counts, cap)) return counts;
        counts -= collisions_in_group(planes, GROUP, scan, first, done, seen) & open;
    }
    if (!any_below(counts, cap)) return counts;
    for (; done < scan->size; done++)
        counts -= collisions_in_group(planes, 1, scan, first, done, seen) & open;
    return counts;
}

/* With `counts`, fill it. Without, look only for the least, lowering the cap along the way. */
INLINE int scan_planes(int planes, const Scan *given, int enough, uint8_t *counts) {
    const Scan scan = *given;
    Bytes seen[MAX_COMPARED * MAX_PLANES];
    int cap = scan.cap;
    for (size_t first = scan.first; first < scan.last && cap > enough; first += LANES) {
        Bytes found = count_lanes(planes, &scan, first, splat(cap), seen);
        if (counts)
            *(Bytes *)(counts + first) = found;
        else
            while (any_below(found, splat(cap))) cap--;
    }
    return cap;
}

INLINE int scan_any_planes(const Scan *scan, int enough, uint8_t *counts) {
    switch (scan->planes) {
    case 1: return scan_planes(1, scan, enough, counts);
    case 2: return scan_planes(2, scan, enough, counts);
    case 3: return scan_planes(3, scan, enough, counts);
    default: return scan_planes(4, scan, enough, counts);
    }
}

static void count_collisions(const Scan *scan, uint8_t *counts) { scan_any_planes(scan, -1, counts); }

static int least_collisions(const Scan *scan, int enough) {
    return scan_any_planes(scan, enough, NULL);
}

/* Seen as 16-bit lanes, a vector has the even guesses low and the odd ones high. */
typedef uint16_t Sums __attribute__((vector_size(LANES)));

INLINE void weigh_group(int planes, int count, const Scan *scan, size_t first, int done, Bytes *seen,
                        const uint16_t *weights, Sums *even, Sums *odd) {
    Bytes nearest[GROUP];
    compare_group(planes, count, scan, first, done, seen, nearest);
    UNROLL for (int i = 0; i < count; i++) {
        Sums collides = (Sums)(nearest[i] ^ 1);
        *even += (collides & 1) * weights[done + i], *odd += (collides >> 8) * weights[done + i];
    }
}

INLINE uint64_t lanes_below(Sums even, Sums odd, uint16_t cap) {
    return lane_bits((Counts)(((Sums)(even < cap) & 0xFF) | ((Sums)(odd < cap) & 0xFF00)));
}

INLINE size_t weigh_collisions_in(int planes, const Scan *given, const uint16_t *weights,
                                  int lowers_cap, uint32_t *guesses, uint16_t *sums) {
    const Scan scan = *given;
    Bytes seen[MAX_COMPARED * MAX_PLANES];
    uint16_t cap = scan.cap;
    size_t count = 0;
    for (size_t first = scan.first; first < scan.last && cap; first += LANES) {
        uint64_t open = lane_bits((Counts)(load(scan.start + first) != splat(BARRED)));
        Sums even = {0}, odd = {0};
        int done = 0;
        for (; open && done + GROUP <= scan.size; done += GROUP) {
            weigh_group(planes, GROUP, &scan, first, done, seen, weights, &even, &odd);
            open &= lanes_below(even, odd, cap);
        }
        for (; open && done < scan.size; done++)
            weigh_group(planes, 1, &scan, first, done, seen, weights, &even, &odd);
        open &= lanes_below(even, odd, cap);
        if (!open) continue;
        const Sums both[2] = {even, odd};
        for (; open; open &= open - 1) {
            int lane = __builtin_ctzll(open);
            uint16_t sum = both[lane % 2][lane / 2];
            if (sum >= cap) continue;
            guesses[count] = first + lane, sums[count++] = sum;
            if (lowers_cap) cap = sum;
        }
    }
    return count;
}

static size_t weigh_collisions(const Scan *scan, const uint16_t *weights, int lowers_cap,
                               uint32_t *guesses, uint16_t *sums) {
    switch (scan->planes) {
    case 1: return weigh_collisions_in(1, scan, weights, lowers_cap, guesses, sums);
    case 2: return weigh_collisions_in(2, scan, weights, lowers_cap, guesses, sums);
    case 3: return weigh_collisions_in(3, scan, weights, lowers_cap, guesses, sums);
    default: return weigh_collisions_in(4, scan, weights, lowers_cap, guesses, sums);
    }
}

/* Prices have 16 bits, whose bytes are summed apart so that neither sum overflows. */
INLINE void price_collisions_in(int planes, const Scan *scan, const uint8_t *low_bytes,
                                const uint8_t *high_bytes, uint32_t *sums) {
    for (size_t guess = scan->first; guess < scan->last; guess += LANES) {
        Bytes codes[MAX_PRICED * MAX_PLANES];
        Sums even[2] = {{0}}, odd[2] = {{0}};
        for (int i = 0; i < scan->size; i++) {
            Bytes earlier = {0}, *own = codes + i * planes;
            for (int plane = 0; plane < planes; plane++)
                own[plane] = load(scan->columns[i] + plane_offset(planes, guess, plane));
            UNROLL for (int j = 0; j < i; j++)
                earlier -= (Bytes)(difference(planes, own, codes + j * planes) == splat(0));
            Sums low = (Sums)look_up(low_bytes, i + 1, earlier);
            Sums high = (Sums)look_up(high_bytes, i + 1, earlier);
            even[0] += low & 0xFF, odd[0] += low >> 8, even[1] += high & 0xFF, odd[1] += high >> 8;
        }
        for (int i = 0; i < LANES / 2; i++) {
            sums[guess + 2 * i] = even[0][i] + 256u * even[1][i];
            sums[guess + 2 * i + 1] = odd[0][i] + 256u * odd[1][i];
        }
    }
}

static void price_collisions(const Scan *scan, const uint16_t *prices, uint32_t *sums) {
    uint8_t low_bytes[MAX_PRICED], high_bytes[MAX_PRICED];
    for (int i = 0; i < MAX_PRICED; i++) low_bytes[i] = prices[i], high_bytes[i] = prices[i] >> 8;
    if (scan->planes == 1)
        price_collisions_in(1, scan, low_bytes, high_bytes, sums);
    else
        price_collisions_in(scan->planes, scan, low_bytes, high_bytes, sums);
}
