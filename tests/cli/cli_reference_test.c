/* The manual page and the completions, through the programs that read them. */
#include "cli/fixture.h"

static void save_reference(const char *form) {
    assert_done(RUN_PROGRAM("sh", "-c", "\"$0\" options --as \"$1\" >\"$1\"", brume_program, form));
}

static void test_the_manual_page_is_sound_roff(void **state) {
    (void)state;
    save_reference("man");
    const program_run run =
        RUN_PROGRAM("groff", "-man", "-Tutf8", "-P-cbou", "-ww", "-rLL=200n", "man");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.errors, "");
    assert_contains(run.output, "brume simulate SCENE -o OUT");
    assert_contains(run.output, "--volume-step-voxels VALUE");
}

/* The words end with the one that is being typed. */
#define COMPLETE(...) RUN_PROGRAM("bash", "-c", completing, "bash", "brume", __VA_ARGS__).output
static const char completing[] =
    ". ./bash; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1));"
    "_brume brume \"${@: -1}\" \"${@: -2:1}\"; echo \"${COMPREPLY[*]}\"";

static void test_bash_completes_commands_flags_and_choices(void **state) {
    (void)state;
    save_reference("bash");
    assert_string_equal(COMPLETE("s"), "simulate slim serve\n");
    assert_string_equal(COMPLETE("render", "--re"), "--resume --render-scale --reference\n");
    assert_string_equal(COMPLETE("info", "--re"), "\n");
    assert_string_equal(COMPLETE("render", "--tone-map", "n"), "neutral none\n");
    assert_string_equal(COMPLETE("render", "ha"), "\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_manual_page_is_sound_roff),
        cmocka_unit_test(test_bash_completes_commands_flags_and_choices),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
