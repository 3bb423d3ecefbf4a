#include "kernels.h"

#ifdef __x86_64__
#include "../platform.h"

#define TIER_NAME "avx2"
#define TIER_TARGET "avx2,bmi,bmi2,popcnt"
#define LANES 32
#include "tier.h"

const Kernels *avx2_kernels(int number) {
    static Kernels without_pdep;
    if (!cpu_has_avx2()) return NULL;
    if (number == cpu_has_slow_pdep()) return &kernels;
    without_pdep = kernels;
    without_pdep.name = "avx2-no-pdep";
    without_pdep.pick = pick_without_pdep;
    without_pdep.try_pick = try_pick_without_pdep;
    return &without_pdep;
}
#else
const Kernels *avx2_kernels(int number) { return NULL; }
#endif
