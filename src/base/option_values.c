/* Setting, merging and describing the options of the table in options.c. */
#include "base/options.h"

#include "base/option_types.h"
#include "base/text.h"

#include <assert.h>
#include <string.h>

static bool find_row(const char *name, size_t *index, brume_error *error) {
    const char *names[BRUME_OPTION_MAX_ROWS + 1] = {0};
    for (size_t row = 0; row < brume_option_row_count(); row++)
        names[row] = brume_option_rows[row].name;
    return brume_name_find(name, names, "option", BRUME_ERROR_OPTION, index, error);
}

static brume_option_text accepted_values(const brume_option_definition *row) {
    brume_option_text words = {0};
    row->type->describe(row, &words);
    return words;
}

static bool parse(const brume_option_definition *row, const char *text, brume_option_values *values,
                  brume_error *error) {
    if (strlen(text) >= BRUME_OPTION_TEXT_BYTES)
        return brume_fail(error, BRUME_ERROR_OPTION, "%s: the value is longer than %d bytes",
                          row->name, BRUME_OPTION_TEXT_BYTES - 1);
    brume_error cause = {0};
    if (row->type->parse(row, text, (char *)values + row->offset, &cause))
        return true;
    if (cause.code == BRUME_OK)
        brume_error_set(&cause, BRUME_ERROR_OPTION, "\"%.200s\" is not valid.", text);
    return brume_fail(error, BRUME_ERROR_OPTION, "%s: %s It takes %s", row->name, cause.message,
                      accepted_values(row).text);
}

static void parse_trusted(const brume_option_definition *row, const char *text,
                          brume_option_values *values) {
    brume_error error;
    bool valid = parse(row, text, values, &error);
    assert(valid);
    (void)valid;
}

static brume_option_text print(const brume_option_definition *row,
                               const brume_option_values *values) {
    brume_option_text value = {0};
    row->type->print(row, (const char *)values + row->offset, &value);
    return value;
}

static void apply_preset(brume_option_values *values) {
    for (size_t index = 0; index < brume_option_row_count(); index++)
        if (brume_option_rows[index].presets[0] &&
            values->sources[index] == BRUME_OPTION_FROM_PRESET)
            parse_trusted(&brume_option_rows[index],
                          brume_option_rows[index].presets[values->quality], values);
}

void brume_option_reset(brume_option_values *values) {
    memset(values, 0, sizeof *values);
    for (size_t index = 0; index < brume_option_row_count(); index++)
        if (brume_option_rows[index].default_text)
            parse_trusted(&brume_option_rows[index], brume_option_rows[index].default_text, values);
    apply_preset(values);
}

bool brume_option_set(brume_option_values *values, brume_option_source source, const char *name,
                      const char *text, brume_error *error) {
    brume_option_values changed = *values;
    size_t index;
    if (!find_row(name, &index, error) || !parse(&brume_option_rows[index], text, &changed, error))
        return false;
    if (source < values->sources[index])
        return true;
    changed.sources[index] = source;
    apply_preset(&changed);
    *values = changed;
    return true;
}

bool brume_option_get(const brume_option_values *values, const char *name, brume_option_text *value,
                      brume_error *error) {
    size_t index;
    if (!find_row(name, &index, error))
        return false;
    *value = print(&brume_option_rows[index], values);
    return true;
}

brume_option_source brume_option_source_of(const brume_option_values *values, const char *name) {
    size_t index = 0;
    brume_error error;
    bool known = find_row(name, &index, &error);
    assert(known);
    return known ? values->sources[index] : BRUME_OPTION_FROM_PRESET;
}

void brume_option_forget(brume_option_values *values, brume_option_source source) {
    brume_option_values rest = *values;
    for (size_t index = 0; index < brume_option_row_count(); index++)
        if (rest.sources[index] == source)
            rest.sources[index] = BRUME_OPTION_FROM_PRESET;
    brume_option_reset(values);
    brume_option_merge(values, &rest);
}

bool brume_option_unset(brume_option_values *values, const char *name, brume_error *error) {
    size_t index;
    if (!find_row(name, &index, error))
        return false;
    values->sources[index] = BRUME_OPTION_FROM_PRESET;
    brume_option_forget(values, BRUME_OPTION_FROM_PRESET);
    return true;
}

void brume_option_merge(brume_option_values *values, const brume_option_values *other) {
    for (size_t index = 0; index < brume_option_row_count(); index++) {
        brume_option_source source = other->sources[index];
        if (source != BRUME_OPTION_FROM_PRESET && source >= values->sources[index]) {
            parse_trusted(&brume_option_rows[index], print(&brume_option_rows[index], other).text,
                          values);
            values->sources[index] = source;
        }
    }
    apply_preset(values);
}

brume_option_row brume_option_row_at(size_t index) {
    assert(index < brume_option_row_count());
    const brume_option_definition *row = &brume_option_rows[index];
    brume_option_row described = {
        .name = row->name,
        .group = row->group,
        .help = row->help,
        .default_text = row->default_text,
        .is_switch = row->type == &brume_option_switch,
        .is_number = row->type == &brume_option_integer || row->type == &brume_option_float ||
                     row->type == &brume_option_double,
        .is_whole = row->type == &brume_option_integer,
        .minimum = row->minimum,
        .maximum = row->maximum,
        .choices = row->type == &brume_option_choice ? row->choices : NULL,
    };
    memcpy(described.presets, row->presets, sizeof described.presets);
    brume_text_print(described.accepts, sizeof described.accepts, "%s", accepted_values(row).text);
    return described;
}
