// A seeded random number generator (Park-Miller), so that a test taps the same dice on every run.

/** Returns a function that gives whole numbers from 0 to `count - 1`. */
export function seededRandom(seed: number): (count: number) => number {
  let state = seed;
  return (count) => {
    state = (state * 48271) % 0x7fffffff;
    return state % count;
  };
}
