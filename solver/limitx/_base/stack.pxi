# Searches need more stack than some threads have: musl gives them 128 KiB.

cdef extern from "common/platform/system.h" nogil:
    ctypedef struct Thread:
        pass
    bint thread_stack_is_small()
    Thread *thread_start(void (*run)(void *argument) noexcept nogil, void *argument)
    bint thread_finish(Thread *thread, double seconds)


cdef void make_call(void *call) noexcept with gil:
    cdef list state = <list>call
    function, arguments, keywords = state
    try:
        state[:] = function(*arguments, **keywords), None
    except BaseException as error:
        state[:] = None, error


cdef roomy(function):
    """A decorator: where the stack is small, the call is made on a thread of our own."""

    def call(*arguments, **keywords):
        if not thread_stack_is_small():
            return function(*arguments, **keywords)
        state = [function, arguments, keywords]
        cdef Thread *thread = thread_start(make_call, <void *>state)
        if thread == NULL:
            raise MemoryError("the search could not get the thread it needs")
        with nogil:
            while not thread_finish(thread, 1):
                pass
        result, error = state
        if error is not None:
            raise error
        return result

    return call
