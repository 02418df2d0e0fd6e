#include "support/support.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/sequence.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static const brume_bytes abc = {"abc", 3};

static void bytes_come_back_read_or_mapped(void **state) {
    (void)state;
    const test_path path = scratch_path("round trip");
    brume_error error;
    brume_writer contents;
    brume_bytes mapping;
    assert_succeeds(brume_file_write(path.text, abc, &error), error);
    assert_false(brume_file_read(path.text, 2, &contents, &error));
    assert_int_equal(error.code, BRUME_ERROR_LIMIT);
    assert_succeeds(brume_file_read(path.text, 3, &contents, &error), error);
    assert_succeeds(brume_file_map(path.text, &mapping, &error), error);

    assert_succeeds(brume_file_write(path.text, (brume_bytes){0}, &error), error);
    assert_true(contents.count == 3 && mapping.size == 3);
    assert_memory_equal(contents.items, "abc", 3);
    assert_memory_equal(mapping.data, "abc", 3);
    free(contents.items);
    brume_file_unmap(mapping);
    assert_succeeds(brume_file_map(path.text, &mapping, &error), error);
    assert_int_equal(mapping.size, 0);
}

static void folders_are_made_but_are_no_files(void **state) {
    (void)state;
    const test_path folder = scratch_path("one/two//three");
    brume_error error;
    brume_bytes mapping;
    assert_succeeds(brume_folder_create(folder.text, &error), error);
    assert_succeeds(brume_folder_create(folder.text, &error), error);
    assert_false(brume_file_map(folder.text, &mapping, &error));
    assert_contains(error.message, "three: is a folder");
    assert_false(brume_file_write(folder.text, abc, &error));
    assert_contains(error.message, "three: is a folder");

    const test_path file = scratch_path("one/file");
    assert_succeeds(brume_file_write(file.text, abc, &error), error);
    assert_false(brume_folder_create(file.text, &error));
    assert_false(brume_file_write(scratch_path("absent/out.png").text, abc, &error));
    assert_contains(error.message, "absent/out.png: cannot write: No such file");
}

static void a_draft_appears_only_when_committed(void **state) {
    (void)state;
    const test_path folder = scratch_path("drafts"), path = scratch_path("drafts/out.png");
    brume_error error;
    brume_draft draft;
    assert_succeeds(brume_folder_create(folder.text, &error), error);
    assert_succeeds(brume_draft_begin(path.text, &draft, &error), error);
    assert_true(brume_path_has_extension(draft.temporary_path, ".png"));
    brume_draft_discard(&draft);
    brume_draft_discard(&draft);

    const mode_t previous_mask = umask(027);
    assert_succeeds(brume_draft_begin(path.text, &draft, &error), error);
    umask(previous_mask);
    struct stat status;
    assert_int_equal(stat(path.text, &status), -1);
    assert_succeeds(brume_draft_commit(&draft, &error), error);
    assert_int_equal(stat(path.text, &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0640);
    assert_int_equal(unlink(path.text), 0);
    assert_int_equal(rmdir(folder.text), 0);
}

static void pipes_and_links_are_written_through(void **state) {
    (void)state;
    const test_path pipe = scratch_path("pipe"), link = scratch_path("link");
    brume_error error;
    brume_draft draft;
    assert_int_equal(mkfifo(pipe.text, 0600), 0);
    const int reader = open(pipe.text, O_RDONLY | O_NONBLOCK);
    assert_succeeds(brume_draft_begin(pipe.text, &draft, &error), error);
    brume_draft_discard(&draft);
    assert_succeeds(brume_file_write(pipe.text, abc, &error), error);
    char text[8] = "";
    assert_int_equal(read(reader, text, sizeof text), 3);
    close(reader);

    const test_path target = scratch_path("target");
    assert_succeeds(brume_file_write(target.text, (brume_bytes){0}, &error), error);
    assert_int_equal(symlink("target", link.text), 0);
    assert_succeeds(brume_file_write(link.text, abc, &error), error);
    struct stat status;
    assert_int_equal(stat(target.text, &status), 0);
    assert_int_equal(status.st_size, 3);
}

static void a_replaced_file_keeps_its_protection(void **state) {
    (void)state;
    const test_path path = scratch_path("private");
    brume_error error;
    assert_int_equal(close(creat(path.text, 0600)), 0);
    assert_succeeds(brume_file_write(path.text, abc, &error), error);
    struct stat status;
    assert_int_equal(stat(path.text, &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0600);

    assert_int_equal(chmod(path.text, 0400), 0);
    if (fork() == 0) {
        /* Without its capabilities, root too is bound by permissions. */
        struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
        syscall(SYS_capset, &(struct __user_cap_header_struct){_LINUX_CAPABILITY_VERSION_3, 0},
                none);
        _exit(brume_file_write(path.text, (brume_bytes){0}, &error));
    }
    int was_written;
    wait(&was_written);
    assert_int_equal(was_written, 0);
}

static void paths_are_split_and_joined(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a/b.gltf", "c.bin", "a/c.bin"}, {"b.gltf", "../c", "../c"}, {"a/b", "/c", "/c"}};
    for (size_t i = 0; i < BRUME_COUNT(cases); i++) {
        char *path = brume_path_beside(cases[i][0], cases[i][1]);
        assert_string_equal(path, cases[i][2]);
        free(path);
    }
    assert_string_equal(brume_path_name("a.b/c"), "c");
    assert_true(brume_path_has_extension("a.GLB", ".glb"));
    assert_false(brume_path_has_extension("glb", ".glb"));
}

static void only_a_placeholder_gets_the_number(void **state) {
    (void)state;
    const char *const names[][2] = {
        {"a_####.png", "a_0007.png"},     {"a_#.png", "a_7.png"},
        {"a_##left.png", "a_07left.png"}, {"%03d_a.png", "007_a.png"},
        {"a.$F2.png", "a.07.png"},        {"a_##_take#2.png", "a_07_take#2.png"},
        {"take#2.png", "take#2.png"},     {"my%20dog.png", "my%20dog.png"},
        {"$Fox.png", "$Fox.png"},         {"##/a.png", "##/a.png"},
    };
    for (size_t i = 0; i < BRUME_COUNT(names); i++) {
        char *name = brume_sequence_name(names[i][0], 7);
        assert_string_equal(name, names[i][1]);
        assert_int_equal(brume_sequence_is_pattern(names[i][0]), strcmp(name, names[i][0]) != 0);
        free(name);
    }
}

static void a_frame_gives_the_pattern_of_its_sequence(void **state) {
    (void)state;
    static const char *const names[][2] = {
        {"v2/puff_0012.vdb", "v2/puff_####.vdb"},
        {"take3_7_low.VDB", "take3_####_low.VDB"},
        {"v2/puff.vdb", "v2/puff.vdb"},
        {"crate2.glb", "crate2.glb"},
    };
    for (size_t i = 0; i < BRUME_COUNT(names); i++) {
        char *pattern = brume_sequence_pattern(names[i][0], ".vdb");
        assert_string_equal(pattern, names[i][1]);
        free(pattern);
    }
}

static void hashes_are_blake2b(void **state) {
    (void)state;
    /* From `printf abc | b2sum -l 256`. */
    assert_string_equal(brume_hash_to_text(brume_hash_bytes(abc)).text,
                        "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
    uint64_t seed = 1;
    brume_writer noise = {0};
    while (noise.count < 1000001)
        brume_array_push(&noise, (uint8_t)(256 * random_unit(&seed)));
    const test_path path = scratch_path("noise");
    brume_error error;
    assert_succeeds(brume_file_write(path.text, brume_writer_bytes(&noise), &error), error);
    const int file = open(path.text, O_RDONLY);
    brume_hash hash;
    assert_true(brume_hash_file(file, &hash));
    assert_true(brume_hash_equal(hash, brume_hash_bytes(brume_writer_bytes(&noise))));
    assert_false(brume_hash_equal(hash, brume_hash_bytes(abc)));
    close(file);
    free(noise.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_come_back_read_or_mapped),
        cmocka_unit_test(folders_are_made_but_are_no_files),
        cmocka_unit_test(a_draft_appears_only_when_committed),
        cmocka_unit_test(pipes_and_links_are_written_through),
        cmocka_unit_test(a_replaced_file_keeps_its_protection),
        cmocka_unit_test(paths_are_split_and_joined),
        cmocka_unit_test(only_a_placeholder_gets_the_number),
        cmocka_unit_test(a_frame_gives_the_pattern_of_its_sequence),
        cmocka_unit_test(hashes_are_blake2b),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
