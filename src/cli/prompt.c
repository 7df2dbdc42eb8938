#include "cli/editor.h"
#include "cli/input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads lines until the command is complete, or one is empty. False at the end of input. Ctrl-C
 * drops what was typed. */
static bool read_command(Session *session, Editor *editor, Buffer *command) {
    command->length = 0;
    for (;;) {
        const char *prompt = induct_awaits_reply(session->induct) ? " reply> " : "induct> ";
        const char *line = editor_read(editor, command->length ? "   ...> " : prompt);
        if (session_take_interrupt()) {
            command->length = 0;
            continue;
        }
        if (!line)
            return command->length > 0;
        if (!buffer_add(command, line, strlen(line))) {
            session_fail(session, "read the command");
            return false;
        }
        if (line[0] == '\n' || !induct_is_unfinished(session->induct, command->bytes, command->length))
            return true;
    }
}

void run_prompt(Session *session) {
    Editor *editor = editor_new(session->induct);
    if (!editor) {
        session_fail(session, "open the prompt");
        return;
    }
    if (!session->one_dialogue)
        fprintf(stderr, "Induct %s with %s. `help` lists the commands, and `quit` leaves.\n", INDUCT_VERSION,
                session->path);
    Buffer command = {0};
    while (!session_is_over(session) && !session->write_error && read_command(session, editor, &command)) {
        /* Loading again would end a quiz or a game. */
        if (!induct_awaits_reply(session->induct) && strncmp(command.bytes, "reload\n", command.length) != 0)
            session_refresh(session);
        session_run(session, command.bytes, command.length);
        session_take_interrupt();
        /* The user has seen each answer; leaving the prompt is a success. */
        session->status = INDUCT_ANSWERED;
    }
    free(command.bytes);
    editor_free(editor);
}
