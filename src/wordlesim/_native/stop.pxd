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


cdef inline int check_stop(StopCondition stop_condition) except -1 nogil:
    if stopped(stop_condition.flag) or wall_seconds() > stop_condition.deadline:
        with gil:
            from wordlesim._base.tasks import Stopped
            raise Stopped()
    return 0
