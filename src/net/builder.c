#include "net/builder.h"

#include "base/json.h"
#include "net/archive.h"
#include "store/channel.h"
#include "world/sources.h"

static bool find_version(brume_builder *builder, brume_process_job *job, brume_error *error) {
    if (!builder->program)
        return brume_fail(error, BRUME_ERROR_PROCESS, "cannot find the program brume-transcode");
    if (!builder->versions)
        builder->versions = brume_process_ask_versions(&builder->process, *job, error);
    job->version = brume_json_text(builder->versions, job->transcoder);
    return builder->versions &&
           (job->version || brume_fail(error, BRUME_ERROR_PROCESS,
                                       "there is no transcoder named \"%s\"", job->transcoder));
}

static bool run_job(brume_builder *builder, brume_build *build, brume_process_job job,
                    brume_error *error) {
    const bool succeeded = brume_process_run(&builder->process, &job, error);
    build->messages = job.messages;
    build->may_pass = !succeeded && (job.result_file_failed || error->code == BRUME_ERROR_PROCESS);
    return succeeded;
}

/* The folder is no business of whoever reads the error. */
static bool find_files(const brume_build *build, brume_sequence *files, brume_error *error) {
    char *path = brume_format("%s/%s", build->folder, build->source.name);
    const bool is_found = brume_sequence_find(path, ".vdb", NULL, files, error);
    free(path);
    return is_found ||
           brume_fail(error, BRUME_ERROR_CORRUPT, "it holds no file %s", build->source.name);
}

static bool run_on_files(brume_builder *builder, brume_build *build, brume_process_job job,
                         const brume_sequence *files, brume_error *error) {
    const char **inner_paths = brume_allocate(files->count, sizeof *inner_paths);
    for (size_t index = 0; index < files->count; index++)
        inner_paths[index] = files->paths[index] + strlen(build->folder) + 1;
    json_t *settings = json_loads(build->settings_json, 0, NULL);
    brume_volume_note_gaps(settings, files);
    char *text = json_dumps(settings, JSON_COMPACT | JSON_SORT_KEYS);
    job.settings_json = text;
    job.inner_paths = inner_paths;
    job.inner_path_count = files->count;
    job.seconds *= (double)files->count;
    const bool succeeded =
        strlen(text) < BRUME_MESSAGE_TEXT_BYTES
            ? run_job(builder, build, job, error)
            : brume_fail(error, BRUME_ERROR_LIMIT, "it has too many frames for one with gaps");
    free(text);
    json_decref(settings);
    free(inner_paths);
    return succeeded;
}

bool brume_builder_run(brume_builder *builder, brume_build *build, brume_error *error) {
    brume_process_job job = {
        .program = builder->program,
        .transcoder = build->transcoder,
        .settings_json = build->settings_json,
        .confining_folder = build->folder,
        .memory_bytes = builder->memory_bytes,
        .seconds = builder->seconds_per_file,
        .result_file = build->result_file,
        .control = build->control,
    };
    build->may_pass = !find_version(builder, &job, error);
    if (build->may_pass)
        return false;
    if (build->reads_input) {
        job.input_file = &build->source_file;
        return run_job(builder, build, job, error);
    }
    if (!brume_source_unpack(build->source_file, build->source.name, build->source.is_archive,
                             build->folder, error)) {
        build->may_pass = error->code == BRUME_ERROR_FILE;
        return false;
    }
    brume_sequence files = {0};
    const bool succeeded =
        find_files(build, &files, error) && run_on_files(builder, build, job, &files, error);
    brume_sequence_free(&files);
    return succeeded;
}

void brume_builder_rest(brume_builder *builder) {
    brume_process_stop(&builder->process);
    json_decref(builder->versions);
    builder->versions = NULL;
}
