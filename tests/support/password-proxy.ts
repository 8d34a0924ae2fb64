import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { connect } from 'node:net'
import { TLSSocket } from 'node:tls'

/**
 * A proxy that wants a password, as a university's does. Whatever name is asked for, it leads to the plain HTTP server
 * at `port` on loopback. At the far end of a tunnel it speaks TLS for that server, with `tls`.
 */
export async function startPasswordProxy(port: number, login: string, tls: { cert: string; key: string }) {
  const proxy = { login, refused: [] as string[], address: '', hangUp, close }
  const sockets = new Set()
  const CHALLENGE = 'Basic realm="Campus"'

  function admits({ headers }) {
    const given = Buffer.from(headers['proxy-authorization']?.slice(6) ?? '', 'base64').toString()
    if (given && given !== proxy.login) proxy.refused.push(given)
    return given === proxy.login
  }

  const server = createServer((incoming, response) => {
    if (!admits(incoming)) return response.writeHead(407, { 'Proxy-Authenticate': CHALLENGE }).end()
    const { pathname, search } = new URL(incoming.url)
    const { method, headers } = incoming
    const onward = forward({ host: '127.0.0.1', port, path: pathname + search, method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    )
    incoming.pipe(onward.on('error', () => response.destroy()))
  })
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})))
  server.on('connect', (incoming, socket) => {
    if (!admits(incoming))
      return socket.end(`HTTP/1.1 407 No\r\nProxy-Authenticate: ${CHALLENGE}\r\nConnection: close\r\n\r\n`)
    const onward = connect(port, '127.0.0.1').on('error', () => socket.destroy())
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    const secure = new TLSSocket(socket, { isServer: true, ...tls }).on('error', () => {})
    secure
      .on('close', () => onward.destroy())
      .pipe(onward)
      .pipe(secure)
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  proxy.address = `127.0.0.1:${server.address().port}`

  function hangUp() {
    for (const socket of sockets) socket.destroy()
  }
  function close() {
    server.close()
    hangUp()
  }
  return proxy
}
