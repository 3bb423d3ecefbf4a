/* Vectors of LANES bytes, in the vector extensions of GCC and Clang.
 * A comparison gives -1 in the lanes where it holds and 0 elsewhere. */

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 10")

typedef uint8_t Bytes __attribute__((vector_size(LANES), may_alias));
typedef int8_t Counts __attribute__((vector_size(LANES), may_alias));
typedef uint64_t Limbs __attribute__((vector_size(LANES), may_alias));

enum { VECTOR_LIMBS = LANES / 8, LINE_VECTORS = LINE_LIMBS / VECTOR_LIMBS };

INLINE Bytes splat(uint8_t value) { return (Bytes){0} + value; }

INLINE Bytes load(const uint8_t *aligned) { return *(const Bytes *)aligned; }

INLINE size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* Call with the length as a constant where it is a common one, so that loops over positions
 * unroll and their vectors stay in registers. */
#define WITH_LENGTH(function, length, ...)        \
    switch (length) {                             \
    case 5: function(5, __VA_ARGS__); break;      \
    case 6: function(6, __VA_ARGS__); break;      \
    case 7: function(7, __VA_ARGS__); break;      \
    case 8: function(8, __VA_ARGS__); break;      \
    default: function(length, __VA_ARGS__);       \
    }
