/* The command line: options, and the choice of what to run. */
#include "cli/help.h"
#include "cli/input.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FOR_LIBRARY = 256, CHECK, MARK, VERSION };

static const struct option OPTIONS[] = {
    {"all", no_argument, NULL, FOR_LIBRARY},
    {"bound", required_argument, NULL, FOR_LIBRARY},
    {"check", no_argument, NULL, CHECK},
    {"format", required_argument, NULL, FOR_LIBRARY},
    {"help", no_argument, NULL, 'h'},
    {"let", required_argument, NULL, FOR_LIBRARY},
    {"mark", no_argument, NULL, MARK},
    {"memory", required_argument, NULL, FOR_LIBRARY},
    {"raw", no_argument, NULL, FOR_LIBRARY},
    {"seed", required_argument, NULL, FOR_LIBRARY},
    {"standalone", no_argument, NULL, FOR_LIBRARY},
    {"timeout", required_argument, NULL, FOR_LIBRARY},
    {"version", no_argument, NULL, VERSION},
    {0},
};

typedef struct {
    bool check, mark;
    char **words; /* all that is no option: the file, and then commands or more files */
    int count;
} Request;

/* A command may start with a minus sign, as `-7 div 2` does. */
static bool is_option(const char *argument) {
    return strcmp(argument, "-h") == 0 ||
           (strncmp(argument, "--", 2) == 0 && isalpha((unsigned char)argument[2]));
}

static bool refuse(Session *session, const char *subject, const char *complaint) {
    fprintf(stderr, "error: %s %s; see `induct --help`\n", subject, complaint);
    return session_note(session, INDUCT_ERROR);
}

/* False if there is nothing more to do. */
static bool read_option(Session *session, Request *request, int argc, char **argv) {
    const char *argument = argv[optind];
    int index = 0;
    switch (getopt_long(argc, argv, "+:h", OPTIONS, &index)) {
    case FOR_LIBRARY: return session_note(session, induct_set(session->induct, OPTIONS[index].name, optarg));
    case CHECK: request->check = true; return true;
    case MARK: request->mark = true; return true;
    case VERSION: session_print(session, "induct " INDUCT_VERSION "\n"); return false;
    case 'h': help_usage(session); return false;
    case ':': return refuse(session, argument, "needs a value");
    default: return refuse(session, argument, optopt ? "takes no value" : "is not an option");
    }
}

/* The words are gathered at the front of argv, behind where getopt_long reads. */
static bool read_arguments(Session *session, Request *request, int argc, char **argv) {
    *request = (Request){.words = argv + 1};
    for (bool options_ended = false; optind < argc;) {
        if (!options_ended && strcmp(argv[optind], "--") == 0) {
            options_ended = true;
            optind++;
        } else if (options_ended || !is_option(argv[optind])) {
            if (!options_ended && request->count == 0 && argv[optind][0] == '-')
                return refuse(session, argv[optind], "is not an option");
            request->words[request->count++] = argv[optind++];
        } else if (!read_option(session, request, argc, argv)) {
            return false;
        }
    }
    if (request->mark && (request->check || request->count < 2))
        return refuse(session, "--mark",
                      request->check ? "does not go with --check"
                                     : "needs a sheet, and then the files that were handed in");
    return request->count > 0 || refuse(session, "a rule file", "is missing");
}

static void run_words(Session *session, char **words, int count) {
    Buffer line = {0};
    bool joined = true;
    for (int i = 0; i < count && joined; i++)
        joined = buffer_add(&line, words[i], strlen(words[i])) && buffer_add(&line, " ", 1);
    if (joined)
        session_run(session, line.bytes, line.length - 1);
    else
        session_fail(session, "read the command");
    free(line.bytes);
}

static void take_commands(Session *session, char **words, int count) {
    if (count > 0) {
        run_words(session, words, count);
        session->one_dialogue = induct_awaits_reply(session->induct);
    }
    if (count == 0 || session->one_dialogue)
        (isatty(STDIN_FILENO) ? run_prompt : run_stream)(session);
}

static void serve(Session *session, const Request *request) {
    if (request->check) {
        for (int i = 0; i < request->count && !session_is_over(session); i++)
            if (session_load(session, request->words[i]))
                session_note(session, induct_check(session->induct));
    } else if (!session_load(session, request->words[0])) {
        return;
    } else if (request->mark) {
        session_mark(session, request->words + 1, request->count - 1);
    } else {
        take_commands(session, request->words + 1, request->count - 1);
    }
    if (session_take_interrupt())
        session_note(session, INDUCT_UNKNOWN);
    session_note(session, induct_finish(session->induct));
}

int main(int argc, char **argv) {
    Session session;
    if (!session_open(&session, argc ? argv[0] : "")) {
        fputs("error: there is not enough memory to start\n", stderr);
        return INDUCT_ERROR;
    }
    Request request;
    if (argc < 2)
        help_start(&session);
    else if (read_arguments(&session, &request, argc, argv))
        serve(&session, &request);
    return session_close(&session);
}
