// JavaScript, because on Windows the launcher asks in the command's place, on a Node that runs no TypeScript.
import { createInterface } from 'node:readline/promises'
import { Writable } from 'node:stream'

/** @typedef {{ typed: string } | { failure: 'no-terminal' | 'cancelled' }} Answer */

/**
 * A line typed without echo.
 * @param {string} prompt
 * @returns {Promise<Answer>}
 */
export async function askHidden(prompt) {
  if (!process.stdin.isTTY) return { failure: 'no-terminal' }
  const silence = new Writable({ write: (_chunk, _encoding, done) => done() })
  const terminal = createInterface({ input: process.stdin, output: silence, terminal: true })
  const cancel = new AbortController()
  terminal.on('SIGINT', () => cancel.abort()).on('close', () => cancel.abort())
  process.stderr.write(prompt)
  try {
    return { typed: await terminal.question('', { signal: cancel.signal }) }
  } catch {
    return { failure: 'cancelled' }
  } finally {
    terminal.close()
    process.stderr.write('\n')
  }
}
