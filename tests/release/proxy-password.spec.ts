import { randomBytes } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { generate } from 'selfsigned'
import { ADMIN, expect, test } from '../support/app.ts'
import { HOST } from '../support/base-record.ts'
import { bionabio } from '../support/cli.ts'
import { press } from '../support/deposit-forms.ts'
import { startPasswordProxy } from '../support/password-proxy.ts'

/** No such name exists, so nothing can reach the lab but through the proxy. */
const LAB = 'laboratorio.test'

test('a proxy gets its password from the window once, for calls, uploads and downloads', async ({
  launch,
  labServer,
}) => {
  await labServer.addUser(ADMIN)
  const { cert, private: key } = await generate([{ name: 'commonName', value: LAB }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'subjectAltName', altNames: [{ type: 2, value: LAB }] },
    ],
  })
  const proxy = await startPasswordProxy(Number(new URL(labServer.url).port), 'joão:Rede#1', { cert, key })
  const app = await launch({ switches: [`--proxy-server=${proxy.address}`] })
  const dialog = () => app.page.getByRole('dialog', { name: 'Senha do proxy da rede' })
  async function answer(password) {
    await dialog().getByLabel('Usuário do proxy').fill('joão')
    await dialog().getByLabel('Senha do proxy', { exact: true }).fill(password)
    await press(dialog(), 'Usar esta senha')
  }
  async function expectFileToTravel(id) {
    const host = { entity: 'host', uuid: crypto.randomUUID() }
    await app.call('changes.save', { changes: [{ ...host, values: { ...HOST, other_catalog_numbers: id } }] })
    const [sent, saved] = ['leituras.zip', `${id}.zip`].map((name) => join(app.folder, name))
    writeFileSync(sent, randomBytes(3 * 2 ** 20))
    await app.answerOpenDialog(sent)
    const [{ id: fileId }] = await app.call('attachmentFiles.choose')
    // Each transfer then has to open a connection of its own.
    proxy.hangUp()
    const { uuid, name } = await app.call('attachmentFiles.upload', { ...host, fileId })
    proxy.hangUp()
    await app.answerSaveDialog(saved)
    await app.call('attachmentFiles.save', { uuid, name })
    expect(readFileSync(saved).equals(readFileSync(sent))).toBe(true)
  }

  await test.step('at the first run, over HTTPS', async () => {
    await app.electron.evaluate(
      ({ session }, trusted) => {
        session
          .fromPartition('api', { cache: false })
          .setCertificateVerifyProc(({ certificate }, verdict) =>
            verdict(certificate.data.replace(/\s/g, '') === trusted ? 0 : -2),
          )
      },
      cert.replace(/\s/g, ''),
    )
    const stopped = await app.invoke('connection.test', { url: `https://${LAB}` })
    expect(stopped.error.message).toContain('O proxy da rede pede usuário e senha')
    await answer('errada')
    await expect(dialog().getByRole('alert')).toHaveText('O proxy recusou o usuário ou a senha.')
    await app.screenshot('proxy-dialog')
    await app.checkAccessibility()
    expect(app.keychainSecrets(' proxy')).toEqual([])
    await answer('Rede#1')
    await expect(dialog()).toBeHidden()
    await app.connectTo(`https://${LAB}`)
    await app.signIn(ADMIN)
    await expectFileToTravel('P-1')
  })

  await test.step('it outlasts a sign-out and a restart, in the keychain alone', async () => {
    await app.signOut()
    await app.call('connection.choose', { mode: 'remote', url: `http://${LAB}`, allowInsecure: true })
    await app.restart()
    await app.waitForStatus('ready')
    await app.page.evaluate((account) => window.bionabio.invoke('session.signIn', account), {
      ...ADMIN,
      confirmedServer: `http://${LAB}`,
    })
    await app.userMenu.waitFor()
    await expectFileToTravel('P-2')
    expect(app.keychainSecrets(' proxy')).toEqual([expect.stringContaining('Rede#1')])
    expect(readFileSync(join(app.dataFolder, 'settings.json'), 'utf8') + app.log()).not.toContain('Rede#1')
  })

  await test.step('a changed password is asked for at the lock screen, and the old one is dropped', async () => {
    await app.page.keyboard.press('Control+l')
    await app.page.getByRole('heading', { name: 'Sessão bloqueada' }).waitFor()
    proxy.login = 'joão:Rede#2'
    await app.call('connection.retry')
    await app.page.getByText('O proxy da rede recusou a senha guardada').waitFor()
    await app.screenshot('proxy-notice')
    const refusals = proxy.refused.length
    await app.call('connection.retry')
    expect(proxy.refused).toHaveLength(refusals)
    await press(app.page, 'Informar a senha')
    await answer('Rede#2')
    await app.waitForStatus('ready')
    await app.page.getByPlaceholder('Digite sua senha').fill(ADMIN.password)
    await press(app.page, 'Desbloquear')
    await app.userMenu.waitFor()
  })

  await test.step('Configurações forgets it', async () => {
    await app.goto('/configuracoes')
    await app.page.getByText(`passa por ${proxy.address} com o usuário joão`).waitFor()
    await app.screenshot('proxy-settings')
    await press(app.page, 'Esquecer a senha')
    await app.page.getByText('A senha do proxy foi apagada deste computador.').waitFor()
    expect(app.keychainSecrets(' proxy')).toEqual([])
    await app.call('connection.retry')
    await app.page.getByText('O proxy da rede pede uma senha').waitFor()
  })

  await test.step('the command takes its proxy from the environment', async () => {
    const authority = join(app.folder, 'lab.pem')
    writeFileSync(authority, cert)
    const out = join(app.folder, 'dados.json')
    const { stderr } = await bionabio(
      ['export', '--server', `https://${LAB}`, '--email', ADMIN.email, '--format', 'json', '--out', out],
      {
        BIONABIO_PASSWORD: ADMIN.password,
        NODE_EXTRA_CA_CERTS: authority,
        NODE_USE_ENV_PROXY: '1',
        https_proxy: `http://${encodeURIComponent('joão')}:Rede%232@${proxy.address}`,
      },
    )
    expect(stderr).not.toContain('Erro')
    expect(readFileSync(out, 'utf8')).toContain('P-2')
  })
  await app.quit()
  proxy.close()
})
