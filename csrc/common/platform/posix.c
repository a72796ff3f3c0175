/* Linux, macOS and WebAssembly. */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include "common/platform/system.h"

#ifndef _WIN32
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#ifdef __linux__
#include <sys/syscall.h>
#include <unistd.h>
#endif

enum { NANOSECONDS = 1000000000 };

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void *memory_aligned(size_t alignment, size_t bytes)
{
    void *memory;
    alignment = alignment < sizeof memory ? sizeof memory : alignment;
    return posix_memalign(&memory, alignment, bytes) == 0 ? memory : NULL;
}

void memory_free(void *memory) { free(memory); }

void *memory_map(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE); /* page faults would otherwise rival the search */
#endif
    return memory;
}

void memory_unmap(void *memory, size_t bytes) { munmap(memory, bytes); }

/* POSIX has no join with a time limit, so the thread says when it is done. */
struct Thread {
    void (*run)(void *argument);
    void *argument;
    pthread_t handle;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool done;
};

static void *run_and_tell(void *self)
{
    Thread *thread = self;
    thread->run(thread->argument);
    pthread_mutex_lock(&thread->lock);
    thread->done = true;
    pthread_cond_signal(&thread->ended);
    pthread_mutex_unlock(&thread->lock);
    return NULL;
}

Thread *thread_start(void (*run)(void *argument), void *argument)
{
    Thread *thread = malloc(sizeof *thread);
    pthread_attr_t attributes;
    if (thread && pthread_attr_init(&attributes) == 0) {
        *thread = (Thread){.run = run,
                           .argument = argument,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .ended = PTHREAD_COND_INITIALIZER};
        pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
        int error = pthread_create(&thread->handle, &attributes, run_and_tell, thread);
        pthread_attr_destroy(&attributes);
        if (!error)
            return thread;
    }
    free(thread);
    return NULL;
}

bool thread_finish(Thread *thread, double seconds)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    int64_t nanoseconds = until.tv_nsec + (int64_t)(seconds * NANOSECONDS);
    until.tv_sec += nanoseconds / NANOSECONDS;
    until.tv_nsec = (long)(nanoseconds % NANOSECONDS);

    pthread_mutex_lock(&thread->lock);
    if (!thread->done)
        pthread_cond_timedwait(&thread->ended, &thread->lock, &until);
    bool done = thread->done;
    pthread_mutex_unlock(&thread->lock);
    if (done) {
        pthread_join(thread->handle, NULL);
        pthread_cond_destroy(&thread->ended);
        pthread_mutex_destroy(&thread->lock);
        free(thread);
    }
    return done;
}

#if defined(__linux__)
static size_t stack_bytes(void)
{
    static _Thread_local size_t bytes;
    pthread_attr_t attributes;
    if (bytes)
        return bytes;
    bytes = THREAD_STACK_BYTES;
    /* The first thread's stack grows, and musl would report only what it has so far. */
    if (syscall(SYS_gettid) != getpid() && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstacksize(&attributes, &bytes);
        pthread_attr_destroy(&attributes);
    }
    return bytes;
}
#elif defined(__APPLE__)
static size_t stack_bytes(void) { return pthread_get_stacksize_np(pthread_self()); }
#else
static size_t stack_bytes(void) { return THREAD_STACK_BYTES; }
#endif

bool thread_stack_is_small(void) { return stack_bytes() < THREAD_STACK_BYTES / 4; }

void thread_yield(void) { sched_yield(); }

uintptr_t thread_identity(void) { return (uintptr_t)pthread_self(); }
#endif
