#include "proof/outline.h"

#include "checker/evident.h"

typedef struct {
    Region *region;
    const ProofSteps *steps;
    Theory *theory;
    size_t next;
    bool *needed;
} Outlining;

/* Whether a case says that two values of different shapes are equal. */
static bool has_clash(Theory *theory, Formula *fact) {
    Formula *body = fact->kind == F_EXISTS ? last_of(fact) : fact;
    bool found =
        body->kind == F_EQUAL && simplified(&(Branch){.theory = theory}, body, BY_ITSELF)->kind == F_FALSE;
    for (size_t i = 0; !found && body->kind == F_AND && i < body->count; i++)
        found = has_clash(theory, body->args[i]);
    return found;
}

static ProofPart *read_part(Outlining *outlining, bool is_case) {
    ProofPart *part = NEW(outlining->region, ProofPart);
    part->first = outlining->next;
    part->opening = is_case ? &outlining->steps->items[outlining->next++] : NULL;
    part->clashes = is_case && part->opening->purpose == STEP_RULES &&
                    has_clash(outlining->theory, part->opening->result);
    do
        PUSH(outlining->region, part->steps, &outlining->steps->items[outlining->next++]);
    while (LAST(part->steps)->by < BY_SPLITTING);
    Formulas cases = {0};
    if (LAST(part->steps)->by == BY_SPLITTING)
        alternatives_of(outlining->theory, LAST(part->steps)->from, &cases);
    for (size_t i = 0; i < cases.count; i++)
        PUSH(outlining->region, part->cases, read_part(outlining, true));
    part->end = outlining->next;
    return part;
}

static void mark_needs(Outlining *outlining, const ProofStep *step) {
    outlining->needed[step - outlining->steps->items] = true;
    for (size_t i = 0; i < step->needs.count; i++)
        if (step->needs.items[i])
            outlining->needed[step->needs.items[i] - 1] = true;
}

/* A step needs only earlier ones, so this goes backwards. An open goal is shown with how it has come about.
 */
static void mark_part(Outlining *outlining, const ProofPart *part, bool headings) {
    for (size_t i = 0; i < part->cases.count; i++)
        mark_part(outlining, part->cases.items[i], headings);
    bool open = LAST(part->steps)->by == BY_LEAVING;
    for (size_t i = part->steps.count; i-- > 0;) {
        const ProofStep *step = part->steps.items[i];
        bool shown = step->purpose == STEP_ASSUMPTION ||
                     (open && (step->purpose == STEP_GOAL || step->purpose == STEP_SUBSTITUTION)) ||
                     (headings && i == 0 && step->by == BY_NAMING && part->opening &&
                      step->from == part->opening->result);
        if (i + 1 == part->steps.count || shown || outlining->needed[step - outlining->steps->items])
            mark_needs(outlining, step);
    }
    if (part->opening && outlining->needed[part->first])
        mark_needs(outlining, part->opening);
}

static bool assumes_in_vain(Outlining *outlining, const ProofPart *part) {
    memset(outlining->needed + part->first, 0, part->end - part->first);
    budget_spend(outlining->region->budget, part->end - part->first);
    mark_part(outlining, part, false);
    return !outlining->needed[part->first] && !has_open_case(part);
}

static void drop_idle_splits(Outlining *outlining, ProofPart *part) {
    for (size_t i = 0; i < part->cases.count; i++)
        drop_idle_splits(outlining, part->cases.items[i]);
    const ProofStep *split = LAST(part->steps);
    for (size_t i = 0; !remark_of(split)->inductive && i < part->cases.count; i++) {
        const ProofPart *only = part->cases.items[i];
        if (!assumes_in_vain(outlining, only))
            continue;
        part->steps.count--;
        for (size_t j = 0; j < only->steps.count; j++)
            PUSH(outlining->region, part->steps, only->steps.items[j]);
        part->cases = only->cases;
        return;
    }
}

static void drop_idle_steps(const Outlining *outlining, ProofPart *part) {
    size_t kept = 0;
    for (size_t i = 0; i < part->steps.count; i++)
        if (outlining->needed[part->steps.items[i] - outlining->steps->items])
            part->steps.items[kept++] = part->steps.items[i];
    part->steps.count = kept;
    for (size_t i = 0; i < part->cases.count; i++)
        drop_idle_steps(outlining, part->cases.items[i]);
}

static bool is_about_goal(const ProofStep *step) {
    return step->purpose == STEP_GOAL || step->purpose == STEP_SUBSTITUTION ||
           step->purpose == STEP_ASSUMPTION;
}

/* Goes through the steps again with just the facts that a reader has. */
static void find_suppositions(Branch *branch, ProofPart *part, bool supposed) {
    part->told = supposed;
    const ProofStep *end = LAST(part->steps), *last = NULL;
    for (size_t i = 0; i + 1 < part->steps.count; i++) {
        const ProofStep *step = last = part->steps.items[i];
        if (step->purpose == STEP_ASSUMPTION && remark_of(step)->focus)
            branch_add(branch, remark_of(step)->focus);
        if (is_about_goal(step) || step->purpose == STEP_CONCLUSION)
            continue;
        if (supposed || follows_on(branch, step))
            branch_add(branch, step->result);
        else if (step->purpose == STEP_FACT && end->by == BY_CLOSING && i + 2 == part->steps.count)
            part->clinching = step;
        else if (step->purpose == STEP_FACT)
            branch_add(branch, (part->supposing = step)->result);
        supposed |= part->supposing != NULL;
    }
    if (!supposed && end->by == BY_SPLITTING && end->purpose != STEP_PARTS && !branch_has(branch, end->from))
        part->supposing = end;
    supposed |= part->supposing != NULL;

    part->absurd = is_contradictory(branch) ||
                   (last && last->by == BY_EVIDENCE && last->purpose == STEP_CONCLUSION &&
                    follows_on(branch, &(ProofStep){BY_EVIDENCE, .terms = last->terms,
                                                    .result = f_truth(branch->theory, false)}));
    for (size_t i = end->purpose == STEP_ASIDE; i < part->cases.count; i++) {
        size_t mark = branch_mark(branch);
        if (end->purpose != STEP_PARTS)
            branch_add(branch, part->cases.items[i]->opening->result);
        find_suppositions(branch, part->cases.items[i], supposed);
        branch_undo(branch, mark);
    }
}

static void copy_steps(Region *region, const ProofPart *part, ProofSteps *steps) {
    if (part->opening)
        PUSH(region, *steps, *part->opening);
    for (size_t i = 0; i < part->steps.count; i++)
        PUSH(region, *steps, *part->steps.items[i]);
    for (size_t i = 0; i < part->cases.count; i++)
        copy_steps(region, part->cases.items[i], steps);
}

/* What is left is checked again, so that leaving out too much cannot give the reader a false proof. */
static ProofPart *shortened(Theory *theory, const Theorem *theorem) {
    Outlining outlining = {theory->region, &theorem->steps, theory, 0,
                           NEW_ARRAY(theory->region, bool, theorem->steps.count)};
    ProofPart *whole = read_part(&outlining, false);
    drop_idle_splits(&outlining, whole);
    memset(outlining.needed, 0, theorem->steps.count);
    mark_part(&outlining, whole, true);
    drop_idle_steps(&outlining, whole);
    Theorem shorter = *theorem;
    shorter.steps = (ProofSteps){0};
    copy_steps(theory->region, whole, &shorter.steps);
    outlining.next = 0;
    return check_theorem(theory, &shorter) != CHECK_REFUSED ? whole : read_part(&outlining, false);
}

ProofPart *outline_of_proof(Theory *theory, const Theorem *theorem) {
    ProofPart *whole = shortened(theory, theorem);
    Formulas opening = opening_of(theory, theorem);
    Branch branch = {.theory = theory};
    for (size_t i = 0; i + 1 < opening.count; i++)
        branch_add(&branch, opening.items[i]);
    find_suppositions(&branch, whole, false);

    return whole;
}

void add_all_steps(Region *region, const ProofPart *part, StepList *steps) {
    for (size_t i = 0; i < part->steps.count; i++)
        PUSH(region, *steps, part->steps.items[i]);
    for (size_t i = 0; i < part->cases.count; i++)
        add_all_steps(region, part->cases.items[i], steps);
}

bool has_open_case(const ProofPart *part) {
    bool open = LAST(part->steps)->by == BY_LEAVING;
    for (size_t i = 0; !open && i < part->cases.count; i++)
        open = has_open_case(part->cases.items[i]);
    return open;
}

bool is_impossible(const ProofPart *part) {
    bool plain = LAST(part->steps)->by == BY_CLOSING && part->absurd && !part->supposing && !part->told;
    for (size_t i = 0; plain && i + 1 < part->steps.count; i++) {
        const ProofStep *step = part->steps.items[i];
        const Warrant *warrant = remark_of(step)->warrant;
        plain = step->by == BY_NAMING ||
                ((step->purpose == STEP_QUIET || step->by == BY_SIMPLIFYING) && step->purpose != STEP_GOAL &&
                 (!warrant || warrant->kind == WARRANT_FACT ||
                  (warrant->proposition && warrant->proposition->kind == RESULT_IS_SORTING)));
    }
    return plain || part->clashes;
}
