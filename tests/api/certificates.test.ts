import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { bionabio, CLI, serve } from '../support/cli.ts'
import { privateCertificate } from '../support/private-certificate.ts'
import { seedRecord } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { apiClient, PASSWORD, startTestServer } from '../support/server.ts'
import { startSmtpServer } from '../support/smtp.ts'

// On Linux the system's store is the file that SSL_CERT_FILE names. Elsewhere a test would have to install into it.
const WAYS = ['NODE_EXTRA_CA_CERTS', ...(process.platform === 'linux' ? ['SSL_CERT_FILE'] : [])]

test.each(WAYS)('mail trusts an authority in %s', async (variable) => {
  const { tls, file } = await privateCertificate(scratchFolder())
  const smtp = await startSmtpServer({ ...tls, disabledCommands: [] })
  const lab = await startTestServer()
  const admin = await lab.signIn({ is_staff: true })
  const served = await serve(lab.database, ['--port', '0'], CLI, [], { [variable]: file })
  onTestFinished(() => served.stop().then(() => Promise.all([smtp.close(), lab.close()])))
  const attempt = (client) =>
    client.post('/api/ext/admin/smtp/test/', { ...smtp.settings, security: 'starttls' })

  expect((await attempt(admin)).body.detail).toContain('certificado')
  expect((await attempt(apiClient(served.url, admin.access))).body).toEqual({ sent_to: admin.user.email })
})

test('the command trusts those authorities, and no other', async () => {
  const { tls, file } = await privateCertificate(scratchFolder())
  const lab = await startTestServer({ tls })
  onTestFinished(lab.close)
  const owner = await lab.signIn()
  await seedRecord(lab, owner)
  const out = join(scratchFolder(), 'dados.json')
  const args = ['export', '--server', lab.url, '--email', owner.user.email, '--format', 'json', '--out', out]
  const run = (env) => bionabio(args, { BIONABIO_PASSWORD: PASSWORD, ...env })

  expect((await run({})).stderr).toContain('não confia no certificado')
  for (const variable of WAYS) {
    rmSync(out, { force: true })
    expect(await run({ [variable]: file })).toMatchObject({ code: 0 })
    expect(readFileSync(out, 'utf8')).toContain('Desmodus rotundus')
  }
})
