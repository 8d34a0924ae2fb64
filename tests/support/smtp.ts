import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { SMTPServer } from 'smtp-server'

const LOGIN = { username: 'correio', password: 'senha-do-correio' }

function decodeBody(raw) {
  const split = raw.indexOf('\r\n\r\n')
  const [head, body] = [raw.slice(0, split), raw.slice(split + 4)]
  if (/^content-transfer-encoding: base64/im.test(head)) return Buffer.from(body, 'base64').toString()
  const bytes = body
    .replaceAll('=\r\n', '')
    .replace(/=([\dA-F]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)))
  return Buffer.from(bytes, 'latin1').toString()
}

/** A real SMTP server on loopback that wants a password. It keeps what it receives as `{ to, greeting, raw, text }`. */
export async function startSmtpServer(options = {}) {
  const letters = []
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    logger: false,
    onAuth({ username, password }, _session, done) {
      if (username === LOGIN.username && password === LOGIN.password) done(null, { user: username })
      else done(new Error('Invalid login'))
    },
    async onData(stream, { envelope, hostNameAppearsAs: greeting }, done) {
      const raw = await text(stream)
      letters.push({
        to: envelope.rcptTo.map(({ address }) => address).join(),
        greeting,
        raw,
        text: decodeBody(raw),
      })
      done()
    },
    ...options,
  })
  // A client that distrusts the certificate hangs up, which the server reports as an error.
  server.on('error', () => {})
  const listener = server.listen(0, '127.0.0.1')
  await once(listener, 'listening')
  return {
    settings: {
      host: '127.0.0.1',
      port: listener.address().port,
      security: 'none',
      from: 'bionabio@exemplo.test',
      ...LOGIN,
    },
    lettersTo: (address) => letters.filter(({ to }) => to === address),
    close: () => new Promise((resolve) => server.close(resolve)),
  }
}
