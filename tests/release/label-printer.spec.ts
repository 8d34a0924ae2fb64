import { copyFileSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, test } from '../support/app.ts'
import { press } from '../support/deposit-forms.ts'
import { CUPSD, startPrintQueue } from '../support/print-queue.ts'
import { decode, measure } from '../support/printed-labels.ts'

test.skip(process.platform !== 'linux' || (!existsSync(CUPSD) && !process.env.CI), 'It needs CUPS, on Linux')

let queue
test.beforeEach(async () => (queue = await startPrintQueue({ Laser: 'Laser', Rolo: 'Rolo' })))
test.afterEach(() => queue.dispose())

test('labels reach the chosen printer at their own size, and never another printer', async ({ launch }) => {
  const app = await launch({ env: queue.env })
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  const [{ record_id }] = await app.call('tubes.list', { which: 'aliquots', filtro_responsavel: 'minhas' })
  const tubes = await app.call('tubes.list', { which: 'aliquots', ids: String(record_id) })
  const dialog = () => app.page.getByRole('dialog', { name: 'Etiquetas' })
  const printer = () => dialog().getByRole('combobox', { name: 'Impressora' })
  const right = () => dialog().getByLabel('Mover à direita (mm)')
  async function open() {
    await app.goto(`/registros?registro=${record_id}`)
    await press(app.page, 'Etiquetas')
  }
  async function choose(label, option) {
    await dialog().getByRole('combobox', { name: label }).click()
    await app.page.getByRole('option', { name: option }).click()
  }
  async function print() {
    const before = queue.jobs().length
    await press(dialog(), 'Imprimir')
    await expect.poll(() => queue.jobs().length).toBe(before + 1)
    return queue.jobs().at(-1)
  }

  await test.step('the test label has a true ruler, which the offset moves', async () => {
    await open()
    await press(dialog(), 'Imprimir')
    await expect(dialog().getByRole('alert')).toHaveText('Escolha a impressora.')
    await choose('Impressora', 'Rolo')
    await dialog().getByLabel('Etiqueta de teste, com régua').check()
    await right().fill('1,5')
    const job = await print()
    expect(job).toMatchObject({ printer: 'Rolo', media: 'Custom.33x13mm' })
    const { width, height, strokes } = measure(job.file, 6)
    const centres = strokes.map(([from, to]) => (from + to) / 2)
    const near = (millimetres, wanted, by) => expect(Math.abs(millimetres - wanted)).toBeLessThan(by)
    near(width, 33, 0.4)
    near(height, 13, 0.4)
    // The frame's left side, then a tick for each millimetre.
    expect(centres).toHaveLength(22)
    near(centres[0], 1 + 1.5, 0.15)
    near(centres[21] - centres[1], 20, 0.15)
    await app.screenshot('labels-test')
    await app.checkAccessibility()
  })

  await test.step('sheets have a printer of their own', async () => {
    await dialog().getByLabel('Etiqueta de teste, com régua').uncheck()
    await choose('Tamanho', /65 etiquetas/)
    await expect(printer()).toHaveValue('')
    await choose('Impressora', 'Laser')
    expect(await print()).toMatchObject({ printer: 'Laser', media: 'A4' })
    await choose('Tamanho', /33 × 13/)
  })

  await test.step('the choice outlasts a restart, and the moved labels still scan', async () => {
    await app.restart()
    await app.userMenu.waitFor()
    await open()
    await expect(printer()).toHaveValue('Rolo')
    await expect(right()).toHaveValue('1,5')
    copyFileSync((await print()).file, join(app.folder, 'rolo.pdf'))
    expect(await decode(app.folder, 'rolo')).toEqual(tubes.map(({ code }) => [code]))
  })

  await test.step('a printer that is gone is named', async () => {
    await queue.install({ Laser: 'Laser' })
    await press(dialog(), 'Imprimir')
    await expect(dialog().getByRole('alert')).toContainText(
      'A impressora "Rolo" não está mais neste computador',
    )
    expect(queue.jobs()).toHaveLength(3)
    await choose('Tamanho', 'Outro tamanho')
    await app.screenshot('labels-printer-gone')
  })
})
