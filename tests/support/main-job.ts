import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import XLSX from '@e965/xlsx'
import { test } from '@playwright/test'
import { ADMIN, expect, type DesktopApp } from './app.ts'
import { importDialog } from './import-dialog.ts'
import { labHostId, labSheets } from './lab-rows.ts'

const HOSTS = 1000
const ROWS = { Hospedeiros: 1000, Amostras: 2000, Alíquotas: 3000, Diagnósticos: 2000 }

async function createAdministrator({ page, userMenu }: DesktopApp) {
  await page.getByRole('button', { name: 'Continuar' }).click()
  await page.getByLabel('Nome').fill(ADMIN.name)
  await page.getByLabel('E-mail').fill(ADMIN.email)
  await page.getByLabel('Instituição').fill(ADMIN.institution)
  await page.getByLabel(/^Senha/).fill(ADMIN.password)
  await page.getByLabel('Confirmar senha').fill(ADMIN.password)
  await page.getByRole('button', { name: 'Criar administrador' }).click()
  await page.getByRole('button', { name: 'Já guardei o código' }).click()
  await userMenu.waitFor()
}

/** Puts each value under the template's own header, with a library that is not the app's writer. */
function fillTemplate(template: string, filled: string) {
  const workbook = XLSX.read(readFileSync(template))
  for (const { name, headers, rows } of labSheets(HOSTS)) {
    const [own] = XLSX.utils.sheet_to_json<string[]>(workbook.Sheets[name], { header: 1 })
    const places = own.map((header) => headers.indexOf(header.replace(/\s*\*$/, '')))
    expect(headers.filter((_, index) => !places.includes(index))).toEqual([])
    const cells = Array.from(rows, (row) => places.map((index) => row[index] ?? null))
    XLSX.utils.sheet_add_aoa(workbook.Sheets[name], cells, { origin: 'A2', UTC: true })
  }
  writeFileSync(filled, XLSX.write(workbook, { type: 'buffer', compression: true }))
}

function rowsBySheet(path: string) {
  const { Sheets } = XLSX.read(readFileSync(path))
  return Object.fromEntries(
    Object.entries(Sheets).map(([name, sheet]) => [
      name,
      // The stamp names the database's last change, and so differs from one database to another.
      XLSX.utils
        .sheet_to_json<Record<string, unknown>>(sheet)
        .map(({ 'Marca da exportação': _stamp, ...row }) => row),
    ]),
  )
}

async function importFile(app: DesktopApp, path: string) {
  const dialog = importDialog(app)
  await dialog.choose(path)
  await expect(dialog.root.getByText('Arquivo válido, pronto para importar.')).toBeVisible({
    timeout: 90_000,
  })
  await dialog.expectCounts({ Atualizados: '0', Recusados: '0' })
  await app.screenshot('import-review')
  const result = await dialog.importCleanly()
  for (const [sheet, count] of Object.entries(ROWS))
    expect(result).toContain(`${sheet}${count.toLocaleString('pt-BR')} criados`)
  await expect(app.page.getByText('de 2.000 registros')).toBeVisible()
}

async function exportToDisk(app: DesktopApp, name: string) {
  const path = join(app.folder, name)
  await app.answerSaveDialog(path)
  await app.page.getByRole('button', { name: 'Exportar', exact: true }).click()
  const { root, button } = importDialog(app)
  await button('Exportar dados').click()
  await expect(root.getByText(`Arquivo salvo: ${name}`)).toBeVisible({ timeout: 90_000 })
  const shown = await app.captureShell()
  await button('Mostrar na pasta').click()
  await expect.poll(shown).toEqual([path])
  await button('Fechar').click()
  return path
}

function filesHolding(secrets: string[], folder: string): string[] {
  const needles = secrets.flatMap((secret) => [Buffer.from(secret), Buffer.from(secret, 'utf16le')])
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
  expect(files.length).toBeGreaterThan(3)
  return files.filter((path) => {
    const content = readFileSync(path)
    return needles.some((needle) => content.includes(needle))
  })
}

/** The whole job through the real screens. `launch` starts the app, checked out or installed, on an empty data folder. */
export async function runMainJob(launch: () => Promise<DesktopApp>) {
  const app = await launch()
  const filled = join(app.folder, 'preenchido.xlsx')

  await test.step('the first administrator is created, and signs in', async () => {
    await createAdministrator(app)
    await app.signOut()
    await app.signIn(ADMIN)
  })

  await test.step('the template is downloaded, filled in and imported', async () => {
    const template = join(app.folder, 'template.xlsx')
    const dialog = importDialog(app)
    await dialog.open()
    await app.screenshot('import-choose')
    await app.answerSaveDialog(template)
    await dialog.button('Baixar template').click()
    await expect(app.page.getByText('Arquivo salvo: template.xlsx')).toBeVisible()
    fillTemplate(template, filled)
    await importFile(app, filled)
  })

  await test.step('a search finds one animal', async () => {
    const search = app.page.getByPlaceholder('Buscar por espécie, código, material...')
    await search.fill(labHostId(776))
    await expect(app.page.getByText('de 2 registros')).toBeVisible()
    await expect(app.page.getByRole('table', { name: 'Registros' })).toContainText(labHostId(776))
    await search.clear()
    await expect(app.page.getByText('de 2.000 registros')).toBeVisible()
  })

  const exported = await test.step('the records are exported to disk', () =>
    exportToDisk(app, 'primeira.xlsx'))
  const first = rowsBySheet(exported)
  for (const [sheet, count] of Object.entries(ROWS))
    expect(new Set(first[sheet].map((row) => row.UUID).filter(Boolean)).size).toBe(count)
  const days = (rows: Record<string, unknown>[]) =>
    rows.map((row) => Object.entries(row).find(([header]) => header.startsWith('Data de captura'))?.[1])
  expect(days(first.Hospedeiros)).toEqual(days(rowsBySheet(filled).Hospedeiros))

  await test.step('after a restart the person is still signed in, by tokens that only the keychain holds', async () => {
    await app.restart()
    await expect(app.userMenu).toContainText(ADMIN.name)
    await app.goto('/registros')
    await expect(app.page.getByText('de 2.000 registros')).toBeVisible()
    const secrets = app.keychainSecrets()
    expect(secrets).toHaveLength(2)
    await app.quit()
    expect(filesHolding([ADMIN.email], app.dataFolder)).not.toEqual([])
    expect(filesHolding([...secrets, ADMIN.password], app.dataFolder)).toEqual([])
  })

  await test.step('the export, imported into an empty database, gives the same rows and ids', async () => {
    const other = await launch()
    await createAdministrator(other)
    await importDialog(other).open()
    await importFile(other, exported)
    expect(rowsBySheet(await exportToDisk(other, 'segunda.xlsx'))).toEqual(first)
  })
}
