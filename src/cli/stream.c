#include "cli/input.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SHORT_COMMAND = 1024, MOST_UNHEARD = 256 << 10 };

/* The offsets are into the buffer. */
typedef struct {
    Buffer buffer;
    size_t start;      /* of what has not been run */
    size_t searched;   /* for line ends */
    size_t unfinished; /* the length at which that was last found unfinished, or 0 */
    size_t unheard;    /* the bytes that have come since the results could last be written */
} Stream;

static bool more_has_arrived(const Stream *stream) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return memchr(stream->buffer.bytes + stream->searched, '\n', stream->buffer.length - stream->searched) ||
           poll(&input, 1, 0) > 0;
}

/* Each test reads the command from its start. So a long one is tested only when it has doubled or
 * the input pauses, and may then be run together with the commands after it. */
static void run_complete_lines(Session *session, Stream *stream) {
    const char *bytes = stream->buffer.bytes, *end;
    while (!session_is_over(session) &&
           (end = memchr(bytes + stream->searched, '\n', stream->buffer.length - stream->searched))) {
        stream->searched = (size_t)(end - bytes) + 1;
        size_t length = stream->searched - stream->start;
        if (length > SHORT_COMMAND && length < 2 * stream->unfinished && more_has_arrived(stream))
            continue;
        if (induct_is_unfinished(session->induct, bytes + stream->start, length)) {
            stream->unfinished = length;
            continue;
        }
        session_run(session, bytes + stream->start, length);
        stream->start = stream->searched;
        stream->unfinished = 0;
    }
    stream->searched = stream->buffer.length -= stream->start;
    if (stream->start)
        memmove(stream->buffer.bytes, bytes + stream->start, stream->buffer.length);
    stream->start = 0;
}

/* Commands whose results nobody reads still count for the status, but the input may be endless. */
static bool gives_up(Session *session, Stream *stream, size_t arrived) {
    if (!session->write_error || (stream->unheard += arrived) <= MOST_UNHEARD)
        return false;
    fputs("note: stopped reading commands, since nobody reads the results\n", stderr);
    session_note(session, INDUCT_UNKNOWN);
    return session->quit = true;
}

void run_stream(Session *session) {
    Stream stream = {0};
    ssize_t count = 1;
    while (!session_is_over(session) && stream.buffer.length <= TEXT_LIMIT &&
           (count = buffer_read(&stream.buffer, STDIN_FILENO)) > 0 &&
           !gives_up(session, &stream, (size_t)count))
        run_complete_lines(session, &stream);
    if (count < 0 && errno != EINTR)
        session_fail(session, "read the commands");
    else if (!session_is_over(session) && stream.buffer.length)
        session_run(session, stream.buffer.bytes, stream.buffer.length);
    free(stream.buffer.bytes);
}
