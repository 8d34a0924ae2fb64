// Preloaded into the app's Node processes. Notes each connection and name look-up in the file that
// BIONABIO_SOCKET_LOG names, as a JSON line. Chromium's own traffic is in its net log instead.
import dgram from 'node:dgram'
import dns from 'node:dns'
import { appendFileSync } from 'node:fs'
import net from 'node:net'
import { fileURLToPath } from 'node:url'

const note = (entry: object) =>
  appendFileSync(process.env.BIONABIO_SOCKET_LOG, `${JSON.stringify({ process: process.type, ...entry })}\n`)

function watch(owner, method: string, hostOf: (...args) => unknown) {
  owner[method] = new Proxy(owner[method], {
    apply(original, self, args) {
      note({ host: hostOf(...args) })
      return Reflect.apply(original, self, args)
    },
  })
}

watch(net.Socket.prototype, 'connect', (first, second) => {
  const [options] = [first].flat()
  return typeof options === 'object' ? options.host : typeof second === 'string' ? second : undefined
})
watch(dgram.Socket.prototype, 'send', () => 'a datagram')
for (const resolver of [dns, dns.promises])
  for (const method of Object.keys(resolver).filter((name) => /^(lookup|resolve)/.test(name)))
    watch(resolver, method, (name) => name)

// Utility processes inherit the watch.
process.env.NODE_OPTIONS = `--require ${JSON.stringify(fileURLToPath(import.meta.url))}`
note({})
