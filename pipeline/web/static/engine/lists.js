// Two things that lists lack.

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];
