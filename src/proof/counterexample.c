#include "proof/counterexample.h"

#include "classroom/allowance.h"
#include "explain/lowest.h"
#include "explain/reasons.h"
#include "explain/wording.h"
#include "proof/formulas.h"

enum { MOST_SHOWN = 6, MOST_DERIVED = 3 };

static bool has_outside_scopes(const Node *node, const char *name) {

    bool found = is_named(node, NODE_NAME, name);
    for (size_t i = 0; !found && !opens_scope(node) && i < node->children.count; i++)
        found = has_outside_scopes(child(node, i), name);
    return found;
}

/* Whether a name in it belongs to a `not`, a quantifier or a comprehension among the earlier conditions. */
static bool would_capture(const Node *node, const Node *earlier) {
    bool found =
        node->kind == NODE_NAME && mentions(earlier, node->text) && !has_outside_scopes(earlier, node->text);
    for (size_t i = 0; !found && i < (node->kind == NODE_IN ? 1 : node->children.count); i++)
        found = would_capture(child(node, i), earlier);
    return found;
}

/* The conditions under which the claim fails: its ranges and hypotheses, and the denial of the rest. */
static void add_denial(Diagnostics *diagnostics, Node *all, const Node *claim) {
    while (claim->kind == NODE_ALL && claim->children.count == 1)
        claim = child(claim, 0);
    const Node *range =
        claim->kind == NODE_FORALL && !would_capture(child(claim, 0), all) ? child(claim, 0) : NULL;
    for (size_t i = 0; range && i < range->children.count; i++)
        node_add(diagnostics, all, child(range, i));
    bool denies = claim->kind == NODE_NOT && !would_capture(claim, all);
    if (claim->kind == NODE_IMPLIES || denies)
        node_add(diagnostics, all, child(claim, 0));
    if (range || claim->kind == NODE_IMPLIES)
        add_denial(diagnostics, all, child(claim, 1));
    if (range || claim->kind == NODE_IMPLIES || denies)
        return;
    Node *denied = region_copy(diagnostics->region, claim, sizeof *claim);
    denied->kind = denied->kind == NODE_ALL ? NODE_TUPLE : denied->kind;
    node_add(diagnostics, all, node_new(diagnostics, NODE_NOT, claim->span, denied, NULL));
}

static Value value_named(Assignment values, const char *name) {
    for (size_t i = 0; i < values.variables.count; i++)
        if (name && variable_name(values.variables.items[i]) &&
            strcmp(variable_name(values.variables.items[i]), name) == 0)
            return values.values.items[i];
    return NO_VALUE;
}

typedef struct {
    Explainer *explainer;
    WrittenClaim claim;
    Assignment values;
    bool confirmed;
} Confirming;

/* The claim's free variables are mentioned outside the denial, where a fraction also gets its source. */
static void confirm(void *context) {
    Confirming *confirming = context;
    Explainer *explainer = confirming->explainer;
    Diagnostics *diagnostics = explainer->diagnostics;
    const Rule *written = confirming->claim.question;
    Node *all = node_new(diagnostics, NODE_ALL, confirming->claim.text->span, NULL, NULL);
    add_denial(diagnostics, all, confirming->claim.text);
    for (size_t i = 0; i < written->head.count; i++) {
        Node *name = (Node *)written->variables.items[i].node;
        Value value = value_named(confirming->values, name->text);
        bool fraction = value && is_fraction(value);
        Node *mention = node_new(diagnostics, fraction ? NODE_IN : NODE_EQUAL, name->span, name,
                                 fraction ? node_text(diagnostics, NODE_NAME, name->span, "Rat") : name);
        mention->bracketed = true;
        node_add(diagnostics, all, mention);
    }
    size_t messages = diagnostics->list.count;
    Module *module = confirming->claim.lemma ? confirming->claim.lemma->module : explainer->program->module;
    const Rule *question = ask_in_module(explainer->program, module, diagnostics, all, false);
    diagnostics->list.count = messages;
    Value *row = NEW_ARRAY(explainer->region, Value, question->head.count + 1);
    for (size_t i = 0; i < question->head.count; i++)
        row[i] = value_named(confirming->values, question->variables.items[i].name);
    confirming->confirmed = facts_within(explainer, question->set, row, EFFORT_FULL).count > 0;
}

bool is_confirmed(Explainer *explainer, WrittenClaim claim, Assignment values, Effort effort) {
    Explainer *own =
        explainer_new(explainer->program, explainer->diagnostics, explainer->sink, explainer->engine.bound);
    Confirming confirming = {own, claim, values, false};
    return within(own, (Allowance){effort, 0, true}, confirm, &confirming) && confirming.confirmed;
}

Phrase assignment_phrase(const Explainer *explainer, Assignment values) {
    Phrase phrase = {0};
    for (size_t i = 0; i < values.variables.count; i++) {
        if (!variable_name(values.variables.items[i]))
            continue;
        if (phrase.count)
            phrase_add(explainer->region, &phrase, WORD_PROSE, ", ");
        phrase_add(explainer->region, &phrase, WORD_VARIABLE, variable_name(values.variables.items[i]));
        phrase_add(explainer->region, &phrase, WORD_SYMBOL, " = ");
        phrase_append(explainer->region, &phrase, value_phrase(explainer, values.values.items[i]));
    }
    return phrase;
}

typedef struct {
    Explainer *explainer;
    Prover *prover;
    Scribe scribe;
    Assignment values;
    ProofResult *result;
    Formulas shown, judgments;
} Showing;

static void add_line(Showing *showing, size_t depth, Phrase phrase) {
    PUSH(showing->explainer->region, showing->result->lines,
         (ProofLine){PROOF_TEXT, depth, .phrase = phrase});
}

/* The values of the sides of the comparisons in it. Of a side that has none, the innermost part that has
 * none. */
static void show_values(Showing *showing, Formula *formula, bool side) {
    Theory *theory = showing->scribe.theory;
    if (formula->value || formula->count == 0 || formula->kind >= F_FORALL ||
        has_formula(showing->shown, formula) || showing->shown.count >= MOST_SHOWN)
        return;
    Value value = is_term(formula) ? value_under(showing->prover, formula, showing->values) : NO_VALUE;
    bool unsure = !value && is_term(formula) && was_unsure(showing->prover);
    size_t before = showing->shown.count;
    for (size_t i = first_needed(formula) == formula->count && !is_term(formula) ? 0 : first_needed(formula);
         !value && i < formula->count; i++)
        show_values(showing, formula->args[i], is_atomic(formula));
    if (formula->kind == F_JUDGE && !is_sorting(formula))
        add_new_formula(theory, &showing->judgments, formula);
    if (!is_term(formula) || unsure || (value ? !side : showing->shown.count > before))
        return;
    PUSH(theory->region, showing->shown, formula);
    Phrase term = formula_phrase(&showing->scribe, formula);
    add_line(showing, 1,
             value
                 ? worded(showing->explainer, "$p$m$p", term, " = ", value_phrase(showing->explainer, value))
                 : worded(showing->explainer, "$p has no value", term));
}

static void give_reasons(void *context) {
    Showing *showing = context;
    Explainer *explainer = showing->explainer;
    Formula *judgment = POP(showing->judgments);
    Set *set = set_of_formula(judgment);
    Value *row = NEW_ARRAY(explainer->region, Value, set->width + 1);
    for (size_t i = 0; i < set->width; i++)
        if (!(row[i] = value_under(showing->prover, judgment->args[i], showing->values)))
            return;
    if (value_under(showing->prover, judgment, showing->values))
        sink_send(explainer->sink,
                  (Result){.kind = RESULT_DERIVATION, .derivation = lowest_derivation(explainer, set, row)});
    else if (!was_unsure(showing->prover))
        sink_send(explainer->sink, (Result){.kind = RESULT_OUTLINE, .outline = why_not(explainer, set, row)});
}

void explain_counterexample(Explainer *explainer, Prover *prover, Formula *statement, Assignment values,
                            ProofResult result) {
    Theory *theory = prover_theory(prover);
    Showing showing = {explainer, prover, {explainer, theory, .branch.theory = theory}, values, &result,
                       {0},       {0}};
    Implication claim = implication_of(theory, statement);
    Phrase named = assignment_phrase(explainer, values);
    result.verdict = VERDICT_FALSE;
    result.summary = named.count ? worded(explainer, "false, for $p", named) : worded(explainer, "false");
    for (size_t i = 0; i < values.variables.count; i++) {
        name_variable(&showing.scribe, values.variables.items[i], NULL, claim.conditions);
        if (!variable_name(values.variables.items[i]))
            continue;
        PUSH(explainer->region, result.variables, variable_name(values.variables.items[i]));
        PUSH(explainer->region, result.values, values.values.items[i]);
    }
    bool known = values.variables.count == claim.variables.count;
    for (size_t i = 0; known && i < claim.conditions.count; i++) {
        Formula *judgment = judgment_in(theory, claim.conditions.items[i]);
        if (!is_sorting(claim.conditions.items[i]))
            add_line(&showing, 0,
                     worded(explainer, "$s $p holds.", result.lines.count ? "And" : "Here",
                            formula_phrase(&showing.scribe, claim.conditions.items[i])));
        if (judgment && !is_sorting(judgment))
            add_new_formula(theory, &showing.judgments, judgment);
    }
    if (known && claim.goal->kind != F_FALSE) {
        add_line(&showing, 0,
                 worded(explainer, "$s $p fails.", result.lines.count ? "But" : "Here",
                        formula_phrase(&showing.scribe, claim.goal)));
        size_t line = result.lines.count;
        show_values(&showing, claim.goal, false);
        LAST(result.lines.items[line - 1].phrase).text = result.lines.count > line ? " fails:" : " fails.";
    }
    sink_send(explainer->sink, (Result){.kind = RESULT_PROOF, .proof = result});
    Formulas judgments = showing.judgments;
    for (size_t i = 0; i < judgments.count && i < MOST_DERIVED; i++) {
        showing.judgments = (Formulas){judgments.items + i, 1, 0};
        within(explainer, (Allowance){EFFORT_THOROUGH, 0.5, true}, give_reasons, &showing);
    }
}
