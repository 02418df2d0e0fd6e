/* A host and a guest in one process, with a relay between them and a clock of their own. */
#include "fixture.h"
#include "relay.h"

#include "net/socket.h"

#include <math.h>
#include <unistd.h>

static brume_context *server, *client;
static brume_host *host;
static brume_guest *guest;
static relay network;
static double clock_seconds;
static brume_material paint;
static brume_group cart;

static brume_host_info host_info(void) {
    brume_host_info info = {.struct_size = sizeof info};
    MUST(brume_host_describe(host, &info));
    return info;
}

static brume_guest_info guest_info(void) {
    brume_guest_info info = {.struct_size = sizeof info};
    MUST(brume_guest_describe(guest, &info));
    return info;
}

static void tick(void) {
    clock_seconds += 1.0 / 60;
    MUST(brume_scene_set_time(server, clock_seconds));
    MUST(brume_host_update(host, clock_seconds));
    if (!guest)
        return;
    relay_run(&network, clock_seconds);
    MUST(brume_guest_update(guest, clock_seconds, (brume_camera){0}));
    relay_run(&network, clock_seconds);
}

static void run_for(double seconds) {
    for (int frame = 0; frame < 60 * seconds; frame++)
        tick();
}

/* The reliable route takes real time. */
static void settle(void) {
    for (int calm_frames = 0; calm_frames < 60; calm_frames++) {
        tick();
        if (!host_info().is_announced || (guest && !guest_info().is_ready)) {
            calm_frames = 0;
            usleep(2000);
        }
    }
}

static void open_host(uint32_t port) {
    MUST(brume_host_create(server,
                           SIZED(host_desc, .url = url_of("/v1/worlds/yard").text, .token = TOKEN,
                                 .port = port, .bits_per_second = 64000),
                           &host));
}

static int open_both(void **state) {
    (void)state;
    start_service((brume_service_desc){0});
    client = create_context();
    server = create_context();
    MUST(brume_material_create(server, SIZED(material_desc, .color = {1, 0, 0}), &paint));
    cart = add_group("cart", 6, paint);
    open_host(0);
    settle();
    network = relay_open(host_info().port);
    network.delay_seconds = 0.05;
    MUST(brume_guest_create(
        client, SIZED(guest_desc, .url = url_of("/v1/worlds/yard").text, .port = network.port),
        &guest));
    settle();
    return 0;
}

static int close_both(void **state) {
    brume_guest_destroy(guest);
    guest = NULL;
    brume_host_destroy(host);
    relay_close(&network);
    brume_context_destroy(client);
    brume_context_destroy(server);
    return stop_service(state);
}

/* Its label is null if there is none. */
static brume_replica_info find(const char *label) {
    brume_replica_info info = {.struct_size = sizeof info};
    for (uint32_t index = 0; index < guest_info().replica_count; index++) {
        MUST(brume_guest_replica(guest, index, &info));
        if (strcmp(info.label, label) == 0)
            return info;
    }
    return (brume_replica_info){0};
}

static const brume_snapshot *seen_from(double z) {
    brume_viewer viewer = {
        .camera = {brume_affine_identity(), .fx = 1000, .fy = 1000, .cx = 500, .cy = 500},
        .fire_lamp_count = 1,
        .waits = true,
        .width = 1000,
        .height = 1000,
        .budget = {1000000, 1 << 30, 1}};
    viewer.camera.world_from_camera.rows[2][3] = z;
    brume_world_set_viewer(client->world, &viewer);
    brume_error error;
    const brume_snapshot *snapshot = brume_world_snapshot(client->world, &error);
    assert_succeeds(snapshot, error);
    return snapshot;
}

static void move_cart(double y) {
    MUST(brume_object_move(server, cart.id, &(brume_transform){.position = {0, y, 0}}));
}

static double cart_height(void) {
    brume_extent extent = {.struct_size = sizeof extent};
    MUST(brume_object_measure(client, find("cart").object, &extent));
    return (extent.min[1] + extent.max[1]) / 2;
}

static void a_guest_holds_the_aggregate_until_it_comes_near(void **state) {
    (void)state;
    assert_int_equal(seen_from(3000)->placement_count, 1);
    assert_int_equal(transcode_count(client) + transcode_count(server), 0);
    seen_from(0.25);
    settle();
    assert_int_equal(seen_from(0.25)->placement_count, 6);
}

static void moves_and_colours_need_no_new_structure(void **state) {
    (void)state;
    const brume_id object = find("cart").object;
    move_cart(5);
    MUST(brume_material_update(server, paint, SIZED(material_desc, .color = {0, 0.5, 1})));
    network.loss = 1;
    run_for(2);
    assert_near(cart_height(), 0, 1e-3);
    network.loss = 0;
    run_for(7);
    assert_near(cart_height(), 5, 1e-3);
    assert_int_equal(find("cart").object, object);
    const brume_snapshot *snapshot = seen_from(3000);
    const brume_vec4 color =
        snapshot->materials[snapshot->material_slots[snapshot->placements->first_material_slot]]
            .base_color;
    assert_true(color.x == 0 && color.y == 0.5f && color.z == 1);
    assert_near(snapshot->time_seconds, clock_seconds - network.delay_seconds, 0.04);
}

static void fill_nothing(void *user, uint32_t frame) {
    (void)user, (void)frame;
}

static void everything_else_replicates_too(void **state) {
    (void)state;
    static const float densities[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    const brume_part_desc part = square_part(paint);
    brume_mesh mesh;
    brume_grid grid;
    brume_light light;
    brume_volume volume;
    MUST(brume_mesh_create(server, SIZED(mesh_desc, .parts = &part, .part_count = 1), &mesh));
    MUST(brume_instance_create(server,
                               SIZED(instance_desc, .label = "kite", .mesh = mesh, .movable = true),
                               &(brume_instance){0}));
    MUST(brume_grid_create(
        server,
        SIZED(grid_desc, .counts = {2, 2, 2}, .values = densities, .fill_frame = fill_nothing),
        &grid));
    MUST(brume_volume_create(server, SIZED(volume_desc, .grid = grid), &volume));
    MUST(brume_light_create(server, SIZED(light_desc, .kind = BRUME_LIGHT_POINT, .intensity = 7),
                            &light));
    MUST(brume_fog_create(server, SIZED(fog_desc, .density = 0.25), &(brume_fog){0}));
    MUST(brume_scene_set_environment(server, SIZED(environment_desc, .color = {3, 2, 1})));
    settle();
    MUST(brume_object_move(server, light.id, &(brume_transform){.position = {0, 9, 0}}));
    MUST(brume_object_move(server, volume.id, &(brume_transform){.position = {4, 0, 0}}));
    run_for(3);
    const brume_snapshot *snapshot = seen_from(3000);
    assert_true(snapshot->placement_count == 2 && snapshot->light_count == 1 &&
                snapshot->volume_count == 1 && snapshot->fog_count == 1);
    assert_near(snapshot->lights->position.y, 9, 1e-3);
    assert_near(snapshot->lights->intensity.x, 7, 1e-6);
    assert_near(snapshot->volumes->world_from_volume.rows[0][3], 4, 1e-3);
    assert_true(snapshot->fogs->extinction_per_m == 0.25 && snapshot->sky.color.x == 3);
    MUST(brume_object_destroy(server, light.id));
    settle();
    assert_int_equal(seen_from(3000)->light_count, 0);
}

static uint64_t bytes_while_the_cart_moves(void) {
    const uint64_t before = network.host_bytes;
    for (int frame = 0; frame < 120; frame++) {
        move_cart(sin(clock_seconds));
        tick();
    }
    return network.host_bytes - before;
}

static void a_model_of_the_guests_own_costs_nothing(void **state) {
    (void)state;
    MUST(brume_guest_set_own(guest, (const char *[]){"cart", "camera"}, 2));
    run_for(1);
    assert_int_equal(find("cart").object, 0);
    assert_int_equal(
        bytes_while_the_cart_moves() % (BRUME_IP_BYTES + BRUME_SNAPSHOT_OVERHEAD_BYTES), 0);
    assert_int_equal(find("cart").root_count, 0);
    MUST(brume_guest_set_own(guest, NULL, 0));
    settle();
    assert_in_range(bytes_while_the_cart_moves(), 2500, 2 * 64000 / 8);
    assert_true(find("cart").root_count > 20);
}

static void altered_packets_are_ignored(void **state) {
    (void)state;
    network.damages = true;
    run_for(0.5);
    const uint64_t received_bytes = guest_info().received_bytes;
    move_cart(5);
    run_for(3);
    assert_int_equal(guest_info().received_bytes, received_bytes);
    assert_near(cart_height(), 0, 1e-3);
}

static size_t bytes_in_answer_to(brume_packet request) {
    int stranger;
    brume_error error;
    assert_succeeds(
        brume_socket_connect("127.0.0.1", (uint16_t)host_info().port, &stranger, &error), error);
    send(stranger, request.bytes, request.size, 0);
    bytes_while_the_cart_moves();
    size_t bytes = 0;
    for (ssize_t size; (size = recv(stranger, request.bytes, sizeof request.bytes, 0)) > 0;)
        bytes += (size_t)size;
    close(stranger);
    return bytes;
}

static void only_an_address_that_has_asked_is_streamed_to(void **state) {
    (void)state;
    brume_packet request = network.last_request;
    assert_in_range(bytes_in_answer_to(request), 1, request.size - 1);
    request.bytes[5] ^= 1;
    assert_int_equal(bytes_in_answer_to(request), 0);
    assert_int_equal(host_info().guest_count, 1);
    assert_true(guest_info().silent_seconds < 0.5);
    network.loss = 1;
    run_for(6);
    assert_int_equal(host_info().guest_count, 0);
    assert_int_equal(bytes_while_the_cart_moves(), 0);
}

static void a_guest_outlasts_its_cookie_and_its_host(void **state) {
    (void)state;
    for (int second = 0; second < 70; second++) {
        run_for(1);
        assert_true(guest_info().silent_seconds < 0.2);
    }
    const uint32_t port = host_info().port;
    brume_host_destroy(host);
    move_cart(3);
    open_host(port);
    run_for(1);
    while (guest_info().silent_seconds > 0.5) {
        tick();
        usleep(2000);
    }
    settle();
    assert_near(cart_height(), 3, 1e-3);
    assert_int_equal(seen_from(3000)->placement_count, 1);
}

static void a_host_restocks_a_service_that_has_lost_everything(void **state) {
    const uint16_t port = brume_service_port(service);
    stop_service(state);
    start_service((brume_service_desc){.port = port});
    add_group("barrow", 3, paint);
    settle();
    assert_true(find("barrow").object && find("cart").object);
    assert_int_equal(service->metrics.answers[409], 1);
}

static void refusals_give_their_cause(void **state) {
    (void)state;
    const test_path url = url_of("/v1/worlds/elsewhere");
    brume_host *other;
    brume_guest *lost;
    REFUSED(brume_guest_create(server, SIZED(guest_desc, .url = url.text), &lost),
            BRUME_ERROR_SERVICE, "nobody hosts");
    REFUSED(brume_host_create(server, SIZED(host_desc, .url = service_url), &other),
            BRUME_ERROR_ARGUMENT, "/v1/worlds/NAME");
    MUST(brume_host_create(create_context(), SIZED(host_desc, .url = url.text, .token = "wrong"),
                           &other));
    brume_result result;
    while ((result = brume_host_update(other, 0)) == BRUME_OK)
        usleep(1000);
    REFUSED(result, BRUME_ERROR_SERVICE, "401");
    brume_host_destroy(other);
    brume_context_destroy(context);
    context = server;
}

#define LIVE_TEST(function) cmocka_unit_test_setup_teardown(function, open_both, close_both)

int main(void) {
    const struct CMUnitTest tests[] = {
        LIVE_TEST(a_guest_holds_the_aggregate_until_it_comes_near),
        LIVE_TEST(moves_and_colours_need_no_new_structure),
        LIVE_TEST(everything_else_replicates_too),
        LIVE_TEST(a_model_of_the_guests_own_costs_nothing),
        LIVE_TEST(altered_packets_are_ignored),
        LIVE_TEST(only_an_address_that_has_asked_is_streamed_to),
        LIVE_TEST(a_guest_outlasts_its_cookie_and_its_host),
        LIVE_TEST(a_host_restocks_a_service_that_has_lost_everything),
        LIVE_TEST(refusals_give_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
