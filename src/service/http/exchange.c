#include "service/http/exchange.h"

#include <stdarg.h>
#include <stdio.h>

const char *brume_exchange_header(const brume_exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

const char *brume_exchange_parameter(const brume_exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_GET_ARGUMENT_KIND, name);
}

void brume_answer_header(brume_exchange *exchange, const char *name, const char *format, ...) {
    char value[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    MHD_add_response_header(exchange->response, name, value);
}

void brume_answer_text(brume_exchange *exchange, unsigned status, const char *media_type,
                       char *text) {
    exchange->status = status;
    exchange->response = MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_FREE);
    MHD_add_response_header(exchange->response, "Content-Type", media_type);
    MHD_add_response_header(exchange->response, "Cache-Control", "no-store");
    if (status == MHD_HTTP_ACCEPTED || status == MHD_HTTP_TOO_MANY_REQUESTS ||
        status == MHD_HTTP_SERVICE_UNAVAILABLE)
        MHD_add_response_header(exchange->response, "Retry-After", "1");
}

void brume_answer_json(brume_exchange *exchange, unsigned status, json_t *body) {
    brume_answer_text(exchange, status, "application/json", json_dumps(body, 0));
    json_decref(body);
}

void brume_answer_error(brume_exchange *exchange, unsigned status, const char *format, ...) {
    char cause[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    brume_answer_json(exchange, status, json_pack("{s:o}", "error", brume_json_message(cause)));
}

void brume_answer_failure(brume_exchange *exchange, const brume_error *error) {
    const unsigned status = error->code == BRUME_ERROR_NETWORK ? MHD_HTTP_SERVICE_UNAVAILABLE
                            : error->code == BRUME_ERROR_FILE  ? MHD_HTTP_INSUFFICIENT_STORAGE
                            : error->code == BRUME_ERROR_LIMIT ? MHD_HTTP_CONTENT_TOO_LARGE
                                                               : MHD_HTTP_BAD_REQUEST;
    if (status == MHD_HTTP_INSUFFICIENT_STORAGE)
        brume_log_print(exchange->service->desc.log, BRUME_LOG_WARNING, "%s", error->message);
    brume_answer_error(exchange, status, "%s", error->message);
}

bool brume_exchange_hash(brume_exchange *exchange, brume_hash *hash) {
    if (brume_hash_from_text(exchange->names[0], hash))
        return true;
    brume_answer_error(exchange, MHD_HTTP_NOT_FOUND, "a hash is 64 digits from 0 to f");
    return false;
}
