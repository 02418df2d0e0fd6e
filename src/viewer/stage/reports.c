#include "viewer/stage/reports.h"

#include "api/option_info.h"
#include "viewer/context.h"
#include "viewer/stage/frames.h"
#include "viewer/stage/timeline.h"

static json_t *describe_row(brume_option_info row) {
    json_t *json = json_pack("{ss ss ss ss sb}", "name", row.name, "group", row.group, "help",
                             row.help, "accepts", row.accepts, "is_switch", row.is_switch);
    if (row.is_number)
        json_object_update_new(json, json_pack("{sf sf sb}", "minimum", row.minimum, "maximum",
                                               row.maximum, "is_whole", row.is_whole));
    if (row.choices)
        json_object_set_new(json, "choices", json_array());
    for (const char *const *choice = row.choices; choice && *choice; choice++)
        json_array_append_new(json_object_get(json, "choices"), json_string(*choice));
    return json;
}

void viewer_report_table(const viewer_stage *stage) {
    json_t *table = json_array();
    for (size_t index = 0; index < brume_option_count(); index++)
        json_array_append_new(table, describe_row(brume_option_info_at(index)));
    viewer_tell(stage->board, "table", table);
}

void viewer_report_options(const viewer_stage *stage) {
    json_t *values = json_object();
    for (size_t index = 0; index < brume_option_count(); index++) {
        const char *name = brume_option_info_at(index).name;
        json_object_set_new(values, name,
                            brume_json_message(viewer_option(stage->context, name).value));
    }
    viewer_tell(stage->board, "options", values);
}

void viewer_report_state(const viewer_stage *stage) {
    const viewer_frames *frames = &stage->frames;
    const viewer_timeline *timeline = &stage->timeline;
    viewer_tell(stage->board, "state",
                json_pack("{sf sf sb sb sb sb s[ii] s[ii] si si sb sI}", "time", timeline->seconds,
                          "length", viewer_timeline_length_seconds(timeline), "is_playing",
                          timeline->is_playing, "has_timeline", !stage->desc->hooks.follow,
                          "is_steered", stage->is_steered, "hides_marks", stage->hides_marks,
                          "size", frames->size[0], frames->size[1], "drawn_size",
                          frames->picture.width, frames->picture.height, "samples",
                          frames->is_live ? 0 : frames->sample_count, "wanted_samples",
                          frames->wanted_samples, "is_final", viewer_frames_are_final(frames),
                          "picture", (json_int_t)frames->shown_count));
}

double viewer_report_passes(const viewer_stage *stage) {
    brume_stats stats = {.struct_size = sizeof stats};
    if (brume_view_stats(stage->context, stage->frames.view, &stats) != BRUME_OK ||
        !stats.frame_count)
        return 0;
    /* A pass is named "technique.step". */
    json_t *steps = json_object(), *techniques = json_object();
    for (uint32_t index = 0; index < stats.pass_count; index++) {
        const char *name = stats.pass_names[index];
        const size_t length = strcspn(name, ".");
        const double sum_ms = json_number_value(json_object_getn(techniques, name, length));
        json_object_setn_new(techniques, name, length, json_real(sum_ms + stats.pass_ms[index]));
        json_object_set_new(steps, name, json_real(stats.pass_ms[index]));
    }
    const double fluid_ms = brume_json_number(techniques, "fluid");
    viewer_tell(stage->board, "passes",
                json_pack("{sf sI sI so so}", "frame_ms", stats.frame_ms, "triangles",
                          (json_int_t)stats.triangles, "gpu_bytes", (json_int_t)stats.gpu_bytes,
                          "techniques", techniques, "steps", steps));
    brume_view_clear_stats(stage->context, stage->frames.view);
    return stats.frame_ms - fluid_ms;
}
