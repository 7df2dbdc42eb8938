/* Whose turn it is. Most of the time the newest frame runs, which is depth first and keeps the
 * fewest frames. For a share of the steps the frame of least rank runs instead, a little at a time,
 * so that an infinite branch hides nothing. */
#include "engine/tables.h"

static void enqueue(Search *search, Frame *frame) {
    if (frame->table)
        frame->rank = next_rank(frame);
    heap_push(search->region, &search->queue, frame->rank, word_of(frame));
}

void schedule(Search *search, Frame *frame) {
    const Mode *mode = frame->table->open->mode;
    if (search->fair || (mode && (mode->recording || mode->set->gradual)))
        enqueue(search, frame);
    else
        PUSH(search->region, search->stack, frame);
}

void wake_waiters(Search *search, Open *open) {
    Frame *frame = open->waiters;
    open->waiters = NULL;
    for (Frame *next; frame; frame = next) {
        next = frame->next_waiter;
        if (!frame->table) {
            free_frame(search, frame);
            continue;
        }
        frame->parked = false;
        frame->rank++;
        frame->table->open->busy++;
        schedule(search, frame);
    }
}

static bool is_idle_at(const Table *table, size_t place) {
    return table->open && table->open->idle_place == place + 1;
}

/* The table that fell idle last is the likeliest to be at the bottom of what waits, so it is listed
 * anew; stale places are dropped when the list is full. */
void note_idle(Search *search, Table *table) {
    Tables *idle = &search->idle;
    if (idle->count == idle->capacity) {
        size_t kept = 0;
        for (size_t i = search->idle_bottom; i < idle->count; i++)
            if (is_idle_at(idle->items[i], i)) {
                idle->items[kept++] = idle->items[i];
                idle->items[i]->open->idle_place = kept;
            }
        idle->count = kept;
        search->idle_bottom = search->idle_glanced = 0;
        RESERVE(search->region, *idle, 2 * kept + 1);
    }
    idle->items[idle->count++] = table;
    table->open->idle_place = idle->count;
}

Frame *wait_for(Search *search, Frame *frame, Table *table) {
    if (search->batch.count) {
        flush_answers(search);
        return frame;
    }
    if (!table->open->frames)
        schedule(search,
                 new_frame(search, table, &table->open->mode->plan, table->key, next_rank(frame) + 1));
    if (table->open->busy == 0 && search->budget->work >= search->next_sweep) {
        sweep(search, table, SIZE_MAX);
        if (!table->open)
            return frame;
    }
    Frame *copy = split_frame(search, frame), *waiter = copy ? copy : frame;
    waiter->parked = true;
    waiter->next_waiter = table->open->waiters;
    table->open->waiters = waiter;
    if (--waiter->table->open->busy == 0)
        note_idle(search, waiter->table);
    return copy ? frame : NULL;
}

/* Later samples weigh more, so the blame goes to what is still running. */
static void blame(Engine *engine, Region *region, const Frame *frame) {
    const Instruction *at = &frame->plan->code[frame->pc];
    const Rule *rule = at->rule;
    if (!rule || !rule->name)
        return;
    uint64_t *weight = map_at(region, &engine->blame, word_of(rule));
    *weight += ++engine->samples * (rule->body.has_premises || at->op == OP_NEXT_MEMBER ? 64 : 1);
    if (!engine->growing || *weight >= map_get(&engine->blame, word_of(engine->growing)))
        engine->growing = rule;
}

void preempt(Search *search, Frame *frame) {
    flush_answers(search);
    /* A frame between two rules is in neither, so its caller stands for it. */
    if (!search->fair)
        blame(search->engine, search->region,
              frame->plan->code[frame->pc].rule || !search->stack.count ? frame : LAST(search->stack));
    frame->rank++;
    size_t first = search->stack.count;
    for (Frame *copy; (copy = split_frame(search, frame));)
        schedule(search, copy);
    schedule(search, frame);
    /* The newest choice was split off first, and must run first. */
    for (size_t last = search->stack.count; first + 1 < last; first++, last--) {
        Frame *newer = search->stack.items[first];
        search->stack.items[first] = search->stack.items[last - 1];
        search->stack.items[last - 1] = newer;
    }
}

static void sweep_idle(Search *search, bool oldest) {
    size_t place = oldest ? search->idle_bottom++ : --search->idle.count;
    Table *table = search->idle.items[place];
    if (search->idle_bottom == search->idle.count)
        search->idle_bottom = search->idle.count = 0;
    if (search->idle_glanced > search->idle.count)
        search->idle_glanced = search->idle.count;
    if (!is_idle_at(table, place))
        return;
    table->open->idle_place = 0;
    if (table->open->frames && table->open->busy == 0)
        sweep(search, table, SIZE_MAX);
}

/* A small cycle does not wait for the sweeps of large ones, which an endless chain of calls puts off for
 * ever. What a round of glances has no time for is left to the next. */
static void glance_at_idle(Search *search) {
    size_t i = search->idle_glanced;
    for (uint64_t until = search->budget->work + DEEP_STEPS / 2;
         i < search->idle.count && search->budget->work < until; i++) {
        Table *table = search->idle.items[i];
        if (is_idle_at(table, i) && table->open->frames && table->open->busy == 0 &&
            sweep(search, table, THRIFT * THRIFT) && table->open)
            table->open->idle_place = 0;
    }
    search->idle_glanced = i;
}

static void look_for_overflow(Search *search) {
    for (const Frame *frame = search->root->open->frames; frame; frame = frame->next) {
        const Table *table = awaited_at(frame, frame->pc);
        if (table && table->open && table->count >= ENDLESS_FACTS && frame->plan->code[frame->pc].capped) {
            search->overflow = frame->plan->code[frame->pc].part;
            search->stopped = true;
        }
    }
}

static void switch_phase(Search *search) {
    Budget *budget = search->budget;
    budget_spend(budget, 1);
    uint64_t used = budget->work - search->phase_start;
    search->fair = !search->fair;
    if (search->fair) {
        /* A cut may leave orphans too, and says nothing of it. */
        if (budget->work >= (search->orphans ? search->next_mark : search->next_blind_mark)) {
            abandon_orphans(search);
            if (search->stuck.count && search->effort == EFFORT_FULL && is_doomed(search))
                fail_stuck(search, search->stuck.items[0]);
        }
        glance_at_idle(search);
        while (search->idle.count && budget->work >= search->next_sweep)
            sweep_idle(search, search->marks % 2);
        if (search->root && search->root == search->runner && search->root->open &&
            budget->facts >= ENDLESS_FACTS)
            look_for_overflow(search);
        look_for_stalls(search, used);
        Pause pause = search->engine->pause;
        if (pause.take && search->effort == EFFORT_FULL)
            pause.take(pause.context, search, is_stalling(search));
        Rival rival = search->engine->rival;
        Guessing guessing = rival.turn ? search_guessing(search) : GUESSING_NOTHING;
        if (guessing)
            rival.turn(rival.context, guessing);
    }
    search->phase_start = budget->work;
    search->phase_end =
        budget->work + (search->fair
                            ? used / (search->effort != EFFORT_FULL || search->stuck.count ? 1 : FAIR_SHARE)
                            : DEEP_STEPS);
}

static Frame *take_from_stack(Search *search, bool oldest) {
    Frame *frame = oldest ? search->stack.items[search->stack_bottom++] : POP(search->stack);
    size_t left = search->stack.count - search->stack_bottom;
    if (search->stack_bottom > left) {
        memmove((void *)search->stack.items, (void *)(search->stack.items + search->stack_bottom),
                left * sizeof(Frame *));
        search->stack.count = left;
        search->stack_bottom = 0;
    }
    return frame;
}

/* NULL if the agenda is empty. The frame may be dead. */
static Frame *next_frame(Search *search) {
    search->deadline = search->phase_end;
    if (search->fair) {
        search->budget->work += TURN_COST;
        search->deadline = search->budget->work + FAIR_STEPS;
        if (search->stack.count)
            enqueue(search, take_from_stack(search, true));
    } else if (search->stack.count) {
        return take_from_stack(search, false);
    }
    return search->queue.count ? pointer_of(heap_pop(&search->queue).item) : NULL;
}

static void take_turn_unless_deferred(Search *search, Frame *frame) {
    if (!search->recorder.defer || !is_recording(frame->table->open) ||
        !search->recorder.defer(search->observer.context, frame, NULL))
        take_turn(search, frame);
}

bool run_agenda(Search *search, uint64_t until) {
    Budget *budget = search->budget;
    while (!search->stopped && budget->work < until && (!search->root || search->root->open)) {
        if (budget->work >= search->phase_end) {
            switch_phase(search);
            continue;
        }
        Frame *frame = next_frame(search);
        if (frame && !frame->table)
            free_frame(search, frame);
        else if (frame)
            take_turn_unless_deferred(search, frame);
        else if (search->batch.count)
            flush_answers(search);
        else if (search->idle.count)
            sweep_idle(search, false);
        else
            return true;
    }
    return false;
}

Frames drain_agenda(Search *search) {
    Frames frames = {0};
    for (size_t i = search->stack_bottom; i < search->stack.count; i++)
        PUSH(search->region, frames, search->stack.items[i]);
    for (size_t i = 0; i < search->queue.count; i++)
        PUSH(search->region, frames, pointer_of(search->queue.items[i].item));
    search->stack.count = search->stack_bottom = search->queue.count = 0;
    return frames;
}
