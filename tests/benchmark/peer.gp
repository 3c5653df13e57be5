\\ PARI/GP's side of the benchmark. A line that calls one of these functions is appended.

at_least(N, K, n, w) = 1 - sum(i = 0, w - 1, binomial(K, i) * binomial(N - K, n - i)) / binomial(N, n);

six_places(p) = my(r = (2 * p * 10^6 + 1) \ 2); strprintf("%d.%06d", r \ 10^6, r % 10^6);

grid(N, size, w) = {
  print("copies,", strjoin(vector(size, n, Str("hand_", n)), ","));
  for (K = 1, size, print(K, ",", strjoin(vector(size, n, six_places(at_least(N, K, n, w))), ",")));
}

sweep(first, last, size, w) = {
  print("deck,copies,want,hand,seen,probability");
  for (N = first, last, for (K = 1, size, for (n = 1, size,
    print(N, ",", K, ",", w, ",", n, ",", n, ",", six_places(at_least(N, K, n, w))))));
}

\\ Binary splitting: [P, Q, T], where terms a + 1 to b, over term a, add up to T / Q.
split(K, n, rest, a, b) = {
  if (b - a <= 16,
    my(P = 1, Q = 1, T = 0, q);
    for (i = a, b - 1, q = (i + 1) * (rest + i + 1); P *= (K - i) * (n - i); Q *= q; T = T * q + P);
    return([P, Q, T]));
  my(m = (a + b) \ 2, L = split(K, n, rest, a, m), R = split(K, n, rest, m, b));
  [L[1] * R[1], L[2] * R[2], L[3] * R[2] + L[1] * R[3]];
}

\\ The lower tail, which is the shorter one here. The last step is in floating point.
tail_digits(N, K, n, w) = {
  my(S = split(K, n, N - K - n, 0, w - 1));
  printf("%.15f\n", 1 - 1. * binomial(N - K, n) * (S[2] + S[3]) / S[2] / binomial(N, n));
}

tail_fraction(N, K, n, w) = {
  my(S = split(K, n, N - K - n, 0, w - 1));
  print(1 - (binomial(N - K, n) * (S[2] + S[3]) \ S[2]) / binomial(N, n));
}
