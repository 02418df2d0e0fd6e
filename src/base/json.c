#include "base/json.h"

#include "base/memory.h"

json_t *brume_json_message(const char *text) {
    json_t *string = json_string(text);
    if (string)
        return string;
    char *plain = brume_format("%s", text);
    for (char *letter = plain; *letter; letter++)
        *letter = *letter & 0x80 ? '?' : *letter;
    string = json_string(plain);
    free(plain);
    return string;
}
