import { ADMIN, expect, test } from '../support/app.ts'
import { clientOf, depositRecord } from '../support/base-record.ts'

test("a colleague's saves appear by themselves, and leave the work at hand alone", async ({
  app,
  labServer,
}) => {
  await labServer.addUser(ADMIN)
  const elsewhere = await clientOf(labServer.url, ADMIN)
  const deposit = (id) => depositRecord(elsewhere, 'Coletor Fictício', { other_catalog_numbers: id })
  const { host, aliquot } = await deposit('VIVO-1')
  for (let count = 2; count <= 20; count++) await deposit(`VIVO-${count}`)
  const weigh = (measurement_value_weight) =>
    elsewhere.post('/api/ext/changes/', {
      changes: [{ entity: 'host', uuid: host.uuid, values: { measurement_value_weight } }],
    })
  await app.connectTo(labServer.url)
  await app.signIn(ADMIN)
  const { page } = app

  await test.step('a list keeps its selection, focus and scroll', async () => {
    await app.goto('/registros')
    const rows = page.locator('[data-row]')
    const tick = rows.filter({ hasText: 'VIVO-2' }).last().getByRole('checkbox')
    await expect(rows).toHaveCount(20)
    await tick.check()
    const scrolled = await page.evaluate(() => scrollY)
    expect(scrolled).toBeGreaterThan(0)
    await deposit('VIVO-NOVO')
    await expect(rows.first()).toContainText('VIVO-NOVO')
    await expect(tick).toBeChecked()
    await expect(tick).toBeFocused()
    expect(await page.evaluate(() => scrollY)).toBe(scrolled)
  })

  await test.step('a box shows a tube that was put in it', async () => {
    const box = { freezer: 'F1', rack: 'R1', box: 'C1' }
    await elsewhere.post('/api/ext/storage/boxes/', { ...box, rows: 9, columns: 9 })
    await app.goto(`/armazenamento?${new URLSearchParams(box)}`)
    await page.getByText('0 de 81 posições ocupadas').waitFor()
    const placing = { action: 'place', ...box, box_position: 'B2' }
    await elsewhere.post(`/api/ext/storage/tubes/${aliquot.id}/`, placing)
    await page.getByText('1 de 81 posições ocupadas').waitFor()
  })

  await test.step('the panel counts a new animal', async () => {
    await app.goto('/painel')
    const totals = page.getByRole('region', { name: 'Totais' })
    await expect(totals).toContainText(/\b21\b/, { useInnerText: true })
    await deposit('VIVO-PAINEL')
    await expect(totals).toContainText(/\b22\b/, { useInnerText: true })
  })

  await test.step("an animal's page follows, but not under an open form", async () => {
    await app.goto(`/animal/${host.uuid}`)
    await expect(page.getByRole('main')).toContainText('32,5')
    await weigh(41.25)
    await expect(page.getByRole('main')).toContainText('41,25')

    await page.getByRole('button', { name: 'Editar captura' }).click()
    const weight = page.getByLabel('Peso (g)')
    await weight.fill('50')
    await weigh(43.75)
    // Two looks at the cursor.
    await page.waitForTimeout(4500)
    await expect(weight).toHaveValue('50')
    await expect(weight).toBeFocused()
    await page.keyboard.press('Control+Enter')
    await expect(page.getByRole('dialog')).toContainText('43,75')
    expect((await elsewhere.get(`/api/hospedeiros/${host.id}/`)).body.measurement_value_weight).toBe(43.75)
  })
})
