/* The commands that start a quiz, a game or the building of a derivation, and the replies that carry it on.
 */
#include "command/handle.h"

#include "classroom/build.h"
#include "classroom/play.h"
#include "classroom/quiz.h"
#include "classroom/reply.h"
#include "program/greatest.h"

enum { USUAL_EXERCISES = 8, MOST_EXERCISES = 1000, FRESH_SEEDS = 1000000 };

/* Facts are shown without the file's `show` statements, as a reply must be typed. */
static Dialogue dialogue_for(Command *command) {
    command->sink.dialect = DIALECT_NONE;
    return (Dialogue){command->explainer, command->induct->renderer.style.format == FORMAT_JSON};
}

static void keep_state(Command *command, DialogueStep *step, Value state) {
    Loaded *loaded = command->induct->loaded;
    Text text = text_new(command->region);
    if (state)
        write_state(command->explainer, &text, state);
    loaded->state.region = &loaded->region;
    text_reserve(&loaded->state, text.length);
    loaded->state.length = 0;
    text_add(&loaded->state, text_string(&text));
    loaded->next_step = state ? step : NULL;
    command->keeps_tables = loaded->next_step == play_step;
    if (command->diagnostics->errors)
        command->status = INDUCT_ERROR;
}

static void run_play(Command *command) {
    command->words.kind = TEXT_GOAL;
    const Node *node = words_expression(&command->words, NULL, "a position");
    Answers positions =
        ask(command->explainer, ask_value(command->program, command->diagnostics, node, NULL));
    if (positions.count != 1 || are_schematic(command->explainer, positions))
        fail_at(command->diagnostics, node->span, "this position has %s",
                positions.count ? "several values" : "no value");
    Dialogue dialogue = dialogue_for(command);
    keep_state(command, play_step, play_start(&dialogue, positions.cells[0]));
}

static void run_build(Command *command) {
    const char *text = span_text(command->region, command->words.span);
    Dialogue dialogue = dialogue_for(command);
    Goal goal = read_goal(command);
    keep_state(command, build_step, build_start(&dialogue, &goal, text));
}

/* `[n] [of SET | for Q]`. */
static QuizRequest read_quiz(Command *command) {
    const Options *options = &command->induct->options;
    Words *words = &command->words;
    uint64_t clock = (uint64_t)(command->region->budget->started * FRESH_SEEDS);
    QuizRequest request = {.count = USUAL_EXERCISES,
                           .seed = options->seeded ? options->seed : clock % FRESH_SEEDS};
    Words ahead = *words;
    if (ahead.count && !words_take(&ahead, "of") && !words_take(&ahead, "for")) {
        const Node *number = words_number(words, "the number of exercises, `of SET` or `for Q`");
        uint64_t count = ask_layer_number(command, number);
        if (count < 1 || count > MOST_EXERCISES)
            fail_at(command->diagnostics, number->span, "a quiz has from 1 to %d exercises", MOST_EXERCISES);
        request.count = (size_t)count;
    }
    if (words_take(words, "for")) {
        Phrase question = command->question;
        Goal goal = read_goal(command);
        request.set = goal.set;
        request.facts = ask(command->explainer, goal.facts);
        if (request.facts.count == 0)
            fail_at(command->diagnostics, goal.node->span, "this has no derivation to take exercises from");
        command->question = question;
        return request;
    }
    const Node *name = words_take(words, "of") ? words_expression(words, NULL, "the name of a set") : NULL;
    request.set = ask_set(command->program, command->diagnostics, name, words->span);
    request.any_set = !name;
    return request;
}

static void run_quiz(Command *command) {
    Format format = command->induct->renderer.style.format;
    bool questions = words_take(&command->words, "questions");
    bool solutions = !questions && words_take(&command->words, "solutions");
    QuizRequest request = read_quiz(command);
    if (!request.any_set)
        expect_inductive(command->diagnostics, command->words.span, request.set,
                         "no layers to set exercises on");
    bool on_paper = questions || solutions || !command->induct->options.interactive ||
                    format == FORMAT_LATEX || format == FORMAT_TYPST;
    Exercises exercises = make_exercises(command->explainer, &request);
    if (exercises.count == 0)
        fail_at(
            command->diagnostics, command->words.span,
            "no small fact of %s was found to ask about; `quiz for Q` takes them from a derivation of Q, and "
            "`quiz of SET` from another set",
            request.set->name);
    if (!on_paper) {
        Dialogue dialogue = dialogue_for(command);
        keep_state(command, quiz_step, quiz_start(&dialogue, exercises, request.seed));
        return;
    }
    if (!solutions)
        quiz_questions(command->explainer, exercises, request.seed);
    if (!questions)
        quiz_solutions(command->explainer, exercises, request.seed);
}

const CommandEntry DIALOGUE_COMMANDS[] = {
    {"quiz", run_quiz, false}, {"play", run_play, false}, {"build", run_build, false}, {0}};

bool induct_awaits_reply(const Induct *induct) {
    return induct->loaded && induct->loaded->next_step;
}

bool awaits_move(const Induct *induct) {
    return induct->loaded && induct->loaded->next_step == play_step;
}

bool awaits_rule(const Induct *induct) {
    return induct->loaded && induct->loaded->next_step == build_step;
}

typedef struct {
    const char *bytes;
    size_t length;
} Reply;

static void take_reply(Command *command) {
    const Reply *reply = command->argument;
    const Loaded *loaded = command->induct->loaded;
    const Source *source = source_new(command->diagnostics, "reply", reply->bytes, reply->length);
    Span span = {source, 0, (uint32_t)source->length};
    while (span.end > 0 && strchr("\r\n", source->text[span.end - 1]))
        span.end--;
    command->induct->renderer.command = span_text(command->region, span);
    if (!loaded->next_step)
        fail_at(command->diagnostics, NO_SPAN, "no quiz or game awaits a reply");
    /* Normalising the state would change a string that is not normal. */
    Source state = {"state", region_string(command->region, loaded->state.bytes, loaded->state.length),
                    loaded->state.length, NULL};
    Dialogue dialogue = dialogue_for(command);
    const Source *kept = region_copy(command->region, &state, sizeof state);
    keep_state(command, loaded->next_step,
               loaded->next_step(&dialogue, read_state(command->explainer, kept), source));
}

InductStatus induct_reply(Induct *induct, const char *reply, size_t length) {
    InductStatus status = induct->loaded ? INDUCT_ANSWERED : induct_load(induct, "", "", 0);
    return status == INDUCT_ANSWERED ? resume_command(induct, take_reply, &(Reply){reply, length}) : status;
}
