/* A host that reads a kernel's results in managed or pinned memory without waiting would always get
 * them here, since work runs at once. So until it has waited, such memory is protected, and its
 * first touch of each page is checked like any other access. */
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "cuda/emulator/machine/machine.h"

static Allocation **watched;
static size_t watched_count;
static bool is_protecting;
static struct sigaction earlier_action;

static void protect(const Allocation *allocation, int protection) {
    mprotect(allocation->bytes, allocation->size, protection);
}

static bool is_write(const ucontext_t *context) {
#ifdef __x86_64__
    return context->uc_mcontext.gregs[REG_ERR] & 2;
#else
    return (void)context, false;
#endif
}

/* The fault is the program's own doing, at a place where it called nothing of ours. */
// NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp)
static void on_fault(int number, siginfo_t *info, void *context) {
    uintptr_t address = (uintptr_t)info->si_addr, page = (uintptr_t)sysconf(_SC_PAGESIZE);
    pthread_mutex_lock(&machine_lock);
    Allocation *allocation = allocation_at(address);
    if (allocation && allocation->bytes && allocation->kind != MEMORY_REGISTERED) {
        host_work_begin();
        if (contains(allocation, address, 1))
            check_range(allocation, address - allocation->address, 1, is_write(context));
        mprotect(host_pointer(address / page * page), page, PROT_READ | PROT_WRITE);
    } else {
        sigaction(number, &earlier_action, NULL);
    }
    pthread_mutex_unlock(&machine_lock);
}
// NOLINTEND(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp)

void watch(Allocation *allocation) {
    allocation->last_use = current_work()->last;
    /* Registered memory shares its pages with anything at all. */
    if (allocation->is_watched || allocation->kind == MEMORY_REGISTERED)
        return;
    watched = must_grow(watched, watched_count, watched_count + 1, sizeof *watched);
    watched[watched_count++] = allocation;
    allocation->is_watched = true;
}

void unwatch(Allocation *allocation) {
    for (size_t k = 0; allocation->is_watched && k < watched_count; k++)
        if (watched[k] == allocation) {
            watched[k] = watched[--watched_count];
            allocation->is_watched = false;
        }
}

void unwatch_finished(void) {
    for (size_t k = watched_count; k-- > 0;)
        if (watched[k]->last_use < retired_serial)
            unwatch(watched[k]);
}

void pause_watching(void) {
    for (size_t k = 0; is_protecting && k < watched_count; k++)
        protect(watched[k], PROT_READ | PROT_WRITE);
    is_protecting = false;
}

void resume_watching(void) {
    static bool has_handler;
    if (watched_count > 0 && !has_handler) {
        struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
        has_handler = sigaction(SIGSEGV, &action, &earlier_action) == 0;
    }
    for (size_t k = 0; k < watched_count; k++)
        protect(watched[k], PROT_NONE);
    is_protecting = true;
}
