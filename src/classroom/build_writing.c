/* A sketch as a written derivation: the order of its steps, and its conditions. */
#include "classroom/builder.h"

#include "classroom/outline.h"
#include "explain/provisos.h"
#include "value/schema.h"

typedef struct {
    const Builder *builder;
    const Sketch *sketch;
    uint32_t *lines; /* for each step, the number of its line; 0 until it is derived in full */
    Numbers order;   /* for each line, its step */
    Map facts;       /* to the first line that has each */
    Map inferences;  /* likewise, with the rule and the premises */
} Numbering;

static Value fact_key(const Numbering *numbering, const SketchStep *step) {
    Store *store = numbering->builder->explainer->store;
    Value parts[] = {small_value((int64_t)word_of(step->set)),
                     tuple_value(store, step->row, step->set->width)};
    return tuple_value(store, parts, COUNT_OF(parts));
}

static uint32_t line_of(const Numbering *numbering, uint32_t index) {
    const SketchStep *step = &numbering->sketch->steps.items[index];
    return step->cited ? (uint32_t)map_get(&numbering->facts, fact_key(numbering, step))
                       : numbering->lines[index];
}

/* False if a premise has no line yet. A step of a greatest set may cite a later one. */
static bool add_line(Numbering *numbering, uint32_t index) {
    Explainer *explainer = numbering->builder->explainer;
    const SketchStep *steps = numbering->sketch->steps.items, *step = &steps[index];
    Values key = {0};
    PUSH(explainer->region, key, fact_key(numbering, step));
    PUSH(explainer->region, key, small_value(step->set->greatest ? index : (int64_t)word_of(step->rule)));
    for (size_t i = 0; i < step->premises.count; i++) {
        const SketchStep *premise = &steps[step->premises.items[i]];
        PUSH(explainer->region, key, small_value(line_of(numbering, step->premises.items[i])));
        if (!small_of(LAST(key)) && !(premise->cited && premise->set->greatest && step->set->greatest))
            return false;
    }
    uint64_t *line = map_at(explainer->region, &numbering->inferences,
                            tuple_value(explainer->store, key.items, key.count));
    if (!*line) {
        PUSH(explainer->region, numbering->order, index);
        *line = numbering->order.count;
    }
    numbering->lines[index] = (uint32_t)*line;
    if (!map_get(&numbering->facts, key.items[0]))
        *map_at(explainer->region, &numbering->facts, key.items[0]) = *line;
    return true;
}

/* Each step after its premises, and those from left to right. */
static Numbers premises_first(Region *region, const Sketch *sketch) {
    Numbers order = {0}, path = {0};
    for (uint32_t i = 0; i <= sketch->steps.count; i++) {
        while (path.count > (i < sketch->steps.count ? sketch->steps.items[i].depth : 0))
            PUSH(region, order, POP(path));
        PUSH(region, path, i);
    }
    return order;
}

static Numbering number_steps(const Builder *builder, const Sketch *sketch) {
    Region *region = builder->explainer->region;
    Numbering numbering = {builder, sketch, NEW_ARRAY(region, uint32_t, sketch->steps.count), .order = {0}};
    Numbers order = premises_first(region, sketch);
    for (bool more = true; more; budget_spend(region->budget, order.count)) {
        more = false;
        for (size_t i = 0; i < order.count; i++) {
            const SketchStep *step = &sketch->steps.items[order.items[i]];
            more |= step->rule && !step->growing && !numbering.lines[order.items[i]] &&
                    add_line(&numbering, order.items[i]);
        }
    }
    return numbering;
}

const uint32_t *finished_steps(const Builder *builder, const Sketch *sketch) {
    return number_steps(builder, sketch).lines;
}

static bool is_unnamed(const Builder *builder, const Sketch *sketch, Value term) {
    return is_logic_variable(builder->explainer->store, term) && !has_value(sketch->unknowns, term);
}

/* If the operation gives an operand of the other, which no fact shows, that one takes its operands. So
 * `max(-w1, -w2)` stays one condition. */
static bool put_into(const Builder *builder, const Sketch *sketch, const Proviso *operation, Proviso *other) {
    if (operation->kind != PROVISO_OPERATION || !is_unnamed(builder, sketch, operation->terms.items[0]) ||
        (other->kind != PROVISO_OPERATION && other->kind != PROVISO_PART))
        return false;
    Values terms = {0};
    Exprs sources = {0};
    bool found = false;
    for (size_t i = 0; i < other->terms.count; i++) {
        bool inner = other->terms.items[i] == operation->terms.items[0] && other->sources.count > i &&
                     other->sources.items[i] == operation->source;
        const Proviso *from = inner ? operation : other;
        for (size_t j = inner ? 1 : i; j < (inner ? operation->terms.count : i + 1); j++) {
            PUSH(builder->explainer->region, terms, from->terms.items[j]);
            PUSH(builder->explainer->region, sources, from->sources.items[j]);
        }
        found |= inner;
    }
    other->terms = terms;
    other->sources = sources;
    return found;
}

/* What a set that is shown with its members must be goes without saying. */
static bool is_sort_of_set(const Proviso *proviso) {
    return proviso->kind == PROVISO_FACT && is_from_grammar(proviso->set) &&
           kind_of(proviso->terms.items[0]) == KIND_SET;
}

Phrase sketch_conditions(const Builder *builder, const Sketch *sketch) {
    Explainer *explainer = builder->explainer;
    Provisos provisos = {0};
    for (size_t i = 0; i < sketch->provisos.count; i++)
        if (!is_sort_of_set(&sketch->provisos.items[i]))
            PUSH(explainer->region, provisos, sketch->provisos.items[i]);
    for (size_t i = provisos.count; i-- > 0; budget_spend(explainer->region->budget, provisos.count)) {
        bool absorbed = false;
        for (size_t j = 0; !absorbed && j < provisos.count; j++)
            absorbed = j != i && put_into(builder, sketch, &provisos.items[i], &provisos.items[j]);
        if (absorbed)
            memmove(provisos.items + i, provisos.items + i + 1, (--provisos.count - i) * sizeof(Proviso));
    }
    PlacedValues places = {0};
    for (const SketchStep *step = sketch->steps.items; step <= &LAST(sketch->steps); step++)
        place_row(explainer, &places, step->set, step->row);
    Holes holes = holes_in(explainer, places, sketch->steps.items[0].set->width);
    return provisos_phrase(explainer, said_among(explainer, provisos, &holes));
}

OutlineResult written_sketch(const Builder *builder, const Sketch *sketch) {
    Explainer *explainer = builder->explainer;
    Numbering numbering = number_steps(builder, sketch);
    bool built = is_built(builder, sketch);
    OutlineResult outline = {.topic = built ? "written" : "draft"};
    Phrase conditions = built ? sketch_conditions(builder, sketch) : (Phrase){0};
    if (conditions.count)
        outline_add(explainer, &outline, 0, MARK_NONE, worded(explainer, "where $p", conditions));
    for (size_t i = 0; i < numbering.order.count; i++) {
        const SketchStep *step = &sketch->steps.items[numbering.order.items[i]];
        /* A name such as `S → aSb` cannot be cited. */
        Phrase line = worded(explainer, strchr(step->rule->name, ' ') ? "$n. $f" : "$n. $f  by $r", i + 1,
                             step->set, step->row, step->rule->name);
        for (size_t j = 0, cited = 0; j < step->premises.count; j++) {
            size_t premise = line_of(&numbering, step->premises.items[j]);
            if (premise)
                phrase_append(explainer->region, &line,
                              worded(explainer, cited++ ? ", $n" : " from $n", premise));
        }
        outline_add(explainer, &outline, 0, MARK_NONE, line);
    }
    return outline;
}
