/* A branch in which nothing fixes a variable. It hides no derivation on another branch, so its frame is
 * set aside; it is an error once the question cannot be settled without it. */
#include "engine/tables.h"

#include "program/program.h"

Frame *set_aside(Search *search, Frame *frame, uint32_t pc) {
    flush_answers(search);
    /* Inside a fence the whole scope is stuck; outside one, no choice is. */
    Frame *rest = NULL;
    if (frame->plan->code[pc].fence != UNKNOWN) {
        Frame *scope = split_frame(search, frame);
        rest = scope ? frame : NULL;
        frame = scope ? scope : frame;
    } else if (frame->choice) {
        rest = frame;
        frame = copy_frame(search, rest);
    }
    frame->pc = pc;
    frame->choice = 0;
    if (search->stuck.count == 0)
        search->stuck_since = search->budget->work;
    /* One is enough to keep its table open. */
    if (frame->table->open->stuck) {
        end_frame(search, frame);
    } else {
        frame->table->open->stuck = true;
        PUSH(search->region, search->stuck, frame);
    }
    return rest;
}

typedef struct {
    Region *region;
    const Module *module;
    uint32_t variable;
    const char *domain;
} Hint;

static const Rule *grammar_rule(const Module *module, uint32_t constructor) {
    for (size_t i = 0; i < module->symbols.count; i++) {
        const Set *set = module->symbols.items[i]->set;
        for (size_t j = 0; set && is_from_grammar(set) && j < set->rules.count; j++) {
            const Expr *head = set->rules.items[j]->head.items[0];
            if (is_apply(head, DO_TERM) ? head->index == constructor
                                        : head->value && kind_of(head->value) == KIND_TERM &&
                                              constructor_of(head->value) == constructor)
                return set->rules.items[j];
        }
    }
    return NULL;
}

/* A variable that is a constructor's argument belongs to what the grammar has there; one in a sum, to the
 * numbers. */
static void find_hint(Hint *hint, const Expr *expr) {
    for (size_t i = 0; i < expr->operands.count && !hint->domain; i++) {
        const Expr *inner = operand(expr, i);
        const Rule *alternative = expr->operation == DO_TERM ? grammar_rule(hint->module, expr->index) : NULL;
        if (inner->kind != EXPR_VARIABLE || inner->index != hint->variable)
            find_hint(hint, inner);
        else if (has_trait(expr->operation, TRAIT_ARITHMETIC))
            hint->domain = "Nat";
        else if (alternative && is_apply(alternative->head.items[0], DO_TERM))
            hint->domain = span_text(hint->region, operand(alternative->head.items[0], i)->node->span);
    }
}

static void find_hint_in_part(void *context, Part *part) {
    for (size_t i = 0; i < part->terms.count; i++)
        find_hint(context, term(part, i));
}

static const char *suggest_domain(Region *region, const Rule *rule, const Variable *variable) {
    Hint hint = {region, rule->module, variable ? (uint32_t)(variable - rule->variables.items) : UINT32_MAX,
                 NULL};
    for (size_t i = 0; i < rule->head.count; i++)
        find_hint(&hint, rule->head.items[i]);
    block_parts(&rule->body, find_hint_in_part, &hint);
    return hint.domain;
}

void fail_stuck(Search *search, const Frame *frame) {
    const Instruction *at = &frame->plan->code[frame->pc];
    const Mode *mode = frame->table->open->mode;
    const Variable *variable = at->variable;
    const char *name = !variable        ? "_"
                       : variable->name ? variable->name
                                        : span_text(search->region, variable->node->span);
    const char *domain = suggest_domain(search->region, at->rule, variable);
    const char *mend =
        domain ? format_string(search->region, "such as `%s in %s`", name, domain)
               : format_string(search->region, "with `%s in` a range, Nat, String or a set's name", name);
    Span span = variable ? variable->node->span : at->rule->span;
    if (!at->rule->name)
        fail_at(search->engine->diagnostics, span, "nothing fixes `%s`; give it a domain, %s", name, mend);
    bool listing = !mode && !frame->plan->inputs;
    const char *question = listing ? "its conclusions are listed" : "it is read backwards";
    if (mode && !is_hidden(mode->set))
        question =
            format_string(search->region, "asked for %s",
                          describe_call(search->engine->store, mode->set, mode->pattern, frame->table->key));
    fail_at(search->engine->diagnostics, span,
            "nothing fixes `%s` in rule %s when %s; give it a domain after `where`, %s%s", name,
            at->rule->name, question, mend, listing ? "; or ask `layers for Q`, which needs none" : "");
}

void insist(Search *search) {
    abandon_orphans(search);
    if (search->stuck.count && !search->patience)
        fail_stuck(search, search->stuck.items[0]);
    search->stopped |= search->stuck.count > 0;
}
