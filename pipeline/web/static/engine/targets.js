// The best chance of so many more points, solved for just the states that a card can still reach.

import { gainOf } from "./tables.js";

/** @import { TableValuer, State } from "./tables.js" */

/** @typedef {{ certain: number, chances: ArrayLike<number> }} Curve Needs up to `certain` are met; the chances are of those above. */

const NEGLIGIBLE = 1e-6; // a curve ends where its chances fall below this

/** @param {Curve} curve @param {number} need */
export function chanceOf({ certain, chances }, need) {
  if (need <= certain) return 1;
  return need - certain <= chances.length ? chances[need - certain - 1] : 0;
}

export class Targets {
  /** By slot. One solve serves a player to the end of the game. @type {Map<number, Curve>} */
  #curves = new Map();

  /** @param {TableValuer} valuer */
  constructor(valuer) {
    this.valuer = valuer;
  }

  /** @param {State} state @returns {Curve} */
  curve(state) {
    const curve = this.#curves.get(state.slot) ?? this.#solve(state);
    this.#curves.set(state.slot, curve);
    return curve;
  }

  /** @param {State} state @returns {Curve} */
  #solve(state) {
    const { valuer } = this;
    if (valuer.rules.openOn(state.bits) === 0) return { certain: valuer.values[state.slot], chances: [] };

    const walk = valuer.walk(state);
    const later = walk.outcomes.map((outcome) => {
      const { certain, chances } = this.curve(valuer.after(state, outcome));
      return { certain: certain + gainOf(outcome), chances };
    });
    let certain = Math.min(...later.map((each) => each.certain));
    const chances = [];
    for (let need = certain + 1; ; need++) {
      const chance = walk.solve((place) => chanceOf(later[place], need));
      if (chance < NEGLIGIBLE) return { certain, chances: Float32Array.from(chances) };
      if (chance > 1 - 1e-12) certain = need;
      else chances.push(chance);
    }
  }
}
