// Equity is a mix of two extremes: a dead cube, and a live one that is always turned exactly at the cash point.
#include "cube.h"

static const float TINY = 1e-7f;

// The nets know how efficient the cube is here for money. Half of that carries over to any other stakes.
static void apply_money_corrections(Chances chances, const float correction[MONEY_CUBES], CubeModel *model) {
    Money money = value_for_money(chances, model->efficiency, correction);
    for (int cube = OURS; cube <= THEIRS; cube++) {
        float worth = money.live[cube] - money.dead; // next to nothing where the holder can hardly win
        model->extra_efficiency[cube] = clampf(0.5f * correction[cube] * worth / (worth * worth + 4e-4f), -0.5f, 0.3f);
    }
}

float gammon_price(const Stakes *stakes, int level, int winner) {
    const float *win = stakes->win[level][winner];
    return clampf(2 * (win[1] - win[0]) / (win[0] + stakes->win[level][!winner][0] + TINY), 0, 2);
}

// Money play is best at a gammon price of 1, so the gain from playing otherwise grows with the square of the distance.
static float weight_at_level(const Stakes *stakes, int level) {
    float distance = clampf(1 - (gammon_price(stakes, level, 0) + gammon_price(stakes, level, 1)) / 2, 0, 1);
    return distance * distance;
}

float wins_only_weight(const Stakes *stakes, Cube cube) {
    int level = cube / 2;
    if (!can_double(stakes, cube, 0) && !can_double(stakes, cube, 1)) return weight_at_level(stakes, level);
    // A live cube in the centre is nearly always turned before the game ends; an owned one, only sometimes.
    float next = weight_at_level(stakes, level + 1);
    return owner_of(stakes, cube) == CENTRE ? next : (weight_at_level(stakes, level) + next) / 2;
}

void make_cube_model(const Stakes *stakes, const Estimate *estimate, float efficiency, int player, CubeModel *model) {
    Chances chances = estimate->chances;
    model->player = player, model->efficiency = efficiency;
    model->win = chances.of[WIN], model->extra_wins = estimate->extra_wins;
    apply_money_corrections(chances, estimate->correction, model);
    for (int side = 0; side < 2; side++) {
        Chances c = side == player ? chances : reversed(chances);
        float per_win = c.of[WIN] > TINY ? 1 / c.of[WIN] : 0;
        float gammons = clampf(c.of[WIN_GAMMON] * per_win, 0, 1),
              backgammons = clampf(c.of[WIN_BACKGAMMON] * per_win, 0, 1);
        for (int level = 0; level < stakes->levels; level++) {
            const float *win = stakes->win[level][side];
            model->mean_win[level][side] = win[0] + gammons * (win[1] - win[0]) + backgammons * (win[2] - win[1]);
        }
    }
    // A cash point is where a take is worth the same as a pass, which depends on the taker's cash point one level up.
    for (int level = stakes->levels - 2; level >= 0; level--)
        for (int side = 0; side < 2; side++) {
            bool recube = stakes->may_double[level + 1][!side];
            float from = recube ? 1 - model->cash_point[level + 1][!side] : 0;
            float low = recube ? -stakes->win[level + 1][!side][0] : -model->mean_win[level + 1][!side];
            float share = (stakes->win[level][side][0] - low) / (model->mean_win[level + 1][side] - low + TINY);
            model->cash_point[level][side] = clampf(from + (1 - from) * share, 0, 1);
        }
}

INLINE float interpolate(float x, float x0, float y0, float x1, float y1) {
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0 + TINY);
}

// With a live cube, which the player on roll or their opponent may turn.
INLINE float live_equity(const Stakes *stakes, const CubeModel *model, float win, int level, bool ours, bool theirs) {
    int us = model->player, them = !us;
    float best = model->mean_win[level][us], worst = -model->mean_win[level][them];
    float drop_point = 0, dropped = worst, cash_point = 1, cashed = best;
    if (theirs) drop_point = 1 - model->cash_point[level][them], dropped = -stakes->win[level][them][0];
    if (ours) cash_point = model->cash_point[level][us], cashed = stakes->win[level][us][0];
    if (win < drop_point) return interpolate(win, 0, worst, drop_point, dropped);
    if (win > cash_point) return interpolate(win, cash_point, cashed, 1, best);
    return interpolate(win, drop_point, dropped, cash_point, cashed);
}

float no_double_equity(const Stakes *stakes, const CubeModel *model, Cube cube, float weight) {
    int level = cube / 2, us = model->player;
    bool ours = can_double(stakes, cube, us), theirs = can_double(stakes, cube, !us);
    float best = model->mean_win[level][us], worst = -model->mean_win[level][!us];
    float win = model->win + weight * model->extra_wins, dead = worst + win * (best - worst);
    float equity = dead + model->efficiency * (live_equity(stakes, model, win, level, ours, theirs) - dead);
    if (ours) equity += model->extra_efficiency[OURS] * (live_equity(stakes, model, win, level, true, false) - dead);
    if (theirs)
        equity += model->extra_efficiency[THEIRS] * (live_equity(stakes, model, win, level, false, true) - dead);
    return equity;
}

float best_cube_action(const Stakes *stakes, Cube cube, int player, float no_double, float double_take) {
    float double_pass = stakes->win[cube / 2][player][0];
    if (stakes->beavers && double_take < 0) double_take *= 2;
    float doubling = double_take < double_pass ? double_take : double_pass;
    return doubling > no_double ? doubling : no_double;
}
