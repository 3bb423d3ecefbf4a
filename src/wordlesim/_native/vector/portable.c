/* 16-byte vectors, which become SSE2 on x86-64 and NEON on Arm. */
#define TIER_NAME "portable"
#define LANES 16
#include "tier.h"

const Kernels *portable_kernels(void) { return &kernels; }
