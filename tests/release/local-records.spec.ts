import { join } from 'node:path'
import { ADMIN, expect, reviewInThemes, test } from '../support/app.ts'
import { bionabio, serve } from '../support/cli.ts'
import { press, seedRecord } from '../support/deposit-forms.ts'
import { importDialog } from '../support/import-dialog.ts'
import { confirmAndSignIn } from '../support/pairing.ts'

const MEMBER = { email: 'ana@laboratorio.test', password: 'Tamandua#2026' }

let lab
test.afterEach(() => lab?.stop())

test('a workstation that joins a lab brings its records along, and keeps its own database', async ({
  adminApp: app,
}) => {
  const { page } = app
  const dataDir = join(app.folder, 'lab')
  const account = ['--data', dataDir, '--email', MEMBER.email, '--name', 'Ana Fictícia']
  await bionabio(['user', 'add', ...account], { BIONABIO_PASSWORD: MEMBER.password })
  lab = await serve({ dataDir }, ['--share', '--host', '127.0.0.1', '--port', '0'])
  const { materialSampleId } = await seedRecord(app, 2)
  const tubes = async () => (await app.call('aliquots.list', { materialSampleId })).map((it) => it.tube_id)
  const labelled = await tubes()
  expect(labelled).toEqual([`${materialSampleId}-A1`, `${materialSampleId}-A2`])

  // Signing out reloads the page, so the call's answer is not waited for.
  const leaveFor = (name, args) => page.evaluate((call) => void window.bionabio.invoke(...call), [name, args])
  await leaveFor('labs.pair', { address: lab.url, code: lab.pairingCode })
  await page.getByText('O servidor deste computador mudou').waitFor()
  await confirmAndSignIn(app, MEMBER)
  const offer = page.getByText('Este computador tem registros próprios')
  await press(page, 'Trazer os registros')
  await page.getByLabel('Senha', { exact: true }).fill(MEMBER.password)
  await press(page, 'Conferir os registros')
  await expect(page.getByText('Credenciais inválidas')).toBeVisible()
  await reviewInThemes(app, 'local-records')
  await page.getByLabel('E-mail').fill(ADMIN.email)
  await page.getByLabel('Senha', { exact: true }).fill(ADMIN.password)
  await press(page, 'Conferir os registros')
  expect(await importDialog(app).importCleanly()).toContain('Alíquotas2 criados')
  await expect(offer).toBeHidden()
  expect(await tubes()).toEqual(labelled)

  await app.goto('/configuracoes')
  await expect(page.getByRole('button', { name: 'Trazer os registros' })).toBeVisible()
  await app.screenshot('settings-paired')
  await leaveFor('connection.choose', { mode: 'local' })
  await page.getByRole('heading', { name: 'Acesso ao BIONABIO' }).waitFor()
  await app.signIn(ADMIN)
  expect(await tubes()).toEqual(labelled)
})
