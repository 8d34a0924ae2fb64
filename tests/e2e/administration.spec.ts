import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, test } from '../support/app.ts'
import { PDF } from '../support/sign-up.ts'

const BIA = { name: 'Bia Fictícia', email: 'bia@exemplo.test', password: 'Jabuti#2027' }
const PARTNER = 'Equipe parceira (exemplo)'

const button = (scope, name) => scope.getByRole('button', { name, exact: true })

async function review(app, name) {
  await app.checkAccessibility()
  await app.screenshot(`administration-${name}`)
}

async function act(app, person, action) {
  await button(app.page, `Ações para ${person}`).click()
  await app.page.getByRole('menuitem', { name: action }).click()
}

test.beforeEach(async ({ app }) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
})

test('an administrator manages people, records, groups, vocabularies and documents', async ({ app }) => {
  const { page } = app
  const dialog = page.getByRole('dialog')
  const row = (text) => page.getByRole('row').filter({ hasText: text })
  await app.call('session.lock')
  await page.getByText('A senha da conta de demonstração já está preenchida.').waitFor()
  await button(page, 'Desbloquear').click()
  await app.userMenu.waitFor()
  await app.goto('/administracao/usuarios')
  await button(page, 'Novo usuário').click()
  await dialog.getByLabel('Nome').first().fill(BIA.name)
  await dialog.getByLabel('E-mail').fill(EXAMPLE_ACCOUNT.email)
  await dialog.getByLabel('Pesquisador').check()
  await button(dialog, 'Criar usuário').click()
  await dialog.getByText('Já existe uma conta com este e-mail.').waitFor()
  await review(app, 'new-user')
  await dialog.getByLabel('E-mail').fill(BIA.email)
  await page.keyboard.press('Enter')
  await button(dialog, 'Concluir').click()
  await expect(row(BIA.name)).toContainText('Pesquisador')

  await act(app, EXAMPLE_ACCOUNT.name, 'Editar dados e papéis')
  await dialog.getByLabel('Administrador').uncheck()
  await button(dialog, 'Salvar').click()
  await dialog.getByText('Esta é a última conta de administrador ativa').waitFor()
  await dialog.getByLabel('Administrador').check()
  await dialog.getByLabel('Instituição').fill('Instituto Renomeado')
  await button(dialog, 'Salvar').click()
  await expect(app.userMenu).toContainText('Instituto Renomeado')

  const hostsOf = (name) => row(name).getByRole('cell').nth(4)
  const hosts = await hostsOf(PARTNER).innerText()
  await act(app, PARTNER, 'Transferir registros')
  await dialog.getByLabel('Novo responsável').first().click()
  await page.getByRole('option', { name: /^Bia/ }).click()
  await review(app, 'transfer')
  await button(dialog, 'Transferir').click()
  await expect(hostsOf(PARTNER)).toHaveText('0')
  await expect(hostsOf(BIA.name)).toHaveText(hosts)
  await act(app, BIA.name, 'Desativar conta')
  await button(dialog, 'Desativar').click()
  await expect(row(BIA.name)).toContainText('Desativada')
  await review(app, 'users')

  await page.getByRole('link', { name: 'Grupos de trabalho' }).click()
  await button(page, 'Novo grupo').click()
  await dialog.getByLabel('Nome do grupo').fill('Virologia')
  await dialog.getByRole('checkbox', { name: /^Bia/ }).check()
  await button(dialog, 'Salvar').click()
  await dialog.getByText('Um grupo precisa de pelo menos duas pessoas.').waitFor()
  await review(app, 'new-group')
  await dialog.getByRole('checkbox', { name: /^Administração/ }).check()
  await button(dialog, 'Salvar').click()
  await expect(row('Virologia')).toContainText('Bia Fictícia (conta desativada)')
  await review(app, 'groups')

  await page.getByRole('link', { name: 'Vocabulários' }).click()
  await page.getByLabel('Novo termo').fill('sangue')
  await page.keyboard.press('Enter')
  await page.getByText('Este termo já existe nesta lista, como "Sangue".').waitFor()
  await page.getByLabel('Novo termo').fill('Liquor')
  await page.keyboard.press('Enter')
  await button(row('Liquor'), 'Renomear').click()
  await dialog.getByRole('textbox').fill('Líquor')
  await page.keyboard.press('Enter')
  await row('Líquor').waitFor()
  await review(app, 'vocabularies')

  const [official, saved] = [join(app.folder, 'oficial.pdf'), join(app.folder, 'baixado.pdf')]
  writeFileSync(official, PDF)
  await page.getByRole('link', { name: 'Termos e regulamento' }).click()
  await app.answerOpenDialog(official)
  await button(row('Regulamento Geral'), 'Substituir').click()
  await row('oficial.pdf').waitFor()
  await review(app, 'templates')
  await app.answerSaveDialog(saved)
  await button(row('Regulamento Geral'), 'Baixar').click()
  await page.getByText('Arquivo salvo: baixado.pdf').waitFor()
  expect(readFileSync(saved)).toEqual(PDF)
})

test('an owner answers an information request from the inbox, and stays unnamed', async ({ app }) => {
  const { page } = app
  await page.emulateMedia({ colorScheme: 'dark' })
  const { results } = await app.call('records.list', {})
  const record = results.find(({ is_owner }) => is_owner)
  const { temporary_password } = await app.call('users.create', BIA)
  await app.signOut()
  await app.signIn({ email: BIA.email, password: temporary_password })
  await app.call('password.change', { old_password: temporary_password, new_password: BIA.password })
  await app.goto('/mensagens')
  await page.getByText('Nenhuma mensagem').waitFor()
  await app.call('records.requestInfo', {
    registro_id: record.id,
    message: 'Olá!\nAinda há soro desta amostra?',
  })
  await app.signOut()

  await app.signIn(EXAMPLE_ACCOUNT)
  // The example has an overdue loan, a request for samples, a permit's reminder and a notifiable finding.
  await page.getByRole('link', { name: 'Caixa de entrada: 5 não lidas' }).click()
  const request = page.getByRole('button', { name: /Solicitação de informações sobre a amostra/ })
  await request.click()
  await page.getByRole('link', { name: 'Caixa de entrada: 4 não lidas' }).waitFor()
  await expect(page.getByRole('article')).toContainText(`De ${BIA.name} · ${BIA.email}`)
  await page.getByLabel('Sua resposta').fill('Restam 200 μL.')
  await page.reload()
  await request.click()
  await expect(page.getByLabel('Sua resposta')).toHaveValue('Restam 200 μL.')
  await button(page, 'Enviar resposta').click()
  await expect(request).toContainText('Respondida')
  await review(app, 'inbox-dark')
  const finding = page.getByRole('button', { name: /achados notificáveis.*Achado notificável/ })
  await finding.click()
  await expect(finding).toContainText('Em aberto')
  await page.getByRole('link', { name: 'Abrir folha de apoio' }).click()
  await button(page, 'Registrar notificação de todos').click()
  await page.getByLabel('Quem foi notificado').fill('Vigilância Fictícia')
  await button(page, 'Confirmar').click()
  await expect(page.getByText('A notificar', { exact: true })).toHaveCount(0)
  await app.goto('/mensagens')
  await expect(finding).not.toContainText('Em aberto')
  await app.signOut()

  await page.emulateMedia({ colorScheme: 'light' })
  await app.signIn(BIA)
  await page.getByRole('link', { name: 'Caixa de entrada: 1 não lida' }).click()
  const answer = page.getByRole('button', { name: /^Resposta:/ })
  await answer.waitFor()
  await review(app, 'inbox-unread')
  await answer.click()
  await expect(page.getByRole('article')).toContainText('Restam 200 μL.')
  for (const secret of [EXAMPLE_ACCOUNT.name, EXAMPLE_ACCOUNT.email])
    await expect(page.locator('body')).not.toContainText(secret)
  await page.getByRole('link', { name: 'Ver registro' }).click()
  await page.waitForURL(new RegExp(`registro=${record.id}`))
})
