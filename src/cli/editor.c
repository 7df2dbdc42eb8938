#include "cli/editor.h"

#include "cli/keys.h"

#include <ctype.h>
#include <histedit.h>
#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HISTORY_LINES = 1000, MOST_CHOICES = 100 };

struct Editor {
    const Induct *induct;
    EditLine *line;
    History *history;
    FILE *screen;
    const char *prompt;
    char history_path[PATH_MAX]; /* empty if there is no home folder */
};

static Editor *editor_of(EditLine *line) {
    void *editor;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static const char *prompt_of(EditLine *line) {
    return editor_of(line)->prompt;
}

static const char *name_at(const Editor *editor, size_t index) {
    static const char *const OWN[] = {"help", "quit", "reload"};
    size_t own = sizeof OWN / sizeof *OWN;
    return index < own ? OWN[index] : induct_name(editor->induct, index - own);
}

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '\'' || (c & 0x80);
}

static void list_choices(const Editor *editor, const char *typed, size_t length) {
    const char *name;
    size_t count = 0;
    fputc('\n', editor->screen);
    for (size_t i = 0; (name = name_at(editor, i)); i++)
        if (strncmp(name, typed, length) == 0 && count++ < MOST_CHOICES)
            fprintf(editor->screen, "%s  ", name);
    if (count > MOST_CHOICES)
        fprintf(editor->screen, "and %zu more", count - MOST_CHOICES);
    fputc('\n', editor->screen);
}

/* Turns `\vdash` before the cursor into `⊢`. False if no such name stands there. */
static bool replace_symbol(EditLine *line) {
    const LineInfo *text = el_line(line);
    const char *name = text->cursor;
    while (name > text->buffer && isalpha((unsigned char)name[-1]))
        name--;
    int length = (int)(text->cursor - name) + 1;
    uint32_t symbol = name > text->buffer && name[-1] == '\\' ? induct_symbol(name - 1, (size_t)length) : 0;
    if (symbol)
        el_deletestr(line, length);
    return symbol && el_winsertstr(line, (wchar_t[]){(wchar_t)symbol, 0}) == 0;
}

/* Adds what all the names that fit have in common, or lists them if that is nothing. */
static unsigned char complete(EditLine *line, int key) {
    (void)key;
    if (replace_symbol(line))
        return CC_REFRESH;
    const Editor *editor = editor_of(line);
    const LineInfo *text = el_line(line);
    const char *typed = text->cursor, *first = NULL, *name;
    while (typed > text->buffer && is_in_name(typed[-1]))
        typed--;
    size_t length = (size_t)(text->cursor - typed), common = 0;
    bool several = false;
    for (size_t i = 0; (name = name_at(editor, i)); i++) {
        if (strncmp(name, typed, length) != 0)
            continue;
        if (!first)
            common = strlen(first = name);
        several |= strcmp(first, name) != 0;
        while (strncmp(first, name, common) != 0 || (first[common] & 0xC0) == 0x80)
            common--;
    }
    if (several && common == length) {
        list_choices(editor, typed, length);
        return CC_REDISPLAY;
    }
    char *rest = first ? strndup(first + length, common - length) : NULL;
    bool added = rest && el_insertstr(line, rest) == 0;
    free(rest);
    return added ? CC_REFRESH : CC_ERROR;
}

/* NULL if there is no memory. */
static History *saved_history(const Editor *editor) {
    HistEvent event;
    History *lines = history_init();
    if (lines) {
        history(lines, &event, H_SETSIZE, HISTORY_LINES);
        history(lines, &event, H_SETUNIQUE, 1);
        history(lines, &event, H_LOAD, editor->history_path);
    }
    return lines;
}

/* A line is saved at once, since a terminal may close at any time. It is added to the file as that
 * now stands, which keeps what other prompts have saved. */
static void remember(Editor *editor, const char *text) {
    HistEvent event;
    history(editor->history, &event, H_ENTER, text);
    History *saved = saved_history(editor);
    if (!saved)
        return;
    history(saved, &event, H_ENTER, text);
    history(saved, &event, H_SAVE, editor->history_path);
    history_end(saved);
}

Editor *editor_new(const Induct *induct) {
    /* Commands are UTF-8 in every locale, and libedit drops what its locale cannot decode. */
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        setlocale(LC_CTYPE, "C.UTF-8");
    Editor *editor = calloc(1, sizeof *editor);
    if (!editor)
        return NULL;
    editor->induct = induct;
    editor->screen = isatty(STDOUT_FILENO) ? stdout : stderr;
    editor->line = el_init("induct", stdin, editor->screen, stderr);
    const char *home = getenv("HOME");
    if (home)
        snprintf(editor->history_path, sizeof editor->history_path, "%s/.induct_history", home);
    editor->history = saved_history(editor);
    if (!editor->line || !editor->history) {
        editor_free(editor);
        return NULL;
    }
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_set(editor->line, EL_PROMPT, prompt_of);
    el_set(editor->line, EL_EDITOR, "emacs");
    el_set(editor->line, EL_SIGNAL, 1);
    /* The narrow form of this call leaks its copies of the two texts. */
    el_wset(editor->line, EL_ADDFN, L"complete", L"Complete a command or a name", complete);
    el_set(editor->line, EL_BIND, "^I", "complete", NULL);
    bind_keys(editor->line);
    el_set(editor->line, EL_HIST, history, editor->history);
    el_source(editor->line, NULL);
    return editor;
}

void editor_free(Editor *editor) {
    if (editor->history)
        history_end(editor->history);
    if (editor->line)
        el_end(editor->line);
    free(editor);
}

const char *editor_read(Editor *editor, const char *prompt) {
    int count;
    editor->prompt = prompt;
    const char *text = el_gets(editor->line, &count);
    if (!text)
        fputc('\n', editor->screen);
    else if (text[strspn(text, " \t\n")])
        remember(editor, text);
    fflush(editor->screen);
    return text;
}
