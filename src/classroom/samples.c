#include "classroom/samples.h"

#include "classroom/wording.h"
#include "explain/derivation.h"

enum { LAST_LAYER = 12, MOST_FACTS = 3000, ENOUGH = 12, LONGEST = 100, SMALL_NUMBERS = 5, GUESSES = 60 };

typedef struct {
    Explainer *explainer;
    Set *set;
    Values elements;
    const Node *call; /* in an assertion */
    Values stock;     /* what guesses are made of */
    Set *guessed;
    uint64_t chance;
} Sampler;

static void add_sample(Sampler *sampler, const Value *row) {
    Value element = element_value(sampler->explainer->store, row, sampler->set->width);
    if (written_length(sampler->explainer, element) <= LONGEST)
        PUSH(sampler->explainer->region, sampler->elements, element);
}

static void sample_layers(void *context) {
    Sampler *sampler = context;
    Layers *layers = layers_new(&sampler->explainer->engine, sampler->set, false);
    const Stratum *stratum = layers->strata.items[0];
    layers->most_facts = MOST_FACTS;
    while (layers->number < LAST_LAYER && !layers->finished && layers_advance(layers))
        for (uint32_t row = stratum->rows->old_end; row < stratum->rows->new_end; row++)
            add_sample(sampler, relation_row(stratum->rows, row));
}

static void sample_derivation(Sampler *sampler, Set *set, const Value *row) {
    DerivationResult derivation = lowest_derivation(sampler->explainer, set, row);
    for (size_t i = 0; i < derivation.steps.count; i++)
        if (derivation.steps.items[i].fact.set == sampler->set->name)
            add_sample(sampler, derivation.steps.items[i].fact.arguments);
}

static void sample_goal(Sampler *sampler, const Goal *goal) {
    Answers facts = ask(sampler->explainer, goal->facts);
    for (size_t i = 0; i < facts.count && i < ENOUGH; i++)
        sample_derivation(sampler, goal->set, answer_row(facts, i));
}

static void sample_call(void *context) {
    Sampler *sampler = context;
    Goal goal = ask_goal(sampler->explainer->program, sampler->explainer->diagnostics, sampler->call);
    if (!memchr(goal.known, false, goal.set->arity))
        sample_goal(sampler, &goal);
}

static void sample_assertion(void *context, Part *part) {
    Sampler *sampler = context;
    sampler->call = part->node;
    if (part->kind == PART_JUDGE && part->set->component == sampler->set->component &&
        sampler->elements.count < MOST_FACTS)
        within(sampler->explainer, EXERCISE_ALLOWANCE, sample_call, sampler);
}

/* The value of a guess at another set goes into the stock, as a board does that is made from its size. */
static void guess(void *context) {
    Sampler *sampler = context;
    Set *set = sampler->guessed;
    Value *row = NEW_ARRAY(sampler->explainer->region, Value, set->width);
    for (size_t i = 0; i < set->arity; i++)
        row[i] = sampler->stock.items[pick_below(&sampler->chance, sampler->stock.count)];
    Facts facts = facts_like(sampler->explainer, set, row);
    if (facts.count && set == sampler->set)
        sample_derivation(sampler, set, facts.cells);
    else if (facts.count && written_length(sampler->explainer, facts.cells[set->arity]) <= LONGEST)
        PUSH(sampler->explainer->region, sampler->stock, facts.cells[set->arity]);
}

static void guess_at(Sampler *sampler, Set *set, size_t times) {
    sampler->guessed = set;
    for (size_t failures = 0; times > 0 && failures < 3; times--)
        failures += !within(sampler->explainer, EXERCISE_ALLOWANCE, guess, sampler);
}

static void sample_guesses(Sampler *sampler) {
    Explainer *explainer = sampler->explainer;
    Store *store = explainer->store;
    for (int64_t i = 0; i < SMALL_NUMBERS; i++)
        PUSH(explainer->region, sampler->stock, small_value(i));
    for (uint32_t i = CONSTRUCTOR_FALSE + 1; i < store->constructors.count && i < ENOUGH; i++)
        if (store->constructors.items[i].arity == 0)
            PUSH(explainer->region, sampler->stock, store_object(store, term_shape(i), NULL, 0));
    for (size_t i = 0; i < sampler->set->index && i < GUESSES; i++) {
        Set *set = explainer->program->sets.items[i];
        if (set->valued)
            guess_at(sampler, set, set->arity ? ENOUGH : 1);
    }
    guess_at(sampler, sampler->set, GUESSES);
}

static bool has_enough(Sampler *sampler) {
    Values *elements = &sampler->elements;
    elements->count = values_sort_unique(sampler->explainer->region, elements->items, elements->count);
    return elements->count >= ENOUGH;
}

Values find_samples(Explainer *explainer, Set *set, const Goal *goal) {
    Sampler sampler = {.explainer = explainer, .set = set};
    const Rules *assertions = &explainer->program->assertions;
    if (goal)
        sample_goal(&sampler, goal);
    else
        within(explainer, EXERCISE_ALLOWANCE, sample_layers, &sampler);
    for (size_t i = 0; !goal && i < assertions->count && i < GUESSES && !has_enough(&sampler); i++)
        block_parts(&assertions->items[i]->body, sample_assertion, &sampler);
    if (!goal && !has_enough(&sampler))
        sample_guesses(&sampler);
    has_enough(&sampler);
    return sampler.elements;
}
