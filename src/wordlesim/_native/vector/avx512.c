#include "kernels.h"

#ifdef __x86_64__
#include "../platform.h"

#define TIER_NAME "avx512"
#define TIER_TARGET "avx512f,avx512bw,avx512vl,avx512vpopcntdq,bmi,bmi2,popcnt"
#define LANES 64
#include "tier.h"

const Kernels *avx512_kernels(void) { return cpu_has_avx512() ? &kernels : NULL; }
#else
const Kernels *avx512_kernels(void) { return NULL; }
#endif
