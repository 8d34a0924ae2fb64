import type { DesktopApp } from './desktop-app.ts'

export const LAB_CHOICE = /Usar outro computador do laboratório/

/** Types the code in the form on screen, and sends it. */
export async function enterPairingCode({ page }: DesktopApp, code: string) {
  await page.getByLabel('Código de pareamento').fill(code)
  await page.getByLabel('Código de pareamento').press('Enter')
}

/** Signs in on a computer that used another database before, so that the lab must be confirmed. */
export async function confirmAndSignIn(app: DesktopApp, { email, password }) {
  await app.page.getByLabel('E-mail').fill(email)
  await app.page.getByLabel('Reconheço o computador e o código').check()
  await app.page.getByPlaceholder('Digite sua senha').fill(password)
  await app.screenshot('confirm-lab')
  await app.page.getByRole('button', { name: 'Entrar', exact: true }).click()
  await app.userMenu.waitFor()
}
