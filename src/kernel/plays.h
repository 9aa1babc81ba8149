// The legal plays of a roll, for search. In a game the Python rules are the evaluator.
#pragma once
#include "board.h"

// Four steps shared among 15 checkers: C(18, 4).
enum { MAX_PLAYS = 3060 };

// One byte a step, the first step lowest: source << 3 | die. Zero ends the play.
typedef uint32_t Steps;

typedef struct {
    Board after[MAX_PLAYS]; // not turned round
    Steps steps[MAX_PLAYS];
    uint32_t key[MAX_PLAYS];
    int count;
} Plays;

void prepare_plays(void);

// One play for each distinct result. Where nothing can move, that is one play of no steps.
void list_plays(const Board *board, Roll roll, Plays *plays);
