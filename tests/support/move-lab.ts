import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { DesktopApp } from './desktop-app.ts'

const PASSPHRASE = 'três capivaras no açude'

/** Gives the pairing code. */
export async function turnSharingOn(app: DesktopApp): Promise<string> {
  await app.goto('/administracao/rede')
  await app.page.getByRole('switch', { name: 'Compartilhar na rede' }).click()
  return app.page.getByTestId('pairing-code').innerText()
}

/** Gives the path of the backup. */
export async function packLab(app: DesktopApp, folder: string): Promise<string> {
  const { page } = app
  await app.goto('/administracao/rede')
  await page.getByRole('button', { name: 'Preparar a mudança…' }).click()
  await page.getByLabel('Frase secreta').fill(PASSPHRASE)
  await page.getByLabel('Repita a frase').fill(PASSPHRASE)
  await app.screenshot('move-pack')
  await app.answerOpenDialog(folder)
  await page.getByRole('button', { name: 'Escolher a pasta e copiar' }).click()
  await page.getByText('A cópia está pronta.').waitFor()
  await page.getByText('Aqui, os registros são só para consulta.').waitFor()
  await app.screenshot('move-packed')
  return join(
    folder,
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((name) => name.endsWith('.sqlite')),
  )
}

/** From the first run, after one slip in the passphrase. */
export async function bringLab(app: DesktopApp, backup: string) {
  const { page } = app
  await page.getByRole('button', { name: /^Trazer o laboratório/ }).waitFor()
  await app.screenshot('move-first-run')
  await page.getByRole('button', { name: /^Trazer o laboratório/ }).click()
  await app.answerOpenDialog(backup)
  await page.getByRole('button', { name: 'Escolher o arquivo…' }).click()
  const field = page.getByLabel('Frase secreta')
  await field.fill(PASSPHRASE.toUpperCase())
  await field.press('Enter')
  await page.getByText('A frase secreta não confere.').waitFor()
  await app.screenshot('move-passphrase')
  await field.fill(PASSPHRASE)
  await field.press('Enter')
  await page.getByText('As chaves vieram junto').waitFor()
  await app.screenshot('move-done')
}
