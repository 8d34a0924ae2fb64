import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { ADMIN, expect, test } from '../support/app.ts'

test('the first run creates an administrator, who is still signed in after a restart', async ({ app }) => {
  await expect(app.page.getByRole('heading', { name: 'Boas-vindas ao BIONABIO' })).toBeVisible()
  await app.screenshot('first-run')
  await app.checkAccessibility()
  await app.page.getByRole('button', { name: 'Continuar' }).click()

  const create = app.page.getByRole('button', { name: 'Criar administrador' })
  await app.page.getByLabel('Nome').fill(ADMIN.name)
  await app.page.getByLabel('E-mail').fill(ADMIN.email)
  await app.page.getByLabel('Instituição').fill(ADMIN.institution)
  await app.page.getByLabel(/^Senha/).fill('curta')
  await create.click()
  await expect(app.page.getByText('A senha deve ter pelo menos 8 caracteres')).toBeVisible()
  await expect(app.page.getByText('As senhas não coincidem')).toBeVisible()
  await app.screenshot('first-admin')
  await app.checkAccessibility()
  await app.page.getByLabel(/^Senha/).fill(ADMIN.password)
  await app.page.getByLabel('Confirmar senha').fill(ADMIN.password)
  await create.click()
  const shownCode = () =>
    app.page
      .getByRole('dialog')
      .getByText(/^\w{5}(-\w{5}){3}$/)
      .innerText()
  const putAway = () => app.page.getByRole('button', { name: 'Já guardei o código' }).click()
  const code = await shownCode()
  await app.screenshot('recovery-code')
  await app.checkAccessibility()
  const sheet = join(app.folder, 'codigo.pdf')
  await app.answerSaveDialog(sheet)
  await app.page.getByRole('button', { name: 'Salvar em PDF…' }).click()
  await expect(() =>
    expect(String(execFileSync('pdftotext', [sheet, '-'], { stdio: 'pipe' }))).toContain(code),
  ).toPass()
  await putAway()
  await expect(app.userMenu).toContainText(ADMIN.institution)

  await app.restart()
  await expect(app.userMenu).toContainText(ADMIN.name)
  expect(app.keychainSecrets()).toHaveLength(2)
  expect(app.log()).not.toContain('[error]')

  await app.goto('/configuracoes')
  await expect(app.page.getByText('Banco de dados deste computador')).toBeVisible()
  await app.screenshot('settings')
  await app.checkAccessibility()
  await app.page.getByText('Escuro').click()
  await expect(app.page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark')
  await app.screenshot('settings-dark')
  await app.checkAccessibility()

  await app.signOut()
  await app.screenshot('login-dark')
  await app.checkAccessibility()

  await test.step('the sole administrator gets back in with the recovery code, and gets a new one', async () => {
    const { page } = app
    await page.getByRole('link', { name: 'Esqueceu sua senha?' }).click()
    await page.getByRole('link', { name: 'Use seu código de recuperação' }).click()
    const submit = () => page.getByRole('button', { name: 'Redefinir senha' }).click()
    await page.getByLabel('Código de recuperação').fill('AAAAA')
    await page.getByLabel('E-mail').fill(ADMIN.email)
    await page.getByLabel('Nova senha', { exact: true }).fill('Jabuti#2027')
    await page.getByLabel('Confirmar nova senha').fill('Jabuti#2027')
    await submit()
    await expect(page.getByText('Este código não vale para este e-mail.')).toBeVisible()
    await app.screenshot('recovery-page')
    await app.checkAccessibility()
    await page.getByLabel('Código de recuperação').fill(code)
    await submit()
    const second = await shownCode()
    await putAway()

    await app.userMenu.click()
    await page.getByRole('menuitem', { name: 'Código de recuperação' }).click()
    await page.getByLabel('Senha atual').fill('Jabuti#2027')
    await app.screenshot('recovery-code-request')
    await page.getByRole('button', { name: 'Gerar código' }).click()
    expect(new Set([code, second, await shownCode()]).size).toBe(3)
    await putAway()
  })

  await test.step('a page that fails to draw leaves the shell, a log entry and a way back', async () => {
    await app.goto('/configuracoes')
    await expect(app.page.getByText('Banco de dados deste computador')).toBeVisible()
    // The page calls it to write its counts.
    await app.page.evaluate(() => {
      Object.defineProperty(Number.prototype, 'toLocaleString', {
        get() {
          throw new Error('falha simulada')
        },
      })
    })
    await app.goto('/registros')
    const crash = app.page.getByRole('heading', { name: 'Esta tela encontrou um problema' })
    await expect(crash).toBeVisible()
    await expect(app.userMenu).toBeVisible()
    await app.screenshot('crash')
    await app.checkAccessibility()
    await expect.poll(() => app.log()).toContain('falha simulada')
    await app.page.getByRole('button', { name: 'Recarregar' }).click()
    await expect(app.page.getByRole('heading', { name: 'Meus Registros' })).toBeVisible()
    app.problems = app.problems.filter((problem) => !problem.includes('falha simulada'))
  })
})
