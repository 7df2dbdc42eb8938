#include "program/guess.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST_GUESS = 40 };

/* Edits that turn one name into the other; a swap of neighbours is one, and case counts for nothing. */
static size_t distance(const char *a, const char *b) {
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_GUESS || columns > LONGEST_GUESS)
        return SIZE_MAX;
    unsigned char cost[LONGEST_GUESS + 1][LONGEST_GUESS + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] +
                       (tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]));
                size_t gap = 1U + (cost[i - 1][j] < cost[i][j - 1] ? cost[i - 1][j] : cost[i][j - 1]);
                best = gap < best ? gap : best;
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] &&
                cost[i - 2][j - 2] + 1U < best)
                best = cost[i - 2][j - 2] + 1U;
            cost[i][j] = (unsigned char)best;
        }
    return cost[rows][columns];
}

/* About one edit in three characters; a single letter is near only to its other case. */
Guess guess_start(const char *typed) {
    return (Guess){typed, NULL, (strlen(typed) + 1) / 3 + 1};
}

void guess_consider(Guess *guess, const char *name) {
    size_t edits = distance(guess->typed, name);
    if (edits < guess->distance && strcmp(name, guess->typed) != 0)
        *guess = (Guess){guess->typed, name, edits};
}
