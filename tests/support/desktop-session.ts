import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'

const SCRIPT = fileURLToPath(new URL('../../build/setup/desktop-session.sh', import.meta.url))
/** Tells its environment, and lasts until its input closes, as it does when this process ends for any reason. */
const KEEPER = 'console.log(JSON.stringify(process.env)); process.stdin.resume()'

/** Moves this process, and all that it starts, to a display and a keychain of its own. Gives the function that ends them. */
export async function enterDesktopSession() {
  const session = spawn('sh', [SCRIPT, process.execPath, '-e', KEEPER], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const exited = once(session, 'exit')
  const line = await Promise.race([once(createInterface(session.stdout), 'line'), exited.then(() => null)])
  if (!line) throw new Error('The throwaway desktop did not start.')
  const env = JSON.parse(line[0])
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name]
  Object.assign(process.env, env)
  return async () => {
    session.stdin.end()
    await exited
  }
}
