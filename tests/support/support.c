#include "support/support.h"

#include "base/file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char scratch_folder[] = "/tmp/brume-test-XXXXXX";
static pid_t scratch_owner;

static void remove_scratch_folder(void) {
    if (getpid() == scratch_owner)
        brume_folder_remove(scratch_folder);
}

test_path scratch_path(const char *name) {
    if (!scratch_owner) {
        assert_non_null(mkdtemp(scratch_folder));
        scratch_owner = getpid();
        atexit(remove_scratch_folder);
    }
    test_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", scratch_folder, name);
    return path;
}

test_path shared_path(const char *name) {
    test_path path;
    snprintf(path.text, sizeof path.text, "%s/../shared/%s", BRUME_SOURCE_FOLDER, name);
    if (access(path.text, R_OK) != 0) {
        print_message("skipped: needs ../shared/%s\n", name);
        skip();
    }
    return path;
}

void skip_if_sanitized(void) {
#ifdef __SANITIZE_ADDRESS__
    print_message("skipped: too slow under the sanitizers\n");
    skip();
#endif
}

static void append_message(void *user, brume_log_level level, const char *message) {
    (void)level;
    captured_log *captured = user;
    const size_t length = strlen(captured->text);
    snprintf(captured->text + length, sizeof captured->text - length, "%s\n", message);
}

void capture_log(captured_log *captured) {
    *captured = (captured_log){.log = {.message = append_message, .user = captured}};
}

/* Knuth's 64-bit linear congruential generator; only its high bits are good. */
double random_unit(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (double)(*state >> 11) * 0x1p-53;
}

void check_near(double value, double expected, double tolerance, const char *expression,
                const char *file, int line) {
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%s is %.9g, not within %g of %.9g\n", expression, value, tolerance, expected);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("\"%s\" is not in \"%s\"\n", part, text);
    _fail(file, line);
}

void check_succeeded(bool succeeded, const brume_error *error, const char *file, int line) {
    if (succeeded)
        return;
    print_error("%s\n", error->message);
    _fail(file, line);
}

bool shaders_are_instrumented(void) {
    const char *validation = getenv("BRUME_VALIDATE");
    return validation && strcmp(validation, "gpu") == 0;
}
