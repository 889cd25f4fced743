// The page's one rule for ties. tests/known/ties.toml holds it to the kernel and to queries/ties.sql.

export const TIE = 1e-9;
export const CHANCE_TIE = 1e-6;

/**
 * Return the places of some options, best first. They are given in tie order, and more is better.
 * Each rank goes to the first of the rest that is within `tie` of the best of the rest.
 * @param {number[]} worths
 */
export function rankedPlaces(worths, tie = TIE) {
  const rest = worths.map((_, place) => place);
  /** @type {number[]} */
  const ranked = [];
  while (rest.length > 0) {
    const best = Math.max(...rest.map((place) => worths[place]));
    const taken = rest.findIndex((place) => worths[place] >= best - tie);
    ranked.push(...rest.splice(taken, 1));
  }
  return ranked;
}
