/*
 * A pairing code is the first 80 bits of a key's fingerprint, as in 7K2M-9QXD-04TB-HW5E. The alphabet is Crockford's
 * base 32, which has no I, L, O or U, so that nothing is misread from a screen or a note.
 */
import { AppError } from '../app-error.ts'

const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ'
const LENGTH = 16
const BITS_EACH = 5

export const PAIRING_CODE_MISMATCH = 'PAIRING_CODE_MISMATCH'

function grouped(characters: string): string {
  return characters.replace(/(.{4})(?=.)/g, '$1-')
}

/** `fingerprint` is the SHA-256 of a public key (DER, SubjectPublicKeyInfo), in hexadecimal. */
export function pairingCodeOf(fingerprint: string): string {
  const bits = BigInt(`0x${fingerprint.slice(0, (LENGTH * BITS_EACH) / 4)}`)
  const digits = [...bits.toString(32).padStart(LENGTH, '0')]
  return grouped(digits.map((digit) => ALPHABET.charAt(parseInt(digit, 32))).join(''))
}

export type TypedPairingCode = { ok: true; code: string } | { ok: false; message: string }

/** Reads a code as a person types it: in any case, with any hyphens or spaces, and with O for 0 and I or L for 1. */
export function parsePairingCode(typed: string): TypedPairingCode {
  const characters = typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[\s\p{Pd}\p{Cf}._−]/gu, '')
    .replaceAll('O', '0')
    .replace(/[IL]/g, '1')
  if (!characters) return { ok: false, message: 'Digite o código de pareamento.' }
  const stray = [...characters].find((character) => !ALPHABET.includes(character))
  if (stray)
    return { ok: false, message: `O código de pareamento nunca tem "${stray}". Confira o que foi digitado.` }
  if (characters.length !== LENGTH)
    return {
      ok: false,
      message: `O código de pareamento tem ${LENGTH} letras e números, em 4 grupos; este tem ${characters.length}.`,
    }
  return { ok: true, code: grouped(characters) }
}

/** Throws INVALID_PAIRING_CODE. */
export function requirePairingCode(typed: string): string {
  const parsed = parsePairingCode(typed)
  if (!parsed.ok) throw new AppError('INVALID_PAIRING_CODE', parsed.message)
  return parsed.code
}
