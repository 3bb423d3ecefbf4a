/* What differs between operating systems and processors. The compiler is GCC or Clang. */
#ifndef WORDLESIM_PLATFORM_H
#define WORDLESIM_PLATFORM_H

#include <stdint.h>
#include <stdlib.h>

/* allocate_aligned gives memory that starts a cache line, or NULL.
 * wall_seconds is the clock of Python's time.time(). */
#ifdef _WIN32
#include <malloc.h>
#include <sys/timeb.h>

static inline void *allocate_aligned(size_t size) { return _aligned_malloc(size, 64); }

static inline void free_aligned(void *memory) { _aligned_free(memory); }

static inline double wall_seconds(void) {
    struct __timeb64 now;
    _ftime64(&now);
    return now.time + 1e-3 * now.millitm;
}
#else
#include <sys/time.h>

static inline void *allocate_aligned(size_t size) {
    void *memory;
    return posix_memalign(&memory, 64, size) ? NULL : memory;
}

static inline void free_aligned(void *memory) { free(memory); }

static inline double wall_seconds(void) {
    struct timeval now;
    gettimeofday(&now, NULL);
    return now.tv_sec + 1e-6 * now.tv_usec;
}
#endif

/* A hint, which is safe for any address. */
static inline void prefetch(const void *memory, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 64) __builtin_prefetch((const char *)memory + at);
}

#ifdef __x86_64__
#include <cpuid.h>

enum { AVX_REGISTERS = 0x06, AVX512_REGISTERS = 0xE6 };

/* Whether the system saves these registers and the CPU has these bits in its leaf 7.
 * __builtin_cpu_supports would need a runtime library that macOS does not always link. */
static inline int cpu_has(uint32_t registers, uint32_t in_ebx, uint32_t in_ecx) {
    uint32_t eax, ebx, ecx, edx, saved;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE)) return 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    return (saved & registers) == registers && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) &&
           (ebx & in_ebx) == in_ebx && (ecx & in_ecx) == in_ecx;
}

static inline int cpu_has_avx2(void) {
    return cpu_has(AVX_REGISTERS, bit_AVX2 | bit_BMI | bit_BMI2, 0);
}

/* Before Zen 3, which is family 0x19, AMD's processors and Hygon's run pdep in microcode. No other
 * maker has AVX2 in the families from 0x15 to 0x18. */
static inline int cpu_has_slow_pdep(void) {
    uint32_t eax = 0, ebx, ecx, edx;
    __get_cpuid(1, &eax, &ebx, &ecx, &edx);
    uint32_t family = (eax >> 8 & 15) + (eax >> 20 & 255);
    return 0x15 <= family && family <= 0x18;
}

static inline int cpu_has_avx512(void) {
    uint32_t in_ebx = bit_AVX512F | bit_AVX512BW | bit_AVX512VL | bit_BMI | bit_BMI2;
    return cpu_has(AVX512_REGISTERS, in_ebx, bit_AVX512VPOPCNTDQ);
}
#endif

#endif
