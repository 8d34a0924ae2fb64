import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { onTestFinished } from 'vitest'

/** Another program that has `path` open, as an antivirus does, for `ms` or until `release`. Only Windows minds. */
export async function holdFile(path, ms = 600_000) {
  const script = `fs.openSync(process.argv[1], 0x10000000); console.log('held'); setTimeout(() => {}, ${ms})`
  const child = spawn(process.execPath, ['-e', script, path], { stdio: ['ignore', 'pipe', 'pipe'] })
  const exited = once(child, 'exit')
  const release = async () => void (child.kill(), await exited)
  onTestFinished(release)
  await once(child.stdout, 'data')
  return { release }
}
