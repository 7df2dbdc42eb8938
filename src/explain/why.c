#include "explain/why.h"

#include "explain/attempt.h"
#include "program/lower_bounds.h"

enum { MOST_NAMES = 6, MOST_VALUES = 10, MOST_ROUNDS = 100000, FIRST_LINES = 60, LAST_LINES = 40 };

typedef struct {
    Explainer *explainer;
    Region *region;
    OutlineResult outline;
    Map visited;
    /* The fact to explain next, and the line that says that it fails. */
    Set *next_set;
    const Value *next_row;
    size_t next_line;
} Why;

static Phrase *add_line(Why *why, size_t depth, Mark mark, Span place) {
    PUSH(why->region, why->outline.lines, (OutlineLine){.depth = depth, .mark = mark, .place = place});
    return &LAST(why->outline.lines).phrase;
}

static void prose(const Why *why, Phrase *phrase, const char *text) {
    phrase_add(why->region, phrase, WORD_PROSE, text);
}

static void add_value(const Why *why, Phrase *phrase, Value value) {
    Spelling spelling = {.explainer = why->explainer, .phrase = *phrase};
    spell_value(&spelling, value);
    *phrase = spelling.phrase;
}

static void add_written(const Why *why, Phrase *phrase, const Rule *rule, const Node *node) {
    phrase_append(why->region, phrase, spelt(why->explainer, rule->module, node));
}

typedef struct {
    const Why *why;
    const Rule *rule;
    const Value *variables, *hidden;
    Phrase *phrase;
    const char *lead;
    Map shown;
} Listing;

static void list_variable(Listing *listing, uint32_t index, const Node *call) {
    Region *region = listing->why->region;
    const char *name = listing->rule->variables.items[index].name;
    if ((!name && !call) || !listing->variables[index] || (listing->hidden && listing->hidden[index]) ||
        (*map_at(region, &listing->shown, index + 1U))++)
        return;
    prose(listing->why, listing->phrase, listing->shown.count == 1 ? listing->lead : ", ");
    if (name)
        phrase_add(region, listing->phrase, WORD_VARIABLE, name);
    else
        add_written(listing->why, listing->phrase, listing->rule, call);
    phrase_add(region, listing->phrase, WORD_SYMBOL, " = ");
    add_value(listing->why, listing->phrase, listing->variables[index]);
}

static void list_node(Listing *listing, const Node *node) {
    for (size_t i = 0; i < node->children.count; i++)
        list_node(listing, child(node, i));
    const Expr *meaning = pointer_of(map_get(&listing->rule->meanings, word_of(node)));
    if (meaning && meaning->kind == EXPR_VARIABLE && meaning->node == node)
        list_variable(listing, meaning->index, node->kind == NODE_NAME ? NULL : node);
}

/* The values of the variables and calls in a piece of the rule, but for those known in `hidden`. */
static void add_bindings(const Why *why, Phrase *phrase, const char *lead, const Attempt *attempt,
                         const Node *node, const Value *hidden) {
    Listing listing = {why, attempt->rule, attempt->variables, hidden, phrase, lead, {0}};
    list_node(&listing, node);
}

static void add_fact(const Why *why, Phrase *phrase, const Set *set, const Value *row) {
    bool call = set->valued && !row[set->arity];
    phrase_append(why->region, phrase,
                  call ? call_phrase(why->explainer, set, row) : show_fact(why->explainer, set, row).phrase);
}

/* Says that no fact agrees with the row, and which values its arguments have instead. Gives whether they have
 * any. */
static bool add_verdict(const Why *why, Phrase *phrase, Set *set, const Value *row) {
    Value *open = memcpy(NEW_ARRAY(why->region, Value, set->width), row, set->arity * sizeof *row);
    Search *search = explainer_search(why->explainer);
    search->patience = MOST_ROUNDS;
    Facts facts = set->valued && has_arguments(set, row) && answers_safely(why->explainer, set, open)
                      ? facts_like(why->explainer, set, open)
                      : (Facts){0};
    search->patience = 0;
    add_fact(why, phrase, set, facts.count || facts.complete ? open : row);
    if (facts.count == 0) {
        prose(why, phrase,
              set->valued && (facts.complete || !row[set->arity]) ? " has no value"
              : set->role == ROLE_OWN && !set->valued             ? " is not in D"
                                                                  : " is not derivable");
        return false;
    }
    prose(why, phrase, facts.count == 1 && facts.complete ? " is " : " has the values ");
    for (size_t i = 0; i < facts.count && i < MOST_VALUES; i++) {
        prose(why, phrase, i ? ", " : "");
        add_value(why, phrase, facts.cells[i * set->width + set->arity]);
    }
    prose(why, phrase, facts.count > MOST_VALUES || !facts.complete ? " and more" : "");
    prose(why, phrase, row[set->arity] ? ", not " : ", which does not match");
    if (row[set->arity])
        add_value(why, phrase, row[set->arity]);
    return true;
}

static void explain_attempt(Why *why, size_t depth, const Attempt *attempt);

static void explain_block(Why *why, size_t depth, const Rule *rule, const Block *block,
                          const Value *variables) {
    Attempt attempt = best_attempt(why->explainer, rule, block, variables);
    if (attempt.stop && !attempt.stop->last)
        explain_attempt(why, depth, &attempt);
}

/* False if every term has a value, or is not known. */
static bool explain_lack(Why *why, size_t depth, const Attempt *attempt, const Expr *const *terms,
                         size_t count) {
    const Expr *cause = NULL;
    for (size_t i = 0; i < count && !cause; i++)
        if (!is_apply(terms[i], DO_RANGE))
            expr_value(why->explainer->store, terms[i], attempt->variables, &cause);
    if (!cause)
        return false;
    Phrase *phrase = add_line(why, depth, MARK_FAILS, cause->node->span);
    add_written(why, phrase, attempt->rule, cause->node);
    prose(why, phrase, " has no value");
    add_bindings(why, phrase, " for ", attempt, cause->node, NULL);
    return true;
}

static void explain_judgment(Why *why, size_t depth, const Attempt *attempt, const Part *part) {
    const Rule *rule = attempt->rule;
    if (part->set->role == ROLE_LIFTED) {
        explain_block(why, depth, rule, &part->set->rules.items[0]->body, attempt->variables);
        return;
    }
    Phrase *phrase = add_line(why, depth, MARK_FAILS, part->node->span);
    if (!is_from_grammar(rule->set) ||
        (rule->statement && part->node->kind != NODE_NAME && !is_hidden(part->set))) {
        add_written(why, phrase, rule, part->node);
        prose(why, phrase, ": ");
    }
    const Value *row = terms_values(why->explainer, &part->terms, attempt->variables);
    if (attempt->stop->prefix || (attempt->stop->expr && !has_arguments(part->set, row))) {
        prose(why, phrase,
              attempt->stop->prefix ? "no split of the sequence starts with a member of "
                                    : "nothing of this form is in ");
        phrase_add(why->region, phrase, WORD_NAME, part->set->name);
    } else if (!add_verdict(why, phrase, part->set, row) && !why->next_set) {
        why->next_set = part->set;
        why->next_row = row;
        why->next_line = why->outline.lines.count - 1;
    }
}

/* Explains the first round of a loop whose body fails. */
static bool explain_round(Why *why, size_t depth, const Attempt *attempt, const Block *range,
                          const Block *body, const char *lead) {
    const Rule *rule = attempt->rule;
    Bindings rounds = block_solutions(why->explainer, rule, range, attempt->variables, MOST_ROUNDS);
    for (size_t i = 0; i < rounds.count; i++) {
        if (block_solutions(why->explainer, rule, body, rounds.items[i], 1).count)
            continue;
        Attempt round = {.rule = rule, .variables = rounds.items[i]};
        add_bindings(why, &LAST(why->outline.lines).phrase, lead, &round, attempt->stop->part->node,
                     attempt->variables);
        explain_block(why, depth + 1, rule, body, rounds.items[i]);
        return true;
    }
    return false;
}

static void explain_loop(Why *why, size_t depth, const Attempt *attempt, const Part *part) {
    bool found = false;
    for (size_t i = 0; !found && i < (part->kind == PART_FORALL ? 1 : part->blocks.count); i++) {
        const Block *range = block_of(part, i);
        found = explain_round(why, depth, attempt, range,
                              part->kind == PART_FORALL ? block_of(part, 1) : block_of(range->element, 0),
                              " at ");
    }
    for (size_t i = 0; !found && i < block_of(part, 0)->parts.count; i++) {
        const Part *source = block_of(part, 0)->parts.items[i];
        if (source->kind == PART_GROUP)
            source = block_of(source, 0)->parts.items[0];
        bool ready = source->kind == PART_REQUIRE;
        for (size_t j = 0; ready && j < source->inputs.count; j++)
            ready = attempt->variables[source->inputs.items[j]];
        if (ready)
            explain_block(why, depth + 1, attempt->rule, block_of(source, 0), attempt->variables);
    }
}

static void explain_inside(Why *why, size_t depth, const Attempt *attempt, const Part *part) {
    const Rule *rule = attempt->rule;
    if (part->kind == PART_FORALL || part->kind == PART_COLLECT) {
        explain_loop(why, depth, attempt, part);
    } else if (part->kind == PART_IF) {
        bool holds = block_solutions(why->explainer, rule, block_of(part, 0), attempt->variables, 1).count;
        explain_block(why, depth + 1, rule, block_of(part, holds ? 1 : 2), attempt->variables);
    } else if (part->kind == PART_NOT) {
        Bindings witness = block_solutions(why->explainer, rule, block_of(part, 0), attempt->variables, 1);
        for (size_t i = 0; witness.count && i < block_of(part, 0)->parts.count; i++) {
            const Part *inner = block_of(part, 0)->parts.items[i];
            if (inner->kind == PART_JUDGE)
                add_fact(why, add_line(why, depth + 1, MARK_HOLDS, inner->node->span), inner->set,
                         terms_values(why->explainer, &inner->terms, witness.items[0]));
        }
    } else if (part->node->kind != NODE_IFF) {
        for (size_t i = 0; i < part->blocks.count; i++)
            explain_block(why, depth + 1, rule, block_of(part, i), attempt->variables);
    }
}

static void explain_part(Why *why, size_t depth, const Attempt *attempt, const Part *part) {
    if (explain_lack(why, depth, attempt, (const Expr *const *)part->terms.items, part->terms.count))
        return;
    if (part->kind == PART_JUDGE) {
        explain_judgment(why, depth, attempt, part);
        return;
    }
    bool is_value = part->kind == PART_COLLECT ||
                    (part->kind == PART_IF && map_get(&attempt->rule->meanings, word_of(part->node)));
    Phrase *phrase = add_line(why, depth, MARK_FAILS, part->node->span);
    if (is_from_grammar(attempt->rule->set) && part->kind == PART_MEMBER && !is_comparison(part->node)) {
        add_value(why, phrase, expr_value(why->explainer->store, term(part, 0), attempt->variables, NULL));
        phrase_add(why->region, phrase, WORD_SYMBOL, " not in ");
        add_written(why, phrase, attempt->rule, part->node);
        return;
    }
    add_written(why, phrase, attempt->rule, part->node);
    if (is_value && attempt->matched) {
        prose(why, phrase, " is ");
        add_value(why, phrase, attempt->matched);
        prose(why, phrase, ", which does not match");
        return;
    }
    prose(why, phrase,
          part->kind == PART_MEMBER && part->member.checking ? " cannot be walked"
          : is_value                                         ? " has no value"
                                                             : " fails");
    add_bindings(why, phrase, " for ", attempt, part->node, NULL);
    explain_inside(why, depth, attempt, part);
}

static void explain_attempt(Why *why, size_t depth, const Attempt *attempt) {
    Parts passed = parts_passed(why->region, attempt);
    for (size_t i = 0; i < passed.count; i++) {
        const Part *part = passed.items[i];
        const Value *row =
            part->kind == PART_JUDGE ? terms_values(why->explainer, &part->terms, attempt->variables) : NULL;
        if (row && !is_hidden(part->set) && part->set->role != ROLE_CONSTANT) {
            add_fact(why, add_line(why, depth, MARK_HOLDS, part->node->span), part->set, row);
        } else if (!row && (is_comparison(part->node) || is_connective(part->node))) {
            Phrase *phrase = add_line(why, depth, MARK_HOLDS, part->node->span);
            add_written(why, phrase, attempt->rule, part->node);
            add_bindings(why, phrase, " for ", attempt, part->node, NULL);
        }
    }
    const Exprs *head = &attempt->rule->head;
    if (attempt->stop->last) {
        Phrase *phrase = add_line(why, depth, MARK_FAILS, LAST(*head)->node->span);
        prose(why, phrase, "it concludes ");
        add_fact(why, phrase, attempt->rule->set, terms_values(why->explainer, head, attempt->variables));
    } else if (is_too_small(attempt)) {
        Phrase *phrase = add_line(why, depth, MARK_FAILS, attempt->stop->expr->node->span);
        add_written(why, phrase, attempt->rule, attempt->stop->expr->node);
        prose(why, phrase, " is more than ");
        add_value(why, phrase, attempt->matched);
        prose(why, phrase, " for the least values that the rule allows");
    } else if (attempt->stop->part) {
        explain_part(why, depth, attempt, attempt->stop->part);
    } else if (attempt->stop->expr) {
        explain_lack(why, depth, attempt, &attempt->stop->expr, 1);
    }
}

static bool atom_matches(const Rule *rule, const Value *row) {
    for (size_t i = 0; i < rule->set->arity; i++)
        if (row[i] && row[i] != rule->head.items[i]->value)
            return false;
    return true;
}

/* The value is left open if the rule can work it out, so that a wrong one is blamed on no premise. */
static Attempt attempt_rule(Why *why, const Rule *rule, const Value *row) {
    const Set *set = rule->set;
    if (is_atom(rule) && !atom_matches(rule, row))
        return (Attempt){.rule = rule};
    if (!set->valued || !row[set->arity] || !has_arguments(set, row))
        return best_attempt(why->explainer, rule, NULL, row);
    Value *open = memcpy(NEW_ARRAY(why->region, Value, set->width), row, set->arity * sizeof *row);
    bool can = inspection_plan(why->explainer, (PlanRequest){.rule = rule}, open)->outlook == OUTLOOK_FINE;
    return best_attempt(why->explainer, rule, NULL, can ? open : row);
}

static void add_mismatches(Why *why, size_t depth, const Rules *rules, size_t all) {
    Phrase *phrase = add_line(why, depth, MARK_NONE, NO_SPAN);
    if (rules->count == all && all > 1) {
        prose(why, phrase, "no rule has a conclusion of this form");
        return;
    }
    for (size_t i = 0; i < rules->count && i < MOST_NAMES; i++) {
        prose(why, phrase, i ? ", " : "");
        phrase_add(why->region, phrase, WORD_RULE, rules->items[i]->name);
    }
    if (rules->count > MOST_NAMES)
        prose(why, phrase, format_string(why->region, " and %zu more", rules->count - MOST_NAMES));
    prose(why, phrase, ": the conclusion does not match");
}

static void add_rule(Why *why, size_t depth, const Attempt *attempt) {
    Phrase *phrase = add_line(why, depth, MARK_NONE, attempt->rule->span);
    prose(why, phrase, "by ");
    phrase_add(why->region, phrase, WORD_RULE, attempt->rule->name);
    prose(why, phrase, ":");
    why->next_set = NULL;
    explain_attempt(why, depth + 1, attempt);
}

/* The most promising rule comes last, so that its cause follows it. */
static void explain_rules(Why *why, size_t depth, const Set *set, const Value *row) {
    VECTOR(Attempt) attempts = {0};
    Rules mismatches = {0};
    size_t best = 0;
    for (size_t i = 0; i < set->rules.count; i++, budget_spend(why->region->budget, 1)) {
        Attempt attempt = attempt_rule(why, set->rules.items[i], row);
        if (!attempt.stop || is_mismatch(&attempt)) {
            PUSH(why->region, mismatches, set->rules.items[i]);
            continue;
        }
        const Part *part = attempt.stop->part;
        if (part && part->kind == PART_JUDGE &&
            has_visited(&why->visited, part->set,
                        terms_values(why->explainer, &part->terms, attempt.variables)))
            attempt.promise = 0;
        PUSH(why->region, attempts, attempt);
        best = attempt.promise > attempts.items[best].promise ? attempts.count - 1 : best;
    }
    if (mismatches.count)
        add_mismatches(why, depth, &mismatches, set->rules.count);
    for (size_t i = 0; i < attempts.count; i++)
        if (i != best)
            add_rule(why, depth, &attempts.items[i]);
    if (attempts.count)
        add_rule(why, depth, &attempts.items[best]);
    RELEASE(why->region, attempts);
    RELEASE(why->region, mismatches);
}

/* True if there is a reason that needs no look at the rules. */
static bool explain_at_once(Why *why, size_t depth, const Set *set, const Value *row) {
    for (size_t i = 0; set->lower_bounds && i < set->arity; i++) {
        if (!row[i] || !is_below(row[i], set->lower_bounds[i]) || set->lower_bounds[i] == NO_INTEGERS ||
            (depth == 1 && !set->recursive))
            continue;
        Phrase *phrase = add_line(why, depth, MARK_NONE, NO_SPAN);
        prose(why, phrase, "the rules conclude nothing below ");
        phrase_value(why->region, phrase, small_value(set->lower_bounds[i]));
        prose(why, phrase, set->arity > 1 ? format_string(why->region, " in argument %zu", i + 1) : "");
        return true;
    }
    if (!visit_row(why->explainer, &why->visited, set, row))
        return false;
    prose(why, add_line(why, depth, MARK_NONE, NO_SPAN),
          "this is asked above already: the rules go round in a circle");
    return true;
}

/* A long chain keeps its start and its first cause. */
static void shorten(Why *why) {
    OutlineLine *lines = why->outline.lines.items;
    size_t count = why->outline.lines.count, resume = count - LAST_LINES;
    if (why->explainer->sink->all || count <= 2 * (FIRST_LINES + LAST_LINES))
        return;
    size_t shallowest = SIZE_MAX, depth = lines[FIRST_LINES].depth;
    for (size_t i = resume; i < count; i++)
        shallowest = lines[i].depth < shallowest ? lines[i].depth : shallowest;
    why->outline.lines.count = FIRST_LINES;
    prose(
        why, add_line(why, depth, MARK_NONE, NO_SPAN),
        format_string(why->region, "(%zu lines are left out here; --all shows them)", resume - FIRST_LINES));
    for (size_t i = resume; i < count; i++) {
        size_t wanted = lines[i].depth - shallowest + depth, most = LAST(why->outline.lines).depth + 1;
        lines[i].depth = wanted < most ? wanted : most;
        lines[why->outline.lines.count++] = lines[i];
    }
}

OutlineResult why_not(Explainer *explainer, Set *set, const Value *row) {
    Why why = {.explainer = explainer,
               .region = explainer->region,
               .outline.topic = "why",
               .next_set = set,
               .next_row = row};
    add_verdict(&why, add_line(&why, 0, MARK_FAILS, NO_SPAN), set, row);
    while (why.next_set) {
        set = why.next_set;
        row = why.next_row;
        why.next_set = NULL;
        size_t depth = why.outline.lines.items[why.next_line].depth;
        if (why.next_line + 1 < why.outline.lines.count) {
            depth = depth > LAST(why.outline.lines).depth ? LAST(why.outline.lines).depth : depth;
            add_verdict(&why, add_line(&why, depth, MARK_FAILS, NO_SPAN), set, row);
        }
        if (!explain_at_once(&why, depth + 1, set, row))
            explain_rules(&why, depth + 1, set, row);
    }
    shorten(&why);
    return why.outline;
}
