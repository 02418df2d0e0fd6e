/* What the parts of a service share. */
#pragma once

#include "service/backend/backend.h"
#include "service/metrics.h"
#include "service/service.h"

struct brume_service {
    brume_service_desc desc; /* with its defaults filled in */
    brume_disk disk;
    brume_catalogue *catalogue;
    brume_shelves *shelves;
    brume_queue *queue;
    brume_metrics metrics;
    struct brume_record_memory *memory;

    struct brume_server *server;
    struct brume_workers *workers;
    struct brume_ticker *collector;
};
