#include "common/platform/system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <malloc.h>
#include <process.h>
#include <stdlib.h>
#include <windows.h>

double clock_now(void)
{
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

void *memory_aligned(size_t alignment, size_t bytes) { return _aligned_malloc(bytes, alignment); }

void memory_free(void *memory) { _aligned_free(memory); }

/* Large pages would need a privilege that users do not have. */
void *memory_map(size_t bytes)
{
    return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void memory_unmap(void *memory, size_t bytes)
{
    (void)bytes;
    VirtualFree(memory, 0, MEM_RELEASE);
}

struct Thread {
    void (*run)(void *argument);
    void *argument;
    HANDLE handle;
};

static unsigned __stdcall run_thread(void *self)
{
    Thread *thread = self;
    thread->run(thread->argument);
    return 0;
}

Thread *thread_start(void (*run)(void *argument), void *argument)
{
    Thread *thread = malloc(sizeof *thread);
    if (thread) {
        *thread = (Thread){.run = run, .argument = argument};
        thread->handle = (HANDLE)_beginthreadex(NULL, THREAD_STACK_BYTES, run_thread, thread,
                                                STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        if (thread->handle)
            return thread;
    }
    free(thread);
    return NULL;
}

bool thread_finish(Thread *thread, double seconds)
{
    if (WaitForSingleObject(thread->handle, (DWORD)(1000 * seconds)) != WAIT_OBJECT_0)
        return false;
    CloseHandle(thread->handle);
    free(thread);
    return true;
}

/* Python's threads reserve megabytes here, whatever size is asked for. */
bool thread_stack_is_small(void) { return false; }

void thread_yield(void) { SwitchToThread(); }

uintptr_t thread_identity(void) { return GetCurrentThreadId(); }
#endif
