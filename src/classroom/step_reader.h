/* A written derivation on its way to steps. Private to written.c and the files that are named here. */
#ifndef INDUCT_STEP_READER_H
#define INDUCT_STEP_READER_H

#include "classroom/written.h"

typedef struct {
    Explainer *explainer;
    const Source *source;
    Map glossary;           /* from facts as `show` has them, without blanks, to their plain text */
    Map rule_names;         /* by loose_name; filled when it is first needed */
    const Selection *known; /* or NULL */
    const Set *bare;        /* that an element alone belongs to, if not to the main one; or NULL */
    WrittenSteps steps;
    bool guessed;
} StepReader;

/* Some of a line. */
typedef struct {
    const char *at, *end;
} Stretch;

typedef VECTOR(Stretch) Lines; /* whole, but for comments and the blanks at their ends; so some are empty */

static inline Span span_of(const StepReader *reader, const char *start, const char *end) {
    const char *text = reader->source->text;
    return (Span){reader->source, (uint32_t)(start - text), (uint32_t)(end - text)};
}

static inline bool is_space(char c) {
    return c == ' ' || c == '\t';
}

static inline Stretch trim(Stretch stretch) {
    while (stretch.at < stretch.end && is_space(*stretch.at))
        stretch.at++;
    while (stretch.at < stretch.end && is_space(stretch.end[-1]))
        stretch.end--;
    return stretch;
}

/* stated.c: facts */
/* Learns how `show` writes the facts of the goal's derivation, since that notation cannot be parsed. */
void learn_shown_facts(StepReader *reader, const Goal *goal);
/* Reads the step's `fact`. False, with nothing said, if it is none. */
bool try_fact(StepReader *reader, WrittenStep *step);
/* Likewise, but a side condition that holds will do for a step that cites nothing. Unwinds on an error. */
void read_fact(StepReader *reader, WrittenStep *step);
/* What follows `where`. Unwinds on an error. */
Provisos read_provisos(StepReader *reader, Span span);

/* justification.c: what follows a fact */
/* Past the character there, or the string that it opens. */
const char *past_unit(const char *at, const char *end);
/* Whether the word stands there, in any case, with a blank or the end after it. */
bool is_word_at(const char *at, const char *end, const char *word);
bool is_rule_name(StepReader *reader, Stretch name);
/* Unwinds if it has too many digits. */
Citation read_number(const StepReader *reader, const char **at);
/* Reads a fact, and then any rule and citations. Unwinds on an error. */
void read_justified(StepReader *reader, Stretch text, WrittenStep *step);

/* trees.c: what the two layouts of a tree share */
typedef struct {
    WrittenStep step;
    uint32_t parent; /* 1 + its position; 0 for a root */
    Citation label;  /* the number in brackets that it has, or refers to; 0 for none */
    bool reference;  /* its derivation stands elsewhere */
} TreeNode;

typedef VECTOR(TreeNode) TreeNodes;

/* The n of a stretch that is just `[n]`; else 0. */
Citation bracketed_number(const StepReader *reader, Stretch stretch);
/* Whether the line is no part of a tree: a caption, the note on a cut, or conditions, which go to `provisos`.
 */
bool is_aside(StepReader *reader, Stretch line, Provisos *provisos);
_Noreturn void fail_cut(const StepReader *reader, Stretch mark);
/* Adds the nodes as the steps of one derivation, numbered as they are read. */
void add_tree(StepReader *reader, TreeNodes nodes, Provisos provisos);

/* indented.c */
bool has_branch(Stretch line);
void read_indented(StepReader *reader, Lines lines);

/* barred.c */
bool has_bar(Stretch line);
void read_barred(StepReader *reader, Lines lines);

#endif
