// C4.5's pessimistic estimate of a leaf's errors.

/** The probability that a standard normal variable exceeds z ≥ 0, by its power series. */
function upperTail(z) {
  let series = 0;
  for (let term = z, odd = 3; series + term !== series; odd += 2) {
    series += term;
    term *= (z * z) / odd;
  }
  return 0.5 - (series * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

/** The z that has this upper tail, by bisection. */
function deviate(tail) {
  let low = 0;
  let high = 8;
  for (let i = 0; i < 64; i++) {
    const middle = (low + high) / 2;
    if (upperTail(middle) > tail) low = middle;
    else high = middle;
  }
  return low;
}

/** The function U(n, e) for one confidence. */
export function estimator(confidence) {
  const z = deviate(confidence);
  return function estimate(n, e) {
    if (n === 0) return 0;
    if (e < 1) {
      const spotless = -n * Math.expm1(Math.log(confidence) / n);
      return (1 - e) * spotless + e * estimate(n, 1);
    }
    if (e + 0.5 >= n) return Math.max(n, e);
    const f = (e + 0.5) / n;
    const spread = Math.sqrt(f / n - (f * f) / n + (z * z) / (4 * n * n));
    return (n * (f + (z * z) / (2 * n) + z * spread)) / (1 + (z * z) / n);
  };
}
