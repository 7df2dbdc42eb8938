/* Loading a rule file for a handle. */
#include "command/handle.h"

#include "notation/notation.h"

#include <errno.h>
#include <stdlib.h>

const char *read_file(void *context, const char *path, size_t *length) {
    const Induct *induct = context;
    errno = ENOENT;
    return induct->read ? induct->read(induct->context, path, length) : NULL;
}

const Source *read_source(Induct *induct, Diagnostics *diagnostics, const char *path, Span place) {
    size_t length = 0;
    const char *bytes = read_file(induct, path, &length);
    if (!bytes)
        fail_at(diagnostics, place, "cannot read %s: %s", path, strerror(errno));
    return source_new(diagnostics, path, bytes, length);
}

Program *load_source(Induct *induct, Store *store, Diagnostics *diagnostics, const Source *source,
                     const Loader *files, bool strict) {
    Loader loader =
        files ? *files : (Loader){.read = read_file, .context = induct, .library = induct->options.library};
    for (size_t i = 0; i < induct->options.lets.count; i++)
        PUSH(diagnostics->region, loader.overrides,
             override_of(diagnostics, source_new(diagnostics, "--let", induct->options.lets.items[i],
                                                 strlen(induct->options.lets.items[i]))));
    Program *program = program_load(store, diagnostics, &loader, source);
    for (size_t i = 0; strict && i < loader.overrides.count; i++)
        if (!loader.overrides.items[i].used)
            fail_at(diagnostics, NO_SPAN, "--let %s: %s has no `let %s = ...` to override",
                    loader.overrides.items[i].name, source->name, loader.overrides.items[i].name);
    return program;
}

void free_loaded(Loaded *loaded) {
    if (!loaded)
        return;
    drop_kept_tables(loaded);
    if (loaded->has_store)
        store_free(&loaded->store);
    region_drop(&loaded->region);
    free(loaded);
}

typedef struct {
    Induct *induct;
    Loaded *loaded;
    Diagnostics diagnostics;
    const char *path, *text;
    size_t length;
} Load;

static void load(void *context) {
    Load *load = context;
    Induct *induct = load->induct;
    Loaded *loaded = load->loaded;
    loaded->has_store = true;
    store_init(&loaded->store, &loaded->region);
    const Source *source = load->text ? source_new(&load->diagnostics, load->path, load->text, load->length)
                                      : read_source(induct, &load->diagnostics, load->path, NO_SPAN);
    loaded->program = load_source(induct, &loaded->store, &load->diagnostics, source, NULL, true);
    const Notation *notation = loaded->program->module->notation;
    loaded->store.speller = notation ? &notation->speller : NULL;
}

InductStatus induct_load(Induct *induct, const char *path, const char *text, size_t length) {
    Loaded *loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return report_exhaustion(induct);
    region_init(&loaded->region, &induct->budget);
    loaded->store.region = &loaded->region;
    Load request = {induct, loaded, {.region = &loaded->region}, path ? path : "", text, length};
    induct->renderer.store = &loaded->store;
    render_begin(&induct->renderer, NULL);
    start_limits(induct);
    InductStatus status = conclude_stage(
        induct, &request.diagnostics, budget_protect(&induct->budget, load, &request), INDUCT_ANSWERED, NULL);
    free_loaded(status == INDUCT_ANSWERED ? induct->loaded : loaded);
    if (status == INDUCT_ANSWERED)
        induct->loaded = loaded;
    return status;
}
