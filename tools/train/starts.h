// Where self-play games begin.
#pragma once
#include "board.h"

// Mostly the opening position; otherwise a kind of game that good play seldom reaches.
Board random_start(void);
