/** Something that the player asked for and that cannot be done. Its message is for them. */
export class Refusal extends Error {}
