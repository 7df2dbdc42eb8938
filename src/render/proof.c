/* Proof trees and rules for LaTeX and Typst. A tree that is too large for the page is split into
 * named parts, and premises that are too many for one line stand in several rows. */
#include "render/box.h"
#include "render/excerpt.h"
#include "render/markup.h"

enum {
    PREMISE_GAP = 150,
    NAME_GAP = 50,
    NAME_WIDTH = 200,
    PART_NAME = 350,
    MAX_LINES = 26,
    MAX_UNFOLDED = 100
};

typedef struct {
    Box box;
    size_t lines;      /* its height with all that stands on it */
    size_t fact_lines; /* more than one if it wraps */
    uint32_t uses;
    bool in_rows;
    bool by_name;  /* its premises are too wide to repeat, so only their parts' names stand on it */
    bool apart;    /* it is a part of its own */
    bool repeated; /* a step above it stands for it, so it needs a name in any case */
    uint32_t part;
} Shaped;

typedef struct {
    Renderer *renderer;
    const Markup *markup;
    const ShownStep *steps;
    size_t count;
    bool is_rule; /* so a step without a rule is a premise, not a cut */
    bool shrunk;
    size_t room, wrap_width; /* the second leaves room for any rule's name */
    Shaped *shapes;
    VECTOR(Box) above;
    Numbers parts; /* their steps, in the order that they are first named */
} Proof;

static Phrase one_word(Word *word) {
    return (Phrase){word, 1, 1};
}

/* A premise as it stands on the bar: whole, as its fact under its part's name, or as that name. */
static Box premise_box(const Shaped *below, const Shaped *shape) {
    size_t width = larger(below->by_name ? 0 : shape->box.fact_width, NAME_WIDTH);
    return shape->apart ? (Box){.width = width, .fact_width = width} : shape->box;
}

static size_t premise_lines(const Shaped *below, const Shaped *shape) {
    return !shape->apart ? shape->lines : below->by_name ? 1 : shape->fact_lines + 1;
}

/* Whether a premise starts a new row, given how much of this one is used. */
static bool starts_row(const Proof *proof, Box premise, size_t *used) {
    bool starts = *used && *used + premise.width > proof->wrap_width;
    *used = (starts ? 0 : *used) + premise.width + PREMISE_GAP;
    return starts;
}

static void stack_premises(Proof *proof, size_t at) {
    Numbers premises = proof->steps[at].premises;
    Shaped *shape = &proof->shapes[at];
    size_t used = 0, widest = 0, rows_above = 0, row_lines = 0;
    proof->above.count = 0;
    for (size_t i = 0; i < premises.count; i++) {
        const Shaped *premise = &proof->shapes[premises.items[i]];
        if (shape->in_rows && starts_row(proof, premise_box(shape, premise), &used)) {
            rows_above += row_lines;
            row_lines = 0;
        }
        widest = larger(widest, used);
        row_lines = larger(row_lines, premise_lines(shape, premise));
        PUSH(region_of(proof->renderer), proof->above, premise_box(shape, premise));
    }
    if (shape->in_rows) {
        proof->above.count = 0;
        PUSH(region_of(proof->renderer), proof->above, (Box){.width = widest, .fact_width = widest});
    }
    shape->box.bar_width = 0;
    box_stack(&shape->box, proof->above.items, proof->above.count, PREMISE_GAP);
    shape->lines = rows_above + row_lines + shape->fact_lines;
    budget_spend(proof->renderer->store->budget, 1 + premises.count);
}

static bool fits(const Proof *proof, const Shaped *shape) {
    return shape->box.width <= proof->room && shape->lines <= MAX_LINES;
}

/* The premise whose leaving would help most, or NULL. */
static Shaped *bulkiest(Proof *proof, size_t at) {
    Numbers premises = proof->steps[at].premises;
    bool tall = proof->shapes[at].lines > MAX_LINES;
    Shaped *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < premises.count; i++) {
        Shaped *shape = &proof->shapes[premises.items[i]];
        size_t gain = tall ? shape->lines : shape->box.width - shape->box.fact_width;
        if (!shape->apart && proof->steps[premises.items[i]].premises.count && gain > most) {
            best = shape;
            most = gain;
        }
    }
    return best;
}

/* Wide premises in rows, each under a bar of its own, would read as a chain of steps. */
static void name_wide_premises(Proof *proof, size_t at) {
    Numbers premises = proof->steps[at].premises;
    Shaped *shape = &proof->shapes[at];
    for (size_t i = 0; i < premises.count; i++)
        shape->by_name |= proof->shapes[premises.items[i]].box.fact_width > proof->wrap_width / 3;
    for (size_t i = 0; shape->by_name && i < premises.count; i++)
        proof->shapes[premises.items[i]].apart = proof->steps[premises.items[i]].rule != NULL;
}

static void make_fit(Proof *proof, size_t at) {
    Shaped *shape = &proof->shapes[at];
    for (Shaped *premise; !fits(proof, shape) && (premise = bulkiest(proof, at));) {
        premise->apart = true;
        stack_premises(proof, at);
    }
    if (fits(proof, shape))
        return;
    name_wide_premises(proof, at);
    stack_premises(proof, at);
    shape->in_rows = !fits(proof, shape) && proof->steps[at].premises.count > 1;
    stack_premises(proof, at);
}

/* False if not even one step with its premises' facts can be made to fit a page. */
static bool shape_step(Proof *proof, size_t at, bool split) {
    const ShownStep *step = &proof->steps[at];
    Shaped *shape = &proof->shapes[at];
    size_t width = formula_width(proof->renderer, step->fact.phrase);
    bool wraps = width > proof->wrap_width;
    shape->fact_lines = wraps ? 1 + width / proof->wrap_width : 1;
    shape->box.fact_width = wraps ? proof->wrap_width : width;
    shape->apart = (split && shape->uses > 1 && step->premises.count) || shape->repeated || step->repeats;
    if (step->premises.count > (size_t)MAX_LINES * proof->room / EM)
        return false;
    stack_premises(proof, at);
    if (split)
        make_fit(proof, at);
    return split ? shape->lines <= MAX_LINES : fits(proof, shape);
}

static bool shape_all(Proof *proof, bool split) {
    size_t widest_name = 0;
    for (size_t at = 0; at < proof->count; at++) {
        Word name = {.kind = WORD_RULE, .text = proof->steps[at].rule};
        Box *box = &proof->shapes[at].box;
        box->name_width = name.text ? NAME_GAP + formula_width(proof->renderer, one_word(&name)) : 0;
        widest_name = larger(widest_name, box->name_width);
    }
    proof->wrap_width = proof->room - smaller(widest_name, proof->room / 2);
    for (size_t at = 0; at < proof->count; at++)
        if (!shape_step(proof, at, split))
            return false;
    return true;
}

static Proof proof_of(Renderer *renderer, const DerivationResult *derivation) {
    Proof proof = {renderer, markup_of(renderer), derivation->steps.items, derivation->steps.count,
                   .room = line_width(renderer)};
    proof.shapes = NEW_ARRAY(region_of(renderer), Shaped, proof.count);
    for (size_t at = 0; at < proof.count; at++) {
        for (size_t i = 0; i < proof.steps[at].premises.count; i++)
            proof.shapes[proof.steps[at].premises.items[i]].uses++;
        if (proof.steps[at].repeats)
            proof.shapes[proof.steps[at].repeats - 1].repeated = true;
    }
    return proof;
}

static void put(Proof *proof, const char *text) {
    text_add(&proof->renderer->out, text);
}

static void write_fact(Proof *proof, size_t at) {
    Phrase fact = proof->steps[at].fact.phrase;
    if (proof->shapes[at].fact_lines == 1) {
        formula_write(proof->renderer, fact, BREAKS_NONE);
        return;
    }
    proof->markup->open_wrapped(&proof->renderer->out, proof->wrap_width);
    formula_write(proof->renderer, fact, BREAKS_LINES);
    put(proof, proof->markup->close_wrapped);
}

static void write_part_name(Proof *proof, size_t at) {
    Region *region = region_of(proof->renderer);
    at = proof->steps[at].repeats ? proof->steps[at].repeats - 1 : at;
    if (!proof->shapes[at].part) {
        PUSH(region, proof->parts, (uint32_t)at);
        proof->shapes[at].part = (uint32_t)proof->parts.count;
    }
    Word name = {.kind = WORD_NAME, .text = format_string(region, "Π%u", proof->shapes[at].part)};
    formula_write(proof->renderer, one_word(&name), BREAKS_NONE);
}

static void write_conclusion(Proof *proof, size_t at, size_t premises, const char *rule) {
    const Markup *markup = proof->markup;
    markup->open_conclusion(&proof->renderer->out, premises, rule != NULL);
    if (rule) {
        put(proof, markup->name.open);
        formula_write(proof->renderer, one_word(&(Word){.kind = WORD_RULE, .text = rule}), BREAKS_NONE);
        put(proof, markup->name.close);
    }
    put(proof, markup->open_fact);
    write_fact(proof, at);
    put(proof, markup->step.close);
}

static void write_step(Proof *proof, size_t at);

/* A part is its fact under its name, and a cut is its fact under dots. */
static void write_premise(Proof *proof, const Shaped *below, size_t at) {
    const Markup *markup = proof->markup;
    if (proof->steps[at].rule && !proof->shapes[at].apart) {
        write_step(proof, at);
        return;
    }
    bool alone = proof->is_rule || (below->by_name && proof->shapes[at].apart);
    put(proof, alone ? "" : markup->step.open);
    put(proof, markup->leaf.open);
    if (proof->is_rule)
        write_fact(proof, at);
    else if (proof->shapes[at].apart)
        write_part_name(proof, at);
    else
        formula_write(proof->renderer, one_word(&(Word){.kind = WORD_NOTATION, .text = "⋮"}), BREAKS_NONE);
    put(proof, markup->leaf.close);
    if (!alone) {
        put(proof, markup->after_premise);
        write_conclusion(proof, at, 1, NULL);
    }
}

static void write_rows(Proof *proof, const Shaped *below, Numbers premises) {
    const Markup *markup = proof->markup;
    put(proof, markup->leaf.open);
    put(proof, markup->rows.open);
    for (size_t i = 0, used = 0; i < premises.count; i++) {
        bool starts = starts_row(proof, premise_box(below, &proof->shapes[premises.items[i]]), &used);
        put(proof, i == 0 ? "" : starts ? markup->between_rows : markup->beside);
        put(proof, markup->tree.open);
        write_premise(proof, below, premises.items[i]);
        put(proof, markup->tree.close);
    }
    put(proof, markup->rows.close);
    put(proof, markup->leaf.close);
    put(proof, markup->after_premise);
}

/* Recurses at most MAX_LINES deep. */
static void write_step(Proof *proof, size_t at) {
    const ShownStep *step = &proof->steps[at];
    bool in_rows = proof->shapes[at].in_rows;
    put(proof, proof->markup->step.open);
    if (in_rows)
        write_rows(proof, &proof->shapes[at], step->premises);
    for (size_t i = 0; !in_rows && i < step->premises.count; i++) {
        write_premise(proof, &proof->shapes[at], step->premises.items[i]);
        put(proof, proof->markup->after_premise);
    }
    write_conclusion(proof, at, in_rows ? 1 : step->premises.count, step->rule);
}

static void write_tree(Proof *proof, size_t at) {
    put(proof, proof->markup->tree.open);
    write_step(proof, at);
    put(proof, proof->markup->tree.close);
}

static void write_part(Proof *proof, size_t at) {
    put(proof, proof->markup->display.open);
    put(proof, proof->markup->unbroken.open);
    put(proof, proof->shrunk ? proof->markup->smaller.open : "");
    if (proof->shapes[at].apart) {
        write_part_name(proof, at);
        put(proof, ":");
        put(proof, proof->markup->beside);
    }
    write_tree(proof, at);
    put(proof, proof->shrunk ? proof->markup->smaller.close : "");
    put(proof, proof->markup->unbroken.close);
    put(proof, proof->markup->display.close);
    output_keep(proof->renderer, NULL);
}

/* Paragraphs can run over any number of pages, as a tree cannot. */
static void write_numbered(Renderer *renderer, const DerivationResult *excerpt) {
    Region *region = region_of(renderer);
    const DerivationResult tied = tied_up(region, excerpt), *derivation = &tied;
    Phrase line = {0};
    for (size_t at = 0; at < derivation->steps.count; at++) {
        const ShownStep *step = &derivation->steps.items[at];
        line.count = 0;
        phrase_add(region, &line, WORD_PROSE, format_string(region, "%zu. ", at + 1));
        phrase_append(region, &line, step->fact.phrase);
        phrase_add(region, &line, WORD_PROSE, step->rule ? " by " : " ...");
        phrase_add(region, &line, WORD_RULE, step->rule ? step->rule : "");
        for (size_t i = 0; i < step->premises.count; i++) {
            phrase_add(region, &line, i ? WORD_SYMBOL : WORD_PROSE, i ? ", " : " from ");
            phrase_value(region, &line, small_value((int64_t)step->premises.items[i] + 1));
        }
        TYPESETTER.line(renderer, 0, MARK_NONE, line);
    }
}

static void define_trees(Renderer *renderer) {
    if (renderer->trees_defined)
        return;
    text_add(&renderer->out, markup_of(renderer)->tree_definitions);
    renderer->trees_defined = true;
    output_keep(renderer, NULL);
}

static bool fits_whole(Proof *proof) {
    size_t room = proof->room;
    if (shape_all(proof, false))
        return true;
    proof->room = room * 100 / SHRUNK;
    proof->shrunk = shape_all(proof, false);
    proof->room = proof->shrunk ? proof->room : room;
    return proof->shrunk;
}

void proof_tree(Renderer *renderer, const DerivationResult *derivation) {
    Proof proof = proof_of(renderer, derivation);
    if (has_repeats(derivation) || tree_size(region_of(renderer), derivation) > MAX_UNFOLDED ||
        !fits_whole(&proof)) {
        proof.room -= PART_NAME;
        if (!shape_all(&proof, true)) {
            write_numbered(renderer, derivation);
            return;
        }
    }
    define_trees(renderer);
    write_part(&proof, proof.count - 1);
    for (size_t i = proof.shapes[proof.count - 1].repeated; i < proof.parts.count; i++)
        write_part(&proof, proof.parts.items[i]);
}

static DerivationResult rule_as_derivation(Region *region, const ShownRule *rule) {
    DerivationResult derivation = {0};
    ShownStep last = {.fact.phrase = rule->conclusion, .rule = rule->name};
    for (uint32_t i = 0; i < rule->premises.count; i++) {
        PUSH(region, derivation.steps, (ShownStep){.fact.phrase = rule->premises.items[i]});
        PUSH(region, last.premises, i);
    }
    PUSH(region, derivation.steps, last);
    return derivation;
}

static Phrase where_part(Region *region, const ShownRule *rule) {
    Phrase where = {0};
    if (rule->conditions.count)
        phrase_add(region, &where, WORD_PROSE, "where ");
    add_list(region, &where, rule->conditions.items, rule->conditions.count);
    return where;
}

/* Its conditions stand beside it if they fit. Otherwise it has a display to itself, with them below.
 * Says whether a display is open afterwards. */
static bool write_rule(Renderer *renderer, const ShownRule *rule, bool open) {
    const Markup *markup = markup_of(renderer);
    DerivationResult derivation = rule_as_derivation(region_of(renderer), rule);
    Phrase where = where_part(region_of(renderer), rule);
    Proof proof = proof_of(renderer, &derivation);
    proof.is_rule = true;
    bool drawn = shape_all(&proof, true);
    size_t width = proof.shapes[proof.count - 1].box.width + PREMISE_GAP + formula_width(renderer, where);
    bool beside = drawn && (where.count == 0 || width <= proof.room);
    put(&proof, !open ? "" : beside ? markup->between_trees : markup->display.close);
    if (!drawn) {
        write_numbered(renderer, &derivation);
        TYPESETTER.line(renderer, 1, MARK_NONE, where);
        return false;
    }
    put(&proof, open && beside ? "" : markup->display.open);
    put(&proof, markup->unbroken.open);
    write_tree(&proof, proof.count - 1);
    if (beside && where.count) {
        put(&proof, markup->beside);
        formula_write(renderer, where, BREAKS_NONE);
    }
    put(&proof, markup->unbroken.close);
    if (!beside) {
        put(&proof, markup->under_tree);
        formula_write(renderer, where, BREAKS_LINES);
        put(&proof, markup->display.close);
    }
    return beside;
}

void proof_rules(Renderer *renderer, const ShownRule *rules, size_t count) {
    const char *close = markup_of(renderer)->display.close;
    bool open = false;
    define_trees(renderer);
    for (size_t i = 0; i < count; i++) {
        open = write_rule(renderer, &rules[i], open);
        output_keep(renderer, open ? close : NULL);
    }
    text_add(&renderer->out, open ? close : "");
}
