// Muon (Jordan and others, 2024) steps along the nearest orthogonal matrix to the momentum, so that
// rare and subtle patterns are learnt as fast as common ones.
#include "optimiser.h"

#include <math.h>
#include <string.h>

#include "net.h"

enum { LARGEST = MOST_UNITS * MOST_UNITS / 2 };
enum { BLOCK = FLOATS / 2 }; // rows whose sums fit in registers
static const float MOMENTUM = 0.9f, WEIGHT_DECAY = 0.03f, LARGEST_WEIGHT = 7.9f;

// product = left (rows by inner) times right (inner by columns). With `symmetric`, half of it is worked out and
// mirrored.
static void multiply(const float *left, const float *right, float *product, int rows, int inner, int columns,
                     bool symmetric) {
    Floats strip[MOST_UNITS][2];
    for (int column = 0; column < columns; column += 2 * FLOATS) {
        for (int k = 0; k < inner; k++) memcpy(strip[k], right + k * columns + column, sizeof strip[k]);
        for (int row = symmetric ? column : 0; row < rows; row += BLOCK) {
            Floats sums[BLOCK][2] = {0};
            for (int k = 0; k < inner; k++) {
                UNROLL for (int r = 0; r < BLOCK; r++) {
                    Floats factor = broadcast(left[(row + r) * inner + k]);
                    sums[r][0] = add_product(sums[r][0], factor, strip[k][0]);
                    sums[r][1] = add_product(sums[r][1], factor, strip[k][1]);
                }
            }
            UNROLL for (int r = 0; r < BLOCK; r++) {
                Floats *out = (Floats *)(product + (row + r) * columns + column);
                out[0] = sums[r][0], out[1] = sums[r][1];
            }
        }
    }
    for (int first = 2 * FLOATS; symmetric && first < rows; first += 8)
        for (int column = 0; column < first / (2 * FLOATS) * 2 * FLOATS; column++)
            for (int row = first; row < first + 8; row++)
                product[column * columns + row] = product[row * columns + column];
}

static void transpose(const float *from, float *to, int rows, int columns) {
    for (int first = 0; first < rows; first += 8)
        for (int column = 0; column < columns; column++)
            for (int row = first; row < first + 8; row++) to[column * rows + row] = from[row * columns + column];
}

// Five Newton-Schulz rounds bring every singular value near 1. The matrix is no taller than it is wide, and of norm 1.
static void orthogonalise(float *matrix, int rows, int columns) {
    static _Thread_local float spare[LARGEST] ALIGNED, gram[LARGEST] ALIGNED, factor[LARGEST] ALIGNED;
    for (int round = 0; round < 5; round++) {
        transpose(matrix, spare, rows, columns);
        multiply(matrix, spare, gram, rows, columns, rows, true);
        multiply(gram, gram, factor, rows, rows, rows, true);
        for (int i = 0; i < rows * rows; i++) factor[i] = 2.0315f * factor[i] - 4.7750f * gram[i];
        for (int i = 0; i < rows; i++) factor[i * rows + i] += 3.4445f;
        multiply(factor, matrix, spare, rows, rows, columns, false);
        memcpy(matrix, spare, rows * columns * sizeof(float));
    }
}

INLINE float stepped(float weight, float direction, float rate) {
    return clampf(weight - rate * (direction + WEIGHT_DECAY * weight), -LARGEST_WEIGHT, LARGEST_WEIGHT);
}

// Adds the shares' gradients into the first, and clears the others.
static float *sum_gradients(Matrix *m) {
    for (int share = 1; share < SHARES; share++)
        for (int i = 0, size = m->rows * m->columns; i < size; i++)
            m->gradient[0][i] += m->gradient[share][i], m->gradient[share][i] = 0;
    return m->gradient[0];
}

void muon_step(Matrix *m, float rate) {
    static _Thread_local float wide[LARGEST] ALIGNED;
    int size = m->rows * m->columns;
    float *direction = sum_gradients(m);
    Floats squares = {1e-20f}, *momentum = (Floats *)m->momentum, *ahead = (Floats *)direction;
    for (int v = 0; v < size / FLOATS; v++) {
        momentum[v] = MOMENTUM * momentum[v] + ahead[v];
        ahead[v] += MOMENTUM * momentum[v];
        squares += ahead[v] * ahead[v];
    }
    float shrink = 1 / sqrtf(total(squares));
    for (int i = 0; i < size; i++) direction[i] *= shrink;
    if (m->rows > m->columns) {
        transpose(direction, wide, m->rows, m->columns);
        orthogonalise(wide, m->columns, m->rows);
        transpose(wide, direction, m->columns, m->rows);
    } else {
        orthogonalise(direction, m->rows, m->columns);
    }
    float scale = 0.2f * sqrtf(m->rows > m->columns ? m->rows : m->columns); // about the size of an Adam step
    for (int i = 0; i < size; i++) m->weight[i] = stepped(m->weight[i], scale * direction[i], rate), direction[i] = 0;
}

void adam_step(Matrix *m, float rate) {
    float *gradients = sum_gradients(m);
    for (int i = 0; i < m->rows * m->columns; i++) {
        float gradient = gradients[i];
        m->momentum[i] += (1 - MOMENTUM) * (gradient - m->momentum[i]);
        m->variance[i] += 0.01f * (gradient * gradient - m->variance[i]);
        m->weight[i] = stepped(m->weight[i], m->momentum[i] / (sqrtf(m->variance[i]) + 1e-6f), rate);
        gradients[i] = 0;
    }
}
