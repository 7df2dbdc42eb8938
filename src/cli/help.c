#include "cli/help.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_WIDTH = 80 };

static const char START[] =
    "Induct runs inductive definitions: atoms and inference rules, typed as on a slide.\n"
    "\n"
    "  induct nimm.induct 'N(8); K(8); D2'   ask about a rule file, yours or the library's\n"
    "  induct nimm.induct                    open a prompt\n"
    "  induct --help                         list the commands and options\n";

static const char USAGE[] = "Usage: induct [OPTIONS] FILE [COMMAND...]\n"
                            "       induct [OPTIONS] --check FILE...\n"
                            "       induct [OPTIONS] SHEET --mark FILE...\n"
                            "\n"
                            "Loads a rule file and answers commands, separated by `;`. With none, they come\n"
                            "from standard input, at a prompt if that is a terminal. A FILE that is not in\n"
                            "this folder is looked up in the library; `induct` alone lists it.\n"
                            "\n";

static const char COMMANDS[] =
    "Commands (Q is a judgment, a call, or an argument of the main set):\n"
    "  N(8)   K(8)   D2   1 + 2    the value of an expression\n"
    "  even(4)   path(1, y)        yes or no, or every solution\n"
    "  layers [n] [of SET]         D0 to Dn, each as what it adds\n"
    "  layers for Q                the layers of the facts that Q rests on\n"
    "  candidates Q                K, with rules and what is derivable\n"
    "  derive [all] Q              a lowest derivation, or all of them\n"
    "  count Q                     the number of derivations\n"
    "  trace Q                     the recursion, as worked by hand\n"
    "  why Q                       how far each rule got, and what stopped it\n"
    "  table EXPR for a in S [, b in T]\n"
    "                              a row or a grid of values\n"
    "  run X [by SET] [up to n]    the steps from X, and how they end\n"
    "  members [of SET] up to n    the members up to a size, smallest first\n"
    "  ambiguous [values] [n] [of SET]\n"
    "                              the first element with two derivations or values\n"
    "  rules [of SET]              the rules, typeset\n"
    "  induction [SET | CLAIM]     the principle of rule induction, or a claim's cases\n"
    "  prove CLAIM [by induction on X]\n"
    "                              a proof, a counterexample, or the case that sticks\n"
    "  verify \"file\" [for Q]       check a derivation: numbered lines, a tree or a chain\n"
    "  build Q                     build a derivation yourself, rule by rule\n"
    "  compare \"file\" [n]          hold another rule file against this one\n"
    "  quiz [n] [of SET | for Q]   exercises made from the rules\n"
    "  sheet [solutions]           the file's own exercises, with the rules they need\n"
    "  mark \"file\"                 a student's points and feedback for those\n"
    "  play POSITION               play a game against optimal moves\n"
    "  help   reload   quit        this list; load the file again; leave\n";

static const char OPTIONS[] =
    "\n"
    "Options, which may stand anywhere:\n"
    "  --check                     report mistakes; try assertions, lemmas, exercises\n"
    "  --mark                      mark the files after the first, as CSV\n"
    "  --format FORMAT             text, steps, json, latex, typst or dot\n"
    "  --standalone                with latex or typst, a whole document\n"
    "  --raw                       values only; a list one element a line\n"
    "  --all                       do not cut long listings and large trees\n"
    "  --let NAME=EXPR             override a constant\n"
    "  --bound B                   elements walked of an infinite domain (16)\n"
    "  --timeout SECONDS           time for each command (20; 0 for no limit)\n"
    "  --memory SIZE               memory for each command (2G; 0 for no limit)\n"
    "  --seed N                    make `quiz` repeatable\n"
    "  -h, --help   --version\n"
    "\n"
    "Exit status: 0 answered; 1 no, no value, a false claim or a failed assertion;\n"
    "2 an error; 3 unknown or not proved.\n";

static int is_rule_file(const struct dirent *entry) {
    const char *ending = strrchr(entry->d_name, '.');
    return ending && strcmp(ending, ".induct") == 0;
}

static void print_columns(Session *session, struct dirent **entries, size_t count) {
    size_t widest = 0;
    for (size_t i = 0; i < count; i++)
        if (strlen(entries[i]->d_name) > widest)
            widest = strlen(entries[i]->d_name);
    size_t columns = widest + 2 < PAGE_WIDTH ? PAGE_WIDTH / (widest + 2) : 1;
    for (size_t i = 0; i < count; i++) {
        bool last = (i + 1) % columns == 0 || i + 1 == count;
        char cell[sizeof entries[i]->d_name + 4];
        snprintf(cell, sizeof cell, "  %-*s%s", last ? 0 : (int)widest, entries[i]->d_name, last ? "\n" : "");
        session_print(session, cell);
    }
}

void help_start(Session *session) {
    session_print(session, START);
    struct dirent **entries;
    int count = session->library ? scandir(session->library, &entries, is_rule_file, alphasort) : -1;
    if (count < 0)
        return;
    session_print(session, "\nThe library, in ");
    session_print(session, session->library);
    session_print(session, ":\n");
    print_columns(session, entries, (size_t)count);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
}

void help_usage(Session *session) {
    session_print(session, USAGE);
    session_print(session, COMMANDS);
    session_print(session, OPTIONS);
}

void help_commands(Session *session) {
    session_print(session, COMMANDS);
}
