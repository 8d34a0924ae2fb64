import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ADMIN, expect, test } from '../support/app.ts'

const NEW_PASSWORD = 'Jabuti#2027'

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
  }
  const signInAfterRestore = async (accounts) => {
    await expect(app.page.getByRole('link', { name: 'Login', exact: true })).toBeVisible()
    await expect(app.page.getByText(`Cópia restaurada. As contas e as senhas ${accounts}`)).toBeVisible()
    await app.screenshot('restored-login')
    await app.signIn({ ...ADMIN, password: NEW_PASSWORD })
  }
  const undo = app.page.getByRole('button', { name: 'Voltar ao banco substituído' })
  mkdirSync(folder)

  await app.call('backups.configure', { second_disk_declined: false })
  await app.page.reload()
  await app.page.getByRole('link', { name: 'Escolher outro disco' }).waitFor()
  await app.screenshot('second-disk')
  await app.page.getByRole('link', { name: 'Escolher outro disco' }).click()
  await app.page.getByRole('button', { name: 'Manter neste disco' }).click()
  await expect(app.page.getByText('estão no mesmo disco do banco de dados')).toBeHidden()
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

  await app.call('password.change', { old_password: ADMIN.password, new_password: NEW_PASSWORD })
  await restoreNewest()
  await signInAfterRestore('continuam as atuais.')
  expect(readdirSync(join(data, 'replaced'))).toHaveLength(1)
  await app.goto('/administracao/copias')
  await expect(app.page.getByRole('cell', { name: 'Banco substituído' })).toBeVisible()
  await app.screenshot('restored')
  await app.checkAccessibility()
  await undo.click()
  await confirmRestore()
  await signInAfterRestore('continuam as atuais.')

  await app.signOut()
  expect(await app.invoke('backups.restorable')).toMatchObject({ ok: false, error: { code: 'FORBIDDEN' } })
  await app.quit()
  writeFileSync(join(data, 'bionabio.sqlite'), 'lixo'.repeat(5000))
  await app.launch()
  await expect(app.page.getByRole('heading', { name: 'O banco de dados está danificado' })).toBeVisible()
  await expect(app.page.getByRole('cell', { name: 'Manual' })).toBeVisible()
  await app.screenshot('backups-recovery')
  await app.checkAccessibility()
  await app.page
    .getByRole('row', { name: /Manual/ })
    .getByRole('button')
    .click()
  await confirmRestore()
  await signInAfterRestore('são as de')
  await expect(app.page.getByRole('button', { name: 'Voltar ao banco substituído' })).toBeHidden()
  expect(readdirSync(join(data, 'replaced'))).toHaveLength(3)
})
