#include "kernels.h"

#ifdef __x86_64__
#define TIER_NAME "avx512"
#define TIER_TARGET "avx512f,avx512bw,avx512vl,avx512vpopcntdq,bmi,bmi2,popcnt"
#define LANES 64
#include "tier.h"

const Kernels *avx512_kernels(void) {
    int usable = avx2_kernels() && __builtin_cpu_supports("avx512bw") &&
                 __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vpopcntdq");
    return usable ? &kernels : NULL;
}
#else
const Kernels *avx512_kernels(void) { return NULL; }
#endif
