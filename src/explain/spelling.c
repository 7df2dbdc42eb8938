#include "explain/spelling.h"

#include "explain/lettering.h"
#include "explain/notating.h"
#include "explain/phrases.h"
#include "value/integer.h"
#include "value/sequence.h"

static void symbol(Spelling *spelling, const char *text) {
    phrase_add(spelling->explainer->region, &spelling->phrase, WORD_SYMBOL, text);
}

/* True if it used a notation. */
static bool add_value(Spelling *spelling, Value value) {
    const Explainer *explainer = spelling->explainer;
    Setting setting = spelling->setting;
    spelling->setting = (Setting){0};
    if (explainer->sink->dialect != DIALECT_NONE &&
        ((setting.in_notation && !setting.seat) || explainer->program->displays.of_constructors.count))
        return notate_value(spelling, value, setting);
    if (value)
        phrase_value_in(explainer->region, &spelling->phrase, value, setting.seat);
    else
        phrase_add(explainer->region, &spelling->phrase, WORD_VARIABLE, "_");
    return false;
}

void spell_value(Spelling *spelling, Value value) {
    add_value(spelling, value);
}

static void fill_hole(void *context, const Node *node, Value value, const Seat *seat) {
    Spelling *spelling = context;
    spelling->setting = seated(seat);
    if (node)
        spell(spelling, node);
    else
        add_value(spelling, value);
}

static Phrasing phrasing_in(Spelling *spelling, const Module *module) {
    return (Phrasing){module->notation, spelling->explainer->region, &spelling->phrase, fill_hole, spelling};
}

static bool add_in_notation(Spelling *spelling, const Set *set, const Value *row, size_t count) {
    Phrasing phrasing = phrasing_in(spelling, spelling->explainer->program->module);
    return phrasing.notation && !is_hidden(set) && phrase_row(&phrasing, set->name, row, count, set->width);
}

static bool add_column(Spelling *spelling, const Set *set, const Value *row, size_t column) {
    const Sort *sort = column_sort(spelling->explainer->program->module->notation, set, column);
    spelling->setting = (Setting){.seat = sort ? &sort->seat : NULL};
    return add_value(spelling, row[column]);
}

static bool add_columns(Spelling *spelling, const Set *set, const Value *row, size_t count, bool bracketed) {
    bool notated = false;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 || bracketed)
            symbol(spelling, i > 0 ? ", " : "(");
        notated |= add_column(spelling, set, row, i);
    }
    if (bracketed && count > 0)
        symbol(spelling, ")");
    return notated;
}

/* `step*`, or `step^` before its exponent. Gives whether it is the latter. */
static bool add_name(Spelling *spelling, WordKind kind, const char *name) {
    Region *region = spelling->explainer->region;
    size_t length = strlen(name);
    const char *sign =
        length > 1 && kind == WORD_NAME && strchr("*+^", name[length - 1]) ? name + length - 1 : NULL;
    phrase_add(region, &spelling->phrase, kind, sign ? region_string(region, name, length - 1) : name);
    if (sign)
        phrase_add(region, &spelling->phrase, *sign == '^' ? WORD_SYMBOL : WORD_RAISED, sign);
    return sign && *sign == '^';
}

/* Keeps the arguments out of it, where it is typeset. */
static void end_exponent(Spelling *spelling) {
    symbol(spelling, "");
}

/* Both ends stand in the brackets, unless the last is the value of a repeated function. */
static bool add_closure(Spelling *spelling, const Set *set, const Value *row) {
    size_t power = add_name(spelling, WORD_NAME, set->name), last = set->width - 1;
    bool function = power && set->base->valued && row[last];
    if (power) {
        add_column(spelling, set, row, 0);
        end_exponent(spelling);
    }
    bool notated = false;
    for (size_t i = power; i < set->width - function; i++) {
        symbol(spelling, i > power ? ", " : "(");
        notated |= add_column(spelling, set, row, i);
    }
    symbol(spelling, ")");
    if (function)
        symbol(spelling, " = ");
    return (function && add_column(spelling, set, row, last)) || notated;
}

static bool add_call(Spelling *spelling, const Set *set, const Value *arguments) {
    spelling->setting = (Setting){0};
    add_name(spelling, WORD_NAME, called_name(set));
    return add_columns(spelling, set, arguments, set->arity, true);
}

void spell_call(Spelling *spelling, const Set *set, const Value *arguments) {
    if (!notate_call(spelling, set, arguments) && !add_in_notation(spelling, set, arguments, set->arity))
        add_call(spelling, set, arguments);
}

static bool add_fact(Spelling *spelling, const Set *set, const Value *row) {
    if (notate_fact(spelling, set, row) || add_in_notation(spelling, set, row, set->width))
        return true;
    if (spell_lettered_fact(spelling, set, row))
        return false;
    RESERVE(spelling->explainer->region, spelling->phrase, 2 * set->width + 3);
    if (set->role == ROLE_OWN)
        return add_columns(spelling, set, row, set->width, set->width > 1);
    if (set->sign)
        return add_closure(spelling, set, row);
    bool notated = add_call(spelling, set, row);
    if (!set->valued || !row[set->arity])
        return notated;
    symbol(spelling, " = ");
    return add_column(spelling, set, row, set->arity) || notated;
}

static ShownFact shown_fact(Spelling *spelling, const Set *set, const Value *row) {
    row = region_copy(spelling->explainer->region, row, set->width * sizeof *row);
    bool notated = add_fact(spelling, set, row);
    return (ShownFact){.set = set->name,
                       .arguments = row,
                       .arity = set->arity,
                       .value = set->valued ? row[set->arity] : NO_VALUE,
                       .phrase = spelling->phrase,
                       .notated = notated};
}

ShownFact show_fact(const Explainer *explainer, const Set *set, const Value *row) {
    return shown_fact(&(Spelling){.explainer = explainer}, set, row);
}

ShownFact show_fact_briefly(const Explainer *explainer, const Set *set, const Value *row) {
    return shown_fact(&(Spelling){.explainer = explainer, .plain_values = true}, set, row);
}

Phrase configuration_phrase(const Explainer *explainer, const Set *set, const Value *row, size_t count) {
    Spelling spelling = {.explainer = explainer};
    Phrasing phrasing = phrasing_in(&spelling, explainer->program->module);
    const Arrow *arrow = arrow_of(explainer->program->module, set);
    if (arrow)
        phrase_part(&phrasing, arrow->configuration, row);
    else
        add_columns(&spelling, set, row, count, count > 1);
    return spelling.phrase;
}

Phrase arrow_phrase(const Explainer *explainer, const Set *set, const Value *labels) {
    Spelling spelling = {.explainer = explainer};
    Phrasing phrasing = phrasing_in(&spelling, explainer->program->module);
    const Arrow *arrow = arrow_of(explainer->program->module, set);
    if (arrow) {
        phrase_part(&phrasing, arrow->sign, labels);
        return spelling.phrase;
    }
    bool labelled = set->width % 2;
    if (labelled) {
        phrase_add(explainer->region, &spelling.phrase, WORD_TOKEN, "-");
        add_value(&spelling, *labels);
    }
    phrase_add(explainer->region, &spelling.phrase, WORD_TOKEN, labelled ? "->" : "→");
    return spelling.phrase;
}

static bool computes(const Node *node) {
    return node->kind >= NODE_UNION || node->kind == NODE_NEGATE;
}

static void spell_child(Spelling *spelling, const Node *node, size_t index) {
    bool indexed = index == 0 && (node->kind == NODE_LOOK_UP || node->kind == NODE_REPLACE);
    bool operand = computes(node) || indexed || node->kind == NODE_NOT;
    spelling->setting = (Setting){.after = operand && !indexed,
                                  .before = operand,
                                  .tight = indexed || node->kind == NODE_POWER || node->kind == NODE_NEGATE};
    /* Where `not` is set as a symbol, it would seem to negate just the left side of a comparison. */
    spelling->setting.enclosed = node->kind == NODE_NOT &&
                                 (is_comparison(child(node, index)) || child(node, index)->production) &&
                                 spelling->explainer->sink->dialect >= DIALECT_LATEX;
    spelling->setting.enclosed |= (node->kind == NODE_CALL || node->kind == NODE_TUPLE) &&
                                  node->children.count > 1 && is_listed(child(node, index));
    spell(spelling, child(node, index));
}

/* The children with `between` them, or with `->` and `between` in turn. */
static void spell_children(Spelling *spelling, const Node *node, const char *open, const char *between,
                           const char *close) {
    if (*open)
        symbol(spelling, open);
    for (size_t i = 0; i < node->children.count; i++) {
        if (i > 0 && *between)
            symbol(spelling, node->kind == NODE_MAP && i % 2 ? " -> " : between);
        spell_child(spelling, node, i);
    }
    if (*close)
        symbol(spelling, close);
}

static void spell_name(Spelling *spelling, const Node *node) {
    static const char *const BUILT_IN[] = {"Nat", "Int", "String", "Any", "D"};
    const Symbol *known = names_get(&spelling->module->names, node->text);
    bool named = known || node->kind == NODE_CALL;
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++)
        named |= strcmp(node->text, BUILT_IN[i]) == 0;
    bool rat = !named && spelling->explainer->program->fractions && strcmp(node->text, "Rat") == 0;
    if (rat && spelling->explainer->sink->dialect >= DIALECT_LATEX) {
        symbol(spelling, "ℚ");
        return;
    }
    WordKind kind = known && known->kind == SYMBOL_CONSTRUCTOR ? WORD_CONSTRUCTOR
                    : named                                    ? WORD_NAME
                                                               : WORD_VARIABLE;
    Node rest = *node;
    if (add_name(spelling, kind, node->text)) {
        if (node->style == STYLE_RAISED && spelling->explainer->sink->dialect < DIALECT_LATEX &&
            !spelling->replace)
            LAST(spelling->phrase).text = span_text(spelling->explainer->region, child(node, 0)->span);
        else
            spell(spelling, child(node, 0));
        end_exponent(spelling);
        rest.children.items++;
        rest.children.count--;
    }
    if (node->kind == NODE_CALL)
        spell_children(spelling, &rest, "(", ", ", ")");
}

/* The children, with a symbol before each, and one at the end if there are more symbols than children. */
static void spell_between(Spelling *spelling, const Node *node, const char *const symbols[4]) {
    for (size_t i = 0; i <= node->children.count; i++) {
        if (symbols[i] && *symbols[i])
            symbol(spelling, symbols[i]);
        if (i < node->children.count)
            spell_child(spelling, node, i);
    }
}

/* With its spaces. */
static const char *operator_of(const Spelling *spelling, const Node *node) {
    Region *region = spelling->explainer->region;
    Span left = child(node, 0)->span, right = child(node, 1)->span;
    bool lettered = lexicon_of(spelling->module) && spelling->explainer->sink->dialect < DIALECT_LATEX;
    bool typed = (spelling->as_typed || lettered) && left.source == right.source && left.end < right.start;
    const char *at = typed ? left.source->text + left.end : "",
               *end = typed ? at + (right.start - left.end) : at;
    const char *start = at += strspn(at, " \t");
    if (at < end && next_code_point(&at, end) >= 0x80 && at + strspn(at, " \t") >= end)
        return format_string(region, " %.*s ", (int)(at - start), start);
    return format_string(region, " %s ", operator_spelling(node->kind));
}

static void spell_comprehension(Spelling *spelling, const Node *node) {
    const Node *conditions = child(node, 1);
    size_t first = node->style & STYLE_RANGED ? 1 : 0;
    symbol(spelling, node->kind == NODE_SET_OF ? "{" : "[");
    spell_child(spelling, first ? conditions : node, 0);
    for (size_t i = first; i < conditions->children.count; i++) {
        symbol(spelling, i > first ? ", " : node->style & STYLE_COLON ? " : " : " | ");
        spell_child(spelling, conditions, i);
    }
    symbol(spelling, node->kind == NODE_SET_OF ? "}" : "]");
}

static void spell_congruence(Spelling *spelling, const Node *node) {
    bool bare = node->style == STYLE_BARE_MODULUS;
    spell_child(spelling, node, 0);
    symbol(spelling, operator_of(spelling, node));
    spell_child(spelling, node, 1);
    symbol(spelling, bare ? " mod " : " (");
    /* After a bracket, it would not be spaced as an operator. */
    if (!bare) {
        phrase_add(spelling->explainer->region, &spelling->phrase, WORD_NAME, "mod");
        symbol(spelling, " ");
    }
    if (node->children.count > 2)
        spell_child(spelling, node, 2);
    symbol(spelling, bare ? "" : ")");
}

/* Where values may take the places of variables, `2n` needs its `*`. */
static void spell_school(Spelling *spelling, const Node *node) {
    bool raised = node->style == STYLE_RAISED, typeset = spelling->explainer->sink->dialect >= DIALECT_LATEX;
    if (raised && !typeset && (!spelling->replace || child(node, 1)->kind == NODE_NUMBER)) {
        spell_child(spelling, node, 0);
        symbol(spelling, span_text(spelling->explainer->region, child(node, 1)->span));
    } else {
        spell_children(spelling, node, "", raised ? "^" : spelling->replace ? " * " : "", "");
    }
}

static void spell_bare(Spelling *spelling, const Node *node) {
    static const char *const MIXFIX[NODE_IMPLIES][4] = {[NODE_MEASURE] = {"|", "|"},
                                                        [NODE_LOOK_UP] = {"", "[", "]"},
                                                        [NODE_REPLACE] = {"", "[", " -> ", "]"},
                                                        [NODE_IF] = {"if ", " then ", " else "},
                                                        [NODE_FORALL] = {"forall ", ": "},
                                                        [NODE_EXISTS] = {"exists ", ": "},
                                                        [NODE_NOT] = {"not "},
                                                        [NODE_NEGATE] = {"-"}};
    Store *store = spelling->explainer->store;
    Region *region = spelling->explainer->region;
    switch (node->kind) {
    case NODE_NAME:
    case NODE_CALL: spell_name(spelling, node); break;
    case NODE_NUMBER: phrase_value(region, &spelling->phrase, integer_parse(store, node->text)); break;
    case NODE_STRING:
        phrase_value(region, &spelling->phrase, string_value(store, node->text, node->length));
        break;
    case NODE_HASH: phrase_value(region, &spelling->phrase, HASH_VALUE); break;
    case NODE_TUPLE: spell_children(spelling, node, "(", ", ", ")"); break;
    case NODE_LIST: spell_children(spelling, node, "[", ", ", "]"); break;
    case NODE_SET:
    case NODE_MAP: spell_children(spelling, node, "{", ", ", "}"); break;
    case NODE_ALL: spell_children(spelling, node, "", ", ", ""); break;
    case NODE_ROW: spell_children(spelling, node, "", " ", ""); break;
    case NODE_FRACTION: spell_children(spelling, node, "", is_tight_fraction(node) ? "/" : " / ", ""); break;
    case NODE_SET_OF:
    case NODE_LIST_OF: spell_comprehension(spelling, node); break;
    case NODE_CONGRUENT:
    case NODE_INCONGRUENT: spell_congruence(spelling, node); break;
    default:
        if (node->style & (STYLE_SIDE_BY_SIDE | STYLE_RAISED))
            spell_school(spelling, node);
        else if (node->kind == NODE_RANGE || node->kind == NODE_POWER)
            spell_children(spelling, node, "", operator_spelling(node->kind), "");
        else if (node->kind == NODE_REPLACE && spelling->module->notation)
            spell_between(spelling, node, (const char *const[]){"", "[", " ↦ ", "]"});
        else if (node->kind < NODE_IMPLIES)
            spell_between(spelling, node, MIXFIX[node->kind]);
        else
            spell_children(spelling, node, "", operator_of(spelling, node), "");
    }
}

void spell(Spelling *spelling, const Node *node) {
    Setting setting = spelling->setting;
    bool replaced = spelling->replace && spelling->replace(spelling, node);
    spelling->setting = (Setting){0};
    if (replaced)
        return;
    budget_spend(spelling->explainer->region->budget, 1);
    bool bracketed = node->bracketed || setting.enclosed ||
                     (setting.in_notation && (setting.after || setting.before) &&
                      (computes(node) || node->kind == NODE_IF) && !node->production);
    if (bracketed)
        symbol(spelling, "(");
    setting = bracketed ? (Setting){0} : setting;
    Phrasing phrasing = phrasing_in(spelling, spelling->module);
    if (node->lettering)
        spell_lettered(spelling, node);
    else if (!notate_node(spelling, node, setting) &&
             !(phrasing.notation && phrase_node(&phrasing, node, setting.seat)))
        spell_bare(spelling, node);
    if (bracketed)
        symbol(spelling, ")");
}

void spell_judgment(Spelling *spelling, const Node *node) {
    const Set *set = node->kind == NODE_CALL ? spelt_set(spelling, node) : NULL;
    bool condition = is_connective(node) || (set && !set->valued) || node->kind == NODE_IF;
    if (condition || !notate_element(spelling, spelling->module->own, node))
        spell(spelling, node);
}

/* Past the membership that also ranges the names from `first` on; else just past that one. */
static size_t condition_end(const Node *all, size_t first, bool gaps) {
    size_t last = first;
    while (last + 1 < all->children.count && can_be_ranged(child(all, last)) &&
           !stand_apart(child(all, last), child(all, last + 1), gaps))
        last++;
    const Node *member = child(all, last);
    while (member->kind == NODE_AND && !member->bracketed)
        member = child(member, 0);
    bool ranges = (member->kind == NODE_IN || member->kind == NODE_NOT_IN) && !member->bracketed &&
                  can_be_ranged(child(member, 0));
    return (ranges ? last : first) + 1;
}

Phrase spell_condition(Spelling *spelling, const Node *all, size_t *next) {
    size_t end = condition_end(all, *next, !spelling->module->notation);
    spelling->phrase = (Phrase){0};
    if (end == *next + 1) {
        spell_judgment(spelling, child(all, (*next)++));
        return spelling->phrase;
    }
    for (; *next + 1 < end; ++*next) {
        spell(spelling, child(all, *next));
        symbol(spelling, ", ");
    }
    spell_bare(spelling, child(all, (*next)++));
    return spelling->phrase;
}

Phrase spelt(const Explainer *explainer, const Module *module, const Node *node) {
    Spelling spelling = {.explainer = explainer, .module = module};
    spell(&spelling, node);
    return spelling.phrase;
}

Phrase sort_denial(const Explainer *explainer, const Rule *rule, const Part *check, const Value *variables) {
    return phrase_misfit(explainer->region, rule->module->notation, check->node->text,
                         variables[term(check, 0)->index]);
}

/* A conclusion as an element of its set. */
static void spell_element(Spelling *spelling, const Rule *rule) {
    const Node *node = rule->statement->body;
    if (node->kind == NODE_IN) {
        spell(spelling, child(node, 0));
    } else if (node->kind == NODE_EQUAL) {
        spell_children(spelling, child(node, 0), "(", ", ", ", ");
        spell(spelling, child(node, 1));
        symbol(spelling, ")");
    } else if (rule->set->role != ROLE_OWN) {
        spell_children(spelling, node, rule->set->width > 1 ? "(" : "", ", ",
                       rule->set->width > 1 ? ")" : "");
    } else {
        spell(spelling, node);
    }
}

/* A rule leaves the sorts of its metavariables unsaid, but a set would seem larger without them. Gives
 * whether there were any. */
static bool spell_sorts(Spelling *spelling, const Rule *rule) {
    VECTOR(const Node *) variables = {0};
    for (size_t i = 0; rule->module->notation && i < rule->body.parts.count; i++)
        if (is_sort_check(rule, rule->body.parts.items[i]) && rule->body.parts.items[i]->kind != PART_COMPARE)
            PUSH(spelling->explainer->region, variables, rule->body.parts.items[i]->node);
    Phrasing phrasing = phrasing_in(spelling, rule->module);
    return phrase_sorts(&phrasing, variables.items, variables.count);
}

ShownFamily show_family(const Explainer *explainer, const Rule *family, bool as_facts) {
    Spelling spelling = {.explainer = explainer, .module = family->module};
    const Node *conditions[] = {family->statement->premises, family->statement->where};
    symbol(&spelling, "{");
    if (as_facts && family->statement->body->production)
        spell(&spelling, family->statement->body);
    else
        spell_element(&spelling, family);
    bool divided = spell_sorts(&spelling, family);
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        if (conditions[i])
            spell_children(&spelling, conditions[i], divided ? ", " : " | ", ", ", "");
        divided |= conditions[i] != NULL;
    }
    symbol(&spelling, "}");
    return (ShownFamily){family->set->name, family->name, spelling.phrase};
}
