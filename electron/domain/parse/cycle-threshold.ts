/** `Undetermined`, `No Ct`, `>40`, and the `0` or `-1` of some instruments. */
const NO_AMPLIFICATION = /^(?:\D+|(?:>=?|≥) ?\d+(?:[.,]\d+)?|(?:0+|-1)(?:[.,]0+)?)$/

/** Such a text is kept in the test's notes, after this and a colon. */
export const NO_CT_LABEL = 'Ct'

/** Whether the text, in a Ct's place, says that there is none. */
export function meansNoCt(text: string): boolean {
  return NO_AMPLIFICATION.test(text)
}
