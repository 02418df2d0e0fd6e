/* A movie that is being written. */
#pragma once

typedef struct brume_movie_object brume_movie_object;

/* Abandons it, unless it has been finished. */
void brume_movie_free(brume_movie_object *movie);
