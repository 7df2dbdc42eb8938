/* What render.c asks of the formats that are not pages. */
#ifndef INDUCT_FORMATS_H
#define INDUCT_FORMATS_H

#include "render/output.h"

extern const char *const SEVERITY_NAMES[];

void json_item(Renderer *renderer, const Result *result);
void json_end(Renderer *renderer, const Diagnostics *messages, int status);

void dot_item(Renderer *renderer, const Result *result);
void dot_end(Renderer *renderer);

#endif
