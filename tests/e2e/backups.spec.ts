import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ADMIN, expect, test } from '../support/app.ts'

test('an administrator backs up and restores, and a damaged database is restored at start', async ({
  adminApp: app,
}) => {
  const folder = join(app.folder, 'copias')
  const data = join(app.dataFolder, 'data')
  const confirmRestore = () => app.page.getByRole('dialog').getByRole('button', { name: 'Restaurar' }).click()
  const restoreNewest = async () => {
    await app.page
      .getByRole('button', { name: /^Restaurar a cópia/ })
      .first()
      .click()
    await confirmRestore()
    await expect(app.page.getByRole('link', { name: 'Login', exact: true })).toBeVisible()
    await app.waitForStatus('ready')
    await app.signIn(ADMIN)
  }
  mkdirSync(folder)

  await app.goto('/administracao/copias')
  await expect(app.page.getByText('Ainda não há nenhuma cópia de segurança.')).toBeVisible()
  await app.answerOpenDialog(folder)
  await app.page.getByRole('button', { name: 'Escolher…' }).click()
  await expect(app.page.getByLabel('Pasta das cópias')).toHaveValue(folder)
  await app.page.getByRole('button', { name: 'Fazer cópia agora' }).click()
  await expect(app.page.getByText('Última cópia boa: agora há pouco')).toBeVisible()
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/-manual\.sqlite$/)])
  await app.screenshot('backups')
  await app.checkAccessibility()

  writeFileSync(join(app.folder, 'falsa.sqlite'), 'não é um banco'.repeat(200))
  await app.answerOpenDialog(join(app.folder, 'falsa.sqlite'))
  await app.page.getByRole('button', { name: 'Restaurar de um arquivo…' }).click()
  await confirmRestore()
  await expect(app.page.getByText('não é uma cópia de segurança do BIONABIO')).toBeVisible()

  await restoreNewest()
  expect(readdirSync(join(data, 'replaced'))).toHaveLength(1)

  await app.signOut()
  expect(await app.invoke('backups.restorable')).toMatchObject({ ok: false, error: { code: 'FORBIDDEN' } })
  await app.quit()
  writeFileSync(join(data, 'bionabio.sqlite'), 'lixo'.repeat(5000))
  await app.launch()
  await expect(app.page.getByRole('heading', { name: 'O banco de dados está danificado' })).toBeVisible()
  await expect(app.page.getByRole('cell', { name: 'Manual' })).toBeVisible()
  await app.screenshot('backups-recovery')
  await app.checkAccessibility()
  await restoreNewest()
  expect(readdirSync(join(data, 'replaced'))).toHaveLength(2)
})
