#include "kernels.h"

#ifdef __x86_64__
#include "../platform.h"

#define TIER_NAME "avx2"
#define TIER_TARGET "avx2,bmi,bmi2,popcnt"
#define LANES 32
#include "tier.h"

const Kernels *avx2_kernels(void) { return cpu_has_avx2() ? &kernels : NULL; }
#else
const Kernels *avx2_kernels(void) { return NULL; }
#endif
