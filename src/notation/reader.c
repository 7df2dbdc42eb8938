#include "notation/reading.h"

#include "alphabet/reading.h"
#include "notation/names.h"
#include "notation/normal.h"
#include "syntax/lines.h"
#include "syntax/school.h"

#include "parser.h"

enum { LONGEST_CONCLUSION = 500 }; /* in tokens, among which `where` is tried as a token */
enum { MOST_SPLIT_WORDS = 32 };

/* One stretch on its way, with the chart's own region. */
typedef struct {
    const Reader *reader;
    Diagnostics *diagnostics;
    Stretch stretch;
    size_t further;
    Span end;
    Chart chart;
    Probe probe;
    bool claim;   /* as in Chart */
    bool lenient; /* a probe may ignore levels */
    Node *conditions;
} Job;

static void run_job(Job *job, void (*body)(void *context)) {
    bool answer = job->stretch.sort == job->reader->notation->answer;
    Region region;
    region_init(&region, job->diagnostics->region->budget);
    job->chart = (Chart){.notation = job->reader->notation,
                         .diagnostics = job->diagnostics,
                         .region = &region,
                         .end = job->end,
                         .names = job->stretch.names,
                         .claim = job->claim,
                         .literal = answer,
                         .written = job->reader->written,
                         .pattern = answer || job->stretch.sort == job->reader->notation->pattern,
                         .rough = job->reader->rough,
                         .blind = SIZE_MAX};
    Stop stop = budget_protect(region.budget, body, job);
    job->chart.region = NULL;
    region_drop(&region);
    if (stop != STOP_NONE)
        budget_stop(region.budget, stop);
}

/* Levels only choose, so a text that has no reading by them is tried without. */
static State *cheapest_reading(Job *job) {
    Stretch stretch = job->stretch;
    Chart *chart = &job->chart;
    chart->lenient = false;
    make_lexemes(chart, stretch.tokens, stretch.count, job->further, stretch.premises);
    State *whole = read_lexemes(chart, stretch.sort, REACH_JOIN);
    if (!job->lenient || (whole ? whole->price < PRICE_LAST_RESORT : chart->too_long))
        return whole;
    chart->lenient = true;
    State *other = read_lexemes(chart, stretch.sort, REACH_JOIN);
    chart->too_long = false;
    return other && (!whole || other->price < whole->price) ? other : whole;
}

/* The offset of the first token that could not be read. */
static size_t stop_of(const Chart *chart) {
    const Token *stop = chart->lexemes[chart->position].token;
    return stop ? stop->span.start : SIZE_MAX;
}

/* School mathematics comes second: `2n` may be an application. If neither reads, the one that gets further
 * is meant. */
static State *school_reading(Job *job) {
    State *whole = cheapest_reading(job);
    Job first = *job;
    Stretch stretch = job->stretch;
    Passage passage = {
        stretch.premises ? TEXT_PREMISES : TEXT_CONDITIONS, stretch.tokens, stretch.count, 0, job->end, NULL};
    TokenList marked =
        whole || job->chart.too_long ? (TokenList){0} : mark_school(job->diagnostics, passage, false);
    if (marked.count == 0)
        return whole;
    job->stretch.count = marked.count;
    for (size_t i = 0; i < job->further; i++)
        PUSH(job->diagnostics->region, marked, stretch.tokens[stretch.count + i]);
    job->stretch.tokens = marked.items;
    whole = cheapest_reading(job);
    if (!whole && stop_of(&job->chart) <= stop_of(&first.chart))
        *job = first;
    return whole;
}

static State *joined_reading(Job *job, Passage typed, Joins joins) {
    Passage joined =
        with_joins(job->reader->notation->lexicon, job->diagnostics, typed, joins, job->reader->rough);
    job->stretch.tokens = joined.tokens;
    job->stretch.count = joined.count;
    return school_reading(job);
}

/* In `ab*`, the letters are operands. Words are taken apart one by one, where reading stops. If nothing
 * reads, the attempt that got furthest is kept. */
static State *split_reading(Job *job, Passage typed) {
    const Lexicon *lexicon = job->reader->notation->lexicon;
    Job best = *job;
    State *whole = joined_reading(job, typed, JOIN_NONE);
    for (size_t tries = 0; !whole && !job->chart.too_long; tries++) {
        size_t stop = stop_of(&job->chart);
        best = stop > stop_of(&best.chart) ? *job : best;
        if (tries == MOST_SPLIT_WORDS || !split_last_word(lexicon, job->diagnostics->region, &typed, stop))
            break;
        whole = joined_reading(job, typed, JOIN_NONE);
    }
    if (!whole)
        *job = best;
    return whole;
}

/* Where a form has holes side by side, that comes before joining them into a word. */
static State *best_reading(Job *job) {
    const Lexicon *lexicon = job->reader->notation->lexicon;
    if (!lexicon)
        return school_reading(job);
    Passage typed = {.tokens = job->stretch.tokens, .count = job->stretch.count, .further = job->further};
    State *whole = NULL;
    for (int joins = lexicon->around.juxtaposes ? JOIN_NONE : JOIN_ALL;
         joins <= JOIN_ALL && !whole && !job->chart.too_long; joins++)
        whole = joined_reading(job, typed, (Joins)joins);
    return whole || job->chart.too_long || !lexicon->around.juxtaposes ? whole : split_reading(job, typed);
}

static void try_reading(void *context) {
    Job *job = context;
    Stretch stretch = job->stretch;
    const State *whole = best_reading(job);
    job->probe = (Probe){whole != NULL, whole ? whole->price : PRICE_NEVER, 0};
    while (job->probe.stop < stretch.count &&
           stretch.tokens[job->probe.stop].span.start < stop_of(&job->chart))
        job->probe.stop++;
}

Probe probe(const Reader *reader, Diagnostics *diagnostics, Stretch stretch) {
    Job job = {.reader = reader, .diagnostics = diagnostics, .stretch = stretch};
    run_job(&job, try_reading);
    return job.probe;
}

static bool is_word(const Token *token, const char *word) {
    return token->text && token->type != TOKEN_STRING && token->type != TOKEN_LABEL &&
           strcmp(token->text, word) == 0;
}

static size_t find_where(const Token *tokens, size_t count) {
    size_t at = 0;
    for (int depth = 0; at < count && !(depth == 0 && tokens[at].type == TOKEN_WHERE); at++)
        depth += bracket_step(tokens[at].type);
    return at;
}

bool reads_as_judgments(const Reader *reader, Diagnostics *diagnostics, const Token *tokens, size_t count) {
    bool claim = (is_word(tokens, "assert") && !tokens->keyword) || tokens->type == TOKEN_LEMMA;
    size_t skipped = tokens->type == TOKEN_LABEL || claim;
    return probe(reader, diagnostics,
                 (Stretch){tokens + skipped, count - skipped, reader->notation->judgments,
                           claim || reader->command_names, true})
        .whole;
}

static void parse_plainly(void *context) {
    Job *job = context;
    Passage passage = {
        .kind = TEXT_CONDITIONS, .tokens = job->stretch.tokens, .count = job->stretch.count, .end = job->end};
    job->conditions = parse_base(job->diagnostics, TOKEN_GOAL_CONDITIONS, passage).body;
}

/* The skeleton does not know all of the base language, nor its mistakes. So the parser has the last word
 * on a text that the notation cannot read, unless it fails at one of the notation's tokens. */
static void read_without_notation(Job *job) {
    Diagnostics *diagnostics = job->diagnostics, quiet = {.region = diagnostics->region};
    bool notated = job->chart.too_long;
    for (size_t i = 0; i < job->stretch.count; i++) {
        const Token *token = &job->stretch.tokens[i];
        notated |= token->keyword && !strchr("(),", token->keyword->text[0]);
    }
    job->diagnostics = notated || job->reader->rough ? &quiet : diagnostics;
    bool read = !job->chart.too_long && attempt(job->diagnostics, parse_plainly, job);
    job->diagnostics = diagnostics;
    if (!read && notated && !job->reader->rough)
        fail_unread(&job->chart, job->stretch.sort, REACH_JOIN);
    if (!read && !job->reader->rough)
        budget_stop(diagnostics->region->budget, STOP_ERROR);
}

static void read_stretch(void *context) {
    Job *job = context;
    Chart *chart = &job->chart;
    State *whole = best_reading(job);
    if (whole)
        job->conditions = build_conditions(chart, whole);
    else
        read_without_notation(job);
    if (job->reader->rough)
        return;
    refuse_mixed_operators(chart, job->conditions);
    if (whole)
        check_reading(chart, whole);
    check_operands(chart, job->conditions);
    if (!job->stretch.names)
        return;
    Map bound = {0};
    size_t count = job->stretch.count;
    for (size_t i = count; i < count + job->further; i++)
        if (i == count || job->stretch.tokens[i].type == ',')
            note_ranged_names(job->diagnostics->region, job->stretch.tokens, i, count + job->further, &bound);
    note_metavariables(chart, job->diagnostics->region, job->stretch.tokens, count, &bound);
    settle_names(job->reader->notation, job->diagnostics, job->conditions, &bound, job->reader->written);
}

/* A NODE_ALL. A rough reading has `#` for what it cannot read, and for what it need not, which has no sort.
 */
static Node *read_conditions(const Reader *reader, Diagnostics *diagnostics, Stretch stretch, size_t further,
                             Span end, bool claim) {
    Job job = {.reader = reader,
               .claim = claim,
               .diagnostics = diagnostics,
               .stretch = stretch,
               .further = further,
               .end = end,
               .lenient = true};
    if (stretch.sort)
        run_job(&job, read_stretch);
    return job.conditions ? job.conditions
                          : node_new(diagnostics, NODE_ALL, end,
                                     node_new(diagnostics, NODE_HASH, end, NULL, NULL), NULL);
}

static const Sort *sort_for(const Reader *reader, TextKind kind) {
    const Notation *notation = reader->notation;
    if (reader->rough)
        return NULL;
    return kind == TEXT_GOAL                             ? notation->goal
           : kind == TEXT_QUESTION || kind == TEXT_CLAIM ? notation->question
                                                         : notation->conditions;
}

/* A statement whose expressions are replaced by nodes, one stretch after another. */
typedef struct {
    const Reader *reader;
    Diagnostics *diagnostics;
    const Token *tokens;
    size_t count, at;
    Span end;
    VECTOR(Token) rewritten;
} Rewriting;

static void keep_tokens(Rewriting *rewriting, size_t until) {
    for (; rewriting->at < until && rewriting->at < rewriting->count; rewriting->at++)
        PUSH(rewriting->diagnostics->region, rewriting->rewritten, rewriting->tokens[rewriting->at]);
}

static void rewrite(Rewriting *rewriting, size_t until, const Sort *sort, bool names) {
    Region *region = rewriting->diagnostics->region;
    if (rewriting->at >= until)
        return;
    Node *all = read_conditions(
        rewriting->reader, rewriting->diagnostics,
        (Stretch){rewriting->tokens + rewriting->at, until - rewriting->at, sort, names, false}, 0,
        until < rewriting->count ? rewriting->tokens[until].span : rewriting->end,
        rewriting->tokens->type == TOKEN_LEMMA);
    if (names && !rewriting->reader->rough)
        call_normal_forms(rewriting->reader->notation, rewriting->diagnostics, all);
    for (size_t i = 0; i < all->children.count; i++) {
        if (i)
            PUSH(region, rewriting->rewritten, (Token){.type = ',', .span = child(all, i)->span});
        PUSH(region, rewriting->rewritten,
             (Token){.type = TOKEN_NODE, .span = child(all, i)->span, .node = child(all, i)});
    }
    rewriting->at = until;
}

static const Sort *constant_sort(const Notation *notation, const char *name) {
    const Metavariable *metavariable = find_metavariable(&notation->metavariables, name);
    return metavariable && metavariable->sort->kind != SORT_STRINGS ? metavariable->sort : notation->any;
}

static void rewrite_rule(Rewriting *rewriting) {
    const Reader *reader = rewriting->reader;
    const Token *tokens = rewriting->tokens;
    size_t count = rewriting->count, where = find_where(tokens, count);
    keep_tokens(rewriting, tokens->type == TOKEN_LABEL);
    /* Where `where` is a token too, the conclusion is the longest text that reads. */
    for (size_t at = where; at < count && tokens[at].keyword;) {
        at += 1 + find_where(tokens + at + 1, count - at - 1);
        where = at <= LONGEST_CONCLUSION && reads_as_judgments(reader, rewriting->diagnostics, tokens, at)
                    ? at
                    : where;
    }
    rewrite(rewriting, where, reader->notation->question, false);
    keep_tokens(rewriting, where + 1);
    rewrite(rewriting, count, sort_for(reader, TEXT_CONDITIONS), false);
}

static void rewrite_lemma(Rewriting *rewriting) {
    const Reader *reader = rewriting->reader;
    size_t by = 1;
    while (by < rewriting->count && rewriting->tokens[by].type != TOKEN_BY)
        by++;
    keep_tokens(rewriting, 1);
    rewrite(rewriting, by, sort_for(reader, TEXT_CONDITIONS), true);
    keep_tokens(rewriting, by + 1);
    rewrite(rewriting, rewriting->count, sort_for(reader, TEXT_QUESTION), true);
}

static Statement parse_statement(const Extension *extension, Diagnostics *diagnostics, const Token *tokens,
                                 size_t count, Span end) {
    const Reader *reader = (const Reader *)extension;
    Rewriting rewriting = {reader, diagnostics, tokens, count, 0, end, {0}};
    int first = tokens->type;
    size_t pattern_end = count;
    while (first == TOKEN_SHOW && pattern_end > 3 && tokens[pattern_end - 1].type == TOKEN_STRING &&
           tokens[pattern_end - 2].type == TOKEN_NAME &&
           !(pattern_end < count && is_word(&tokens[pattern_end], "as")))
        pattern_end -= 2;
    if (first == TOKEN_LET && count > 2 && tokens[1].type == TOKEN_NAME && tokens[2].type == '=') {
        keep_tokens(&rewriting, 3);
        rewrite(&rewriting, count, constant_sort(reader->notation, tokens[1].text), true);
    } else if (first == TOKEN_LEMMA) {
        rewrite_lemma(&rewriting);
    } else if (first == TOKEN_ASSERT || first == TOKEN_SHOW) {
        keep_tokens(&rewriting, 1);
        rewrite(&rewriting, pattern_end,
                first == TOKEN_SHOW ? reader->notation->pattern : sort_for(reader, TEXT_CONDITIONS),
                first == TOKEN_ASSERT);
    } else if (first != TOKEN_LET && first != TOKEN_USE && first != TOKEN_MAIN &&
               first != TOKEN_COINDUCTIVE && first != TOKEN_DECLARATION &&
               !(count > 1 && tokens[1].type == TOKEN_DEFINES)) {
        rewrite_rule(&rewriting);
    }
    keep_tokens(&rewriting, count);
    return parse_tokens(diagnostics, TOKEN_GOAL_STATEMENT, rewriting.rewritten.items,
                        rewriting.rewritten.count, end);
}

static const Sort *start_sort(const Notation *notation, const char *set) {
    const Definition *definition = find_definition(notation, set);
    if (definition && definition->arrow)
        return definition->arrow->start;
    bool hole = definition && definition->places.count && definition->places.count + definition->valued < 4 &&
                definition->places.items[0];
    return hole ? definition->places.items[0] : notation->any;
}

static Node *parse_conditions(const Extension *extension, Diagnostics *diagnostics, Passage passage) {
    const Reader *reader = (const Reader *)extension;
    bool typed = passage.kind != TEXT_PREMISES && passage.kind != TEXT_CONDITIONS;
    const Sort *sort = passage.kind == TEXT_CONSTANT ? constant_sort(reader->notation, passage.name)
                       : passage.kind == TEXT_START  ? start_sort(reader->notation, passage.name)
                       : passage.kind == TEXT_ANSWER ? reader->notation->answer
                                                     : sort_for(reader, passage.kind);
    Node *all =
        read_conditions(reader, diagnostics,
                        (Stretch){passage.tokens, passage.count, sort, typed, passage.kind == TEXT_PREMISES},
                        passage.further, passage.end, passage.kind == TEXT_CLAIM);
    if (typed && reader->notation->lexicon)
        settle_passage(reader->notation->lexicon, diagnostics, passage, all);
    /* A step or an answer is judged as it stands. */
    if (typed && (!reader->written || passage.kind == TEXT_CONSTANT))
        call_normal_forms(reader->notation, diagnostics, all);
    return all;
}

static bool is_notation(const Extension *extension, Diagnostics *diagnostics, const Token *tokens,
                        size_t count) {
    const Reader *reader = (const Reader *)extension;
    if (reader->command_names)
        return probe(reader, diagnostics, (Stretch){tokens, count, reader->notation->question, true, false})
            .whole;
    size_t where = find_where(tokens, count);
    return probe(reader, diagnostics, (Stretch){tokens, where, reader->notation->judgments, false, true})
               .whole ||
           (is_word(tokens, "let") && where > 3 &&
            probe(reader, diagnostics, (Stretch){tokens, where, reader->notation->conditions, false, true})
                .whole &&
            !probe(reader, diagnostics, (Stretch){tokens + 3, where - 3, reader->notation->any, true, false})
                 .whole);
}

static bool has_reading(const Reader *reader, Diagnostics *diagnostics, const Token *tokens, size_t count) {
    Job job = {.reader = reader,
               .diagnostics = diagnostics,
               .stretch = {tokens, count, reader->notation->question, false, true},
               .lenient = true};
    run_job(&job, try_reading);
    return job.probe.whole;
}

static bool reads_as_rule(const Extension *extension, Diagnostics *diagnostics, const Token *tokens,
                          size_t count) {
    const Reader *reader = (const Reader *)extension;
    size_t first = tokens->type == TOKEN_LABEL, where = find_where(tokens, count);
    return has_reading(reader, diagnostics, tokens + first, count - first) ||
           (where < count && has_reading(reader, diagnostics, tokens + first, where - first) &&
            has_reading(reader, diagnostics, tokens + where + 1, count - where - 1));
}

static bool has_operand(const Extension *extension, Diagnostics *diagnostics, const Token *tokens,
                        size_t count, size_t open, size_t close) {
    const Reader *reader = (const Reader *)extension;
    for (const Token *token = tokens + open; token < tokens + close; token++)
        if (token->type == TOKEN_NAME && !token->keyword &&
            !find_metavariable(&reader->notation->metavariables, token->text))
            return false;
    Stretch conclusion = {tokens, find_where(tokens, count), reader->notation->judgments, false, false};
    return probe(reader, diagnostics, conclusion).whole;
}

static Reader reader_for(const Notation *notation, CommandNames *names, bool rough) {
    return (Reader){{scan_token, line_wants_more, line_goes_on, is_notation, reads_as_rule, has_operand,
                     has_last_token, command_length, parse_statement, parse_conditions},
                    notation,
                    names,
                    rough,
                    false};
}

static const char *no_command(size_t index) {
    (void)index;
    return NULL;
}

const Extension *notation_reader(Region *region, const Notation *notation, CommandNames *names) {
    Reader reader = reader_for(notation, names ? names : no_command, false);
    reader.written = !names;
    return notation ? region_copy(region, &reader, sizeof reader) : NULL;
}

typedef struct {
    Notation *notation;
    Diagnostics *diagnostics;
    bool rough;
    Statements statements;
    const Statement *statement;
    Sheet *sheet;
} FilePass;

static void parse_whole(void *context) {
    FilePass *pass = context;
    Reader reader = reader_for(pass->notation, NULL, pass->rough);
    pass->statements =
        parse_file(pass->diagnostics, pass->notation->outline->source, &reader.extension, pass->sheet);
}

static void settle_names_in(void *context) {
    const FilePass *pass = context;
    if (pass->notation->lexicon)
        settle_statement(pass->notation->lexicon, pass->diagnostics, pass->statement);
    if (pass->statement->kind != STATEMENT_RULE)
        return;
    settle_variables(pass->notation, pass->diagnostics, pass->statement);
    note_joins(pass->statement);
    check_result(pass->notation, pass->diagnostics, pass->statement);
}

/* How a call is read depends on the rules of its set, wherever they stand; so the file is read twice. */
Statements read_file_in(Notation *notation, Diagnostics *diagnostics, Sheet *sheet) {
    Budget *budget = diagnostics->region->budget;
    FilePass pass = {notation, &(Diagnostics){.region = diagnostics->region}, true, .sheet = &(Sheet){0}};
    Stop stop = budget_protect(budget, parse_whole, &pass);
    if (stop != STOP_NONE && stop != STOP_ERROR)
        budget_stop(budget, stop);
    notation_finish(notation, diagnostics, &pass.statements);
    pass = (FilePass){notation, diagnostics, false, .sheet = sheet};
    parse_whole(&pass);
    if (notation->lexicon)
        learn_word_places(notation->lexicon, diagnostics, &pass.statements);
    Statements all = notation_statements(notation, diagnostics);
    for (size_t i = 0; i < pass.statements.count; i++) {
        pass.statement = &pass.statements.items[i];
        if (attempt(diagnostics, settle_names_in, &pass))
            PUSH(diagnostics->region, all, *pass.statement);
    }
    return all;
}
