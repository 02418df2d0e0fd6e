#include "fuzz/confine.h"

#include "support/support.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Empty folders may be removed anywhere, since the scratch folder removes itself. */
static const uint64_t WRITING = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                                LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                                LANDLOCK_ACCESS_FS_MAKE_SYM | LANDLOCK_ACCESS_FS_REFER;

static void forbid_sockets(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    assert_int_equal(seccomp_rule_add(filter, SCMP_ACT_KILL_PROCESS, SCMP_SYS(socket), 0), 0);
    assert_int_equal(seccomp_load(filter), 0);
    seccomp_release(filter);
}

static void allow_writing(int ruleset, const char *folder) {
    const struct landlock_path_beneath_attr rule = {WRITING, open(folder, O_PATH | O_CLOEXEC)};
    assert_int_equal(syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
                     0);
    close(rule.parent_fd);
}

void fuzz_confine(void) {
    forbid_sockets();
    const struct landlock_ruleset_attr rights = {.handled_access_fs = WRITING};
    const int ruleset = (int)syscall(SYS_landlock_create_ruleset, &rights, sizeof rights, 0);
    if (ruleset < 0) {
        print_message("this kernel has no Landlock, so writing is not confined\n");
        return;
    }
    allow_writing(ruleset, scratch_path("").text);
    allow_writing(ruleset, ".");
    assert_int_equal(syscall(SYS_landlock_restrict_self, ruleset, 0), 0);
    close(ruleset);
}
