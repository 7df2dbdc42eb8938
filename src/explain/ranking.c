/* Jiménez and Marzal's recursive enumeration: a fork's next derivation is either a new way, or differs from
 * an earlier one in taking the next derivation for one part. Finding it asks only for the successors of parts
 * of the fork's last derivation, which are smaller, so it ends on cycles too. */
#include "explain/ranking.h"

/* A derivation of a fork, or a candidate for one. Number i below the forest's count is fork i's lowest. */
typedef struct {
    uint32_t fork, way, height;
    uint32_t next; /* the fork's derivation after it; 0 until that is known, NONE if there is none */
    uint32_t base; /* the derivation that it differs from, or NONE if every part is its lowest */
    uint32_t
        position;   /* where it differs; its successors differ only here or later, so that none is repeated */
    uint32_t parts; /* with a base, and once it is chosen: where the derivations of its parts are */
} Tree;

struct Ranking {
    const Forest *forest;
    Region *region;
    VECTOR(Tree) trees;
    Numbers parts;
    Heap *candidates; /* for each fork */
    Numbers ranked;   /* the trunk's */
};

static const Way *way_of(const Ranking *ranking, const Tree *tree) {
    return &ranking->forest->ways.items[tree->way];
}

static uint32_t part_of(const Ranking *ranking, const Tree *tree, uint32_t position) {
    return tree->base == NONE ? way_parts(ranking->forest, way_of(ranking, tree))[position]
                              : ranking->parts.items[tree->parts + position];
}

static Tree lowest_by(const Forest *forest, uint32_t fork, uint32_t number) {
    const Way *way = &forest->ways.items[number];
    uint32_t height = 0;
    for (uint32_t i = 0; i < way->count; i++) {
        uint32_t below = forest->forks.items[way_parts(forest, way)[i]].height;
        height = below > height ? below : height;
    }
    budget_spend(forest->region->budget, 1 + way->count);
    return (Tree){.fork = fork, .way = number, .height = height + (way->rule != NULL), .base = NONE};
}

Ranking *ranking_new(const Forest *forest) {
    Ranking *ranking = NEW(forest->region, Ranking);
    *ranking = (Ranking){.forest = forest,
                         .region = forest->region,
                         .candidates = NEW_ARRAY(forest->region, Heap, forest->forks.count)};
    for (uint32_t i = 0; i < forest->forks.count; i++) {
        const Fork *fork = &forest->forks.items[i];
        Tree lowest = {.height = NONE};
        for (uint32_t way = fork->first; way < fork->first + fork->count; way++) {
            Tree tree = lowest_by(forest, i, way);
            lowest = tree.height < lowest.height ? tree : lowest;
        }
        PUSH(ranking->region, ranking->trees, lowest);
    }
    PUSH(ranking->region, ranking->ranked, TRUNK);
    return ranking;
}

void ranking_free(Ranking *ranking) {
    size_t forks = ranking->forest->forks.count;
    for (size_t i = 0; i < forks; i++)
        RELEASE(ranking->region, ranking->candidates[i]);
    region_release(ranking->region, ranking->candidates, forks * sizeof(Heap));
    RELEASE(ranking->region, ranking->trees);
    RELEASE(ranking->region, ranking->parts);
    RELEASE(ranking->region, ranking->ranked);
}

/* Equally low candidates are taken in the order that they were offered. */
static void offer(Ranking *ranking, Tree tree) {
    heap_push(ranking->region, &ranking->candidates[tree.fork],
              (uint64_t)tree.height << 32 | ranking->trees.count, ranking->trees.count);
    PUSH(ranking->region, ranking->trees, tree);
}

/* The parts' next derivations are known. */
static void offer_successors(Ranking *ranking, uint32_t number) {
    Tree tree = ranking->trees.items[number];
    const Fork *fork = &ranking->forest->forks.items[tree.fork];
    for (uint32_t way = fork->first; number == tree.fork && way < fork->first + fork->count; way++)
        if (way != tree.way)
            offer(ranking, lowest_by(ranking->forest, tree.fork, way));
    const Way *way = way_of(ranking, &tree);
    for (uint32_t i = tree.position; i < way->count; i++) {
        uint32_t next = ranking->trees.items[part_of(ranking, &tree, i)].next;
        if (next == NONE)
            continue;
        uint32_t height = ranking->trees.items[next].height + (way->rule != NULL);
        offer(ranking, (Tree){.fork = tree.fork,
                              .way = tree.way,
                              .height = height > tree.height ? height : tree.height,
                              .base = number,
                              .position = i});
    }
}

static uint32_t choose(Ranking *ranking, uint32_t fork) {
    if (ranking->candidates[fork].count == 0)
        return NONE;
    uint32_t number = (uint32_t)heap_pop(&ranking->candidates[fork]).item;
    Tree *tree = &ranking->trees.items[number];
    tree->parts = (uint32_t)ranking->parts.count;
    for (uint32_t i = 0; tree->base != NONE && i < way_of(ranking, tree)->count; i++) {
        uint32_t part = part_of(ranking, &ranking->trees.items[tree->base], i);
        PUSH(ranking->region, ranking->parts, i == tree->position ? ranking->trees.items[part].next : part);
    }
    return number;
}

typedef struct {
    uint32_t tree, position;
} Visit;

static uint32_t next_tree(Ranking *ranking, uint32_t number) {
    VECTOR(Visit) path = {0};
    if (!ranking->trees.items[number].next)
        PUSH(ranking->region, path, (Visit){number, ranking->trees.items[number].position});
    for (; path.count; budget_spend(ranking->region->budget, 1)) {
        Visit *visit = &LAST(path);
        Tree tree = ranking->trees.items[visit->tree];
        if (visit->position < way_of(ranking, &tree)->count) {
            uint32_t part = part_of(ranking, &tree, visit->position++);
            if (!ranking->trees.items[part].next)
                PUSH(ranking->region, path, (Visit){part, ranking->trees.items[part].position});
            continue;
        }
        offer_successors(ranking, visit->tree);
        ranking->trees.items[POP(path).tree].next = choose(ranking, tree.fork);
    }
    RELEASE(ranking->region, path);
    return ranking->trees.items[number].next;
}

uint32_t ranked_height(Ranking *ranking, uint32_t rank) {
    if (rank == ranking->ranked.count)
        PUSH(ranking->region, ranking->ranked, next_tree(ranking, LAST(ranking->ranked)));
    return ranking->ranked.items[rank] == NONE ? NONE
                                               : ranking->trees.items[ranking->ranked.items[rank]].height;
}

/* A run comes last among the parts of its way. */
static Inference unfold_tree(void *context, uint32_t number) {
    const Ranking *ranking = context;
    const Fork *forks = ranking->forest->forks.items;
    const Tree *tree = &ranking->trees.items[number];
    Inference inference = {.fact = forks[tree->fork].fact, .rule = way_of(ranking, tree)->rule};
    for (uint32_t i = 0; i < way_of(ranking, tree)->count;) {
        uint32_t part = part_of(ranking, tree, i++);
        if (forks[ranking->trees.items[part].fork].fact != NONE) {
            PUSH(ranking->region, inference.premises, part);
        } else {
            tree = &ranking->trees.items[part];
            i = 0;
        }
    }
    return inference;
}

Unfolded ranked_derivation(Ranking *ranking, uint32_t rank) {
    return unfold_derivation(ranking->forest->explainer, unfold_tree, ranking,
                             part_of(ranking, &ranking->trees.items[ranking->ranked.items[rank]], 0));
}
