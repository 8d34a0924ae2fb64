import { ADMIN, expect, test } from '../support/app.ts'
import { BASE_ACCOUNT, startTokenServer } from '../support/token-server.ts'

test('connecting to a server, signing in, being guarded and expiring', async ({ app, labServer }) => {
  const { page } = app
  const other = await startTokenServer()
  const email = page.getByPlaceholder('Digite seu email')
  const password = page.getByPlaceholder('Digite sua senha')
  const address = page.getByLabel('Endereço do servidor')
  const testConnection = page.getByRole('button', { name: 'Testar conexão' })
  const recognised = page.getByLabel('Reconheço o novo endereço')
  await labServer.addUser(ADMIN)

  await test.step('plain HTTP to another machine needs a warned choice', async () => {
    await page.getByRole('radio', { name: /Conectar a um servidor/ }).click()
    await address.fill('http://laboratorio.invalid:8000')
    await expect(page.getByText('Conexão sem criptografia')).toBeVisible()
    await expect(page.getByRole('button', { name: 'Continuar' })).toBeDisabled()
    await app.screenshot('first-run-http')
    await app.checkAccessibility()
    await page.getByLabel('Entendo o risco').check()
    await expect(page.getByRole('button', { name: 'Continuar' })).toBeEnabled()
    const unwarned = await app.invoke('connection.choose', {
      mode: 'remote',
      url: 'http://laboratorio.invalid',
    })
    expect(unwarned.error.code).toBe('INSECURE_ADDRESS')
  })

  await test.step('the connection test tells a server from any other address', async () => {
    await address.fill(`${other.url}/outro-site`)
    await testConnection.click()
    await expect(page.getByRole('alert')).toContainText('não é um servidor BIONABIO')
    await address.fill(labServer.url.replace('http:', 'https:'))
    await testConnection.click()
    await expect(page.getByRole('alert')).toContainText('conexão segura')
    await address.fill(labServer.url)
    await testConnection.click()
    await expect(page.getByText('Conexão bem-sucedida. Servidor BIONABIO')).toBeVisible()
    await page.getByRole('button', { name: 'Continuar' }).click()
  })

  await test.step('a wrong password is explained until a field is edited', async () => {
    await email.fill(ADMIN.email)
    await password.fill('Errada#123')
    await password.press('Enter')
    await expect(page.getByRole('alert')).toHaveText('Credenciais inválidas. Verifique seu usuário e senha.')
    await expect(password).toBeFocused()
    await app.screenshot('login-error')
    await app.checkAccessibility()
    await password.fill(ADMIN.password)
    await expect(page.getByRole('alert')).toBeHidden()
    await password.press('Enter')
    await expect(page).toHaveURL(/#\/registros$/)
  })

  await test.step('a member is kept from the administration, and has no forced password change', async () => {
    await app.goto('/administracao')
    await expect(page.getByText('Acesso negado')).toBeVisible()
    await app.goto('/redefinicao-senha')
    await expect(page).toHaveURL(/#\/registros$/)
  })

  await test.step("one server's tokens never reach another", async () => {
    await expect.poll(() => app.keychainSecrets()).toHaveLength(2)
    const secrets = app.keychainSecrets()
    await app.goto('/configuracoes')
    await page.getByRole('button', { name: 'Alterar', exact: true }).click()
    await address.fill(other.url)
    await page.getByRole('button', { name: 'Aplicar' }).click()
    await expect(page.getByText(`Servidor ${other.url}`, { exact: true })).toBeVisible()
    await email.fill(BASE_ACCOUNT.email)
    await expect(page.getByRole('alert')).toContainText(`era usado ${labServer.url}`)
    await expect(page.getByLabel('Senha', { exact: true })).not.toBeEditable()
    expect((await app.invoke('session.signIn', BASE_ACCOUNT)).error.code).toBe('SERVER_UNCONFIRMED')
    expect(JSON.stringify(other.seen)).not.toContain(BASE_ACCOUNT.password)
    await app.screenshot('login-server-changed')
    await app.checkAccessibility()
    await recognised.check()
    await password.fill(BASE_ACCOUNT.password)
    await password.press('Enter')
    await app.userMenu.waitFor()
    for (const secret of secrets) expect(JSON.stringify(other.seen)).not.toContain(secret)
    await expect.poll(() => app.keychainSecrets().sort()).toEqual(['access-1', 'refresh-1'])
  })

  await test.step('the lock screen sends no other password than the one that confirmed the server', async () => {
    // One byte tells them apart, so one password in 256 passes for the first.
    await app.call('session.lock')
    await expect(async () => {
      const typed = `Outra#${Date.now()}`
      await password.fill(typed)
      await password.press('Enter')
      await expect(recognised).toBeVisible()
      expect(JSON.stringify(other.seen)).not.toContain(typed)
    }).toPass()
    await app.screenshot('lock-server-changed')
    await recognised.check()
    await password.fill(BASE_ACCOUNT.password)
    await password.press('Enter')
    await expect(app.userMenu).toBeVisible()
  })

  await test.step('a refused refresh clears the session and returns to the sign-in page', async () => {
    other.routes['/api/hospedeiros-taxonomia/search/'] = () => [401, {}]
    other.revokeAll()
    await page.evaluate(() => void window.bionabio.invoke('taxonomy.search', { query: 'Desmodus' }))
    await expect(page.getByText('Sessão expirada. Faça login novamente.')).toBeVisible()
    await expect.poll(() => app.keychainSecrets()).toEqual([])
    await app.goto('/hospedeiro')
    await expect(page).toHaveURL(/#\/login$/)
  })

  await test.step('a flagged user is confined to the password change', async () => {
    other.account.must_change_password = true
    await app.signIn(BASE_ACCOUNT)
    await expect(page).toHaveURL(/#\/redefinicao-senha$/)
    await page.getByRole('link', { name: 'Configurações' }).click()
    await expect(page).toHaveURL(/#\/redefinicao-senha$/)
    await expect(page.getByRole('link', { name: 'Banco de Amostras' })).toBeHidden()
  })
  await other.close()
})
