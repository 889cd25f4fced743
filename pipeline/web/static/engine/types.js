// The shapes of what the page is sent, and of what it keeps. docs/positions.md describes the answers.

/**
 * @typedef {{ game: string, title: string, built: boolean, max_target: number | null }} GameInfo
 * @typedef {{ games: GameInfo[], default: string }} Games
 *
 * @typedef {object} Outcome One way to end a turn, legal on a card that has all of `needs` and none of `bars`.
 * @property {number} box
 * @property {number} points
 * @property {number} extra
 * @property {number} upper
 * @property {number} sets The bits that it adds to the card.
 * @property {number} needs
 * @property {number} bars
 * @property {number[]} rolls
 * @property {number[]} [timings] With columns, when it holds: 0 is the first roll, 1 the second, and 2 any later one.
 *
 * @typedef {{ name: string, title: string, times: number, order: string | null, runs: number[][], only: string | null, possible: number[][], spellings: string[] }} Column
 * Its `runs` are lists of rows, of which each is filled in its own order.
 *
 * @typedef {{ name: string, title: string, upper: boolean, possible: number[], spellings: string[], waits?: boolean }} Box
 *
 * @typedef {object} GameRules
 * @property {string} game
 * @property {string} title
 * @property {number} dice
 * @property {number} rerolls
 * @property {number} most_kept
 * @property {boolean} adversary
 * @property {boolean} save_rerolls
 * @property {{ threshold: number, points: number }[]} upper_bonuses Ascending.
 * @property {number | null} yahtzee_box
 * @property {number} extra_bonus
 * @property {boolean} has_joker
 * @property {Box[]} boxes
 * @property {string[]} rolls Each as its faces, ascending: "11666".
 * @property {number[]} extra_yahtzees The rolls that are one, once the Yahtzee box is filled.
 * @property {Outcome[]} outcomes
 * @property {number} [bonus_rolls] For the whole game.
 * @property {Column[]} [columns] `boxes` and `outcomes` are then those of one column.
 * @property {number[]} [spread] The rows high and low, and then times if it has a multiplier.
 * @property {"difference" | "signed" | "both"} [spread_gain]
 * @property {number} [last_turn_rerolls]
 * @property {boolean} forced_order
 * @property {boolean} bonus_on_zero
 *
 * @typedef {Record<string, number>} Card The points by box, with `yahtzee_bonus` once there is any, and
 * `bonus_rolls`, those that are left, once one is spent.
 * @typedef {{ card: Card, dice: number[], rerolls: number, announced?: string, hand?: boolean }} Position
 * The last two are for a game with columns: the box that was announced, and whether the last reroll was of all the dice.
 * @typedef {{ best: string, loss: number, goal?: Goal }} Verdict How good a play was for a goal other than points.
 * Its loss is in percent. The goal is kept only with a mistake, which may be practised.
 * @typedef {Omit<Position, "card"> & { action: string, aided: boolean, verdict?: Verdict }} Move
 * It is aided if it was hinted, advised or undone.
 * @typedef {{ target?: number | null, against?: Card[] }} Goal A final score, or the cards to beat.
 * @typedef {{ box: string, chance: number, points: number, value_left: number, success?: number, written?: number }} Ending
 * @typedef {{ action: string, value: number, loss: number, explain?: Ending[] }} Option
 * @typedef {"exact" | "estimate" | "rough" | "learned"} Method
 * @typedef {{ value: number, method?: Method, settled?: "reached" | "out_of_reach" }} Outlook
 * @typedef {{ method: Method, chances: number[] }} Standings
 *
 * @typedef {object} Advice
 * @property {Option[]} options
 * @property {Method} [method] It has one if the values are chances, and none if they are points.
 * @property {string} [best_for_mean]
 * @property {Outlook["settled"]} [settled]
 * @property {Goal} [goal] What was asked, if that is not points.
 * @property {number[]} [chances] The payoffs, if the page has worked the chances out, and not the server.
 *
 * @typedef {object} Decision
 * @property {number} turn
 * @property {Card} card Missing from the review of an upload.
 * @property {number[]} dice
 * @property {number} rerolls
 * @property {string} [announced]
 * @property {boolean} [hand]
 * @property {string} action
 * @property {string} best
 * @property {number} loss
 * @property {string} grade
 * @property {import("../coach/kinds.js").Kind} [kind]
 * @property {number} expected
 * @property {"player" | "adversary"} by
 * @property {boolean} aided
 * @property {boolean} [for_a_goal] Whether its grade and its best play are by the chance of a target or of winning.
 * @property {number} [chance_lost] What it gave away of that chance. `loss` is in points all the same.
 * @property {boolean} isChoice Whether the player had more than one legal action.
 *
 * @typedef {object} GameReview
 * @property {string} [id]
 * @property {number} par
 * @property {number} luck
 * @property {number} errors
 * @property {number} [chance_lost]
 * @property {number} final
 * @property {boolean} finished
 * @property {number} mean_loss
 * @property {Decision[]} costliest
 * @property {Decision[]} decisions
 *
 * @typedef {object} View One of the page's views. Its elements are made once, and `update` brings them up to date.
 * @property {HTMLElement} element
 * @property {() => void} update
 * @property {() => string} [heading] How the game stands. A view that has one fills the screen, and does not scroll.
 * @property {{ past: unknown[], undo: () => void }} [store] What the header's button takes back.
 * @property {HTMLElement} [menu] Its own part of the menu.
 * @property {() => string} [refusal] What has gone wrong, if anything.
 * @property {() => void} [dismiss] Forget it.
 * @property {Record<string, () => void>} [keys] What each key does, by its name in lower case.
 */

export {};
