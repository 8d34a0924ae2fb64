import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { DesktopApp } from '../support/desktop-app.ts'
import { median } from './ratio.ts'

const rounds = Number(
  parseArgs({ options: { rounds: { type: 'string', default: '5' } }, strict: false }).values.rounds,
)

/** From the spawn to the window's own word that it is painted. No debugger is attached: it would slow the launch. */
async function timeLaunch({ executablePath, args, env }) {
  const began = performance.now()
  const child = spawn(executablePath, args, {
    env: { ...env, ELECTRON_ENABLE_LOGGING: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  const exited = once(child, 'exit')
  const usable = new Promise((resolve) =>
    child.stderr.on(
      'data',
      (text) => String(text).includes('window usable') && resolve(performance.now() - began),
    ),
  )
  const elapsed = await Promise.race([usable, exited.then(() => null), sleep(60_000, null, { ref: false })])
  // Time to write the caches that any later launch would find.
  await sleep(1500)
  child.kill()
  await exited
  if (!elapsed) throw new Error('The window never became usable.')
  return elapsed
}

const app = new DesktopApp()
try {
  await app.launch()
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  await app.quit()

  const times = []
  while (times.length < rounds) times.push(Math.round(await timeLaunch(app.command)))
  console.log(`Signed in, with a screenful of records painted: ${median(times)} ms (${times.join(' ')})`)
} finally {
  await app.dispose()
}
