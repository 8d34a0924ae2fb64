import * as XLSX from '@e965/xlsx'
import { describe, expect, onTestFinished, test } from 'vitest'
import { changePassword, requestSignUp } from '../../electron/client/accounts.ts'
import { openSession } from '../../electron/client/session.ts'
import { checkDocument, documentFormat, TEMPLATE_KINDS } from '../../electron/domain/accounts/documents.ts'
import { passwordProblems } from '../../electron/domain/passwords.ts'
import { builtInTemplate } from '../../electron/main/accounts/built-in-templates.ts'
import { newTemporaryPassword } from '../../electron/server/people/users/passwords.ts'
import { PDF } from '../support/sign-up.ts'
import { BASE_ACCOUNT, startTokenServer } from '../support/token-server.ts'

function spreadsheet(bookType) {
  return XLSX.write(XLSX.utils.book_new(XLSX.utils.aoa_to_sheet([['a']]), 'A'), { type: 'buffer', bookType })
}

function oldWordFile() {
  const container = XLSX.CFB.utils.cfb_new()
  XLSX.CFB.utils.cfb_add(container, 'WordDocument', Buffer.alloc(64))
  return XLSX.CFB.write(container, { type: 'buffer' })
}

describe('documents', () => {
  test.each([
    ['a PDF', PDF, 'pdf'],
    ['a PDF after a byte order mark', Buffer.concat([Buffer.from('\ufeff'), PDF]), 'pdf'],
    ['an old Word file', oldWordFile(), 'doc'],
    ['an .xls', spreadsheet('xls'), null],
    ['an .xlsx', spreadsheet('xlsx'), null],
    ['text', Buffer.from('Termo assinado'), null],
    ['an empty file', Buffer.alloc(0), null],
  ])('%s is told by its content', (_name, content, format) => {
    expect(documentFormat(content)).toBe(format)
  })

  test.each(TEMPLATE_KINDS)('the built-in %s is a document that the sign-up accepts', async (kind) => {
    expect(documentFormat((await builtInTemplate(kind)).content)).toBe('docx')
  })

  test.each([
    ['termo.exe', 'termo.pdf'],
    ['../pasta\\termo.PDF', '.._pasta_termo.pdf'],
    ['', 'Termo de Adesão.pdf'],
  ])('a PDF named "%s" is kept as "%s"', (given, kept) => {
    expect(checkDocument('termoAdesao', given, PDF).name).toBe(kept)
  })
})

test('temporary passwords meet the rules and do not repeat', () => {
  const passwords = Array.from({ length: 500 }, newTemporaryPassword)
  expect(passwords.flatMap(passwordProblems)).toEqual([])
  expect(new Set(passwords).size).toBe(500)
})

describe('against a base server', () => {
  async function answering(path, status, body) {
    const server = await startTokenServer({ [path]: () => [status, body] })
    onTestFinished(server.close)
    return (await openSession({ server: server.url, ...BASE_ACCOUNT })).api
  }

  async function signUp(status, body) {
    const document = checkDocument('termoAdesao', 'termo.pdf', PDF)
    const api = await answering('/api/accounts/register/', status, body)
    return requestSignUp(
      api,
      { name: 'Bia', email: 'bia@exemplo.test' },
      { termoAdesao: document, termoCessao: document },
    )
  }

  test('a sign-up needs no body in its answer', async () => {
    expect(await signUp(201)).toEqual({ mail: true })
  })

  test.each([
    [400, { email: ['Enter a valid address.'] }, 'Email inválido ou já registrado'],
    [400, { termoAdesao: ['Vazio.'] }, 'Erro no Termo de Adesão: Vazio.'],
    [400, { termoCessao: ['Vazio.'] }, 'Erro no Termo de Cessão: Vazio.'],
    [400, { name: ['Curto.'], outro: ['Falta.'] }, 'Erro de validação:\nname: Curto.\noutro: Falta.'],
    [500, { detail: 'Em manutenção' }, 'Em manutenção'],
    [500, '<h1>Server Error</h1>', 'Erro ao enviar o registro. Tente novamente.'],
  ])('a sign-up answered %i %j says "%s"', async (status, body, message) => {
    await expect(signUp(status, body)).rejects.toMatchObject({ message })
  })

  test.each([
    [400, { old_password: ['Wrong password.'] }, 'Senha atual incorreta'],
    [400, { new_password: ['Too common.'] }, 'Senha não atende aos requisitos de segurança'],
    [401, { detail: 'No' }, 'Credenciais inválidas. Verifique seu usuário e senha.'],
    [500, '<h1>Server Error</h1>', 'Erro ao redefinir a senha. Verifique se a senha atual está correta.'],
  ])('a password change answered %i %j says "%s"', async (status, body, message) => {
    const api = await answering('/api/accounts/change-password/', status, body)
    await expect(changePassword(api, { old_password: 'a', new_password: 'b' })).rejects.toMatchObject({
      message,
    })
  })
})
