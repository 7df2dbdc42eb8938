/* Questions, and the facts that agree with a row: by the ground search, or with logic variables. */
#include "explain/race.h"

#include "explain/advice.h"
#include "explain/schemas.h"
#include "value/schema.h"

/* A search with logic variables that takes longer than this may have no end, so its answers are passed on. */
#define PATIENCE (EFFORT_THOROUGH / 4)

struct Asking {
    Explainer *explainer;
    Search *search;
    Set *set;
    const Value *row;
    Stream stream;
    Facts facts;
    Solver *solver;
    uint64_t steps;
    size_t passed;              /* of the solver's answers */
    bool general;               /* the ground search is out of it */
    bool modest;                /* of a list that seems endless, the first answer will do */
    bool endless;               /* it seems so, and the answers stay in the order in which they were found */
    Consultation *consultation; /* of a question; else NULL */
    Answers answers;
    bool single; /* it can have one answer at most */
};

static SolverState run_solver(Explainer *explainer, Solver *solver, Effort effort) {
    SolverState state = solver_run(solver, effort);
    explainer->culprit = solver_culprit(solver);
    return state;
}

static Search *search_for(Explainer *explainer, const Rule *question) {
    bool calls_host = block_has_part(&question->body, asks_host, NULL);
    if (calls_host && !explainer->asking)
        explainer->asking = search_new(&explainer->engine);
    return calls_host ? explainer->asking : explainer_search(explainer);
}

typedef struct {
    const Value *row;
    const Schema *schema;
} Shown;

static int by_row(const void *width, uint64_t a, uint64_t b) {
    return values_compare(((const Shown *)pointer_of(a))->row, ((const Shown *)pointer_of(b))->row,
                          *(const size_t *)width);
}

bool are_schematic(Explainer *explainer, Answers answers) {
    return is_schematic(explainer->store, answers.cells, answers.count * answers.width);
}

static Answers shown_answers(Explainer *explainer, Schemas schemas, size_t width, bool sorted) {
    Region *region = explainer->region;
    size_t count = schemas.count;
    Shown *shown = NEW_ARRAY(region, Shown, count);
    uint64_t *order = NEW_ARRAY(region, uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        shown[i] = (Shown){schema_row(explainer_logic(explainer), schemas.items[i]), schemas.items[i]};
        order[i] = word_of(&shown[i]);
    }
    if (sorted)
        sort_words(region, order, count, by_row, &width);
    Answers answers = {.cells = NEW_ARRAY(region, Value, count * width),
                       .count = count,
                       .width = width,
                       .schemas = NEW_ARRAY(region, const Schema *, count)};
    for (size_t i = 0; i < count; i++) {
        memcpy(answers.cells + i * width, ((const Shown *)pointer_of(order[i]))->row, width * sizeof(Value));
        answers.schemas[i] = ((const Shown *)pointer_of(order[i]))->schema;
    }
    region_release(region, shown, count * sizeof *shown);
    region_release(region, order, count * sizeof *order);
    return answers;
}

Answers answers_of(Explainer *explainer, Schemas schemas, size_t width) {
    return shown_answers(explainer, schemas, width, true);
}

/* Those that have not been passed on, but no more than `most`. */
static Answers take_answers(Asking *asking, size_t most, size_t *left) {
    Schemas schemas = solver_answers(asking->solver, &asking->passed, most);
    Answers answers = shown_answers(asking->explainer, schemas, asking->set->width, !asking->endless);
    RELEASE(asking->explainer->region, schemas);
    if (left) {
        schemas = solver_answers(asking->solver, &(size_t){asking->passed}, SIZE_MAX);
        *left = schemas.count;
    }
    return answers;
}

static size_t room_left(const Asking *asking, size_t listed) {
    return asking->explainer->sink->all ? SIZE_MAX : LONGEST_LISTING - listed;
}

static SolverState stream_answers(Race *race, Asking *asking) {
    SolverState state = SOLVER_UNFINISHED;
    race->committed = asking->general = asking->endless = true;
    for (; state == SOLVER_UNFINISHED; state = run_solver(asking->explainer, asking->solver, EFFORT_BRIEF)) {
        Answers answers = take_answers(asking, room_left(asking, asking->explainer->streamed), NULL);
        asking->explainer->streamed += answers.count;
        if (answers.count)
            asking->stream.take(asking->stream.context, answers);
    }
    return state;
}

static bool has_answer(const Asking *asking) {
    Schemas first = solver_answers(asking->solver, &(size_t){0}, 1);
    bool found = first.count > 0;
    RELEASE(asking->explainer->region, first);
    return found;
}

/* Alone, the solver would never pause. */
static SolverState run_advised(Asking *asking, Effort effort) {
    for (; asking->general && asking->consultation && asking->consultation->advice == ADVICE_LATER &&
           effort > PATIENCE && !has_answer(asking);
         effort -= PATIENCE) {
        SolverState state = run_solver(asking->explainer, asking->solver, PATIENCE);
        if (state != SOLVER_UNFINISHED)
            return state;
        consult(asking->consultation, true);
    }
    return run_solver(asking->explainer, asking->solver, effort);
}

static SolverState solve_generally(Race *race, Effort effort) {
    Asking *asking = race->context;
    if (!asking->solver)
        asking->solver =
            solver_new(explainer_logic(asking->explainer),
                       (Problem){asking->set, asking->row, .height = ANY_HEIGHT, .once = asking->single});
    asking->general = race->alone;
    bool streaming = (asking->stream.take || asking->modest) && asking->set->width > 0;
    Effort patience = asking->modest ? EFFORT_BRIEF : PATIENCE;
    Effort turn = streaming && asking->general && effort > patience ? patience : effort;
    SolverState state = run_advised(asking, turn);
    asking->steps += turn;
    if (state != SOLVER_UNFINISHED || !streaming || asking->steps < patience ||
        !(asking->general || solver_has_schemas(asking->solver)))
        return state;
    if (!asking->modest)
        return stream_answers(race, asking);
    asking->endless = has_answer(asking);
    return asking->endless ? SOLVER_FINISHED : state;
}

static void solve_ground(void *context) {
    Asking *asking = context;
    asking->facts = search_facts(asking->search, asking->set, asking->row, EFFORT_FULL);
}

static bool has_variable(const Asking *asking) {
    return asking->row && is_schematic(asking->explainer->store, asking->row, asking->set->width);
}

static Answers solve(Asking *asking) {
    Race race = {asking->explainer, asking, has_variable(asking) ? NULL : solve_ground, solve_generally,
                 .search = asking->search};
    Answers answers = run_race(&race)
                          ? take_answers(asking, asking->modest && asking->endless ? 1 : SIZE_MAX, NULL)
                          : (Answers){.cells = asking->facts.cells,
                                      .count = asking->facts.count,
                                      .width = asking->set->width};
    if (asking->solver)
        solver_release(asking->solver);
    return answers;
}

static void pause_for_advice(void *context, const Search *search, bool stalling) {
    Asking *asking = context;
    if (search == asking->search && search_so_far(search).count == 0)
        consult(asking->consultation, stalling);
}

static void solve_question(void *context) {
    Asking *asking = context;
    asking->answers = solve(asking);
}

static Answers solve_advised(Asking *asking, const Rule *question) {
    Explainer *explainer = asking->explainer;
    Engine *engine = &explainer->engine, before = *engine;
    Consultation consultation = start_consultation(explainer, question);
    asking->consultation = &consultation;
    engine->pause = (Pause){pause_for_advice, asking};
    explainer->grounds = NULL;
    Stop stop = budget_protect(explainer->region->budget, solve_question, asking);
    engine->pause = before.pause;
    asking->consultation = NULL;
    if (stop == STOP_NONE)
        return asking->answers;
    if (stop != STOP_ADVISED)
        budget_stop(explainer->region->budget, stop);
    explainer_recover(explainer);
    engine->rival = before.rival;
    engine->stuck = engine->failed = (Culprit){0};
    engine->growing = NULL;
    return (Answers){.cells = NEW(explainer->region, Value),
                     .count = consultation.advice == ADVICE_YES,
                     .width = asking->set->width};
}

static Answers answer_question(Explainer *explainer, const Rule *question, Stream stream, bool modest) {
    Asking *asking = NEW(explainer->region, Asking);
    *asking = (Asking){explainer,        search_for(explainer, question), question->set, .stream = stream,
                       .modest = modest, .single = question->set->once};
    explainer->answering = asking;
    explainer->streamed = 0;
    Answers answers = solve_advised(asking, question);
    explainer->answering = NULL;
    if (modest && asking->endless)
        diagnose(explainer->diagnostics, SEVERITY_NOTE, NO_SPAN,
                 "this is the first fact that was found to match; the search for the others seems endless, "
                 "and --all waits for it");
    return answers;
}

Answers ask_streaming(Explainer *explainer, const Rule *question, Stream stream) {
    return answer_question(explainer, question, stream, false);
}

Answers ask_to_explain(Explainer *explainer, const Goal *goal) {
    bool open = false;
    for (size_t i = 0; i < goal->set->width; i++)
        open |= !goal->known[i];
    return answer_question(explainer, goal->facts, (Stream){0}, open && !explainer->sink->all);
}

Answers ask(Explainer *explainer, const Rule *question) {
    return ask_streaming(explainer, question, (Stream){0});
}

Answers answers_so_far(Explainer *explainer, size_t most, size_t *left) {
    Asking *asking = explainer->answering;
    size_t width = asking->set->width, room = room_left(asking, explainer->streamed);
    if (asking->solver && (asking->general || solver_has_schemas(asking->solver)))
        return take_answers(asking, most < room ? most : room, left);
    Facts found = search_so_far(asking->search);
    size_t wanted = listed(explainer, found.count), count = most < wanted ? most : wanted;
    *left = found.count - count;
    return (Answers){
        .cells = rows_sorted(explainer->region, found.cells, count, width), .count = count, .width = width};
}

Culprit culprit_so_far(const Explainer *explainer) {
    const Asking *asking = explainer->answering;
    return asking && asking->solver ? solver_culprit(asking->solver) : explainer->engine.stuck;
}

typedef struct {
    Explainer *explainer;
    const Rule *question;
    const Value *row;
} First;

static bool take_first(void *context, const Report *report) {
    First *first = context;
    first->row =
        region_copy(first->explainer->region, report->values, report->rule->head.count * sizeof(Value));
    return false;
}

static void find_first(void *context) {
    First *first = context;
    search_rule(search_for(first->explainer, first->question),
                &(Request){.rule = first->question, .sorted = true}, NULL, (Observer){take_first, first},
                EFFORT_FULL);
}

static SolverState find_any(Race *race, Effort effort) {
    First *first = race->context;
    SolverState state;
    Problem problem = {first->question->set, .height = ANY_HEIGHT};
    Schemas found = solve_problem(first->explainer, problem, effort, true, &state);
    first->row = found.count ? schema_row(explainer_logic(first->explainer), found.items[0]) : first->row;
    return state;
}

const Value *ask_first(Explainer *explainer, const Rule *question) {
    First first = {explainer, question, NULL};
    run_race(&(Race){explainer, &first, find_first, find_any, .search = search_for(explainer, question)});
    return first.row;
}

Answers goal_rows(Explainer *explainer, const Goal *goal) {
    Answers given = ask(explainer, goal->given);
    size_t width = goal->set->width;
    Answers rows = {.cells = NEW_ARRAY(explainer->region, Value, given.count * width),
                    .count = given.count,
                    .width = width};
    for (size_t i = 0, at = 0; i < given.count * width; i++)
        rows.cells[i] = goal->known[i % width] ? given.cells[at++] : NO_VALUE;
    return rows;
}

Answers answers_within(Explainer *explainer, Set *set, const Value *row, Effort effort, bool *complete) {
    Asking asking = {explainer, explainer_search(explainer), set, row, .solver = NULL};
    *complete = true;
    if (effort == EFFORT_FULL)
        return solve(&asking);
    bool ground = !has_variable(&asking), general = !ground || !search_is_plain(asking.search, set, row);
    Answers answers = {.width = set->width};
    *complete = false;
    for (Effort turn = general ? EFFORT_LEAST : effort, last = 0; !*complete && last < effort;
         turn *= EFFORT_FACTOR) {
        last = turn < effort / 2 ? turn : effort;
        Facts facts = ground ? search_facts(asking.search, set, row, last) : (Facts){0};
        answers = (Answers){.cells = facts.cells, .count = facts.count, .width = set->width};
        *complete = facts.complete;
        if (*complete || !general)
            continue;
        SolverState state = solve_generally(&(Race){.context = &asking}, last);
        *complete = state == SOLVER_FINISHED;
        if (*complete || (last == effort && !facts.count))
            answers = take_answers(&asking, SIZE_MAX, NULL);
    }
    if (asking.solver)
        solver_release(asking.solver);
    return answers;
}

Facts facts_within(Explainer *explainer, Set *set, const Value *row, Effort effort) {
    bool complete;
    Answers answers = answers_within(explainer, set, row, effort, &complete);
    return (Facts){answers.cells, answers.count, complete};
}

Facts facts_like(Explainer *explainer, Set *set, const Value *row) {
    Facts facts = facts_within(explainer, set, row, EFFORT_FULL);
    if (is_schematic(explainer->store, facts.cells, facts.count * set->width))
        give_up(explainer->diagnostics,
                "`%s` has an answer with logic variables here, which stands for too many to list", set->name);
    return facts;
}
