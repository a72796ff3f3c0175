/* All that the core needs of the operating system. posix.c and windows.c each supply it. */
#ifndef LIMITX_COMMON_SYSTEM_H
#define LIMITX_COMMON_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Seconds on a monotonic clock. */
double clock_now(void);

/* `alignment` is a power of two. NULL when out of memory; otherwise release it with memory_free(),
 * as Windows cannot free() it. */
void *memory_aligned(size_t alignment, size_t bytes);
void memory_free(void *memory);

/* Zeroed pages straight from the system, huge ones if it offers them. NULL when out of memory. */
void *memory_map(size_t bytes);
void memory_unmap(void *memory, size_t bytes);

/* Workers keep whole search paths on their stacks, and some systems default to 128 KiB. */
enum { THREAD_STACK_BYTES = 8 << 20 };

/* Whether the calling thread has too little stack for a search. */
bool thread_stack_is_small(void);

typedef struct Thread Thread;

/* NULL if it cannot start. */
Thread *thread_start(void (*run)(void *argument), void *argument);

/* Waits up to `seconds` for the thread to end. If it has, releases it and returns true. */
bool thread_finish(Thread *thread, double seconds);

/* Lets another thread run, if one is waiting. */
void thread_yield(void);

/* Differs between any two running threads. */
uintptr_t thread_identity(void);

#endif
