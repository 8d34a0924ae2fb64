import { once } from 'node:events'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { connect } from 'node:net'
import { createServer } from 'node:tls'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { fingerprintAt, pair } from '../../electron/client/pairing.ts'
import { pinnedFetch } from '../../electron/client/pinned-fetch.ts'
import { ENDPOINTS } from '../../electron/domain/api/table.ts'
import { splitRoute } from '../../electron/domain/endpoint.ts'
import { EXAMPLE_ACCOUNT, EXAMPLE_PARTNER_EMAIL } from '../../electron/domain/example.ts'
import { OWN_VERSIONS, VERSION_HEADER } from '../../electron/domain/sharing/versions.ts'
import { loadSharingKey } from '../../electron/server/platform/sharing/key.ts'
import { bionabio, serve } from '../support/cli.ts'
import { scratchFolder } from '../support/scratch.ts'
import { apiClient, PASSWORD, startTestServer } from '../support/server.ts'

const host = '127.0.0.1'
const SHARE = ['--share', '--host', host, '--port', '0']
const WORKBOOK = new URL('../../resources/example/morcegos', import.meta.url).pathname

/** Holds another key, and keeps whatever it is sent. */
async function startImpostor() {
  const { pem } = await loadSharingKey({ dataDir: scratchFolder() })
  const received = []
  const server = createServer({ key: pem, cert: pem }, (socket) =>
    socket.on('data', (bytes) => received.push(bytes)).on('error', () => undefined),
  )
  await once(server.listen(0, host), 'listening')
  onTestFinished(() => void server.close())
  return { port: server.address().port, received, ended: () => once(server.close(), 'close') }
}

describe('a shared database', () => {
  let server, share, admin, fingerprint
  const fromNetwork = (person?) => apiClient(share.url, person?.access, pinnedFetch(fingerprint))

  beforeAll(async () => {
    server = await startTestServer()
    admin = await server.signIn({ is_staff: true, name: 'Chefe Fictícia' })
    share = await server.share(host, 0)
    fingerprint = await pair({ host, port: share.status().port }, share.status().pairingCode.toLowerCase())
  })
  afterAll(() => server.close())

  test('says which database it is, over TLS alone, and on loopback announces nothing', async () => {
    expect((await fromNetwork().get('/api/ext/lab/')).body).toEqual({
      database_id: server.databaseId,
      computer: hostname(),
      ...OWN_VERSIONS,
    })
    await expect(fetch(`${share.url.replace('https', 'http')}/api/ext/lab/`)).rejects.toThrow()
    expect(share.status()).toMatchObject({ announced: false, addresses: [host], connected: [] })
  })

  test('keeps its key in a private file, and no part of it in the database', () => {
    const { dataDir } = server.database
    const secret = readFileSync(join(dataDir, 'sharing.pem'), 'utf8').split('\n')[1]
    if (process.platform !== 'win32') expect(statSync(join(dataDir, 'sharing.pem')).mode & 0o077).toBe(0)
    for (const name of ['bionabio.sqlite', 'bionabio.sqlite-wal'])
      expect(readFileSync(join(dataDir, name)).includes(secret)).toBe(false)
  })

  const LOCAL_BODIES = {
    'backups.configure': [{ folder: null }],
    'recoveryCode.create': [{ password: PASSWORD }],
  }
  /** A field copy's own calls. They also ask for the launch key, which no person has. */
  const FOR_THE_LAUNCHER = ['sync.adopt', 'sync.incoming', 'sync.local', 'sync.outgoing']

  test('refuses every local endpoint to the network, even from loopback, and answers it to its own app', async () => {
    const local = Object.entries(ENDPOINTS).filter(([, endpoint]) => endpoint.local)
    expect(local.map(([name]) => name).sort()).toEqual([...Object.keys(LOCAL_BODIES), ...FOR_THE_LAUNCHER])
    for (const [name, endpoint] of local)
      for (const body of LOCAL_BODIES[name] ?? [undefined]) {
        const { method, path } = splitRoute(endpoint)
        const refused = await fromNetwork(admin).send(method, path, body, { 'x-forwarded-for': host })
        expect([refused.status, refused.body.code], name).toEqual([403, 'local_only'])
        if (body) expect((await admin.send(method, path, body)).status, name).toBe(200)
      }
    expect((await fromNetwork(admin).patch('/api/ext/backups/settings/', { keep: 5 })).body.keep).toBe(5)
  })

  test('lets a stranger reach only the endpoints that the table calls public', async () => {
    const stranger = fromNetwork()
    for (const [name, endpoint] of Object.entries(ENDPOINTS).filter(
      ([, { access }]) => access !== 'public',
    )) {
      const { method, path } = splitRoute(endpoint)
      expect((await stranger.send(method, path.replace(/:\w+/g, '1'))).status, name).toBe(401)
    }
  })

  test('lists who calls from the network, and not its own app', async () => {
    const headers = { 'x-workstation': encodeURIComponent('RECEPÇÃO'), [VERSION_HEADER]: '9.1.0' }
    const member = await server.signIn({ name: 'Técnica Fictícia' })
    const listed = () => share.status().connected.filter(({ computer }) => computer === 'RECEPÇÃO')
    await admin.get('/api/ext/me/', headers)
    expect(listed()).toEqual([])
    await fromNetwork(member).get('/api/ext/me/', headers)
    expect(listed()).toEqual([
      { computer: 'RECEPÇÃO', address: host, version: '9.1.0', people: ['Técnica Fictícia'] },
    ])
    await fromNetwork(member).post('/api/ext/logout/', { refresh: member.refresh }, headers)
    expect(listed()).toMatchObject([{ people: [] }])
  })

  test('tells an app that is too old to update, and still says what it is', async () => {
    const old = { [VERSION_HEADER]: '0.0.9' }
    const refused = await fromNetwork(admin).get('/api/ext/me/', old)
    expect([refused.status, refused.body.code]).toEqual([426, 'update_needed'])
    expect(refused.body.detail).toContain(
      `neste computador: ele tem a versão 0.0.9, e o computador ${hostname()}`,
    )
    expect((await fromNetwork().get('/api/ext/lab/', old)).status).toBe(200)
  })

  test('a pinned connection sends nothing to another key', async () => {
    const impostor = await startImpostor()
    const client = apiClient(`https://${host}:${impostor.port}`, undefined, pinnedFetch(fingerprint))
    await expect(client.post('/api/token/', { password: PASSWORD })).rejects.toMatchObject({
      cause: { code: 'PAIRING_CODE_MISMATCH' },
    })
    await impostor.ended()
    expect(impostor.received).toEqual([])
  })

  test('stops sharing despite a silent connection, and its own app goes on', async () => {
    const { port } = share.status()
    const silent = connect(port, host).on('error', () => undefined)
    await once(silent, 'connect')
    await share.close()
    await expect(fingerprintAt({ host, port })).rejects.toMatchObject({ code: 'PEER_REFUSED' })
    await expect(fingerprintAt({ host, port: Number(new URL(server.url).port) })).rejects.toMatchObject({
      code: 'PEER_NOT_TLS',
    })
    expect((await admin.get('/api/ext/me/')).status).toBe(200)
  })
})

describe('bionabio serve --share', () => {
  test('keeps its code through a restart, and import and export reach it by that code alone', async () => {
    const dataDir = scratchFolder()
    const env = { BIONABIO_PASSWORD: PASSWORD }
    const email = ['--email', 'chefe@exemplo.test']
    await bionabio(['user', 'add', '--data', dataDir, ...email, '--name', 'Chefe', '--admin'], env)
    const first = await serve({ dataDir }, SHARE)
    expect(await first.stop('SIGTERM')).toBe(process.platform === 'win32' ? null : 0)
    const { url, pairingCode, stop, errors } = await serve({ dataDir }, SHARE)
    onTestFinished(() => stop())
    expect(url).toMatch(/^https:\/\/127\.0\.0\.1:\d+$/)
    expect(pairingCode).toMatch(/^\w{4}(-\w{4}){3}$/)
    expect(pairingCode).toBe(first.pairingCode)

    const paired = [...email, '--pairing-code', pairingCode.toLowerCase()]
    const imported = await bionabio(
      ['import', `${WORKBOOK}.xlsx`, '--mapping', `${WORKBOOK}.json`, '--server', url, ...paired],
      env,
    )
    expect(imported).toMatchObject({ code: 0, stderr: '' })
    const out = join(scratchFolder(), 'tudo.json')
    const exporting = ['export', '--format', 'json', '--out', out, '--server']
    expect((await bionabio([...exporting, new URL(url).host, ...paired], env)).code).toBe(0)
    expect(readFileSync(out, 'utf8')).toContain('Desmodus')
    expect((await bionabio([...exporting, url, ...email], env)).stderr).toContain('informe --pairing-code')

    const impostor = await startImpostor()
    const refused = await bionabio([...exporting, `https://${host}:${impostor.port}`, ...paired], env)
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('Nenhuma senha foi enviada') })
    expect(
      (await bionabio([...exporting, `http://${host}:${impostor.port}`, ...paired], env)).stderr,
    ).toContain('https://')
    await impostor.ended()
    expect(impostor.received).toEqual([])
    expect(errors()).toBe('')

    await stop()
    const unanswered = await bionabio([...exporting, new URL(url).host, ...email], env)
    expect(unanswered.stderr).toContain('informe --pairing-code')
  })

  test('leaves a damaged key as it is, and says what to do', async () => {
    const dataDir = scratchFolder()
    writeFileSync(join(dataDir, 'sharing.pem'), 'cortada')
    await expect(serve({ dataDir }, SHARE)).rejects.toThrow('está danificada')
    expect(readFileSync(join(dataDir, 'sharing.pem'), 'utf8')).toBe('cortada')
  })
})

test.each([EXAMPLE_ACCOUNT.email, EXAMPLE_PARTNER_EMAIL])(
  'a database with the example account %s is not shared',
  async (email) => {
    const server = await startTestServer()
    onTestFinished(() => server.close())
    await server.signIn({ email })
    await expect(server.share(host, 0)).rejects.toThrow('a senha deles é pública')
  },
)
