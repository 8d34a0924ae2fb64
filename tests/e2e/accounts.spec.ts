import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ADMIN, expect, test } from '../support/app.ts'
import { PDF } from '../support/sign-up.ts'
import { startSmtpServer } from '../support/smtp.ts'
import { BASE_ACCOUNT, startTokenServer } from '../support/token-server.ts'

const NEWCOMER = { name: 'Joana Fictícia', email: 'joana@exemplo.test' }
const NEW_PASSWORD = 'Jabuti#2027'

const button = (scope, name) => scope.getByRole('button', { name, exact: true })
const heading = (app, name) => app.page.getByRole('heading', { name, exact: true })

async function review(app, name) {
  await app.checkAccessibility()
  await app.screenshot(`accounts-${name}`)
}

async function attach(app, title, content) {
  const path = join(app.folder, `${title}.pdf`)
  writeFileSync(path, content)
  await app.answerOpenDialog(path)
  const field = app.page.getByRole('group', { name: title })
  await field.getByRole('button', { name: /Anexar|Trocar/ }).click()
  return field
}

async function fillSignUp(app) {
  await app.page.getByLabel('Nome completo').fill(NEWCOMER.name)
  await app.page.getByLabel('E-mail').fill(NEWCOMER.email)
  for (const title of ['Termo de Adesão', 'Termo de Cessão de Dados'])
    await expect(await attach(app, title, PDF)).toContainText(`${title}.pdf`)
}

async function typeNewPassword(app, password, confirmation = password) {
  await app.page.getByLabel('Nova senha', { exact: true }).fill(password)
  await app.page.getByLabel('Confirmar nova senha').fill(confirmation)
  await app.page.keyboard.press('Enter')
}

async function forgetPassword(app, email) {
  await app.goto('/alterar-senha')
  await heading(app, 'Esqueceu sua senha?').waitFor()
  await app.page.getByLabel('E-mail').fill(email)
  await button(app.page, 'Recuperar acesso').click()
}

async function takeTemporaryPassword(app) {
  const dialog = app.page.getByRole('dialog', { name: 'Senha temporária', exact: true })
  const password = await dialog.locator('pre').innerText()
  await review(app, 'credentials')
  await button(dialog, 'Concluir').click()
  return password
}

test('a visitor signs up, is approved, and must change the temporary password', async ({ adminApp: app }) => {
  const opened = await app.captureShell()
  await app.signOut()
  await app.page.getByRole('link', { name: 'solicite seu cadastro aqui' }).click()
  await button(app.page, 'Enviar solicitação').click()
  await expect(app.page.getByRole('alert')).toHaveText(
    'Por favor, preencha todos os campos e anexe os 2 documentos assinados.',
  )

  const template = join(app.folder, 'modelo.docx')
  await app.answerSaveDialog(template)
  await button(app.page, 'Baixar modelo').first().click()
  await app.page.getByText('Arquivo salvo: modelo.docx').waitFor()
  expect(await app.suggestedName()).toBe('Termo de Adesão.docx')
  await button(app.page, 'abra o Regulamento Geral').click()
  await expect.poll(opened).toEqual([expect.stringMatching(/Regulamento Geral\.docx$/)])

  await expect(await attach(app, 'Termo de Adesão', 'só o nome é de PDF')).toContainText(
    'Apenas arquivos PDF, DOC ou DOCX são permitidos.',
  )
  await expect(
    await attach(app, 'Termo de Cessão de Dados', Buffer.concat([PDF], 10 * 2 ** 20 + 1)),
  ).toContainText('O arquivo deve ter no máximo 10MB.')
  await review(app, 'sign-up')
  await fillSignUp(app)
  await button(app.page, 'Enviar solicitação').click()
  await heading(app, 'Solicitação enviada!').waitFor()
  await app.page.getByText('Este servidor não envia e-mails').waitFor()

  await app.signIn(ADMIN)
  await app.page.getByRole('link', { name: 'Caixa de entrada: 1 não lida' }).click()
  await app.page.getByRole('button', { name: /Solicitação de cadastro de Joana/ }).click()
  await app.page.getByRole('link', { name: 'Analisar solicitação' }).click()
  await button(app.page, 'Abrir o Termo de Adesão').click()
  await expect.poll(async () => (await opened()).length).toBe(2)
  const copy = (await opened())[1]
  expect(readFileSync(copy)).toEqual(PDF)
  await review(app, 'queue')
  await button(app.page, 'Aprovar').click()
  await button(app.page.getByRole('dialog'), 'Aprovar').click()
  const temporary = await takeTemporaryPassword(app)
  await app.page.getByText('Nenhuma solicitação aguardando').waitFor()

  await test.step('a refusal needs a reason, and says that no e-mail went out', async () => {
    const { id } = await app.call('signUp.pickDocument', { kind: 'termoAdesao' })
    const person = { name: 'Rui Fictício', email: 'rui@exemplo.test' }
    await app.call('signUp.send', { ...person, termoAdesao: id, termoCessao: id })
    await app.page.reload()
    await button(app.page, 'Recusar').click()
    const dialog = app.page.getByRole('dialog')
    await button(dialog, 'Recusar').click()
    await dialog.getByText('Informe o motivo da recusa.').waitFor()
    await dialog.getByLabel('Motivo').fill('Falta a assinatura.')
    await button(dialog, 'Recusar').click()
    await app.page.getByText(`Nenhum e-mail foi enviado: avise ${person.name}.`).waitFor()
    await app.page.getByText('Decididas').click()
    await expect(app.page.getByRole('article', { name: person.name })).toContainText('Falta a assinatura.')
  })
  await app.signOut()
  expect(existsSync(copy)).toBe(false)

  await app.signIn({ email: NEWCOMER.email, password: temporary })
  await heading(app, 'Redefinir senha').waitFor()
  expect((await app.invoke('inbox.unread')).error.code).toBe('password_change_required')
  await typeNewPassword(app, 'curta', 'outra')
  for (const problem of ['Digite a senha atual', 'pelo menos uma letra maiúscula', 'As senhas não coincidem'])
    await app.page.getByText(problem).waitFor()
  await review(app, 'forced-change')
  await app.page.getByLabel('Senha atual').fill('errada')
  await typeNewPassword(app, NEW_PASSWORD)
  await app.page.getByText('Senha atual incorreta').waitFor()
  await app.page.getByLabel('Senha atual').fill(temporary)
  await app.page.keyboard.press('Enter')
  await app.page.waitForURL(/#\/registros/)

  await app.userMenu.click()
  await app.page.getByRole('menuitem', { name: 'Alterar senha' }).click()
  await app.page.getByLabel('Senha atual').fill(NEW_PASSWORD)
  await review(app, 'change-dialog')
  await typeNewPassword(app, 'Quati#2028')
  await app.page.getByRole('dialog').waitFor({ state: 'hidden' })
  await app.call('session.lock')
  await app.call('session.unlock', { password: 'Quati#2028' })
})

test('a forgotten password is answered by an administrator, or by a mailed code once SMTP is set', async ({
  adminApp: app,
}) => {
  const smtp = await startSmtpServer()
  try {
    await app.call('users.create', NEWCOMER)
    await app.signOut()
    await forgetPassword(app, 'joana')
    await app.page.getByText('Por favor, digite um e-mail válido.').waitFor()
    await forgetPassword(app, NEWCOMER.email)
    await heading(app, 'Pedido registrado').waitFor()
    await review(app, 'forgot-no-mail')

    await app.signIn(ADMIN)
    await app.goto('/administracao/usuarios')
    await button(app.page, 'Gerar senha temporária').waitFor()
    await review(app, 'password-request')
    await button(app.page, 'Gerar senha temporária').click()
    await button(app.page, 'Gerar senha').click()
    await takeTemporaryPassword(app)
    await expect(app.page.getByText('Pedido de nova senha para')).toBeHidden()

    await app.page.getByRole('link', { name: 'Envio de e-mails' }).click()
    const { host, port, from, username, password } = smtp.settings
    await app.page.getByLabel('Servidor SMTP').fill(host)
    await app.page.getByLabel('Porta').fill(String(port))
    await app.page.getByLabel('Segurança').selectOption('none')
    await app.page.getByLabel('E-mail do remetente').fill(from)
    await app.page.getByLabel('Usuário', { exact: true }).fill(username)
    await app.page.getByLabel('Senha', { exact: true }).fill('errada')
    await button(app.page, 'Enviar mensagem de teste').click()
    await app.page.getByText('O servidor de e-mail recusou o usuário ou a senha.').waitFor()
    await app.page.getByLabel('Senha', { exact: true }).fill(password)
    await button(app.page, 'Enviar mensagem de teste').click()
    await app.page.getByText(`Mensagem de teste enviada para ${ADMIN.email}`).waitFor()
    await review(app, 'smtp')
    await button(app.page, 'Salvar').click()
    await app.page.getByText('Ativado', { exact: true }).waitFor()
    await app.signOut()

    await forgetPassword(app, NEWCOMER.email)
    await heading(app, 'E-mail enviado!').waitFor()
    await expect.poll(() => smtp.lettersTo(NEWCOMER.email).length).toBe(1)
    await app.page.getByLabel('Código').fill('ERRADO')
    await typeNewPassword(app, NEW_PASSWORD)
    await expect(app.page.getByRole('alert')).toHaveText(
      'Código inválido ou expirado. Confira o código ou peça outro.',
    )
    await review(app, 'forgot-code')
    await app.page.getByLabel('Código').fill(/Código: (\S+)/.exec(smtp.lettersTo(NEWCOMER.email)[0].text)[1])
    await app.page.keyboard.press('Enter')
    await heading(app, 'Acesso ao BIONABIO').waitFor()
    await app.signIn({ email: NEWCOMER.email, password: NEW_PASSWORD })
    await app.page.waitForURL(/#\/registros/)
  } finally {
    await smtp.close()
  }
})

test('on a base server, sign-up and the forced change work and no e-mail is claimed', async ({ app }) => {
  const server = await startTokenServer({
    '/api/accounts/register/': () => [201, {}],
    '/api/accounts/change-password/': () => {
      server.account.must_change_password = false
      return [200, {}]
    },
  })
  try {
    server.account.must_change_password = true
    await app.connectTo(server.url)
    await app.goto('/cadastro')
    await fillSignUp(app)
    await expect(app.page.getByLabel('Instituição')).toHaveCount(0)
    await app.answerSaveDialog(join(app.folder, 'regulamento.docx'))
    await button(app.page, 'salve uma cópia dele').click()
    await app.page.getByText('Arquivo salvo: regulamento.docx').waitFor()
    await button(app.page, 'Enviar solicitação').click()
    await app.page.getByText('enviar as credenciais de acesso por e-mail').waitFor()
    const [{ body }] = server.requestsTo('/api/accounts/register/')
    expect([...body.matchAll(/; name="(\w+)"/g)].map((match) => match[1])).toEqual([
      'name',
      'email',
      'termoAdesao',
      'termoCessao',
    ])

    await forgetPassword(app, BASE_ACCOUNT.email)
    await app.page.getByText('nenhum e-mail foi enviado').waitFor()

    await app.signIn(BASE_ACCOUNT)
    await app.page.getByLabel('Senha atual').fill('Temporaria#1')
    await typeNewPassword(app, BASE_ACCOUNT.password)
    await app.page.waitForURL(/#\/registros/)
    expect(JSON.parse(server.requestsTo('/api/accounts/change-password/')[0].body)).toEqual({
      old_password: 'Temporaria#1',
      new_password: BASE_ACCOUNT.password,
    })
    await expect(app.page.getByRole('link', { name: /^Caixa de entrada/ })).toHaveCount(0)
  } finally {
    await server.close()
  }
})
