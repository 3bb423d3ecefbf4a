# Stopping long work early: by the byte of a tasks.StopFlag, or at a deadline.

from libc.stdint cimport uint8_t

from wordlesim._native.platform cimport wall_seconds


cdef extern from * nogil:
    uint8_t __atomic_load_n(const uint8_t *value, int order)
    int __ATOMIC_RELAXED


cdef struct StopCondition:
    const uint8_t *flag  # borrowed for the length of one call
    double deadline


cdef inline bint stopped(const uint8_t *flag) noexcept nogil:
    return __atomic_load_n(flag, __ATOMIC_RELAXED)


cdef inline int stop_now() except -1 with gil:
    from wordlesim._base.tasks import Stopped
    raise Stopped()


cdef inline int check_stop(StopCondition condition) except -1 nogil:
    if stopped(condition.flag) or wall_seconds() > condition.deadline:
        stop_now()
    return 0
