/* One try at a job: from the source's blob to the representation's. */
#pragma once

#include "net/builder.h"
#include "service/records.h"

/* Gives the record of the representation, whose blob is then on the shelf. After a failure it is
 * null, and `may_pass` tells whether another try might end otherwise. */
json_t *brume_attempt(brume_service *service, brume_builder *builder, const json_t *job,
                      brume_job_control *control, bool *may_pass, brume_error *error);
