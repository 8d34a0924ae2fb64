import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import react from '@vitejs/plugin-react'
import { build } from 'vite'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { DesktopApp } from '../support/desktop-app.ts'

const TARGET = 2
const EMPTY = fileURLToPath(new URL('empty-window', import.meta.url))
const rounds = Number(
  parseArgs({ options: { rounds: { type: 'string', default: '21' } }, strict: false }).values.rounds,
)

/** From the spawn to the window's own word that it is painted. No debugger is attached: it would slow both alike. */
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
  await build({
    root: EMPTY,
    configFile: false,
    base: './',
    logLevel: 'error',
    plugins: [react()],
    build: { outDir: join(app.folder, 'page') },
  })
  await app.launch()
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  await app.quit()

  const ours = app.command
  const empty = {
    ...ours,
    args: [join(EMPTY, 'main.mjs'), ...ours.args.slice(1)],
    env: { ...ours.env, EMPTY_WINDOW: app.folder },
  }
  const times = { empty: [], ours: [] }
  for (let round = 0; round < rounds; round++) {
    times.empty.push(await timeLaunch(empty))
    times.ours.push(await timeLaunch(ours))
  }
  const [base, full] = Object.values(times).map(
    (each) => each.toSorted((a, b) => a - b)[Math.floor(rounds / 2)],
  )
  console.log(
    `Empty React and Mantine window: ${Math.round(base)} ms (${times.empty.map(Math.round).join(' ')})`,
  )
  console.log(
    `Signed in, with a screenful of records painted: ${Math.round(full)} ms (${times.ours.map(Math.round).join(' ')})`,
  )
  console.log(
    `Ratio of the medians: ${(full / base).toFixed(2)}; at most ${TARGET} is ${full / base <= TARGET ? 'met' : 'MISSED'}.`,
  )
  process.exitCode = full / base <= TARGET ? 0 : 1
} finally {
  await app.dispose()
}
