/* libedit types the tail of an escape sequence that it does not know. So every key that the usual
 * terminals send is bound here, if only to nothing. */
#include "cli/keys.h"

#include <stdio.h>

/* xterm numbers the combinations of Shift, Alt, Ctrl and Meta from 2. */
enum { SHIFT = 2, LAST_MODIFIER = 16, LAST_NUMBERED_KEY = 34 };

static const char NOTHING[] = "ed-unassigned";

typedef struct {
    const char *alone;    /* the action, also with Shift */
    const char *modified; /* with Ctrl, Alt or Meta */
} Actions;

static Actions both(const char *action) {
    return (Actions){action, action};
}

static Actions lettered_key(char letter) {
    switch (letter) {
    case 'A': return both("ed-prev-history");
    case 'B': return both("ed-next-history");
    case 'C': return (Actions){"ed-next-char", "em-next-word"};
    case 'D': return (Actions){"ed-prev-char", "ed-prev-word"};
    case 'F': return both("ed-move-to-end");
    case 'H': return both("ed-move-to-beg");
    default: return both(NOTHING);
    }
}

static Actions numbered_key(int number) {
    switch (number) {
    case 1:
    case 7: return lettered_key('H');
    case 3: return (Actions){"ed-delete-next-char", "em-delete-next-word"};
    case 4:
    case 8: return lettered_key('F');
    default: return both(NOTHING);
    }
}

/* Binds Escape, the middle and the last character. */
static void bind_sequence(EditLine *line, const char *middle, char last, const char *action) {
    char keys[32];
    snprintf(keys, sizeof keys, "\\e%s\\%03o", middle, (unsigned)last);
    el_set(line, EL_BIND, keys, action, NULL);
}

static void bind_modified(EditLine *line, int number, char last, Actions actions) {
    for (int modifier = SHIFT; modifier <= LAST_MODIFIER; modifier++) {
        char middle[16];
        snprintf(middle, sizeof middle, "[%d;%d", number, modifier);
        bind_sequence(line, middle, last, modifier == SHIFT ? actions.alone : actions.modified);
    }
}

/* The arrows, Home, End, F1 to F4 and Shift-Tab. */
static void bind_lettered_keys(EditLine *line) {
    for (const char *letter = "ABCDEFHPQRSZ"; *letter; letter++) {
        Actions actions = lettered_key(*letter);
        bind_sequence(line, "[", *letter, actions.alone);
        bind_sequence(line, "O", *letter, actions.alone);
        bind_modified(line, 1, *letter, actions);
        bind_sequence(line, "\\e[", *letter, actions.modified); /* Alt as a leading Escape */
        bind_sequence(line, "\\eO", *letter, actions.modified);
    }
    for (const char *letter = "ABCDE"; *letter; letter++) {
        Actions actions = lettered_key(*letter);
        char small = (char)(*letter - 'A' + 'a');
        bind_sequence(line, "[", small, actions.alone); /* rxvt, with Shift and with Ctrl */
        bind_sequence(line, "O", small, actions.modified);
        bind_sequence(line, "[[", *letter, NOTHING); /* F1 to F5 on Linux's console */
    }
}

/* Insert, Delete, the page keys, the function keys, and Home and End again. */
static void bind_numbered_keys(EditLine *line) {
    for (int number = 1; number <= LAST_NUMBERED_KEY; number++) {
        Actions actions = numbered_key(number);
        char middle[16], after_escape[24];
        snprintf(middle, sizeof middle, "[%d", number);
        snprintf(after_escape, sizeof after_escape, "\\e%s", middle);
        bind_sequence(line, middle, '~', actions.alone);
        bind_modified(line, number, '~', actions);
        bind_sequence(line, after_escape, '~', actions.modified);
        bind_sequence(line, middle, '$', actions.alone); /* rxvt, with Shift and with Ctrl */
        bind_sequence(line, middle, '^', actions.modified);
    }
}

void bind_keys(EditLine *line) {
    el_set(line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    bind_lettered_keys(line);
    bind_numbered_keys(line);
}
