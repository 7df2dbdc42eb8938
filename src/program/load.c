/* Loading a file and those that it uses. */
#include "program/lower_bounds.h"
#include "program/warnings.h"
#include "syntax/parse.h"

#include <errno.h>

enum { MAX_USE_DEPTH = 100 };

typedef struct {
    Program *program;
    Diagnostics *diagnostics;
    Region *region;
    Loader *loader;
    Map modules;    /* by path */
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

static Module *load_module(Loading *loading, const Source *source);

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

static Module *module_at(Loading *loading, const char *path) {
    Module *module = names_get(&loading->modules, normal_path(loading->region, path));
    if (module)
        return module;
    size_t length = 0;
    errno = ENOENT;
    const char *bytes = loading->loader->read(loading->loader->context, path, &length);
    return bytes ? load_module(loading, source_new(loading->diagnostics, path, bytes, length)) : NULL;
}

static Module *find_module(Loading *loading, const Module *user, const Node *name) {
    if (loading->depth > MAX_USE_DEPTH)
        fail_at(loading->diagnostics, name->span, "files use each other deeper here than the limit of %d",
                MAX_USE_DEPTH);
    const char *from = user->source->name, *slash = name->text[0] == '/' ? NULL : strrchr(from, '/');
    const char *beside =
        format_string(loading->region, "%.*s%s", slash ? (int)(slash + 1 - from) : 0, from, name->text);
    Module *module = module_at(loading, beside);
    int reason = errno;
    /* A file may use the library's file of its own name. */
    if (loading->loader->library && (module == user || (!module && reason == ENOENT))) {
        Module *installed =
            module_at(loading, format_string(loading->region, "%s/%s", loading->loader->library, name->text));
        module = installed ? installed : module;
    }
    if (!module)
        fail_at(loading->diagnostics, name->span, "cannot read %s, beside this file or in the library: %s%s",
                name->text, strerror(reason),
                strchr(name->text, '.') ? "" : "; give the whole name, with `.induct`");
    if (module->loading)
        fail_at(loading->diagnostics, name->span,
                "%s uses %s, which is still being read; files cannot use each other in a cycle", from,
                module->source->name);
    return module;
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

static void import_all(Loading *loading, Module *module) {
    for (size_t i = 0; i < COUNT_OF(loading->truths); i++)
        import(loading, module, loading->truths[i]);
    for (size_t i = 0; i < module->statements.count; i++) {
        if (module->statements.items[i].kind != STATEMENT_USE)
            continue;
        Module *used = find_module(loading, module, module->statements.items[i].name);
        PUSH(loading->region, module->uses, used);
        for (size_t j = 0; j < used->symbols.count; j++)
            import(loading, module, names_get(&used->names, used->symbols.items[j]->name));
    }
}

/* A file's own constant hides an imported one from --let too, so this comes before its imports. */
static void apply_overrides(Loading *loading, Module *module) {
    for (size_t i = 0; i < module->statements.count; i++) {
        Statement *statement = &module->statements.items[i];
        for (size_t j = 0; statement->kind == STATEMENT_LET && j < loading->loader->overrides.count; j++) {
            Override *override = &loading->loader->overrides.items[j];
            const Module *owner = names_get(&loading->overridden, override->name);
            if (strcmp(override->name, statement->name->text) != 0 ||
                (owner && owner != module && owner->loading))
                continue;
            statement->body = override->value;
            override->used = true;
            names_put(loading->region, &loading->overridden, override->name, module);
        }
    }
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
    } else if (statement->kind == STATEMENT_LET) {
        const Symbol *symbol = names_get(&pass->module->names, statement->name->text);
        rule = symbol->set->rules.count ? symbol->set->rules.items[0] : NULL;
    }
    Lowering warning = {
        .module = pass->module, .diagnostics = loading->diagnostics, .region = loading->region};
    if (loading->depth == 1)
        warn_about_statement(&warning, statement, rule);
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
    Pass pass = {.loading = loading, .module = module};
    each_statement(module, diagnostics, &pass.statement, lower_let, &pass);
    each_statement(module, diagnostics, &pass.statement, lower_statement, &pass);
    check_numbered_names(&pass);
    if (loading->depth == 1)
        warn_about_file(&(Lowering){.module = module, .diagnostics = diagnostics, .region = loading->region});
    sort_by_place(diagnostics);
    stop_after_errors(diagnostics);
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

static Module *load_module(Loading *loading, const Source *source) {
    Module *module = NEW(loading->region, Module);
    *module = (Module){.source = source, .loading = true, .sets = &loading->program->sets};
    const char *path = normal_path(loading->region, source->name);
    names_put(loading->region, &loading->modules, path, module);
    loading->depth++;
    module->statements = parse_file(loading->diagnostics, source);
    module->failed = NEW_ARRAY(loading->region, bool, module->statements.count);
    if (loading->diagnostics->errors)
        search_damaged(loading, module);
    stop_after_errors(loading->diagnostics);
    apply_overrides(loading, module);
    import_all(loading, module);
    Module *twin = find_twin(loading, module);
    if (twin)
        names_put(loading->region, &loading->modules, path, twin);
    else
        lower_module(loading, module);
    loading->depth--;
    module->loading = false;
    return twin ? twin : module;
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
    loading.program->module = load_module(&loading, source);
    find_recursion(loading.program, region);
    warn_about_starts(loading.program, diagnostics);
    sort_by_place(diagnostics);
    find_lower_bounds(region, loading.program->sets);
    return loading.program;
}
