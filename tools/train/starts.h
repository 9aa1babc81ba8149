// Where self-play games begin.
#pragma once
#include "board.h"

enum { POOL = 1 << 15 };

// The latest positions of one kind that self-play has met.
typedef struct {
    Board board[POOL];
    long added;
} Pool;

typedef struct {
    Pool back_games; // as they arose in games from the opening
    Pool misjudged;  // from each game, the position that the nets misjudged most
} Pools;

typedef struct {
    Board board;
    enum { OPENED, REVISITED, GENERATED, RANDOM_STACKS } origin;
} Start;

// About half are the opening position or Nackgammon's. The rest are kinds of game that good play seldom reaches.
Start random_start(const Pools *pools);

void add_to_pool(Pool *pool, const Board *board);
bool is_back_game(const Board *board);
