/*
 * A box's label holds its UUID, so it names that box after any move or change of name, and on any computer. The UUID is
 * written in decimal, because a Data Matrix packs two digits into the room of one letter.
 */
const PREFIX = 'BIONABIO-CAIXA-'
const DIGITS = 39
const CODE = new RegExp(`^${PREFIX}(\\d{${DIGITS}})$`, 'i')

export function boxCode(uuid: string): string {
  return PREFIX + String(BigInt(`0x${uuid.replaceAll('-', '')}`)).padStart(DIGITS, '0')
}

/** Null for a code that is no box's. */
export function boxUuidIn(code: string): string | null {
  const digits = CODE.exec(code.trim())?.[1]
  if (!digits) return null
  const hex = BigInt(digits).toString(16).padStart(32, '0')
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}
