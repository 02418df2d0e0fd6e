#include "service/backend/nats.h"

enum {
    RECONNECT_MILLISECONDS = 200,
    PING_MILLISECONDS = 5000
};

/* The library would print them. What matters shows as a failed request. */
static void ignore_error(natsConnection *connection, natsSubscription *subscription,
                         natsStatus status, void *user) {
    (void)connection, (void)subscription, (void)status, (void)user;
}

bool brume_nats_check(natsStatus status, brume_error *error) {
    if (status == NATS_OK)
        return true;
    /* The library's own text starts with the place in its source. */
    natsStatus last_status = NATS_OK;
    const char *detail = nats_GetLastError(&last_status);
    detail = status == NATS_ERR && last_status == status && detail ? strstr(detail, "): ") : NULL;
    return brume_fail(error, BRUME_ERROR_NETWORK, "NATS: %s",
                      detail ? detail + strlen("): ") : natsStatus_GetText(status));
}

bool brume_nats_check_connected(const brume_nats *nats, brume_error *error) {
    return natsConnection_Status(nats->connection) == NATS_CONN_STATUS_CONNECTED ||
           brume_fail(error, BRUME_ERROR_NETWORK, "NATS: the server is away");
}

static natsStatus set_servers(natsOptions *options, const char *url) {
    char *list = brume_format("%s", url);
    BRUME_ARRAY(const char *) servers = {0};
    for (char *rest = list; rest;)
        brume_array_push(&servers, strsep(&rest, ","));
    const natsStatus status = natsOptions_SetServers(options, servers.items, (int)servers.count);
    free(servers.items);
    free(list);
    return status;
}

bool brume_nats_open(brume_nats *nats, const char *url, brume_error *error) {
    *nats = (brume_nats){0};
    natsOptions *options = NULL;
    if (!brume_nats_check(natsOptions_Create(&options), error))
        return false;
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, RECONNECT_MILLISECONDS);
    natsOptions_SetPingInterval(options, PING_MILLISECONDS);
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetErrorHandler(options, ignore_error, NULL);
    const bool succeeded =
        brume_nats_check(set_servers(options, url), error) &&
        brume_nats_check(natsConnection_Connect(&nats->connection, options), error) &&
        brume_nats_check(natsConnection_JetStream(&nats->streams, nats->connection, NULL), error);
    natsOptions_Destroy(options);
    return succeeded;
}

void brume_nats_close(brume_nats *nats) {
    jsCtx_Destroy(nats->streams);
    natsConnection_Destroy(nats->connection);
}

bool brume_nats_read_last(const brume_nats *nats, const char *stream, const char *subject,
                          natsMsg **message, brume_error *error) {
    *message = NULL;
    if (!brume_nats_check_connected(nats, error))
        return false;
    jsErrCode code = 0;
    const natsStatus status = js_GetLastMsg(message, nats->streams, stream, subject, NULL, &code);
    return code == JSNoMessageFoundErr || brume_nats_check(status, error);
}

bool brume_nats_append(const brume_nats *nats, const char *subject, brume_bytes payload,
                       const char *kv_operation, uint64_t last_sequence, bool *is_stored,
                       brume_error *error) {
    *is_stored = false;
    if (!brume_nats_check_connected(nats, error))
        return false;
    jsPubOptions options = {.ExpectLastSubjectSeq = last_sequence,
                            .ExpectNoMessage = last_sequence == 0};
    jsErrCode code = 0;
    natsMsg *message = NULL;
    natsStatus status = natsMsg_Create(&message, subject, NULL, payload.data, (int)payload.size);
    if (status == NATS_OK && kv_operation)
        status = natsMsgHeader_Set(message, "KV-Operation", kv_operation);
    if (status == NATS_OK)
        status = js_PublishMsg(NULL, nats->streams, message, &options, &code);
    natsMsg_Destroy(message);
    *is_stored = status == NATS_OK;
    return code == JSStreamWrongLastSequenceErr || brume_nats_check(status, error);
}
