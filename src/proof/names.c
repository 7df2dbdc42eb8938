/* Names for the variables of a proof. */
#include "proof/formulas.h"

#include "notation/notation.h"

static bool is_taken(const Scribe *scribe, const char *name) {
    for (size_t i = 0; i < scribe->taken.count; i++)
        if (strcmp(scribe->taken.items[i], name) == 0)
            return true;
    return names_get(&scribe->explainer->program->module->names, name);
}

/* The condition that is about just the variable, or NULL. */
static const Formula *sort_among(const Formula *variable, Formulas conditions) {
    for (size_t i = 0; i < conditions.count; i++) {
        const Formula *condition =
            conditions.items[i]->kind == F_RANKED ? conditions.items[i]->args[0] : conditions.items[i];
        if (is_atomic(condition) && condition->count == first_needed(condition) + 1 &&
            last_of(condition) == variable)
            return condition;
    }
    return NULL;
}

/* What the rules call the place of a judgment in which it stands, or NULL. */
static const char *name_of_place(Scribe *scribe, const Formula *variable, Formulas conditions) {
    for (size_t i = 0; i < conditions.count; i++) {
        const Formula *judgment = judgment_in(scribe->theory, conditions.items[i]);
        for (size_t j = 0; judgment && j < judgment->count; j++)
            if (judgment->args[j] == variable)
                return place_name(scribe->theory, set_of_formula(judgment), j);
    }
    return NULL;
}

static const char *usual_name(Scribe *scribe, const Formula *variable, Formulas conditions) {
    static const char *const PLAIN[] = {"x", "y", "z", "v"}, *const NUMBERS[] = {"n", "m", "k", "j"},
                             *const LISTS[] = {"xs", "ys", "zs", "vs"}, *const WORDS[] = {"u", "v", "w", "u"},
                             *const TREES[] = {"t", "u", "s", "r"};
    const Formula *sort = sort_among(variable, conditions);
    sort = sort && is_sorting(sort) ? sort : NULL;
    const Set *set = sort && sort->kind == F_JUDGE ? set_of_formula(sort) : NULL;
    const char *own = set ? column_variable(scribe->explainer->program, scribe->explainer->region, set, 0)
                          : name_of_place(scribe, variable, conditions);
    Kinds kinds = !sort ? kinds_of(&scribe->branch, variable) : set ? IS_TERM : (Kinds)sort->data;
    const char *const *names =
        kinds == IS_LIST || (set && strstr(set->name, "List"))                                  ? LISTS
        : !(kinds & ~IS_NUMBER) || (set && set->rules.count == 2 && !strstr(set->name, "Tree")) ? NUMBERS
        : kinds == IS_STRING                                                                    ? WORDS
        : set                                                                                   ? TREES
                                                                                                : PLAIN;
    for (size_t i = 0; !own && i < COUNT_OF(PLAIN); i++)
        if (!is_taken(scribe, names[i]))
            return names[i];
    return own ? own : names[0];
}

bool is_implied_by_name(Scribe *scribe, const Formula *condition) {
    const Notation *notation = scribe->explainer->program->module->notation;
    if (!notation || !is_sorting(condition) || !is_atomic(condition) || condition->kind == F_IN ||
        condition->kind == F_EQUAL)
        return false;
    const Formula *subject = last_of(condition);
    subject = applies(subject, DO_KEYS) || applies(subject, DO_VALUES) ? subject->args[0] : subject;
    const char *shown = subject->kind > F_BOUND ? NULL : pointer_of(map_get(&scribe->names, subject->id));
    const char *name = shown ? shown : subject->kind <= F_BOUND ? variable_name(subject) : NULL;
    const Metavariable *metavariable = name ? find_metavariable(&notation->metavariables, name) : NULL;
    const char *sort = condition->kind == F_JUDGE      ? set_of_formula(condition)->name
                       : condition->kind != F_KIND     ? NULL
                       : condition->data == IS_INTEGER ? "Int"
                       : condition->data == IS_NATURAL ? "Nat"
                       : condition->data == IS_STRING  ? "String"
                                                       : "";
    if (!metavariable)
        return false;
    return condition->kind == F_EVERY || (condition->kind == F_KIND && condition->data == IS_MAP)
               ? strchr(metavariable->sort->name, '(') != NULL
               : sort && strcmp(sort, metavariable->sort->name) == 0;
}

const char *unused_name(Scribe *scribe, const char *stem) {
    enum { MOST_PRIMES = 2 };
    Region *region = scribe->explainer->region;
    const char *name = stem;
    for (int tries = 1; is_taken(scribe, name); tries++)
        name = strlen(name) - strcspn(name, "'") < MOST_PRIMES && tries <= MOST_PRIMES
                   ? format_string(region, "%s'", name)
                   : format_string(region, "%.*s%d", (int)strcspn(stem, "'0123456789"), stem,
                                   tries > MOST_PRIMES ? tries - MOST_PRIMES : tries);
    return name;
}

void name_variable(Scribe *scribe, Formula *variable, const char *wish, Formulas conditions) {
    Region *region = scribe->explainer->region;
    const char *name =
        unused_name(scribe, wish && *wish                      ? wish
                            : variable_name(variable) && !wish ? variable_name(variable)
                                                               : usual_name(scribe, variable, conditions));
    PUSH(region, scribe->taken, name);
    *map_at(region, &scribe->names, variable->id) = word_of(name);
}

void name_variables(Scribe *scribe, Formulas variables, Formulas conditions) {
    for (int named = 1; named >= 0; named--)
        for (size_t i = 0; i < variables.count; i++)
            if ((variable_name(variables.items[i]) != NULL) == named)
                name_variable(scribe, variables.items[i], NULL, conditions);
}

const char *name_of_variable(Scribe *scribe, Formula *variable) {
    if (!map_get(&scribe->names, variable->id))
        name_variable(scribe, variable, NULL, (Formulas){0});
    return pointer_of(map_get(&scribe->names, variable->id));
}
