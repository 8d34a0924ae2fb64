export const MESSAGE_MS = 3000
export const TOAST_MS = 4000

/** The pause before the page moves on by itself: to the aliquots, or to the records. */
export const MOVE_ON_MS = 1500
