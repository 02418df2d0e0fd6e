#include "base/option_types.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef brume_option_definition definition;

#define PRINT(value, ...) brume_text_print((value)->text, sizeof(value)->text, __VA_ARGS__)

static void append(brume_option_text *value, const char *separator, const char *word) {
    size_t used = strlen(value->text);
    brume_text_print(value->text + used, sizeof value->text - used, "%s%s", used ? separator : "",
                     word);
}

static bool is_in_range(const definition *row, double number) {
    return number >= row->minimum && number <= row->maximum;
}

static bool parse_number(const definition *row, const char *text, double *number) {
    const char *end = brume_number_parse(text, number);
    return end && !*end && is_in_range(row, *number);
}

/* Reads "A<separator>B", or "A" alone as both. */
static bool parse_pair(const definition *row, const char *text, const char *separators,
                       uint32_t pair[2]) {
    for (int index = 0; index < 2; index++) {
        char *end;
        unsigned long long number = strtoull(text, &end, 10);
        if (*text < '0' || *text > '9' || !is_in_range(row, (double)number))
            return false;
        pair[index] = pair[1] = number;
        if (!*end)
            return true;
        if (!strchr(separators, *end))
            return false;
        text = end + 1;
    }
    return false;
}

static bool parse_switch(const definition *row, const char *text, void *field, brume_error *error) {
    (void)row;
    static const char *const words[] = {"false", "true", "off", "on", "no", "yes", "0", "1", NULL};
    size_t index;
    if (!brume_name_find(text, words, "value", BRUME_ERROR_OPTION, &index, error))
        return false;
    *(bool *)field = index % 2;
    return true;
}

static void print_switch(const definition *row, const void *field, brume_option_text *value) {
    (void)row;
    PRINT(value, "%s", *(const bool *)field ? "true" : "false");
}

static void describe_switch(const definition *row, brume_option_text *words) {
    (void)row;
    PRINT(words, "true or false");
}

const brume_option_type brume_option_switch = {parse_switch, print_switch, describe_switch};

static bool parse_integer(const definition *row, const char *text, void *field,
                          brume_error *error) {
    (void)error;
    double number;
    if (!parse_number(row, text, &number) || number != floor(number))
        return false;
    *(uint32_t *)field = (uint32_t)number;
    return true;
}

static void print_integer(const definition *row, const void *field, brume_option_text *value) {
    (void)row;
    PRINT(value, "%" PRIu32, *(const uint32_t *)field);
}

static void describe_integer(const definition *row, brume_option_text *words) {
    PRINT(words, "a whole number from %.0f to %.0f", row->minimum, row->maximum);
}

const brume_option_type brume_option_integer = {parse_integer, print_integer, describe_integer};

static bool parse_float(const definition *row, const char *text, void *field, brume_error *error) {
    (void)error;
    double number;
    if (!parse_number(row, text, &number))
        return false;
    *(float *)field = (float)number;
    return true;
}

static void print_float(const definition *row, const void *field, brume_option_text *value) {
    (void)row;
    PRINT(value, "%.7g", *(const float *)field);
}

static void describe_number(const definition *row, brume_option_text *words) {
    PRINT(words, "a number from %.15g to %.15g", row->minimum, row->maximum);
}

const brume_option_type brume_option_float = {parse_float, print_float, describe_number};

static bool parse_color(const definition *row, const char *text, void *field, brume_error *error) {
    (void)error;
    float color[3];
    size_t count = 0;
    for (bool has_more = true; has_more; count++) {
        double number;
        const char *end = brume_number_parse(text + strspn(text, " "), &number);
        if (count == 3 || !end || (*end && *end != ',') || !is_in_range(row, number))
            return false;
        color[count] = (float)number;
        has_more = *end;
        text = end + 1;
    }
    for (size_t channel = 0; channel < 3 && count != 2; channel++)
        ((float *)field)[channel] = color[channel % count];
    return count != 2;
}

static void print_color(const definition *row, const void *field, brume_option_text *value) {
    (void)row;
    const float *color = field;
    PRINT(value, "%.7g,%.7g,%.7g", color[0], color[1], color[2]);
}

static void describe_color(const definition *row, brume_option_text *words) {
    PRINT(words, "R,G,B or one number, from %g to %g", row->minimum, row->maximum);
}

const brume_option_type brume_option_color = {parse_color, print_color, describe_color};

static bool parse_double(const definition *row, const char *text, void *field, brume_error *error) {
    (void)error;
    double number;
    if (!parse_number(row, text, &number))
        return false;
    *(double *)field = number;
    return true;
}

static void print_double(const definition *row, const void *field, brume_option_text *value) {
    (void)row;
    PRINT(value, "%.15g", *(const double *)field);
}

const brume_option_type brume_option_double = {parse_double, print_double, describe_number};

static bool parse_bytes(const definition *row, const char *text, void *field, brume_error *error) {
    (void)error;
    double bytes = 0;
    if (!(brume_names_match(text, "auto") || brume_size_parse(text, &bytes)) ||
        !is_in_range(row, bytes))
        return false;
    *(uint64_t *)field = (uint64_t)bytes;
    return true;
}

static void print_bytes(const definition *row, const void *field, brume_option_text *value) {
    (void)row;
    const uint64_t bytes = *(const uint64_t *)field;
    const int power = bytes ? BRUME_MIN(__builtin_ctzll(bytes) / 10, 4) : 0;
    if (bytes)
        PRINT(value, "%" PRIu64 "%.*s", bytes >> 10 * power, power > 0, &" KMGT"[power]);
    else
        PRINT(value, "auto");
}

static void describe_bytes(const definition *row, brume_option_text *words) {
    (void)row;
    PRINT(words, "auto, or bytes with an optional K, M, G or T (powers of 1024)");
}

const brume_option_type brume_option_bytes = {parse_bytes, print_bytes, describe_bytes};

static bool parse_choice(const definition *row, const char *text, void *field, brume_error *error) {
    size_t index;
    if (!brume_name_find(text, row->choices, "value", BRUME_ERROR_OPTION, &index, error))
        return false;
    *(uint32_t *)field = index;
    return true;
}

static void print_choice(const definition *row, const void *field, brume_option_text *value) {
    PRINT(value, "%s", row->choices[*(const uint32_t *)field]);
}

static void describe_choice(const definition *row, brume_option_text *words) {
    for (const char *const *choice = row->choices; *choice; choice++)
        append(words, choice[1] ? ", " : " or ", *choice);
}

const brume_option_type brume_option_choice = {parse_choice, print_choice, describe_choice};

static bool parse_list(const definition *row, const char *text, void *field, brume_error *error) {
    brume_option_text words;
    PRINT(&words, "%s", brume_names_match(text, "none") ? "" : text);
    uint32_t bits = 0;
    char *rest = words.text;
    for (char *word; (word = strtok_r(rest, ", ", &rest));) {
        uint32_t bit;
        if (!parse_choice(row, word, &bit, error))
            return false;
        bits |= 1u << bit;
    }
    *(uint32_t *)field = bits;
    return true;
}

static void print_list(const definition *row, const void *field, brume_option_text *value) {
    for (size_t bit = 0; row->choices[bit]; bit++)
        if (*(const uint32_t *)field >> bit & 1)
            append(value, ",", row->choices[bit]);
    if (!value->text[0])
        PRINT(value, "none");
}

static void describe_list(const definition *row, brume_option_text *words) {
    PRINT(words, "none, or a comma-separated list of");
    for (size_t bit = 0; row->choices[bit]; bit++)
        append(words, bit ? ", " : " ", row->choices[bit]);
}

const brume_option_type brume_option_list = {parse_list, print_list, describe_list};

static bool parse_string(const definition *row, const char *text, void *field, brume_error *error) {
    (void)row;
    (void)error;
    brume_text_print(field, BRUME_OPTION_TEXT_BYTES, "%s", text);
    return true;
}

static void print_string(const definition *row, const void *field, brume_option_text *value) {
    (void)row;
    PRINT(value, "%s", (const char *)field);
}

static void describe_string(const definition *row, brume_option_text *words) {
    (void)row;
    PRINT(words, "text");
}

const brume_option_type brume_option_string = {parse_string, print_string, describe_string};

static bool parse_frames(const definition *row, const char *text, void *field, brume_error *error) {
    (void)error;
    uint32_t ends[2];
    if (brume_names_match(text, "none"))
        *(brume_frame_range *)field = (brume_frame_range){0};
    else if (parse_pair(row, text, "-", ends) && ends[0] <= ends[1])
        *(brume_frame_range *)field = (brume_frame_range){ends[0], ends[1] - ends[0] + 1};
    else
        return false;
    return true;
}

static void print_frames(const definition *row, const void *field, brume_option_text *value) {
    (void)row;
    const brume_frame_range *range = field;
    if (range->count)
        PRINT(value, "%" PRIu32 "-%" PRIu32, range->first, range->first + range->count - 1);
    else
        PRINT(value, "none");
}

static void describe_frames(const definition *row, brume_option_text *words) {
    PRINT(words, "none, one frame, or A-B with %.0f <= A <= B <= %.0f", row->minimum, row->maximum);
}

const brume_option_type brume_option_frames = {parse_frames, print_frames, describe_frames};

static bool parse_size(const definition *row, const char *text, void *field, brume_error *error) {
    (void)error;
    uint32_t sides[2];
    if (!strpbrk(text, "xX") || !parse_pair(row, text, "xX", sides))
        return false;
    brume_frame_settings *frame = field;
    frame->width = sides[0];
    frame->height = sides[1];
    return true;
}

static void print_size(const definition *row, const void *field, brume_option_text *value) {
    (void)row;
    const brume_frame_settings *frame = field;
    PRINT(value, "%" PRIu32 "x%" PRIu32, frame->width, frame->height);
}

static void describe_size(const definition *row, brume_option_text *words) {
    PRINT(words, "WxH, each from %.0f to %.0f", row->minimum, row->maximum);
}

const brume_option_type brume_option_size = {parse_size, print_size, describe_size};

static bool parse_exposure(const definition *row, const char *text, void *field,
                           brume_error *error) {
    brume_frame_settings *frame = field;
    bool automatic = brume_names_match(text, "auto");
    if (automatic)
        frame->exposure_ev100 = 0;
    else if (!parse_float(row, text, &frame->exposure_ev100, error))
        return false;
    frame->auto_exposure = automatic;
    return true;
}

static void print_exposure(const definition *row, const void *field, brume_option_text *value) {
    const brume_frame_settings *frame = field;
    if (frame->auto_exposure)
        PRINT(value, "auto");
    else
        print_float(row, &frame->exposure_ev100, value);
}

static void describe_exposure(const definition *row, brume_option_text *words) {
    PRINT(words, "auto, or an EV100 from %g to %g", row->minimum, row->maximum);
}

const brume_option_type brume_option_exposure = {parse_exposure, print_exposure, describe_exposure};
