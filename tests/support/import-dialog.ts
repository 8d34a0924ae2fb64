import ExcelJS from 'exceljs'
import { expect, type DesktopApp } from './app.ts'

/** The import dialog, as a person uses it. */
export function importDialog(app: DesktopApp) {
  const { page } = app
  const root = page.getByRole('dialog', { name: 'Importar / Exportar dados' })
  const button = (name: string | RegExp) => root.getByRole('button', { name, exact: true })
  const result = root.getByRole('region', { name: 'Resultado da importação' })

  return {
    root,
    button,
    result,
    field: (name: string) => root.getByRole('combobox', { name, exact: true }),

    async open() {
      await app.goto('/registros')
      await page.getByRole('button', { name: 'Importar', exact: true }).first().click()
      await button('Escolher arquivo').waitFor()
    },

    async choose(path: string) {
      await app.answerOpenDialog(path)
      await button('Escolher arquivo').click()
    },

    /** Picks from a searchable list. */
    async pick(name: string, option: string) {
      await root.getByRole('combobox', { name, exact: true }).fill(option)
      await page.getByRole('option', { name: option, exact: true }).click()
    },

    /** Types in a field that takes free text, and leaves it. */
    async type(label: string, text: string) {
      const input = root.getByLabel(label)
      await input.fill(text)
      await input.blur()
    },

    /** The counts once the server has answered: while it works, they are only the check's own. */
    async expectCounts(counts: Record<string, string>) {
      await expect(async () => {
        expect(await button('Cancelar').count()).toBe(0)
        for (const [label, count] of Object.entries(counts))
          expect(await root.getByRole('group', { name: label, exact: true }).textContent()).toBe(
            label + count,
          )
      }).toPass({ timeout: 90_000, intervals: [100] })
    },

    /** A clean import shows its result and closes by itself. Resolves to the text that it showed. */
    async importCleanly() {
      const [shown] = await Promise.all([
        result.textContent({ timeout: 120_000 }),
        button('Importar').click({ timeout: 90_000 }),
      ])
      expect(shown).toContain('Importação concluída com sucesso!')
      await expect(root).toBeHidden()
      return shown
    },
  }
}

export async function writeWorkbook(path: string, sheets: Record<string, unknown[][]>) {
  const workbook = new ExcelJS.Workbook()
  for (const [name, rows] of Object.entries(sheets)) workbook.addWorksheet(name).addRows(rows)
  await workbook.xlsx.writeFile(path)
  return path
}

/** The id of the sheet worker's process, while there is one. */
export function sheetWorkerPid(app: DesktopApp): Promise<number | undefined> {
  return app.electron.evaluate(
    ({ app }) => app.getAppMetrics().find(({ name }) => name === 'BIONABIO sheets')?.pid,
  )
}
