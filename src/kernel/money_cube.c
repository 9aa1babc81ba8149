#include "money_cube.h"

#include "bearoff.h"

// The constants are those in GNU Backgammon's manual, but fade out over the last two rolls.
float cube_efficiency(const Board *board) {
    if (board->other[OFF] == CHECKERS) return 0;
    if (has_contact(board)) return 0.68f;
    if (!both_home(board)) return clampf(0.55f + 0.00125f * pip_count(&board->mover), 0.6f, 0.7f);
    float mover = bearoff_mean_rolls(&board->mover), other = bearoff_mean_rolls(&board->other);
    return 0.6f * clampf((mover < other ? mover : other) - 1, 0, 1);
}

Money value_for_money(Chances chances, float efficiency, const float correction[MONEY_CUBES]) {
    const float *c = chances.of, win = c[WIN];
    float best = 1 + clampf((c[WIN_GAMMON] + c[WIN_BACKGAMMON]) / (win + 1e-7f), 0, 2);
    float worst = -1 - clampf((c[LOSE_GAMMON] + c[LOSE_BACKGAMMON]) / (1 - win + 1e-7f), 0, 2);
    float span = best - worst + 0.5f, drop_point = (-worst - 0.5f) / span, cash_point = (1 - worst) / span;
    float dropping = worst + (-1 - worst) * win / drop_point;
    float cashing = best + (1 - best) * (1 - win) / (1 - cash_point);
    Money money = {.dead = worst + win * (best - worst)};
    money.live[OURS] = win > cash_point ? cashing : worst + win * span;
    money.live[THEIRS] = win < drop_point ? dropping : best - (1 - win) * span;
    money.live[CENTRED] = money.live[JACOBY_CENTRED] = win > cash_point   ? cashing
                                                       : win < drop_point ? dropping
                                                                          : -1 + (win - drop_point) * span * 4 / 3;
    for (int cube = 0; cube < MONEY_CUBES; cube++) {
        float low = cube == JACOBY_CENTRED ? -1 : worst, high = cube == JACOBY_CENTRED ? 1 : best;
        float modelled = clampf(money.dead + efficiency * (money.live[cube] - money.dead), low, high);
        money.equity[cube] = clampf(modelled + correction[cube], low, high);
    }
    return money;
}
