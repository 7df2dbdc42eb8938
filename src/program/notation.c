/* `show` statements. */
#include "program/lower.h"

static bool is_pattern(const Expr *expr) {
    bool plain = expr->kind != EXPR_APPLY || expr->operation == DO_TERM || expr->operation == DO_TUPLE ||
                 expr->operation == DO_LIST;
    for (size_t i = 0; plain && i < expr->operands.count; i++)
        plain = is_pattern(operand(expr, i));
    return plain;
}

static void read_texts(Lowering *lowering, const Node *words, Notation *notation) {
    for (size_t i = 0; i < words->children.count; i += 2) {
        const Node *word = child(words, i);
        const Node **text = is_named(word, NODE_NAME, "as")      ? &notation->text
                            : is_named(word, NODE_NAME, "latex") ? &notation->latex
                            : is_named(word, NODE_NAME, "typst") ? &notation->typst
                                                                 : NULL;
        if (!text || *text || (i == 0) != (text == &notation->text))
            fail_at(lowering->diagnostics, word->span,
                    "a notation is `as \"text\"`, then at most one `latex \"...\"` and one `typst \"...\"`");
        *text = child(words, i + 1);
    }
}

void lower_notation(Program *program, Module *module, Diagnostics *diagnostics, const Statement *show) {
    Lowering lowering = lowering_start(program, module, diagnostics, show->span);
    Notation notation = {.pattern = lowering.rule};
    const Node *node = show->body;
    const Symbol *symbol = find_symbol(&lowering, node);
    scope_open(&lowering, node, NULL, NULL);
    Exprs row = {0};
    if (symbol && symbol->kind == SYMBOL_CONSTRUCTOR) {
        PUSH(lowering.region, row, lower_value(&lowering, node));
    } else {
        lowering.stating = true;
        if (node->kind == NODE_CALL && !is_condition(&lowering, node))
            lower_value(&lowering, node);
        else
            lower_condition(&lowering, node);
        const Part *judgment = lowering.block->parts.count == 1 ? POP(lowering.block->parts) : NULL;
        notation.set = judgment && judgment->kind == PART_JUDGE ? judgment->set : NULL;
        notation.call = node->kind == NODE_CALL && notation.set && notation.set->valued;
        row = notation.set ? judgment->terms : row;
    }
    bool plain = row.count > 0 && lowering.block->parts.count == 0;
    for (size_t i = 0; i < row.count; i++)
        plain &= is_pattern(row.items[i]);
    if (!plain)
        fail_at(diagnostics, node->span,
                "`show` takes a judgment or a constructor, over variables and constructors, such as `eval(c, "
                "s) = t`");
    read_texts(&lowering, show->where, &notation);
    lowering.rule->head = row;
    lowering.rule->statement = show;
    PUSH(lowering.region, program->notations, notation);
}
