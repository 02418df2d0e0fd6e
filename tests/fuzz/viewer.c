/* An input is a row of requests to the viewer's page, in which $TOKEN stands for its secret. The
 * editor carries out its commands. Those for the stage are only checked, since it needs a device.
 */
#include "api/context.h"
#include "base/file.h"
#include "fuzz/stage.h"
#include "fuzz/target.h"
#include "fuzz/web.h"
#include "viewer/editor/editor.h"
#include "viewer/web/server.h"

#define POST "POST /$TOKEN/commands\n\n[\n"
#define THEN FUZZ_REQUEST_END

enum {
    MOST_REQUESTS = 6,
    FIRST_REFUSAL = 400
};

static const char first_scene[] =
    "{'models': [{'file': 'crate.obj', 'name': 'crate'}], 'fog': {'density': 0.1}, 'sky':"
    " {'color': 1}, 'lights': [{'type': 'point', 'only': ['crate']}, {'type': 'sun'}]}";

static const char *const conversations[] = {
    "GET /$TOKEN/" THEN "GET /$TOKEN/main.js" THEN "GET /$TOKEN/news?after=0" THEN
    "GET /$TOKEN/picture.png?after=0" THEN "GET /$TOKEN/picture.jpg?after=7",
    "PUT /$TOKEN/uploads/a%20b/c.obj\n\nv 0 0 0",
    POST "{'do': 'set', 'path': ['lights', 0, 'position'], 'value': [1, 2, 3], 'gesture': 'a'},\n"
         "{'do': 'set', 'path': ['camera', 'fov'], 'value': 30},\n{'do': 'undo'},\n{'do': 'redo'}]",
    POST "{'do': 'set', 'path': ['volumes'], 'value': [{'file': 'fire.bvol', 'fire': true}]},\n"
         "{'do': 'set', 'path': ['render', 'samples'], 'value': 4},\n"
         "{'do': 'set', 'path': ['models', 0, 'name']}]" THEN POST
         "{'do': 'remove', 'list': 'fog', 'index': 0},\n"
         "{'do': 'remove', 'list': 'lights', 'index': 1}]",
    POST "{'do': 'key', 'key': 'w', 'down': true},\n{'do': 'resize', 'width': 9, 'height': 9},\n"
         "{'do': 'drop', 'paths': ['a']}]",
};

static void prepare(fuzz_inputs *seeds) {
    fuzz_stage_prepare();
    setenv("BRUME_CACHE", scratch_path("store").text, true);
    for (size_t index = 0; index < BRUME_COUNT(conversations); index++)
        brume_array_push(seeds, fuzz_quote(conversations[index]));
}

static bool configure(void *user, brume_context *context) {
    (void)user;
    fuzz_stage_attach(context->world, NULL);
    return true;
}

static void open_editor(viewer_editor *editor, viewer_board *board, const viewer_desc *desc) {
    const brume_writer text = fuzz_quote(first_scene);
    json_t *scene = json_loadb((char *)text.items, text.count, JSON_DECODE_INT_AS_REAL, NULL);
    free(text.items);
    assert_true(viewer_editor_open(editor, board, desc));
    assert_true(viewer_editor_apply(editor, (viewer_change){.scene = scene, .is_new = true}));
    viewer_tell(board, "file", json_pack("{ss}", "path", editor->path));
}

static bool read_requests(brume_bytes input) {
    if (fuzz_may_stray(input))
        return false;
    const test_path scene_path = scratch_path("edited.json");
    const viewer_desc desc = {.output_path = scene_path.text, .hooks.configure = configure};
    viewer_board *board = viewer_board_create(&desc.log);
    viewer_editor editor;
    open_editor(&editor, board, &desc);
    viewer_show(board, VIEWER_RGBA,
                &(viewer_picture){.number = 1, 1, 1, .bytes = {brume_allocate(4, 1), 4, 4}});
    /* So that no request waits for news. */
    viewer_board_close(board);
    brume_error error;
    viewer_server *server = viewer_server_start(board, 0, &error);
    assert_succeeds(server, error);
    char *folder = brume_url_trim(viewer_server_url(server), strlen(viewer_server_url(server)));
    bool accepted = true;
    for (int count = 0; count < MOST_REQUESTS && input.size; count++) {
        const brume_bytes text = fuzz_web_next(&input);
        brume_writer request = {0};
        brume_write_bytes(&request, text.data, text.size);
        fuzz_web_fill(&request, "$TOKEN", brume_path_name(folder));
        const unsigned status = fuzz_web_ask(brume_writer_bytes(&request));
        accepted &= status > 0 && status < FIRST_REFUSAL;
        viewer_editor_finish(&editor);
        assert_true(json_is_object(editor.scene));
        free(request.items);
    }
    free(folder);
    viewer_server_stop(server);
    viewer_editor_close(&editor);
    viewer_board_destroy(board);
    brume_folder_remove(scratch_path("uploads").text);
    return accepted;
}

const fuzz_target fuzz_viewer = {prepare, read_requests};
