import { join } from 'node:path'
import { ADMIN, expect, test } from '../support/app.ts'
import { bionabio, CLI, serve } from '../support/cli.ts'
import { fill, press, seedRecord } from '../support/deposit-forms.ts'
import { declineSecondDisk } from '../support/second-disk.ts'

const BOX = { freezer: 'F1', rack: null, box: 'C1' }
const BLOOD = {
  material_sample: 'sangue',
  transport: 'gelo_seco',
  tubes: 1,
  preparations: 'congelamento_80c',
  pathway: 'mesma_instituicao',
  boxes: [BOX],
}

let server
test.afterEach(() => server?.stop())

test('the entry grid stores its tubes where it showed them, in a lab that others use', async ({
  network,
  launch,
}) => {
  const lab = await network.addComputer('LAB-1')
  const app = await launch((await network.addComputer('BANCADA')).app())
  const dataDir = join(app.folder, 'lab')
  declineSecondDisk(dataDir)
  const account = ['--data', dataDir, '--email', ADMIN.email, '--name', ADMIN.name, '--admin']
  await bionabio(['user', 'add', ...account], { BIONABIO_PASSWORD: ADMIN.password })
  server = await serve({ dataDir }, ['--share'], CLI, lab.prefix)
  await app.call('labs.pair', { address: lab.address, code: server.pairingCode })
  await app.signIn(ADMIN)
  await app.call('tubes.saveBox', { ...BOX, rows: 9, columns: 9 })
  await app.call('kits.create', { name: 'Sangue', columns: [], samples: [BLOOD] })

  const { page } = app
  const shown = (text) => expect(page.getByText(text).first()).toBeVisible({ timeout: 60_000 })
  const cell = (row, column) => page.locator(`[aria-rowindex="${row + 1}"] > [aria-colindex="${column + 1}"]`)
  const stored = async () =>
    (await app.call('tubes.box', { freezer: 'F1', box: 'C1' })).tubes.flatMap((tube) =>
      tube.host_code ? `${tube.host_code} ${tube.box_position}` : [],
    )
  async function typeAnimal(row, id) {
    await cell(row, 1).click()
    for (const text of [id, 'des r', 'f']) {
      await page.keyboard.type(text)
      await page.keyboard.press('Tab')
    }
  }
  await app.goto('/grade')
  await page.getByRole('combobox', { name: 'Kit' }).selectOption({ label: 'Kit: Sangue' })
  await fill(page.getByRole('region', { name: 'Dados comuns a todos os animais' }), {
    institution_code: 'UFX',
    event_date: '05/03/2024',
    state_province: 'sp',
    municipality: 'campinas',
  })
  await typeAnimal(1, 'MZ-1')

  await test.step('a place that someone else takes moves only with a refused save', async () => {
    await expect(cell(1, 4)).toContainText('A1')
    const [{ id }] = await app.call('aliquots.list', {
      materialSampleId: (await seedRecord(app, 1)).materialSampleId,
    })
    await app.call('tubes.act', { id, action: 'place', ...BOX, box_position: 'A1' })
    // Two looks at the cursor.
    await page.waitForTimeout(4500)
    await expect(cell(1, 4)).toContainText('A1')
    await press(page, 'Salvar tudo')
    await shown('a caixa mudou enquanto você digitava')
    await expect(cell(1, 4)).toContainText('A2')
  })

  await test.step('a save whose answer was lost is confirmed by the next, and a row typed meanwhile stays', async () => {
    await stored()
    lab.firewall(true)
    await press(page, 'Salvar tudo')
    await shown('Erro ao salvar a grade')
    await typeAnimal(2, 'MZ-2')
    lab.firewall(false)
    await app.waitForStatus('ready')
    expect(await stored()).toEqual(['MZ-1 A2'])
    await expect(cell(1, 4)).toContainText('A2')
    await press(page, 'Salvar tudo')
    await shown('Grade salva: 1 animal')
    await expect(cell(1, 1)).toHaveText('MZ-2')
    await expect(cell(1, 4)).toContainText('A3')
    await app.screenshot('entry-saved-again')
    await press(page, 'Salvar tudo')
    await expect.poll(stored).toEqual(['MZ-1 A2', 'MZ-2 A3'])
  })
})
