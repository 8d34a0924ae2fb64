import { clipboard } from 'electron'
import { squash } from '../../domain/text.ts'
import { log } from '../log.ts'
import type { SignedIn } from './session.ts'

const lastCopied = new WeakMap<SignedIn, string>()

export async function clearCopied(person: SignedIn): Promise<void> {
  if (!lastCopied.has(person)) return
  try {
    // Letters and digits only: a copied table is spaced otherwise than its selection.
    if (squash(await clipboard.readText()) === lastCopied.get(person)) clipboard.clear()
  } catch (error) {
    log.warn('The clipboard could not be cleared', error)
  }
}

/** What a person copied in the app leaves the clipboard with them. What they copied in another program stays. */
export function noteCopied(person: SignedIn, text: string): void {
  const copied = squash(text)
  if (!copied) return
  if (!lastCopied.has(person)) person.signal.addEventListener('abort', () => void clearCopied(person))
  lastCopied.set(person, copied)
}
