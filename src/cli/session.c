#include "cli/session.h"

#include "cli/help.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_WIDTH = 100 };
static const double PROGRESS_AFTER = 1.0, PROGRESS_EVERY = 0.2;

static volatile sig_atomic_t interrupted;

static void on_interrupt(int number) {
    (void)number;
    interrupted = 1;
}

bool session_take_interrupt(void) {
    bool was = interrupted;
    interrupted = 0;
    return was;
}

static unsigned width_of(int descriptor) {
    struct winsize size;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : DEFAULT_WIDTH;
}

static void erase_progress(Session *session) {
    if (session->progress_shown > 0)
        fputs("\r\033[K", stderr);
    session->progress_shown = 0;
}

static void show_progress(Session *session, const InductProgress *progress) {
    char layer[32] = "", line[176];
    if (progress->layer)
        snprintf(layer, sizeof layer, "layer %" PRIu64 ", ", progress->layer);
    snprintf(line, sizeof line, "%s%s%.0f s: %s%" PRIu64 " facts, %" PRIu64 " MB (Ctrl-C stops)",
             session->activity, *session->activity ? ", " : "", progress->seconds, layer, progress->facts,
             progress->memory >> 20);
    /* A line that wrapped could not be erased. */
    fprintf(stderr, "\r%.*s\033[K", (int)width_of(STDERR_FILENO) - 1, line);
    session->progress_shown = progress->seconds;
}

static bool host_poll(void *context, const InductProgress *progress) {
    Session *session = context;
    if (progress->seconds < session->progress_shown)
        erase_progress(session);
    if (session->live && !session->mid_line && progress->seconds >= PROGRESS_AFTER &&
        progress->seconds >= session->progress_shown + PROGRESS_EVERY)
        show_progress(session, progress);
    return !interrupted;
}

/* The library hands over whole blocks, so nothing is buffered again here. */
static bool write_all(int descriptor, const char *bytes, size_t length) {
    while (length) {
        ssize_t count = write(descriptor, bytes, length);
        if (count < 0 && errno != EINTR)
            return false;
        if (count > 0) {
            bytes += count;
            length -= (size_t)count;
        }
    }
    return true;
}

static bool host_write(void *context, InductStream stream, const char *bytes, size_t length) {
    Session *session = context;
    int descriptor = stream == INDUCT_RESULTS ? STDOUT_FILENO : STDERR_FILENO;
    erase_progress(session);
    if (session->live && length && isatty(descriptor))
        session->mid_line = bytes[length - 1] != '\n';
    if (stream == INDUCT_MESSAGES) {
        write_all(descriptor, bytes, length);
        return true;
    }
    session->written += length;
    if (!session->write_error && !write_all(descriptor, bytes, length))
        session->write_error = errno;
    return !session->write_error;
}

/* Only the user may name a pipe or a device: a rule file that did could wait for ever. */
static bool may_read(const Session *session, const char *path) {
    struct stat file;
    return stat(path, &file) != 0 || S_ISREG(file.st_mode) || S_ISDIR(file.st_mode) ||
           strstr(session->typed.bytes, path);
}

static const char *host_read(void *context, const char *path, size_t *length) {
    Session *session = context;
    if (session->loading)
        watch_add(&session->watched, path);
    if (!may_read(session, path)) {
        errno = ENOTSUP;
        return NULL;
    }
    if (!buffer_load(&session->file, path))
        return NULL;
    *length = session->file.length;
    return session->file.bytes;
}

static void set_width(Session *session) {
    char width[16];
    snprintf(width, sizeof width, "%u", width_of(STDOUT_FILENO));
    induct_set(session->induct, "width", width);
}

bool session_open(Session *session, const char *program) {
    const char *terminal = getenv("TERM"), *no_colour = getenv("NO_COLOR");
    *session = (Session){.induct = induct_new(host_write, host_read, host_poll, session),
                         .live = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0)};
    if (!session->induct)
        return false;
    session->library = library_folder(program);
    if (session->library)
        induct_set(session->induct, "library", session->library);
    if (session->live && isatty(STDOUT_FILENO) && !(no_colour && *no_colour))
        induct_set(session->induct, "colour", NULL);
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        induct_set(session->induct, "interactive", NULL);
    /* The exit status is the mark, whoever reads the output. */
    induct_set(session->induct, "persistent", NULL);
    set_width(session);
    /* Without SA_RESTART, so that Ctrl-C also ends a wait for input. */
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return true;
}

int session_close(Session *session) {
    /* A reader that has seen enough is no error. */
    if (session->write_error && session->write_error != EPIPE) {
        errno = session->write_error;
        session_fail(session, "write the results");
    }
    induct_free(session->induct);
    watch_clear(&session->watched);
    free(session->library);
    free(session->path);
    free(session->file.bytes);
    free(session->typed.bytes);
    return (int)session->status;
}

bool session_note(Session *session, InductStatus status) {
    erase_progress(session);
    if (status > session->status)
        session->status = status;
    return status < INDUCT_ERROR;
}

void session_print(Session *session, const char *text) {
    host_write(session, INDUCT_RESULTS, text, strlen(text));
}

void session_fail(Session *session, const char *action) {
    fprintf(stderr, "error: cannot %s: %s\n", action, strerror(errno));
    session_note(session, INDUCT_ERROR);
}

bool session_is_over(const Session *session) {
    return session->quit || interrupted;
}

static bool set_typed(Session *session, const char *text, size_t length) {
    session->typed.length = 0;
    if (buffer_add(&session->typed, text, length) && buffer_add(&session->typed, "", 1))
        return true;
    session_fail(session, "go on");
    return false;
}

static bool load(Session *session) {
    if (!set_typed(session, session->path, strlen(session->path)))
        return false;
    watch_clear(&session->watched);
    session->loading = true;
    bool loaded = session_note(session, induct_load(session->induct, session->path, NULL, 0));
    session->loading = false;
    free(session->file.bytes);
    session->file = (Buffer){0};
    return loaded;
}

bool session_load(Session *session, const char *path) {
    free(session->path);
    session->path = library_file(session->library, path);
    if (!session->path)
        session->path = strdup(path);
    if (!session->path)
        session_fail(session, "go on");
    return session->path && load(session);
}

void session_mark(Session *session, char **paths, int count) {
    for (int i = 0; i < count && !session_is_over(session) && !session->write_error; i++) {
        snprintf(session->activity, sizeof session->activity, "marking %d of %d", i + 1, count);
        if (session->live) {
            fprintf(stderr, "\r%s\033[K", session->activity);
            session->progress_shown = DBL_MIN;
        }
        /* What was handed in may be a pipe that nobody writes to, so no path counts as typed. */
        size_t before = session->written;
        if (!session_note(session, induct_mark(session->induct, paths[i])) && session->written == before)
            break;
    }
    *session->activity = '\0';
}

static void reload(Session *session) {
    if (load(session))
        fprintf(stderr, "note: loaded %s again\n", session->path);
    else
        fprintf(stderr, "note: the last good version of %s stays loaded\n", session->path);
}

void session_refresh(Session *session) {
    if (watch_changed(session->watched))
        reload(session);
}

static bool is_just(const char *text, const char *word) {
    static const char BLANKS[] = " \t\r\n;";
    text += strspn(text, BLANKS);
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && text[length + strspn(text + length, BLANKS)] == '\0';
}

void session_run(Session *session, const char *commands, size_t length) {
    if (!set_typed(session, commands, length))
        return;
    const char *text = session->typed.bytes;
    if (induct_awaits_reply(session->induct)) {
        if (!is_just(text, ""))
            session_note(session, induct_reply(session->induct, commands, length));
        session->quit = session->one_dialogue && !induct_awaits_reply(session->induct);
    } else if (is_just(text, "quit")) {
        session->quit = true;
    } else if (is_just(text, "help")) {
        help_commands(session);
    } else if (is_just(text, "reload")) {
        reload(session);
    } else {
        if (session->live)
            set_width(session);
        session_note(session, induct_run(session->induct, commands, length));
    }
}
