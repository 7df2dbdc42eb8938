#include "classroom/chain.h"

#include "alphabet/chains.h"
#include "alphabet/pieces.h"
#include "classroom/outline.h"
#include "explain/lettering.h"
#include "value/sequence.h"

typedef struct {
    bool holds;
    bool leftmost, rightmost; /* it can be read so */
    Phrase reason;            /* the production, or what is wrong */
} Finding;

static const Lexicon *lexicon_in(const Explainer *explainer) {
    return lexicon_of(explainer->program->module);
}

static Phrase form_phrase(const Explainer *explainer, const char *form) {
    Phrase phrase = {0};
    phrase_form(lexicon_in(explainer), explainer->region, &phrase, form);
    return phrase;
}

static Node *link_node(const Explainer *explainer, Link link) {
    Node *sides[2];
    for (size_t i = 0; i < 2; i++) {
        sides[i] = node_text(explainer->diagnostics, NODE_STRING, link.span, i ? link.to : link.from);
        sides[i]->lettering = "";
    }
    return yielding_node(explainer->diagnostics, link.relation, sides[0], sides[1]);
}

static Phrase link_phrase(const Explainer *explainer, Link link) {
    return spelt(explainer, explainer->program->module, link_node(explainer, link));
}

static bool is_derivable(Explainer *explainer, Link link) {
    Goal goal = ask_goal(explainer->program, explainer->diagnostics, link_node(explainer, link));
    return ask(explainer, goal.facts).count > 0;
}

static bool has_production(const Lexicon *lexicon, const Nonterminal *left, const char *right,
                           size_t length) {
    budget_spend(lexicon->region->budget, lexicon->replacements.count);
    for (size_t i = 0; i < lexicon->replacements.count; i++) {
        const Replacement *replacement = &lexicon->replacements.items[i];
        if (replacement->left == left && strlen(replacement->form) == length &&
            strncmp(replacement->form, right, length) == 0)
            return true;
    }
    return false;
}

/* Tries each set that has only unchanged text on both sides. If none fits, the reason is the production that
 * the first of them would need. */
static Finding find_replacement(const Explainer *explainer, Link link) {
    const Lexicon *lexicon = lexicon_in(explainer);
    size_t old = strlen(link.from), new = strlen(link.to), front = 0, back = 0;
    while (front < old && link.from[front] == link.to[front])
        front++;
    while (back < old && back < new &&link.from[old - 1 - back] == link.to[new - 1 - back])
        back++;
    Finding finding = {0};
    bool first = true;
    for (const char *at = link.from, *next = at, *end = at + old; at < end; at = next) {
        const Nonterminal *symbol = coded_nonterminal(lexicon, next_code_point(&next, end));
        size_t before = (size_t)(at - link.from), after = (size_t)(end - next);
        if (!symbol)
            continue;
        bool placed = before <= front && after <= back && before + after <= new;
        bool fits = placed && has_production(lexicon, symbol, link.to + before, new - before - after);
        if (placed && !finding.holds && (fits || !finding.reason.count))
            finding.reason = worded(
                explainer, "$p$m$p",
                form_phrase(explainer, region_string(explainer->region, at, (size_t)(next - at))), " → ",
                form_phrase(explainer,
                            region_string(explainer->region, link.to + before, new - before - after)));
        finding.holds |= fits;
        finding.leftmost |= fits && first;
        finding.rightmost = fits;
        first = false;
    }
    return finding;
}

static Finding judge_link(Explainer *explainer, Link link) {
    bool single = strcmp(link.relation, YIELDS) == 0;
    Finding finding =
        single ? find_replacement(explainer, link) : (Finding){.holds = is_derivable(explainer, link)};
    Phrase from = form_phrase(explainer, link.from), to = form_phrase(explainer, link.to);
    if (finding.holds)
        return finding;
    if (strcmp(link.from, link.to) == 0)
        finding.reason = worded(explainer, "nothing is replaced in $p", from);
    else if (single && is_derivable(explainer, (Link){link.from, DERIVES, link.to, link.span}))
        finding.reason = worded(explainer, "it takes more than one step from $p to $p", from, to);
    else if (finding.reason.count)
        finding.reason = worded(explainer, "there is no production $p", finding.reason);
    else
        finding.reason = worded(explainer, "no productions lead from $p to $p", from, to);
    return finding;
}

bool is_chain(const Node *claim) {
    bool several = claim->kind == NODE_AND;
    for (const Node *link = NULL; link != claim; claim = link == claim ? claim : child(claim, 0)) {
        link = claim->kind == NODE_AND ? child(claim, 1) : claim;
        if (link->kind != NODE_CALL || !link->lettering || !is_yielding(link->text) ||
            child(link, 0)->kind != NODE_STRING || child(link, 1)->kind != NODE_STRING)
            return false;
    }
    return several || strcmp(claim->text, YIELDS) == 0;
}

static bool add_lines(Explainer *explainer, OutlineResult *outline, const Node *claim) {
    if (claim->kind == NODE_AND) {
        bool holds = add_lines(explainer, outline, child(claim, 0));
        return add_lines(explainer, outline, child(claim, 1)) && holds;
    }
    Link link = {child(claim, 0)->text, claim->text, child(claim, 1)->text, claim->span};
    Finding finding = judge_link(explainer, link);
    outline_add(explainer, outline, 0, finding.holds ? MARK_HOLDS : MARK_FAILS,
                worded(explainer,
                       !finding.reason.count ? "$p"
                       : finding.holds       ? "$p by $p"
                                             : "$p: $p",
                       link_phrase(explainer, link), finding.reason));
    return finding.holds;
}

bool explain_chain(Explainer *explainer, const Node *claim) {
    OutlineResult outline = {.topic = "why"};
    bool holds = add_lines(explainer, &outline, claim);
    send_outline(explainer, outline);
    return holds;
}

bool holds_chain(const Explainer *explainer, const Source *source) {
    const Lexicon *lexicon = lexicon_in(explainer);
    return lexicon && starts_chain(lexicon, explainer->diagnostics, source);
}

bool skips_steps(const Explainer *explainer, const Source *source) {
    Links links = read_links(lexicon_in(explainer), explainer->diagnostics, source);
    bool skips = false;
    for (size_t i = 0; i < links.count; i++)
        skips |= strcmp(links.items[i].relation, YIELDS) != 0;
    return skips;
}

/* `w ∈ S` asks for `S ⇒* w`. A side that is not given is NULL. */
static Link asked_link(Explainer *explainer, const Goal *goal) {
    const Nonterminal *symbol = names_get(&lexicon_in(explainer)->by_name, goal->set->name);
    if (!symbol && !is_yielding(goal->set->name))
        fail_at(explainer->diagnostics, goal->node->span,
                "a chain of `⇒` shows `S ⇒* w` or `w ∈ S`, but not this");
    Text sides[] = {text_new(explainer->region), text_new(explainer->region)};
    bool given[] = {symbol != NULL, false};
    if (symbol)
        text_code_point(&sides[0], symbol->code);
    Answers rows = goal_rows(explainer, goal);
    for (size_t i = 0, side = symbol != NULL; side < 2; i++, side++) {
        given[side] = goal->known[i];
        if (given[side] && (rows.count != 1 || kind_of(rows.cells[i]) != KIND_STRING))
            fail_at(explainer->diagnostics, goal->node->span, "this names no one word or sentential form");
        if (given[side])
            string_write(&sides[side], rows.cells[i]);
    }
    return (Link){given[0] ? text_string(&sides[0]) : NULL, symbol ? DERIVES : goal->set->name,
                  given[1] ? text_string(&sides[1]) : NULL, goal->node->span};
}

/* Whether the last chain, if its steps hold, shows what is asked. */
static bool shows_goal(Explainer *explainer, Links links, const Goal *goal) {
    Link asked = asked_link(explainer, goal), shown = LAST(links);
    shown.relation = asked.relation;
    bool starts = !asked.from || strcmp(shown.from, asked.from) == 0;
    for (size_t i = links.count - 1; !starts && i-- > 0 && strcmp(links.items[i].to, shown.from) == 0;) {
        shown.from = links.items[i].from;
        starts = strcmp(shown.from, asked.from) == 0;
    }
    bool word = is_yielding(goal->set->name) || has_only_letters(lexicon_in(explainer), shown.to);
    return starts && word && (!asked.to || strcmp(shown.to, asked.to) == 0) &&
           (strcmp(asked.relation, DERIVES) == 0 || is_derivable(explainer, shown));
}

static Phrase success(const Explainer *explainer, size_t steps, Finding all) {
    const char *order = all.leftmost && all.rightmost ? "leftmost and rightmost"
                        : all.leftmost                ? "leftmost"
                        : all.rightmost               ? "rightmost"
                                                      : "neither leftmost nor rightmost";
    Phrase phrase = worded(explainer, steps == 1 ? "the only step holds" : "all $n steps hold", steps);
    return all.holds ? worded(explainer, "$p; the derivation is $s", phrase, order) : phrase;
}

Verdict verify_chain(Explainer *explainer, const Source *source, const Goal *goal) {
    Links links = read_links(lexicon_in(explainer), explainer->diagnostics, source);
    Finding single = {true, true, true, {0}}; /* all steps are single ones, and in which order */
    Numbers wrong = {0};
    for (size_t i = 0; i < links.count; i++) {
        Finding finding = judge_link(explainer, links.items[i]);
        single.holds &= strcmp(links.items[i].relation, YIELDS) == 0;
        single.leftmost &= finding.leftmost;
        single.rightmost &= finding.rightmost;
        if (!finding.holds)
            PUSH(explainer->region, wrong, (uint32_t)(i + 1));
        if (!finding.holds && listed(explainer, wrong.count) == wrong.count)
            report_fault(explainer, links.items[i].span,
                         worded(explainer, "step $n is wrong: $p", i + 1, finding.reason));
    }
    OutlineResult verdict = {.topic = "verify"};
    if (wrong.count)
        outline_add(explainer, &verdict, 0, MARK_FAILS, wrong_steps(explainer, wrong, links.count));
    if (goal && !shows_goal(explainer, links, goal))
        outline_add(explainer, &verdict, 0, MARK_FAILS,
                    worded(explainer, "the derivation does not show $p",
                           spelt(explainer, explainer->program->module, goal->node)));
    bool holds = verdict.lines.count == 0;
    if (holds)
        outline_add(explainer, &verdict, 0, MARK_NONE, success(explainer, links.count, single));
    send_outline(explainer, verdict);
    return holds ? VERDICT_HOLDS : VERDICT_WRONG;
}
