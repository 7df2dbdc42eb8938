/* Loading a file and those that it uses. */
#include "notation/reader.h"
#include "program/fractions.h"
#include "program/instances.h"
#include "program/lower_bounds.h"
#include "program/sorts.h"
#include "program/upper_bounds.h"
#include "program/warnings.h"
#include "syntax/parse.h"

#include <errno.h>

enum { MAX_USE_DEPTH = 100 };

typedef struct {
    Program *program;
    Diagnostics *diagnostics;
    Region *region;
    Loader *loader;
    Map outlines;   /* by path, of all files that have been looked at */
    Map texts;      /* to the last module loaded with that text */
    Map overridden; /* from a name to the last module whose constant --let replaced */
    Symbol *truths[2];
    size_t depth;
} Loading;

typedef struct {
    Loading *loading;
    Module *module;
    const Statement *statement;
    Map rule_names;
} Pass;

static Module *load_module(Loading *loading, Outline *outline);

/* Without `.` and `x/..`, so that one file has one name. */
static const char *normal_path(Region *region, const char *path) {
    Text text = text_new(region);
    VECTOR(size_t) starts = {0};
    text_add(&text, *path == '/' ? "/" : "");
    for (const char *at = path; *at;) {
        size_t length = strcspn(at, "/");
        bool up = length == 2 && at[0] == '.' && at[1] == '.';
        if (up && starts.count) {
            text.length = POP(starts);
        } else if (length > 1 || (length == 1 && *at != '.')) {
            if (!up)
                PUSH(region, starts, text.length);
            text_bytes(&text, at, length + (at[length] == '/'));
        }
        at += length + (at[length] == '/');
    }
    return text_string(&text);
}

static Outline *note_outline(Loading *loading, const Source *source) {
    Outline *outline = outline_of(loading->diagnostics, source);
    names_put(loading->region, &loading->outlines, normal_path(loading->region, source->name), outline);
    return outline;
}

static Outline *outline_at(Loading *loading, const char *path) {
    Outline *outline = names_get(&loading->outlines, normal_path(loading->region, path));
    if (outline)
        return outline;
    size_t length = 0;
    errno = ENOENT;
    const char *bytes = loading->loader->read(loading->loader->context, path, &length);
    return bytes ? note_outline(loading, source_new(loading->diagnostics, path, bytes, length)) : NULL;
}

/* NULL, with errno set, if it cannot be read. */
static Outline *find_outline(Loading *loading, const Source *user, const Node *name) {
    const char *from = user->name, *slash = name->text[0] == '/' ? NULL : strrchr(from, '/');
    Outline *outline =
        outline_at(loading, format_string(loading->region, "%.*s%s", slash ? (int)(slash + 1 - from) : 0,
                                          from, name->text));
    int reason = errno;
    /* A file may use the library's file of its own name. */
    if (loading->loader->library && (outline ? outline->source == user : reason == ENOENT)) {
        Outline *installed = outline_at(
            loading, format_string(loading->region, "%s/%s", loading->loader->library, name->text));
        outline = installed ? installed : outline;
    }
    errno = reason;
    return outline;
}

/* Whether the file, or one that it uses, has a declaration. A file that is not there has none. */
static bool has_notation(Loading *loading, const Outline *outline, Map *seen, size_t depth) {
    if (outline->module || (*map_at(loading->region, seen, word_of(outline)))++ || depth > MAX_USE_DEPTH)
        return outline->module && outline->module->notation;
    bool found = outline->declarations.count + outline->lettered.count > 0;
    for (size_t i = 0; !found && i < outline->uses.count; i++) {
        const Outline *used = find_outline(loading, outline->source, outline->uses.items[i]);
        found = used && has_notation(loading, used, seen, depth + 1);
    }
    return found;
}

static Module *find_module(Loading *loading, const Module *user, const Node *name) {
    if (loading->depth > MAX_USE_DEPTH)
        fail_at(loading->diagnostics, name->span, "files use each other deeper here than the limit of %d",
                MAX_USE_DEPTH);
    Outline *outline = find_outline(loading, user->source, name);
    if (!outline)
        fail_at(loading->diagnostics, name->span, "cannot read %s, beside this file or in the library: %s%s",
                name->text, strerror(errno),
                strchr(name->text, '.') ? "" : "; give the whole name, with `.induct`");
    Module *module = outline->module ? outline->module : load_module(loading, outline);
    if (module->loading)
        fail_at(loading->diagnostics, name->span,
                "%s uses %s, which is still being read; files cannot use each other in a cycle",
                user->source->name, module->source->name);
    return module;
}

/* The passes find things in an order of their own; a reader wants that of the text. */
static void sort_by_place(Diagnostics *diagnostics) {
    Diagnostic *list = diagnostics->list.items;
    for (size_t i = 1; i < diagnostics->list.count; i++)
        for (size_t j = i; j > 0 && list[j].span.source == list[j - 1].span.source &&
                           list[j].span.start < list[j - 1].span.start;
             j--) {
            Diagnostic later = list[j - 1];
            list[j - 1] = list[j];
            list[j] = later;
        }
}

static void import(Loading *loading, Module *module, Symbol *symbol) {
    const Symbol *known = names_get(&module->names, symbol->name);
    bool same =
        known == symbol || (known && known->kind == SYMBOL_CONSTRUCTOR &&
                            symbol->kind == SYMBOL_CONSTRUCTOR && known->constructor == symbol->constructor);
    if (same)
        return;
    if (known && known->module && symbol->module) {
        symbol = region_copy(loading->region, symbol, sizeof *symbol);
        symbol->rival = known;
    } else if (known && known->module) {
        return;
    }
    names_put(loading->region, &module->names, symbol->name, symbol);
    if (!known)
        PUSH(loading->region, module->symbols, symbol);
}

static void import_truths(Loading *loading, Module *module) {
    for (size_t i = 0; i < COUNT_OF(loading->truths); i++)
        import(loading, module, loading->truths[i]);
}

static const Module *import_file(Loading *loading, Module *module, const Node *name) {
    Module *used = find_module(loading, module, name);
    PUSH(loading->region, module->uses, used);
    for (size_t i = 0; i < used->symbols.count; i++)
        import(loading, module, names_get(&used->names, used->symbols.items[i]->name));
    return used;
}

static void import_all(Loading *loading, Module *module) {
    import_truths(loading, module);
    for (size_t i = 0; i < module->statements.count; i++)
        if (module->statements.items[i].kind == STATEMENT_USE)
            import_file(loading, module, module->statements.items[i].name);
}

/* A file's own constant hides an imported one from --let too, so this comes before its imports. */
static void claim_override(Loading *loading, Module *module, const char *name) {
    const Module *owner = names_get(&loading->overridden, name);
    if (loading->loader->overrides.count && !(owner && owner->loading))
        names_put(loading->region, &loading->overridden, name, module);
}

static void apply_overrides(Loading *loading, Module *module) {
    for (size_t i = 0; i < module->statements.count; i++) {
        Statement *statement = &module->statements.items[i];
        if (statement->kind == STATEMENT_LET)
            claim_override(loading, module, statement->name->text);
        for (size_t j = 0; statement->kind == STATEMENT_LET && j < loading->loader->overrides.count; j++) {
            Override *override = &loading->loader->overrides.items[j];
            if (strcmp(override->name, statement->name->text) != 0 ||
                names_get(&loading->overridden, override->name) != module)
                continue;
            statement->body = override_value(loading->diagnostics, override,
                                             notation_reader(loading->region, module->notation, NULL));
            override->used = true;
        }
    }
}

/* A notation decides how the file is parsed, so the imports come first. */
static void parse_in_notation(Loading *loading, Module *module, Outline *outline) {
    for (size_t i = 0; i < outline->constants.count; i++)
        claim_override(loading, module, outline->constants.items[i]->text);
    import_truths(loading, module);
    for (size_t i = 0; i < outline->uses.count; i++) {
        const Notation *notation = import_file(loading, module, outline->uses.items[i])->notation;
        if (notation)
            PUSH(loading->region, outline->imports, notation->outline);
    }
    for (size_t i = 0; i < module->symbols.count; i++) {
        const Symbol *symbol = module->symbols.items[i];
        bool is_set = symbol->kind == SYMBOL_SET;
        PUSH(loading->region, outline->imported,
             (ImportedName){symbol->name, is_set || symbol->arity > 0, is_set});
    }
    module->notation = notation_start(loading->program->store, loading->diagnostics, outline);
    module->statements = read_file_in(module->notation, loading->diagnostics, &module->sheet);
    module->failed = NEW_ARRAY(loading->region, bool, module->statements.count);
    sort_by_place(loading->diagnostics);
    stop_after_errors(loading->diagnostics);
    apply_overrides(loading, module);
}

static void lower_let(void *context) {
    const Pass *pass = context;
    if (pass->statement->kind == STATEMENT_LET)
        lower_constants(pass->loading->program, pass->loading->diagnostics,
                        names_get(&pass->module->names, pass->statement->name->text));
}

static void check_rule_name(Pass *pass, const Node *name) {
    const Node *earlier = names_get(&pass->rule_names, name->text);
    if (earlier)
        fail_at(pass->loading->diagnostics, name->span,
                "the rule in line %zu is named %s already; give each rule its own name",
                place_of(earlier->span).line, name->text);
    names_put(pass->loading->region, &pass->rule_names, name->text, name);
}

static void check_numbered_names(const Pass *pass) {
    for (size_t i = 0; pass->rule_names.count && i < pass->module->rules.count; i++) {
        const Rule *rule = pass->module->rules.items[i];
        const Node *name = rule->statement->name ? NULL : names_get(&pass->rule_names, rule->name);
        if (name)
            diagnose(pass->loading->diagnostics, SEVERITY_ERROR, name->span,
                     "the unnamed rule in line %zu is numbered %s; give each rule its own name",
                     place_of(rule->span).line, rule->name);
    }
}

static void lower_statement(void *context) {
    Pass *pass = context;
    Loading *loading = pass->loading;
    const Statement *statement = pass->statement;
    Rule *rule = NULL;
    if (statement->kind == STATEMENT_RULE) {
        if (statement->name)
            check_rule_name(pass, statement->name);
        rule = lower_rule(loading->program, pass->module, loading->diagnostics, statement);
    } else if (statement->kind == STATEMENT_GRAMMAR) {
        lower_grammar(loading->program, pass->module, loading->diagnostics, statement);
    } else if (statement->kind == STATEMENT_SHOW) {
        lower_display(loading->program, pass->module, loading->diagnostics, statement);
    } else if (statement->kind == STATEMENT_ASSERT && loading->depth == 1) {
        Lowering lowering =
            lowering_start(loading->program, pass->module, loading->diagnostics, statement->span);
        lowering.rule->statement = statement;
        rule = lower_assertion(&lowering, statement->body);
        PUSH(loading->region, loading->program->assertions, rule);
    } else if (statement->kind == STATEMENT_LEMMA) {
        add_lemma(loading->program, pass->module, loading->diagnostics, statement);
    } else if (statement->kind == STATEMENT_LET) {
        const Symbol *symbol = names_get(&pass->module->names, statement->name->text);
        rule = symbol->set->rules.count ? symbol->set->rules.items[0] : NULL;
    }
    Lowering warning = {
        .module = pass->module, .diagnostics = loading->diagnostics, .region = loading->region};
    if (loading->depth == 1 && !statement->generated)
        warn_about_statement(&warning, statement, rule);
}

/* A link or an absolute path gives one file two names. Equal text with the same imports means the
 * same, whatever it is called. */
static Module *find_twin(const Loading *loading, const Module *module) {
    const Source *source = module->source;
    for (Module *other = names_get(&loading->texts, source->text); other; other = other->namesake) {
        size_t same = 0;
        while (same < module->uses.count && other->uses.items[same] == module->uses.items[same])
            same++;
        if (same == module->uses.count)
            return other;
    }
    return NULL;
}

static void lower_module(Loading *loading, Module *module) {
    Diagnostics *diagnostics = loading->diagnostics;
    if (loading->depth == 1)
        warn_about_typed_file(diagnostics, module);
    declare_names(loading->program, module, diagnostics);
    lower_sorts(loading->program, module, diagnostics);
    Pass pass = {.loading = loading, .module = module};
    each_statement(module, diagnostics, &pass.statement, lower_let, &pass);
    each_statement(module, diagnostics, &pass.statement, lower_statement, &pass);
    check_numbered_names(&pass);
    if (loading->depth == 1)
        warn_about_file(&(Lowering){.module = module, .diagnostics = diagnostics, .region = loading->region});
    sort_by_place(diagnostics);
    stop_after_errors(diagnostics);
    finish_instances(loading->program, diagnostics);
    finish_sorts(loading->program, module, loading->region);
    module->namesake = names_get(&loading->texts, module->source->text);
    names_put(loading->region, &loading->texts, module->source->text, module);
}

static void declare_damaged(void *context) {
    const Pass *pass = context;
    import_all(pass->loading, pass->module);
    declare_names(pass->loading->program, pass->module, pass->loading->diagnostics);
    stop_after_errors(pass->loading->diagnostics);
}

static void check_damaged_statement(void *context) {
    Pass *pass = context;
    Loading *loading = pass->loading;
    if (pass->statement->kind == STATEMENT_RULE && pass->statement->name)
        check_rule_name(pass, pass->statement->name);
    check_damaged(
        &(Lowering){.module = pass->module, .diagnostics = loading->diagnostics, .region = loading->region},
        pass->statement);
}

/* Adds to a file's syntax errors those that are independent of them. */
static void search_damaged(Loading *loading, Module *module) {
    Diagnostics *diagnostics = loading->diagnostics, unsure = {.region = loading->region};
    Pass pass = {.loading = loading, .module = module};
    doubt_lost_text(loading->region, module);
    if (names_get(&module->doubtful, "use"))
        return;
    loading->diagnostics = &unsure;
    Stop stop = budget_protect(loading->region->budget, declare_damaged, &pass);
    loading->diagnostics = diagnostics;
    if (stop != STOP_NONE && stop != STOP_ERROR)
        budget_stop(loading->region->budget, stop);
    if (stop == STOP_NONE)
        each_statement(module, diagnostics, &pass.statement, check_damaged_statement, &pass);
    sort_by_place(diagnostics);
}

static void parse_plainly(Loading *loading, Module *module) {
    module->statements = parse_file(loading->diagnostics, module->source, NULL, &module->sheet);
    module->failed = NEW_ARRAY(loading->region, bool, module->statements.count);
    if (loading->diagnostics->errors)
        search_damaged(loading, module);
    stop_after_errors(loading->diagnostics);
    apply_overrides(loading, module);
    import_all(loading, module);
}

static Module *load_module(Loading *loading, Outline *outline) {
    bool notated = has_notation(loading, outline, &(Map){0}, loading->depth);
    Module *module = outline->module = NEW(loading->region, Module);
    *module = (Module){.source = outline->source,
                       .loading = true,
                       .sets = &loading->program->sets,
                       .fractions = &loading->program->fractions};
    loading->depth++;
    stop_after_errors(loading->diagnostics);
    if (notated)
        parse_in_notation(loading, module, outline);
    else
        parse_plainly(loading, module);
    Module *twin = find_twin(loading, module);
    if (twin)
        outline->module = twin;
    else
        lower_module(loading, module);
    loading->depth--;
    module->loading = false;
    return outline->module;
}

Program *program_load(Store *store, Diagnostics *diagnostics, Loader *loader, const Source *source) {
    Region *region = diagnostics->region;
    Loading loading = {
        .program = NEW(region, Program), .diagnostics = diagnostics, .region = region, .loader = loader};
    loading.program->store = store;
    for (uint32_t i = 0; i < COUNT_OF(loading.truths); i++) {
        loading.truths[i] = NEW(region, Symbol);
        *loading.truths[i] =
            (Symbol){.kind = SYMBOL_CONSTRUCTOR, .name = store->constructors.items[i].name, .constructor = i};
    }
    loading.program->module = load_module(&loading, note_outline(&loading, source));
    find_recursion(diagnostics, loading.program->sets, 0);
    warn_about_starts(loading.program, diagnostics);
    sort_by_place(diagnostics);
    loading.program->own_fractions = loading.program->fractions;
    if (loading.program->fractions)
        find_sources(region, loading.program->sets);
    find_lower_bounds(region, loading.program->sets);
    if (loading.program->fractions)
        find_upper_bounds(store, loading.program->sets);
    loading.program->loaded = true;
    check_lemmas(loading.program, diagnostics);
    sort_by_place(diagnostics);
    stop_after_errors(diagnostics);
    return loading.program;
}
