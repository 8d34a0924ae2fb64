import { randomBytes } from 'node:crypto'
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ADMIN, expect, reviewInThemes, test } from '../support/app.ts'
import { bionabio, CLI, serve } from '../support/cli.ts'
import { BIRD } from '../support/deposit-animals.ts'
import { expectShown, fill, formOf, press } from '../support/deposit-forms.ts'
import { confirmAndSignIn, enterPairingCode, LAB_CHOICE } from '../support/pairing.ts'
import { declineSecondDisk } from '../support/second-disk.ts'

const servers = []
test.afterEach(() => Promise.all(servers.splice(0).map((server) => server.stop())))

async function shareOn(computer, dataDir) {
  servers.push(await serve({ dataDir }, ['--share'], CLI, computer.prefix))
  return servers.at(-1)
}

test('a workstation keeps to its lab through a firewall, a cut cable, new addresses and a move', async ({
  network,
  launch,
}) => {
  const lab = await network.addComputer('LAB-1')
  const bench = await network.addComputer('BANCADA')
  const spare = await network.addComputer('LAB-2')
  const app = await launch(bench.app())
  const dataDir = join(app.folder, 'lab')
  declineSecondDisk(dataDir)
  const account = ['--data', dataDir, '--email', ADMIN.email, '--name', ADMIN.name, '--admin']
  await bionabio(['user', 'add', ...account], { BIONABIO_PASSWORD: ADMIN.password })
  let server = await shareOn(lab, dataDir)

  const shown = (text) => expect(app.page.getByText(text).first()).toBeVisible({ timeout: 60_000 })
  const connection = async () => (await app.call('app.state')).connection
  const backAt = ({ address }) =>
    expect.poll(connection, { timeout: 60_000 }).toMatchObject({ status: 'ready', lab: { address } })
  const hosts = () => app.call('hosts.search', { search: '' })
  const form = () => formOf(app.page, 'Hospedeiro')

  await test.step('the lab is listed; a firewall and a wrong code are told apart', async () => {
    await app.page.getByRole('radio', { name: LAB_CHOICE }).click()
    await expect(app.page.getByRole('radio', { name: `LAB-1 · ${lab.address}` })).toBeChecked()
    await app.screenshot('lab-found')
    lab.firewall(true)
    await enterPairingCode(app, server.pairingCode)
    await shown('O computador LAB-1 aparece na rede, mas não aceita a conexão.')
    await reviewInThemes(app, 'pairing-firewall')
    await press(app.page, 'Como liberar o firewall')
    await shown('TCP 8742')
    await reviewInThemes(app, 'firewall-help')
    await app.page.keyboard.press('Escape')
    lab.firewall(false)

    await enterPairingCode(app, 'AAAA-AAAA-AAAA-AAAA')
    await shown('O código de pareamento não é o do computador')
    await app.screenshot('wrong-code')
    expect((await connection()).status).toBe('unset')
    await enterPairingCode(app, server.pairingCode.toLowerCase().replaceAll('-', ' '))
    await shown(`Dados do computador LAB-1 (${lab.address})`)
    await app.signIn(ADMIN)
  })

  await test.step('the cable is cut during a save: nothing is lost, and nothing is saved twice', async () => {
    await app.goto('/hospedeiro')
    await fill(form(), { institution_code: 'UFX', ...BIRD.host })
    // The request arrives and is applied. Its answer never comes back.
    await hosts()
    lab.firewall(true)
    await press(app.page, 'Salvar Hospedeiro')
    await shown('O firewall dele deve estar bloqueando o BIONABIO.')
    await app.screenshot('lab-firewall')
    lab.unplug()
    lab.firewall(false)
    await shown('Ligue o computador LAB-1.')
    await app.screenshot('lab-off')
    await expectShown(form(), BIRD.host)
    lab.plug()
    await backAt(lab)
    await expect(form().getByRole('alert')).toHaveText('A conexão voltou. Salve de novo.')
    expect(await hosts()).toHaveLength(1)
    await press(app.page, 'Salvar Hospedeiro')
    await expect(app.page.getByRole('tab', { name: 'Amostragem' })).toHaveAttribute('aria-selected', 'true')
    expect(await hosts()).toHaveLength(1)
    await fill(formOf(app.page, 'Amostra'), { recorded_by: 'Caio Fictício' })
  })

  await test.step('the lock screen names a lab that is off, and opens on the same form once it is on', async () => {
    const lock = app.page.locator('#lock')
    const unlock = async () => {
      await lock.getByPlaceholder('Digite sua senha').fill(ADMIN.password)
      await press(lock, 'Desbloquear')
    }
    await app.call('session.lock')
    lab.firewall(true)
    await expect(lock.getByRole('status')).toContainText('TCP 8742', { timeout: 60_000 })
    await app.screenshot('lock-firewall')
    await expect(lock.getByRole('main')).toBeInViewport({ ratio: 1 })
    lab.firewall(false)
    await server.stop('SIGTERM')
    await expect(lock.getByRole('status')).toContainText('Ligue o computador LAB-1.', { timeout: 60_000 })
    await unlock()
    await expect(lock.getByPlaceholder('Digite sua senha')).toHaveValue('')
    await reviewInThemes(app, 'lock-lab-off')
    server = await shareOn(lab, dataDir)
    await expect(lock).not.toContainText('Ligue o computador', { timeout: 60_000 })
    await unlock()
    await expectShown(formOf(app.page, 'Amostra'), { recorded_by: 'Caio Fictício' })
  })

  await test.step('Configurações lists the lab too', async () => {
    await app.goto('/configuracoes')
    await press(app.page, 'Alterar')
    await expect(app.page.getByRole('radio', { name: `LAB-1 · ${lab.address}` })).toBeChecked()
    await app.screenshot('settings-labs')
    await app.page.keyboard.press('Escape')
  })

  await test.step('its backups are restored there, and not by a command', async () => {
    await app.goto('/administracao/copias')
    await shown('As cópias ficam no computador LAB-1.')
    await expect(app.page.getByLabel('Pasta das cópias')).toBeDisabled()
    await app.screenshot('backups-paired')
  })

  await test.step('a new address is found by the announcement, and files go there and back', async () => {
    lab.moveTo(50)
    await backAt(lab)
    const [{ uuid }] = await hosts()
    const [sent, saved] = ['leituras.zip', 'de volta.zip'].map((name) => join(app.folder, name))
    writeFileSync(sent, randomBytes(8 * 2 ** 20))
    await app.answerOpenDialog(sent)
    const [{ id: fileId }] = await app.call('attachmentFiles.choose')
    const attachment = await app.call('attachmentFiles.upload', { fileId, entity: 'host', uuid })
    await app.answerSaveDialog(saved)
    await app.call('attachmentFiles.save', attachment)
    expect(readFileSync(saved).equals(readFileSync(sent))).toBe(true)
  })

  await test.step('with no multicast, another is found by the name, and the sign-in outlasts a restart', async () => {
    bench.blockMulticast()
    await app.quit()
    lab.moveTo(51)
    network.resolveNames(lab)
    await app.launch()
    await backAt(lab)
    await expect(app.userMenu).toContainText(ADMIN.name)
    expect(await hosts()).toHaveLength(1)
  })

  await test.step('with no name either, a typed address is enough', async () => {
    network.resolveNames()
    lab.moveTo(52)
    await app.page.getByRole('button', { name: 'Informar outro endereço' }).click({ timeout: 60_000 })
    await shown('Nenhum até agora.')
    await app.page.getByLabel('Nome ou endereço').fill(lab.address)
    await app.screenshot('another-address')
    await press(app.page, 'Conectar')
    await backAt(lab)
    expect(await hosts()).toHaveLength(1)
  })

  await test.step('the same database under another key, at the same address, is an impostor', async () => {
    await server.stop('SIGTERM')
    const copy = join(app.folder, 'moved')
    cpSync(dataDir, copy, { recursive: true })
    rmSync(join(copy, 'sharing.pem'))
    lab.moveTo(53)
    spare.moveTo(52)
    server = await shareOn(spare, copy)
    await shown('A chave do computador LAB-1 mudou, e a conexão foi interrompida.')
    await reviewInThemes(app, 'other-key')
    // It holds this person's sign-in, and would have answered.
    await expect(hosts()).rejects.toThrow('A chave do computador LAB-1 mudou')
  })

  await test.step('until it is paired: each person confirms it, and finds their drafts', async () => {
    await press(app.page, 'Parear de novo')
    await app.page.getByLabel('Nome ou endereço').fill(spare.address)
    await app.screenshot('pair-again')
    await enterPairingCode(app, server.pairingCode)
    await shown('era usado o computador LAB-1')
    await confirmAndSignIn(app, ADMIN)
    await app.goto('/hospedeiro')
    await app.page.getByRole('button', { name: /^Rascunhos/ }).click()
    await press(app.page.getByRole('row', { name: /Nova amostra/ }), 'Retomar')
    await expectShown(formOf(app.page, 'Amostra'), { recorded_by: 'Caio Fictício' })
  })
  expect(app.log()).not.toContain('[error]')
})
