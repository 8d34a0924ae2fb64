import { clipboard } from 'electron'
import { squash } from '../../domain/text.ts'
import { log } from '../log.ts'
import type { SignedIn } from './session.ts'

const lastCopied = new WeakMap<SignedIn, string>()

async function clearIfHolding(person: SignedIn): Promise<void> {
  // Letters and digits only: a copied table is spaced otherwise than its selection.
  if (squash(await clipboard.readText()) === lastCopied.get(person)) clipboard.clear()
}

/** What a person copied in the app leaves the clipboard with them. What they copied in another program stays. */
export function noteCopied(person: SignedIn, text: string): void {
  const copied = squash(text)
  if (!copied) return
  if (!lastCopied.has(person))
    person.signal.addEventListener('abort', () => {
      clearIfHolding(person).catch((error: unknown) => log.warn('The clipboard could not be cleared', error))
    })
  lastCopied.set(person, copied)
}
