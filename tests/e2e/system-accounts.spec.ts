import { mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ADMIN, expect, test } from '../support/app.ts'

const HOST = {
  institution_code: 'INST',
  scientific_name: 'Desmodus rotundus',
  sex: 'F',
  state_province: 'SP',
  municipality: 'Mairiporã',
  event_date: '2024-03-05',
}

let root

test.beforeAll(() => void (root = mkdtempSync(join(tmpdir(), 'bionabio-computer-'))))
test.afterAll(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }))

test("a second system account is told where the database is, and works in it once it is the computer's", async ({
  launch,
}) => {
  const env = { BIONABIO_COMPUTER_FOLDER: join(root, 'BIONABIO-dados') }
  const before = await launch({ dataFolder: join(root, 'ana') })
  await before.call('connection.choose', { mode: 'local' })
  await expect(before.page.getByText('Só esta conta do sistema abrirá este banco de dados')).toBeVisible()
  await before.screenshot('accounts-first-admin')
  await before.setUpAdmin()
  const host = await before.call('hosts.save', { values: HOST })
  await before.quit()

  const first = await launch({ dataFolder: join(root, 'ana'), env })
  await first.waitForStatus('ready')
  // Both apps run as one user here, and an account passes over its own note.
  const [note] = readdirSync(env.BIONABIO_COMPUTER_FOLDER)
  const noteOfAna = join(env.BIONABIO_COMPUTER_FOLDER, 'kept-by-ana')
  renameSync(join(env.BIONABIO_COMPUTER_FOLDER, note), noteOfAna)

  const second = await launch({ env })
  await second.page.getByRole('button', { name: 'Continuar' }).click()
  await expect(second.page.getByText('está na conta "ana" do sistema')).toBeVisible()
  await expect(second.page.getByRole('button', { name: 'Começar um banco vazio' })).toBeVisible()
  await second.screenshot('accounts-told')

  await first.goto('/configuracoes')
  await expect(first.page.getByText(join(root, 'ana', 'data'))).toBeVisible()
  await first.screenshot('accounts-own')
  await first.page.getByRole('button', { name: 'Liberar para todas as contas' }).click()
  await first.screenshot('accounts-question')
  // The note that the move takes away, under the name that this user's app looks for.
  renameSync(noteOfAna, join(env.BIONABIO_COMPUTER_FOLDER, note))
  await first.page.getByRole('button', { name: 'Confirmar' }).click()
  await expect(first.page.getByText('foi liberado para todas as contas')).toBeVisible()
  await first.waitForStatus('ready')
  await expect(first.page.getByText('abrem este mesmo banco de dados')).toBeVisible()
  await first.checkAccessibility()
  await first.screenshot('accounts-all')

  await second.page.getByRole('button', { name: 'Tentar novamente' }).click()
  await second.waitForStatus('ready')
  await second.signIn(ADMIN)
  const later = await second.call('hosts.save', { values: HOST })
  for (const [app, { id, catalog_number }] of [
    [second, host],
    [first, later],
  ])
    expect(await app.call('hosts.read', { id })).toMatchObject({ catalog_number })
})
