/* A seccomp filter allows no call that takes a path, which is enough by itself. Landlock is a
 * second wall where the kernel has it. Alone it would still show which paths exist. */
#include "store/sandbox.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

/* clang-format off */
static const char *const allowed_calls[] = {
    "read", "readv", "pread64", "write", "writev", "lseek", "close", "fstat", "sendmsg", "recvmsg",
    "brk", "mmap", "mremap", "munmap", "mprotect", "madvise",
    "futex", "set_robust_list", "rseq", "membarrier", "sched_yield", "sched_getaffinity", "getcpu",
    "getpid", "gettid", "getrlimit", "getrusage", "sysinfo", "getrandom",
    "clock_gettime", "clock_getres", "gettimeofday", "time", "nanosleep", "clock_nanosleep",
    "rt_sigaction", "rt_sigreturn", "sigaltstack", "restart_syscall", "exit", "exit_group",
};
/* clang-format on */

/* Those by which the C library opens and examines files. */
static const char *const emulated_calls[] = {"openat", "newfstatat", "access", "faccessat"};

/* A signal handler has no other way to it. */
static brume_sandbox_open_function *open_instead;

typedef union call_word {
    long number;
    void *pointer;
} call_word;

typedef struct trapped_call {
    call_word arguments[3];
    void *result;
} trapped_call;

static trapped_call read_registers(mcontext_t *machine) {
#if defined(__x86_64__)
    greg_t *registers = machine->gregs;
    return (trapped_call){{{registers[REG_RDI]}, {registers[REG_RSI]}, {registers[REG_RDX]}},
                          &registers[REG_RAX]};
#elif defined(__aarch64__)
    unsigned long long *registers = machine->regs;
    return (trapped_call){{{registers[0]}, {registers[1]}, {registers[2]}}, &registers[0]};
#else
#error "The sandbox does not know this processor's registers."
#endif
}

static long examine(int file, void *status) {
    return syscall(SYS_fstat, file, status) == 0 ? 0 : -errno;
}

/* Gives what the kernel would: the result, or a negated errno. */
static long emulate(int call, const call_word *arguments) {
    const bool has_folder = call == SYS_openat || call == SYS_newfstatat || call == SYS_faccessat;
    const char *path = arguments[has_folder].pointer;
    if (call == SYS_newfstatat && (!path || !path[0]))
        return examine((int)arguments[0].number, arguments[2].pointer);
    if (call == SYS_openat && (arguments[2].number & O_ACCMODE) != O_RDONLY)
        return -EROFS;
    const int file = open_instead(path);
    if (file < 0)
        return -ENOENT;
    if (call == SYS_openat)
        return file;
    const long result = call == SYS_newfstatat ? examine(file, arguments[2].pointer) : 0;
    close(file);
    return result;
}

static void on_trap(int signal_number, siginfo_t *information, void *context) {
    (void)signal_number;
    const int kept_errno = errno;
    const trapped_call call = read_registers(&((ucontext_t *)context)->uc_mcontext);
    const long result = emulate(information->si_syscall, call.arguments);
    memcpy(call.result, &result, sizeof result);
    errno = kept_errno;
}

/* A ruleset with no rules denies all the rights that it handles: here, those of every version. */
static void deny_all_files(void) {
    const struct landlock_ruleset_attr rights = {.handled_access_fs =
                                                     (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1};
    const int ruleset = (int)syscall(SYS_landlock_create_ruleset, &rights, sizeof rights, 0);
    if (ruleset < 0)
        return;
    syscall(SYS_landlock_restrict_self, ruleset, 0);
    close(ruleset);
}

static bool add_rules(scmp_filter_ctx filter, uint32_t action, const char *const *names,
                      size_t count) {
    for (size_t i = 0; i < count; i++)
        if (seccomp_rule_add(filter, action, seccomp_syscall_resolve_name(names[i]), 0) != 0)
            return false;
    return true;
}

static bool allow_if(scmp_filter_ctx filter, int call, struct scmp_arg_cmp condition) {
    return seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, 1, &condition) == 0;
}

/* Other calls seem not to exist, so that the C library falls back to older ones. Blocking signals
 * only seems to work, because a trap that is blocked ends the process. */
static bool filter_calls(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    const bool succeeded =
        filter && add_rules(filter, SCMP_ACT_ALLOW, allowed_calls, BRUME_COUNT(allowed_calls)) &&
        add_rules(filter, SCMP_ACT_TRAP, emulated_calls, BRUME_COUNT(emulated_calls)) &&
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(0), SCMP_SYS(rt_sigprocmask), 0) == 0 &&
        allow_if(filter, SCMP_SYS(clone),
                 SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD)) &&
        allow_if(filter, SCMP_SYS(tgkill), SCMP_A0(SCMP_CMP_EQ, getpid(), 0)) &&
        allow_if(filter, SCMP_SYS(prlimit64), SCMP_A2(SCMP_CMP_EQ, 0, 0)) &&
        seccomp_load(filter) == 0;
    seccomp_release(filter);
    return succeeded;
}

bool brume_sandbox_enter(brume_sandbox_open_function *open_file, brume_error *error) {
    open_instead = open_file;
    sigaction(SIGSYS, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, NULL);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    deny_all_files();
    return filter_calls() ||
           brume_fail(error, BRUME_ERROR_PROCESS,
                      "cannot confine the transcoder: this system refuses seccomp filters");
}
