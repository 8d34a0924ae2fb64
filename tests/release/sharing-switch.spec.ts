import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { fingerprintAt, pair } from '../../electron/client/pairing.ts'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { ADMIN, expect, reviewInThemes, test } from '../support/app.ts'
import { packLab, turnSharingOn } from '../support/move-lab.ts'

const host = '127.0.0.1'
const refusal = (code: string) => ({ ok: false, error: { code } })

test.skip(process.platform !== 'linux', 'It would change what starts with this system account')

test('the example data cannot be shared', async ({ app }) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  await app.goto('/administracao/rede')
  await expect(app.page.getByRole('switch', { name: 'Compartilhar na rede' })).toBeDisabled()
  await expect(app.page.getByText('a senha deles é pública')).toBeVisible()
  await app.screenshot('sharing-example')
  expect(await app.invoke('sharing.set', { enabled: true })).toMatchObject(refusal('EXAMPLE_NOT_SHARED'))
})

test('sharing outlasts a restore and a failed move, and only an administrator ends it', async ({
  adminApp: app,
}) => {
  const { page } = app
  const code = await turnSharingOn(app)
  const { port } = (await app.call('app.state')).sharing.shared
  const isShared = () => expect(() => pair({ host, port }, code)).toPass()
  const passphrase = 'três capivaras no açude'
  await reviewInThemes(app, 'sharing')

  await test.step('a move to a pen drive that is gone', async () => {
    await app.answerOpenDialog(join(app.folder, 'retirado'))
    expect(await app.invoke('sharing.pack', { passphrase })).toMatchObject({
      error: { message: expect.stringContaining('não foi encontrada') },
    })
    await isShared()
  })

  await test.step('a restore', async () => {
    await app.goto('/administracao/copias')
    await page.getByRole('button', { name: 'Fazer cópia agora' }).click()
    await page
      .getByRole('button', { name: /^Restaurar a cópia/ })
      .first()
      .click()
    await expect(page.getByRole('dialog')).toContainText('Nenhum outro computador está conectado agora.')
    await app.screenshot('sharing-restore')
    await page.getByRole('dialog').getByRole('button', { name: 'Restaurar' }).click()
    await page.getByText('Cópia restaurada.').waitFor()
    await isShared()
  })

  await test.step('a member', async () => {
    await app.signIn(ADMIN)
    const email = 'bia@exemplo.test'
    const { temporary_password } = await app.call('users.create', { name: 'Bia Fictícia', email })
    await app.signOut()
    await app.signIn({ email, password: temporary_password })
    await app.call('password.change', { old_password: temporary_password, new_password: 'Outra@Senha2024' })
    expect((await app.call('app.state')).sharing).toMatchObject({ enabled: true, shared: null })
    expect(await app.invoke('sharing.set', { enabled: false })).toMatchObject(refusal('FORBIDDEN'))
    expect(await app.invoke('sharing.pack', { passphrase })).toMatchObject(refusal('FORBIDDEN'))
    await isShared()
    await app.signOut()
  })

  await test.step('the administrator', async () => {
    await app.signIn(ADMIN)
    await app.goto('/administracao/rede')
    await page.getByRole('switch', { name: 'Compartilhar na rede' }).click()
    await expect(page.getByRole('dialog')).toContainText('Nenhum outro computador está conectado agora.')
    await page.getByRole('button', { name: 'Parar de compartilhar' }).click()
    await expect(page.getByTestId('pairing-code')).toBeHidden()
    await expect(fingerprintAt({ host, port })).rejects.toMatchObject({ code: 'PEER_REFUSED' })
  })
})

test('a lab arrives without its passphrase, unshared, and the old computer can take the move back', async ({
  adminApp: old,
  launch,
}) => {
  const code = await turnSharingOn(old)
  const stick = join(old.folder, 'pen drive')
  mkdirSync(stick)
  const backup = await packLab(old, stick)

  const next = await launch()
  const press = (name: string | RegExp) => next.page.getByRole('button', { name }).last().click()
  await next.call('connection.choose', { mode: 'local' })
  await next.waitForStatus('needs-admin')
  await next.screenshot('move-first-admin')
  await press(/^Trazer o laboratório/)
  await next.answerOpenDialog(backup)
  await press('Escolher o arquivo…')
  await next.page.getByLabel('Continuar sem a frase').check()
  await press('Continuar')
  await expect(next.page.getByText('digite neles o novo código')).toBeVisible()
  await next.signIn(ADMIN)
  expect((await next.call('app.state')).sharing.enabled).toBe(false)

  await old.page.getByRole('button', { name: 'Desistir da mudança' }).click()
  await old.page.getByRole('dialog').getByRole('button', { name: 'Desistir da mudança' }).click()
  await expect(old.page.getByTestId('pairing-code')).toHaveText(code)
  expect(await turnSharingOn(next)).not.toBe(code)
})
