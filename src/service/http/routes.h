/* The routes of docs/openapi.json. */
#pragma once

#include "service/http/exchange.h"

/* Sets the exchange's route and names, or answers with an error. The path is not yet decoded. */
bool brume_route_find(brume_exchange *exchange, const char *method, const char *path);

void brume_put_asset(brume_exchange *exchange);
void brume_get_asset(brume_exchange *exchange);
void brume_get_version(brume_exchange *exchange);
void brume_put_descriptor(brume_exchange *exchange);
void brume_get_descriptor(brume_exchange *exchange);
void brume_put_shape(brume_exchange *exchange);
void brume_get_shape(brume_exchange *exchange);

void brume_put_blob(brume_exchange *exchange);
void brume_get_blob(brume_exchange *exchange);

void brume_put_world(brume_exchange *exchange);
void brume_get_world(brume_exchange *exchange);
void brume_delete_world(brume_exchange *exchange);
