/* From results to bytes, in one of the formats. A renderer lasts as long as its handle, and keeps
 * nothing from a command's region once the command has ended. */
#ifndef INDUCT_RENDER_H
#define INDUCT_RENDER_H

#include "result/result.h"

typedef enum { FORMAT_TEXT, FORMAT_STEPS, FORMAT_JSON, FORMAT_LATEX, FORMAT_TYPST, FORMAT_DOT } Format;

typedef struct {
    Format format;
    bool standalone, raw, all, colour;
    size_t width; /* of the terminal */
} Style;

typedef struct {
    Style style;
    Store *store; /* its region is the command's */
    /* Takes the bytes of the results. It may unwind. */
    void (*write)(void *context, const char *bytes, size_t length);
    void *context;

    /* The rest is the renderer's own, and starts zeroed. */
    Text out;
    size_t kept;         /* how much of `out` stands, whatever happens next */
    const char *closing; /* what makes the output well formed if it ends there */
    Text scratch;
    const char *command;
    bool command_open;  /* some of this command's output stands */
    bool document_open; /* some command's does */
    bool after_display; /* the last item wants a blank line under it */
    bool after_label;   /* it wants none, whatever comes */
    bool trees_defined; /* Typst's function for proof trees has been written */
    bool graph_open;
    uint64_t node_count; /* of the DOT graph */
    Map nodes;           /* those of its layers, by fact */
} Renderer;

/* A command is render_begin, any number of render_item, and render_end. The budget may unwind out
 * of render_item; render_end then still follows, without limits, and leaves the output well formed.
 * Loading a file is a command whose text is NULL; it writes nothing unless it has messages. */
void render_begin(Renderer *renderer, const char *command);
void render_item(Renderer *renderer, const Result *result);
/* Only JSON writes the messages and the status; for the terminal there is render_message. */
void render_end(Renderer *renderer, const Diagnostics *messages, int status);
/* Closes a standalone document, even an empty one. */
void render_finish(Renderer *renderer);

/* `file:line:column: error: ...`, with the source line and a caret. */
void render_message(Text *text, const Diagnostic *message, const Style *style);

#endif
