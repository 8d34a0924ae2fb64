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
  await app.signIn(ADMIN)

  await test.step('a page that fails to draw leaves the shell, a log entry and a way back', async () => {
    await app.goto('/configuracoes')
    await expect(app.page.getByText('Banco de dados deste computador')).toBeVisible()
    // The page calls it to write its counts.
    await app.page.evaluate(() => {
      Object.defineProperty(Number, 'isSafeInteger', {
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
