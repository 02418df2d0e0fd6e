/* All that release 0.1 declared is still there, in the same place and with the same type. Linking
 * shows that the shared libraries have the functions. */
#include "support/support.h"

#include <brume/brume.h>
#include <brume/net.h>
#include <brume/vulkan.h>

typedef struct promise {
    const char *name;
    bool is_kept;
    void (*function)(void);
} promise;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and members' names. */
#define FIXED(type, size) {"the size of " #type, sizeof(type) == (size), NULL},
#define MEMBER(type, member, offset, size)                                                         \
    {#type "." #member, offsetof(type, member) == (offset) && sizeof((type *)0)->member == (size), \
     NULL},
#define CONSTANT(name, value) {#name, name == (value), NULL},
#define FUNCTION(name, type)                                                                       \
    {#name, __builtin_types_compatible_p(__typeof__(name), type), (void (*)(void))name},
/* NOLINTEND(bugprone-macro-parentheses) */

/* It is not static, so that no optimiser drops the functions' addresses. */
const promise promises[] = {
#include "compatibility/0.1/interface.def"
};

static void the_first_interface_is_kept(void **state) {
    (void)state;
    for (size_t index = 0; index < BRUME_COUNT(promises); index++)
        if (!promises[index].is_kept)
            fail_msg("%s has changed, which breaks programs built with 0.1", promises[index].name);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_first_interface_is_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
