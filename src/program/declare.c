/* Which names a file declares: constants, grammars and their constructors, and the sets that its
 * rules conclude. The order of statements plays no part. */
#include "program/instances.h"

#include "notation/notation.h"

/* How the rules conclude one set. */
typedef struct {
    const Node *first;
    const Node *call; /* the first conclusion with arguments in brackets */
    bool valued;
    const Node *tuple, *other_tuple;
    bool has_plain;
} Usage;

typedef struct {
    Program *program;
    Lowering lowering;
    const Statement *statement;
    Map usages; /* by name */
    VECTOR(Usage *) named;
    Usage own;
    const Usage *usage;      /* the one being declared */
    const Statement *chosen; /* `main` */
    const Node *last;        /* the name of the last set concluded */
    const Node
        *subject; /* the last set that is concluded before the exercises, and is none of theirs; or NULL */
} Declaring;

Set *set_new(const Module *module, Region *region, const char *name, size_t arity, bool valued, Span span) {
    Set *set = NEW(region, Set);
    *set = (Set){.name = name,
                 .arity = arity,
                 .width = arity + valued,
                 .valued = valued,
                 .span = span,
                 .index = (uint32_t)module->sets->count};
    if (module->loading)
        PUSH(region, *module->sets, set);
    return set;
}

static Symbol *own_symbol(const Declaring *declaring, const Node *name) {
    Symbol *symbol = names_get(&declaring->lowering.module->names, name->text);
    return symbol && symbol->module == declaring->lowering.module ? symbol : NULL;
}

static Symbol *declare(Declaring *declaring, SymbolKind kind, const Node *name) {
    static const char *const KINDS[] = {"a set", "a constructor", "a constant"};
    Lowering *lowering = &declaring->lowering;
    const Symbol *earlier = own_symbol(declaring, name);
    if (earlier)
        fail_at(lowering->diagnostics, name->span, "`%s` is %s already (line %zu); choose another name",
                name->text, KINDS[earlier->kind], place_of(earlier->span).line);
    if (strcmp(name->text, "_") == 0)
        fail_at(lowering->diagnostics, name->span, "`_` is always a fresh variable; choose another name");
    Symbol *symbol = NEW(lowering->region, Symbol);
    *symbol = (Symbol){.kind = kind, .name = name->text, .module = lowering->module, .span = name->span};
    names_put(lowering->region, &lowering->module->names, name->text, symbol);
    PUSH(lowering->region, lowering->module->symbols, symbol);
    return symbol;
}

static Set *declare_set(Declaring *declaring, SymbolKind kind, const Node *name, size_t arity, bool valued) {
    Symbol *symbol = declare(declaring, kind, name);
    symbol->let = declaring->statement;
    symbol->set = set_new(declaring->lowering.module, declaring->lowering.region, name->text, arity, valued,
                          name->span);
    return symbol->set;
}

/* A judgment is a set even before a rule concludes it. */
static void declare_notation(Declaring *declaring) {
    Lowering *lowering = &declaring->lowering;
    const Notation *notation = lowering->module->notation;
    for (size_t i = 0; i < notation->forms.count; i++) {
        const Form *form = notation->forms.items[i];
        if (form->outline != notation->outline || form->constructor <= CONSTRUCTOR_FALSE)
            continue;
        Symbol *symbol = declare(declaring, SYMBOL_CONSTRUCTOR,
                                 node_text(lowering->diagnostics, NODE_NAME, form->span, form->name));
        symbol->arity = form->arity;
        symbol->constructor = form->constructor;
    }
    for (size_t i = 0; i < notation->declared.count; i++) {
        const Declared *declared = &notation->declared.items[i];
        const Glyph *name = declared->declaration->names.items;
        size_t places = 0;
        while (!declared->sort && hole_at(declared->productions.items[0], places))
            places++;
        if (places)
            declare_set(declaring, SYMBOL_SET,
                        node_text(lowering->diagnostics, NODE_NAME, name->span, name->text),
                        places - (places > 1), places > 1);
    }
}

static void declare_heading(void *context) {
    Declaring *declaring = context;
    const Statement *statement = declaring->statement;
    if (statement->kind == STATEMENT_LET)
        declare_set(declaring, SYMBOL_CONSTANT, statement->name, 0, true)->role = ROLE_CONSTANT;
    if (statement->kind != STATEMENT_GRAMMAR)
        return;
    const Symbol *earlier = own_symbol(declaring, statement->name);
    if (!earlier || earlier->kind != SYMBOL_SET)
        declare_set(declaring, SYMBOL_SET, statement->name, 1, false)->role = ROLE_GRAMMAR;
}

static void declare_constructor(Declaring *declaring, const Node *node) {
    const Symbol *known = names_get(&declaring->lowering.module->names, node->text);
    bool is_set = (known && known->kind == SYMBOL_SET) || names_get(&declaring->usages, node->text);
    /* A notation has declared its constructors already, so in its grammars `Rat` is the sort. */
    is_set |= declaring->statement->generated && is_rat(&declaring->lowering, node);
    if (node->kind == NODE_NAME ? is_set || (!known && is_grammar_domain(node))
                                : !known && is_grammar_domain(node))
        return;
    if (known && known->kind == SYMBOL_CONSTRUCTOR &&
        (known->arity == node->children.count || own_symbol(declaring, node))) {
        expect_arguments(&declaring->lowering, node, known->arity);
        return;
    }
    Symbol *symbol = declare(declaring, SYMBOL_CONSTRUCTOR, node);
    symbol->arity = (uint32_t)node->children.count;
    symbol->constructor = store_constructor(declaring->program->store, node->text, symbol->arity);
}

static void declare_constructors(void *context) {
    Declaring *declaring = context;
    const Node *alternatives = declaring->statement->body;
    for (size_t i = 0; declaring->statement->kind == STATEMENT_GRAMMAR && i < alternatives->children.count;
         i++) {
        const Node *row = child(alternatives, i), *first = child(row, 0);
        if (row->children.count == 1 && (first->kind == NODE_NAME || first->kind == NODE_CALL))
            declare_constructor(declaring, first);
    }
}

/* A bare name in a grammar is another set if some rule concludes it, so those names are found first. */
static void note_concluded_name(void *context) {
    Declaring *declaring = context;
    const Node *node = declaring->statement->body;
    if (declaring->statement->kind != STATEMENT_RULE)
        return;
    node = node->kind == NODE_IN ? child(node, 1) : node->kind == NODE_CALL ? node : NULL;
    if (node && (node->kind == NODE_CALL || (node->kind == NODE_NAME && strcmp(node->text, "D") != 0)))
        names_put(declaring->lowering.region, &declaring->usages, node->text, node);
}

static void note_element(Usage *usage, const Node *element) {
    if (element->kind != NODE_TUPLE)
        usage->has_plain = true;
    else if (!usage->tuple)
        usage->tuple = element;
    else if (element->children.count != usage->tuple->children.count && !usage->other_tuple)
        usage->other_tuple = element;
}

/* Rules that follow an exercise, or that one asks for, are part of the key. */
static bool is_subject(const Sheet *sheet, const Node *name) {
    bool subject = sheet->exercises.count && name->span.start < sheet->exercises.items->task.start;
    for (size_t i = 0; subject && i < sheet->exercises.count; i++)
        subject =
            !sheet->exercises.items[i].defined || strcmp(sheet->exercises.items[i].defined, name->text) != 0;
    return subject;
}

static void note_conclusion(void *context) {
    Declaring *declaring = context;
    Lowering *lowering = &declaring->lowering;
    if (declaring->statement->kind == STATEMENT_GRAMMAR)
        declaring->last = declaring->statement->name;
    if (declaring->statement->kind != STATEMENT_RULE)
        return;
    if (declaring->statement->written)
        check_written(lowering, declaring->statement);
    Conclusion conclusion = read_conclusion(lowering, declaring->statement->body);
    Usage *usage = conclusion.name ? names_get(&declaring->usages, conclusion.name->text) : &declaring->own;
    if (!usage) {
        usage = NEW(lowering->region, Usage);
        names_put(lowering->region, &declaring->usages, conclusion.name->text, usage);
        PUSH(lowering->region, declaring->named, usage);
    }
    if (!usage->first)
        usage->first = conclusion.name ? conclusion.name : declaring->statement->body;
    declaring->last = conclusion.name ? conclusion.name : declaring->last;
    if (conclusion.name && is_subject(&lowering->module->sheet, conclusion.name))
        declaring->subject = conclusion.name;
    if (conclusion.element) {
        note_element(usage, conclusion.element);
    } else if (!usage->call) {
        usage->call = conclusion.arguments;
        usage->valued = conclusion.value != NULL;
    }
}

static size_t places_of(const Usage *usage) {
    return usage->has_plain || usage->other_tuple ? 1 : usage->tuple->children.count;
}

static void declare_concluded(void *context) {
    Declaring *declaring = context;
    const Usage *usage = declaring->usage;
    const Symbol *grammar = own_symbol(declaring, usage->first);
    if (!grammar || grammar->kind != SYMBOL_SET)
        declare_set(declaring, SYMBOL_SET, usage->call ? usage->call : usage->first,
                    usage->call ? usage->call->children.count : places_of(usage), usage->valued);
}

/* Tuples of different lengths can share a plain set, but among tuples alone that is a slip. */
static void declare_own(Declaring *declaring) {
    const Usage *usage = &declaring->own;
    size_t width = usage->call        ? usage->call->children.count + 1
                   : usage->has_plain ? 1
                                      : usage->tuple->children.count;
    Set *own = set_new(declaring->lowering.module, declaring->lowering.region, "D", width - (width > 1),
                       width > 1, usage->first->span);
    own->role = ROLE_OWN;
    declaring->lowering.module->own = own;
}

static void choose_main(void *context) {
    Declaring *declaring = context;
    const Statement *statement = declaring->statement;
    if (statement->kind != STATEMENT_MAIN)
        return;
    if (declaring->chosen)
        fail_at(declaring->lowering.diagnostics, statement->span,
                "the main set was chosen in line %zu already; keep one `main`",
                place_of(declaring->chosen->span).line);
    declaring->chosen = statement;
    Module *module = declaring->lowering.module;
    bool is_n = is_named(statement->name, NODE_NAME, "N") && !names_get(&module->names, "N");
    module->main = is_n && module->own ? module->own : named_set(&declaring->lowering, statement->name);
}

static void declare_greatest(void *context) {
    Declaring *declaring = context;
    Lowering *lowering = &declaring->lowering;
    const Node *names = declaring->statement->body;
    for (size_t i = 0; declaring->statement->kind == STATEMENT_COINDUCTIVE && i < names->children.count;
         i++) {
        const Node *name = child(names, i);
        Set *set = named_set(lowering, name);
        if (set != lowering->module->own && !own_symbol(declaring, name))
            fail_at(lowering->diagnostics, name->span, "`%s` belongs to %s; say there that it is coinductive",
                    name->text, set->span.source->name);
        if (set->role == ROLE_GRAMMAR)
            fail_at(lowering->diagnostics, name->span,
                    "`%s` is a grammar, and its terms and words are finite; only a set with rules can be "
                    "coinductive",
                    name->text);
        set->coinductive = true;
    }
}

void each_statement(Module *module, Diagnostics *diagnostics, const Statement **current,
                    void (*pass)(void *context), void *context) {
    for (size_t i = 0; i < module->statements.count; i++) {
        *current = &module->statements.items[i];
        /* The rules that were written as one share their mistakes. */
        module->failed[i] |= i && module->failed[i - 1] && (*current)->written &&
                             (*current)->written == (*current)[-1].written;
        module->failed[i] = module->failed[i] || !attempt(diagnostics, pass, context);
    }
}

static void declare_each(Declaring *declaring, void (*pass)(void *context)) {
    each_statement(declaring->lowering.module, declaring->lowering.diagnostics, &declaring->statement, pass,
                   declaring);
}

/* The first left side of a grammar as printed is the main set, and `⇒` never is. */
static const Node *start_symbol(const Module *module, Diagnostics *diagnostics, const Node *last) {
    const Lexicon *lexicon = module->notation ? module->notation->lexicon : NULL;
    if (lexicon && lexicon->start)
        return node_text(diagnostics, NODE_NAME, lexicon->start->span, lexicon->start->name);
    return last && is_yielding(last->text) ? NULL : last;
}

/* A key must not change what `N` and `D2` mean, so a sheet is about what comes before its exercises. */
static Set *default_main(Declaring *declaring) {
    const Module *module = declaring->lowering.module;
    const Node *last = start_symbol(module, declaring->lowering.diagnostics, declaring->subject);
    Set *used = module->uses.count ? LAST(module->uses)->main : NULL;
    if (module->own || (module->sheet.exercises.count && !last && used))
        return module->own ? module->own : used;
    last = last ? last : start_symbol(module, declaring->lowering.diagnostics, declaring->last);
    return last ? find_set(&declaring->lowering, last) : NULL;
}

void declare_names(Program *program, Module *module, Diagnostics *diagnostics) {
    Declaring declaring = {.program = program,
                           .lowering = lowering_start(program, module, diagnostics, NO_SPAN)};
    if (module->notation)
        declare_notation(&declaring);
    declare_each(&declaring, declare_heading);
    read_concluded_closures(&declaring.lowering);
    declare_each(&declaring, note_concluded_name);
    declare_each(&declaring, declare_constructors);
    declaring.usages = (Map){0};
    declare_each(&declaring, note_conclusion);
    for (size_t i = 0; i < module->statements.count; i++)
        if (module->failed[i])
            doubt_names(&declaring.lowering, module->statements.items[i].body);
    bool declared = true;
    for (size_t i = 0; i < declaring.named.count; i++) {
        declaring.usage = declaring.named.items[i];
        declared &= attempt(diagnostics, declare_concluded, &declaring);
    }
    /* A name that is two things at once leaves no sound reading of the rest. */
    if (!declared)
        stop_after_errors(diagnostics);
    if (declaring.own.first)
        declare_own(&declaring);
    module->main = default_main(&declaring);
    declare_each(&declaring, choose_main);
    declare_each(&declaring, declare_greatest);
    find_generics(&declaring.lowering);
}
