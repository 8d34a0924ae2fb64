// Runs the app inside another process's namespaces: `debugger-relay.mjs PID ELECTRON ARGS…`.
// Playwright connects to the loopback ports that the app prints, and those are out of its reach. So each is replaced by
// a port out here, whose connections are handed to a second copy of this script, in there.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { constants } from 'node:os'
import { createInterface } from 'node:readline'

const DEBUGGER = /(?<=listening on ws:\/\/127\.0\.0\.1:)\d+/

function relayInside() {
  process.on('message', (port, outer) => {
    const inner = connect({ port, host: '127.0.0.1', noDelay: true })
    outer.setNoDelay().pipe(inner).pipe(outer)
    outer.on('error', () => inner.destroy())
    inner.on('error', () => outer.destroy())
  })
  process.on('disconnect', () => process.exit())
}

async function launch([pid, ...command]) {
  const enter = [`--target=${pid}`, '--net', '--uts', '--mount', '--', 'env', '-C', process.cwd()]
  const relay = spawn('nsenter', [...enter, process.execPath, process.argv[1]], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  })
  const app = spawn('nsenter', [...enter, '-u', 'ELECTRON_RUN_AS_NODE', ...command], {
    stdio: ['ignore', 'inherit', 'pipe'],
  })
  app.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]))
  process.on('SIGTERM', () => app.kill())
  for await (const line of createInterface(app.stderr)) {
    const [port] = DEBUGGER.exec(line) ?? []
    const server =
      port && createServer({ pauseOnConnect: true }, (socket) => relay.send(Number(port), socket))
    if (server) await once(server.listen(0, '127.0.0.1'), 'listening')
    console.error(server ? line.replace(DEBUGGER, server.address().port) : line)
  }
}

if (process.send) relayInside()
else await launch(process.argv.slice(2))
