#include "net/source.h"

#include "base/json.h"
#include "world/sources.h"

bool brume_stored_source_read(const json_t *object, brume_stored_source *source,
                              brume_error *error) {
    source->name = brume_json_text(object, "name");
    source->is_archive = json_is_true(json_object_get(object, "archive"));
    return (source->name && brume_hash_from_text(brume_json_text(object, "hash"), &source->hash)) ||
           brume_fail(error, BRUME_ERROR_SERVICE, "the service's record of it is damaged");
}

uint32_t brume_source_type_of(const char *name) {
    static const uint32_t types[BRUME_KIND_COUNT] = {
        [BRUME_KIND_MODEL] = BRUME_SOURCE_MODEL,
        [BRUME_KIND_TEXTURE] = BRUME_SOURCE_PICTURE,
        [BRUME_KIND_SKY] = BRUME_SOURCE_PICTURE,
        [BRUME_KIND_GRID] = BRUME_SOURCE_VOLUME,
    };
    const brume_kind kind = brume_name_kind(name);
    return kind == BRUME_KIND_ANY ? 0 : types[kind];
}

const char *brume_form_route(const brume_form *form) {
    return form->source_types == BRUME_SOURCE_DESCRIPTOR ? "descriptors"
           : form->source_types == BRUME_SOURCE_SHAPE    ? "shapes"
                                                         : "assets";
}
