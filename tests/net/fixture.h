/* A service in the test's own process, and contexts that each have a store of their own. */
#pragma once

#include "api/fixture.h"

#include "api/context.h"
#include "service/state.h"

#include <brume/net.h>

#define TOKEN "open-sesame"

extern brume_service *service;
extern char service_url[64];

/* Each start has an empty store, unless it names a folder. */
void start_service(brume_service_desc desc);
/* It serves as a test's teardown too. */
int stop_service(void **state);
/* The service's URL and then the path. */
test_path url_of(const char *path);

/* It logs to `messages`, and becomes `context`. */
brume_context *create_context(void);
/* Of the transcoders that it has run itself. */
uint32_t transcode_count(brume_context *of);

/* A row of overlapping squares. */
brume_group add_group(const char *label, int count, brume_material material);
