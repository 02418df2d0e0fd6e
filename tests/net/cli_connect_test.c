/* A scene gives the same picture from its files, from a service, and as a live world. */
#include "cli/fixture.h"

#include "support/vdb_writer.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define SMALL "--size", "48x32", "--samples", "1", "--gi", "sky", "--exposure", "0"

static pid_t server;
static char urls[2][256]; /* the service's, and the world's */

static double puff(brume_dvec3 point) {
    return fmax(1 - brume_dvec3_length(point), 0);
}

/* The members name the model and the volume. */
static void write_scene(const char *name, const char *model, const char *volume) {
    FILE *file = fopen(name, "w");
    fprintf(file,
            "{\"camera\": {\"position\": [3, 3, 7], \"target\": [0, 0, 0]},"
            " \"models\": [{%s, \"position\": [-2, 0, 0], \"rotation\": [0, 20, 0]}],"
            " \"volumes\": [{%s, \"position\": [1, 0, 0], \"density\": 4}],"
            " \"lights\": [{\"type\": \"sun\", \"direction\": [-1, -2, -1], \"intensity\": 3}],"
            " \"sky\": {\"color\": [0.1, 0.2, 0.3]}}",
            model, volume);
    fclose(file);
}

static int start_server(void **state) {
    enter_scratch_folder(state);
    setenv("BRUME_TOKEN", "open-sesame", true);
    VDB_WRITE("puff.vdb", {"density", .first = {-9, -9, -9}, .last = {9, 9, 9}, .field = puff,
                           .volume_from_voxel = vdb_voxels_of_size(0.125)});
    write_scene("local.json", "\"file\": \"box.obj\"", "\"file\": \"puff.vdb\"");
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    if ((server = fork()) == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(brume_program, brume_program, "serve", "--world", "local.json", "--port", "0", NULL);
        _exit(1);
    }
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    assert_int_equal(fscanf(output, "%255s %255s", urls[0], urls[1]), 2);
    fclose(output);
    assert_done(BRUME("render", "local.json", SMALL, "-o", "local.exr"));
    return 0;
}

static int stop_server(void **state) {
    (void)state;
    int status;
    kill(server, SIGTERM);
    return waitpid(server, &status, 0) != server || status != 0;
}

static void assert_like_local(const char *path, double tolerance) {
    const brume_float_image local = read_linear("local.exr"), other = read_linear(path);
    double difference = 0, sum = 0;
    for (uint32_t y = 0; y < local.height; y++)
        for (uint32_t x = 0; x < local.width; x++) {
            difference += fabsf(*pixel_at(&local, x, y) - *pixel_at(&other, x, y));
            sum += *pixel_at(&local, x, y);
        }
    assert_near(difference / sum, 0, tolerance);
    free(local.rgb);
    free(other.rgb);
}

static void a_scene_names_assets(void **state) {
    (void)state;
    const char *const files[] = {"box.obj", "puff.vdb"};
    char *members[2];
    for (int index = 0; index < 2; index++) {
        char *url = brume_format("%s/v1/assets/thing%d", urls[0], index);
        const program_run run = BRUME("publish", files[index], url);
        assert_int_equal(run.status, 0);
        members[index] =
            brume_format("\"asset\": \"%.*s\"", (int)strcspn(run.output, "\n"), run.output);
        free(url);
    }
    write_scene("remote.json", members[0], members[1]);
    assert_done(ENV("BRUME_CACHE=other-store", brume_program, "render", "remote.json", SMALL, "-o",
                    "remote.exr"));
    assert_like_local("remote.exr", 0);
    free(members[0]);
    free(members[1]);
}

static void a_guest_sees_the_hosts_scene(void **state) {
    (void)state;
    assert_done(ENV("BRUME_CACHE=guest-store", "BRUME_TOKEN=", brume_program, "render", "--connect",
                    urls[0], SMALL, "-o", "guest.exr"));
    assert_like_local("guest.exr", 0.002);
    char *absent = brume_format("%s2", urls[1]);
    assert_refused(BRUME("render", "--connect", absent, SMALL, "-o", "out.exr"), 1, "nobody hosts");
    free(absent);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_names_assets),
        cmocka_unit_test(a_guest_sees_the_hosts_scene),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}
