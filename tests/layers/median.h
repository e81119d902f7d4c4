// A row of the benchmark's table.

#include <stdio.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }

static double median(double *values, int count) {
  qsort(values, count, sizeof *values, ascending);
  return values[count / 2];
}

static void print_row(const char *what, double *with_us, double *without_us, int count) {
  double with = median(with_us, count), without = median(without_us, count);
  printf("| %s | %.1f µs | %.1f µs | %.1f µs | %.3f |\n", what, without, with, with - without, with / without);
}
