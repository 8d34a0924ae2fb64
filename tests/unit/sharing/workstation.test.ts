import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:https'
import { join } from 'node:path'
import { getCACertificates, setDefaultCACertificates } from 'node:tls'
import { generate } from 'selfsigned'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createApi } from '../../../electron/client/api.ts'
import { uploadAttachment } from '../../../electron/client/attachments.ts'
import { keyFingerprint } from '../../../electron/client/pairing.ts'
import { signIn } from '../../../electron/client/session.ts'
import { memoryTokenStore } from '../../../electron/client/token-store.ts'
import { parseLabAddress } from '../../../electron/domain/session/paired-lab.ts'
import { pairingCodeOf } from '../../../electron/domain/sharing/pairing-code.ts'
import { OWN_VERSIONS } from '../../../electron/domain/sharing/versions.ts'
import { diagnose } from '../../../electron/main/connection/find-lab.ts'
import { LabLink, pairWith } from '../../../electron/main/connection/lab-link.ts'
import { scratchFolder } from '../../support/scratch.ts'

test.each([
  [' LAB-01 ', 'lab-01', 8742],
  ['\\\\LAB-01', 'lab-01', 8742],
  ['lab3.exemplo.test:443', 'lab3.exemplo.test', 443],
  ['https://192.168.0.15:9000/', '192.168.0.15', 9000],
  ['192,168,0,15', '192.168.0.15', 8742],
  ['192.168.001.010', '192.168.1.10', 8742],
  ['[fd00::1]:9000', '[fd00::1]', 9000],
])('the address %j', (typed, host, port) => expect(parseLabAddress(typed)).toEqual({ ok: true, host, port }))

test.each(['192.168.0', '192.168.0.300', 'LAB 01', 'lab:0', 'lab:70000', 'ana@lab', 'lab/dados'])(
  'the address %j is refused',
  (typed) => expect(parseLabAddress(typed).message).toContain('Nome ou endereço inválido'),
)

test.each([
  ['off', ['address silent']],
  ['off', ['address nothing', 'name nothing']],
  ['silent', ['address silent', 'name silent']],
  ['firewall', ['address silent', 'announcement silent', 'name silent']],
  ['firewall', ['address nothing', 'announcement nothing']],
  ['other-key', ['address silent', 'announcement other-key']],
  ['no-network', ['address nothing'], false],
])('the trouble is %s after %j', (kind, tried, hasNetwork = true) => {
  const attempts = tried
    .map((text) => text.split(' '))
    .map(([lead, answer]) => ({ lead, answer, place: { host: '10.0.0.1', port: 8742 } }))
  const trouble = diagnose('LAB-1', attempts, hasNetwork)
  expect(trouble.kind).toBe(kind)
  expect(trouble.title + trouble.advice).toContain('LAB-1')
})

describe('a paired lab', () => {
  const newKey = () =>
    generate([{ name: 'commonName', value: 'BIONABIO' }], {
      keyType: 'ec',
      algorithm: 'sha256',
      extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
    })

  /** Answers as a lab does, and lists the requests that reach it. */
  async function labWith(key, port = 0, said = {}) {
    const heard = []
    const body = { database_id: 'a', computer: 'LAB-1', capabilities: ['imports'], ...OWN_VERSIONS, ...said }
    const server = createServer({ key: key.private, cert: key.cert }, (request, response) => {
      heard.push(request.url)
      response.end(JSON.stringify(body))
    })
    await once(server.listen(port, '127.0.0.1'), 'listening')
    const stop = () => new Promise((done) => server.close(done).closeAllConnections())
    onTestFinished(stop)
    port = server.address().port
    return { heard, stop, port, address: `127.0.0.1:${port}`, code: pairingCodeOf(keyFingerprint(key.cert)) }
  }

  async function linkTo(lab) {
    const link = new LabLink(await pairWith(lab.address, lab.code.toLowerCase()), () => undefined)
    onTestFinished(() => link.stop())
    await link.check()
    const api = createApi({ ...link.route, tokens: memoryTokenStore({ access: 'a', refresh: 'r' }) })
    return { link, api }
  }

  test('hears nothing until the code matches', async () => {
    const lab = await labWith(await newKey())
    await expect(pairWith(lab.address, 'AAAA-AAAA-AAAA-AAAA')).rejects.toThrow('não é o do computador')
    expect(lab.heard).toEqual([])
  })

  test('is named when it is off, and is used again when it is back', async () => {
    const key = await newKey()
    const lab = await labWith(key)
    const { link, api } = await linkTo(lab)
    await lab.stop()
    await expect(api.call('sharing.lab')).rejects.toMatchObject({
      code: 'SERVER_UNREACHABLE',
      message: expect.stringContaining('Ligue o computador LAB-1.'),
    })
    await labWith(key, lab.port, { computer: 'LAB-2' })
    await expect.poll(() => link.trouble, { timeout: 30_000 }).toBeNull()
    expect((await api.call('sharing.lab')).computer).toBe('LAB-2')
    expect(link.lab.computer).toBe('LAB-2')
  })

  const holder = { entity: 'host', uuid: crypto.randomUUID() }
  test.each([
    ['a password', (api) => signIn(api, 'ana@exemplo.test', 'Capivara#2026')],
    ['an upload', (api, file) => uploadAttachment(api, holder, file)],
    ['a download', (api) => api.download('attachments.content', holder)],
  ])('%s never reaches another key, though the system trusts its certificate', async (_what, send) => {
    const lab = await labWith(await newKey())
    const { link, api } = await linkTo(lab)
    const [otherKey, trusted] = [await newKey(), getCACertificates()]
    setDefaultCACertificates([otherKey.cert])
    onTestFinished(() => setDefaultCACertificates(trusted))
    await lab.stop()
    const impostor = await labWith(otherKey, lab.port)
    expect((await fetch(`https://${impostor.address}/trusted`)).ok).toBe(true)

    const file = join(scratchFolder(), 'laudo.txt')
    writeFileSync(file, 'laudo')
    await expect(send(api, file)).rejects.toThrow('A chave do computador LAB-1 mudou')
    expect([impostor.heard, link.trouble.kind]).toEqual([['/trusted'], 'other-key'])
  })

  test.each([
    [{ version: '9.0.0' }, null],
    [{ version: '9.0.0', oldest_version: '9.0.0' }, 'Atualize o BIONABIO neste computador'],
    [{ version: '0.0.1' }, 'Atualize o BIONABIO no computador LAB-1'],
  ])('that comes back as %j', async (versions, advice) => {
    const key = await newKey()
    const lab = await labWith(key)
    const { link, api } = await linkTo(lab)
    await lab.stop()
    await labWith(key, lab.port, versions)
    await link.check()
    for (const attempt of [() => api.call('sharing.lab'), () => pairWith(lab.address, lab.code)])
      if (advice) await expect(attempt()).rejects.toThrow(advice)
      else await expect(attempt()).resolves.toMatchObject({ computer: 'LAB-1' })
  })
})
