/* `size` of a comprehension needs neither the set nor, often, its elements. */
#include "plan/compiler.h"

/* The element, if it is a variable or a tuple of variables and values, and so cannot lack a value. */
static const Expr *plain_element(const Part *part) {
    const Parts *parts = &block_of(block_of(part, 0)->element, 0)->parts;
    if (part->fold != FOLD_SIZE || part->blocks.count > 1 || parts->count > 1)
        return NULL;
    const Expr *element = term(parts->items[0], 1);
    bool plain = element->kind == EXPR_VARIABLE || is_apply(element, DO_TUPLE);
    for (size_t i = 0; plain && i < element->operands.count; i++)
        plain = operand(element, i)->kind != EXPR_APPLY;
    return plain ? element : NULL;
}

const Expr *counted_tuple(const Compiler *compiler, const Part *part) {
    const Expr *element = plain_element(part);
    return element && element->kind == EXPR_APPLY && is_known(compiler, element) ? element : NULL;
}

typedef struct {
    const Compiler *compiler;
    const Expr *element;
    bool all;
} Coverage;

static void check_covered(void *context, uint32_t variable) {
    Coverage *coverage = context;
    const Expr *element = coverage->element;
    bool covered = coverage->compiler->places[variable] != UNKNOWN ||
                   (element->kind == EXPR_VARIABLE && element->index == variable);
    for (size_t i = 0; i < element->operands.count; i++)
        covered |= operand(element, i)->kind == EXPR_VARIABLE && operand(element, i)->index == variable;
    coverage->all &= covered;
}

bool never_repeats(const Compiler *compiler, const Part *part) {
    Coverage coverage = {compiler, plain_element(part), true};
    const Parts *parts = &block_of(part, 0)->parts;
    for (size_t i = 0; coverage.element && i < parts->count; i++) {
        const Part *inner = parts->items[i];
        /* A list may repeat an item, and two branches may agree. */
        if (inner->kind != PART_NOT && inner->kind != PART_JUDGE && inner->kind != PART_COMPARE &&
            (inner->kind != PART_MEMBER || inner->member.among == AMONG_COLLECTION))
            return false;
        task_variables(&(Task){.kind = TASK_PART, .part = inner}, check_covered, &coverage);
    }
    return coverage.element && coverage.all && compiler->request.purpose != PURPOSE_GIVEN;
}
