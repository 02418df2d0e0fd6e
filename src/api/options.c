#include "api/arguments.h"
#include "api/view.h"

#include <string.h>

static bool set_option(brume_context *context, brume_option_values *options, const char *name,
                       const char *value) {
    return BRUME_REQUIRE(context, name) && BRUME_REQUIRE(context, value) &&
           brume_option_set(options, BRUME_OPTION_FROM_USER, name, value, &context->error);
}

brume_result brume_context_set_option(brume_context *context, const char *name, const char *value) {
    return BRUME_CALL(context, set_option(context, &context->options, name, value));
}

brume_result brume_view_set_option(brume_context *context, brume_view view, const char *name,
                                   const char *value) {
    brume_view_object *found;
    return BRUME_CALL(context, brume_view_find(context, view, &found) &&
                                   set_option(context, &found->options, name, value));
}

brume_result brume_context_unset_option(brume_context *context, const char *name) {
    return BRUME_CALL(context, BRUME_REQUIRE(context, name) &&
                                   brume_option_unset(&context->options, name, &context->error));
}

static bool get_option(brume_context *context, const char *name, brume_option_state *state) {
    if (!brume_option_get(&context->options, name, &context->option_text, &context->error))
        return false;
    const brume_option_state whole = {
        .value = context->option_text.text,
        .is_given = brume_option_source_of(&context->options, name) != BRUME_OPTION_FROM_PRESET,
    };
    return BRUME_ANSWER(state, &whole);
}

brume_result brume_context_get_option(brume_context *context, const char *name,
                                      brume_option_state *state) {
    return BRUME_CALL(context, BRUME_REQUIRE(context, name) && BRUME_EXPECT(context, state) &&
                                   get_option(context, name, state));
}

size_t brume_option_count(void) {
    return brume_option_row_count();
}

brume_result brume_option_describe(size_t index, brume_option_info *info) {
    if (index >= brume_option_row_count() || !brume_size_check(info, "info", &(brume_error){0}))
        return BRUME_ERROR_ARGUMENT;
    const brume_option_row row = brume_option_row_at(index);
    brume_option_info whole = {
        .name = row.name,
        .group = row.group,
        .help = row.help,
        .default_value = row.default_text,
        .is_switch = row.is_switch,
        .is_number = row.is_number,
        .is_whole = row.is_whole,
        .minimum = row.minimum,
        .maximum = row.maximum,
        .choices = row.choices,
    };
    memcpy(whole.presets, row.presets, sizeof whole.presets);
    memcpy(whole.accepts, row.accepts, sizeof whole.accepts);
    BRUME_ANSWER(info, &whole);
    return BRUME_OK;
}
