import { join } from 'node:path'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, test } from '../support/app.ts'
import { DIAGNOSIS } from '../support/base-record.ts'

const PARTNER = {
  name: 'Bia Fictícia',
  email: 'bia@exemplo.test',
  password: 'Capivara#2026',
  institution: 'Lab B',
}

test('tubes go to a second installation with their package, and its results come back for review', async ({
  app,
  labServer,
}) => {
  await Promise.all([labServer.addUser(PARTNER), app.openExample()])
  await app.signIn(EXAMPLE_ACCOUNT)
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const [pack, reply] = ['a.bionabio-pacote', 'b.bionabio-resposta'].map((name) => join(app.folder, name))
  async function choose(item) {
    await button('Pacote e resposta').click()
    await page.getByRole('menuitem', { name: item }).click()
  }
  async function saveAs(path) {
    await app.answerSaveDialog(path)
    await button('Salvar').click()
    await expect(page.getByRole('dialog')).toBeHidden()
  }
  const stored = await app.call('tubes.list', { which: 'stored', filtro_responsavel: 'minhas' })
  const tubes = stored
    .filter((tube) => tube.box_position && tube.remaining_ul >= 100 && !tube.sent_date)
    .slice(0, 3)
  const shipment = await app.call('shipments.create', {
    kind: 'service',
    recipient: 'Lab B',
    tubes: tubes.map(({ id }, index) => ({ id, amount: index ? null : '50 μL' })),
    send: true,
  })

  await test.step('the sender saves the package', async () => {
    await app.goto(`/remessas/${shipment.uuid}`)
    await choose('Salvar o pacote…')
    await page.getByLabel('Nome do seu laboratório').fill('Lab A')
    await app.screenshot('package-save')
    await saveAs(pack)
    expect(await app.suggestedName()).toBe(`${shipment.code}.bionabio-pacote`)
  })

  await test.step('the partner scans what arrived, and places it', async () => {
    await app.signOut()
    await app.connectTo(labServer.url)
    await app.signIn(PARTNER)
    await app.call('tubes.saveBox', { freezer: 'Ultra', box: 'Visitas', rows: 9, columns: 9 })
    await app.goto('/remessas')
    await app.answerOpenDialog(pack)
    await button('Abrir pacote').click()
    await expect(page.getByLabel('Código do tubo')).toBeFocused()
    for (const code of [tubes[1].code, 'nenhum', tubes[0].code]) {
      await page.keyboard.insertText(code)
      await page.keyboard.press('Enter')
    }
    await expect(page.getByText('nenhum: O tubo não consta neste pacote.')).toBeVisible()
    await page.getByLabel(`Condição de ${tubes[1].code}`).selectOption('Descongelado')
    await app.screenshot('package-scans')
    await app.checkAccessibility()
    await button('Registrar recebimento de 2 tubos').click()
    await button('Registrar a falta').click()
    await page.getByRole('combobox', { name: 'Caixa' }).click()
    await page.getByRole('option', { name: /Visitas/ }).click()
    await button('Guardar de A1 a A2').click()
    await expect(page.getByRole('row', { name: tubes[0].code }).filter({ hasText: 'Visitas' })).toContainText(
      'A2',
    )
  })

  await test.step('the label scans there, the animal is credited, and a result is sent back', async () => {
    const [tube] = await app.call('tubes.find', { code: tubes[0].code })
    expect(tube).toMatchObject({ remaining_ul: 50, freezer: 'Ultra', is_owner: true })
    const values = {
      ...DIAGNOSIS,
      institution_name_input: null,
      event_date: new Date().toISOString().slice(0, 10),
    }
    const { amostra, aliquotas, hospedeiro } = await app.call('records.detail', {
      kind: 'sample',
      id: tube.record_id,
    })
    const links = { sample: amostra.uuid, aliquot: aliquotas.find(({ id }) => id === tube.id).uuid }
    await app.call('changes.save', {
      changes: [{ entity: 'diagnosis', uuid: crypto.randomUUID(), values: { ...values, ...links } }],
    })
    await app.goto(`/animal/${hospedeiro.uuid}`)
    await expect(page.getByText('Dados cedidos por Lab A')).toBeVisible()
    await app.screenshot('package-animal')
    await button('Editar amostra').first().click()
    await expect(page.getByLabel('Data da coleta')).toBeDisabled()
    await app.screenshot('package-form')
    await app.goto('/registros')
    await expect(page.getByTitle('Dados cedidos por Lab A').first()).toBeVisible()
    await app.screenshot('package-records')
    await app.goto('/remessas/recebidas')
    await page.getByText('Recebida em parte').waitFor()
    await app.screenshot('package-list')
    await page.getByRole('link', { name: shipment.code }).click()
    await button('Salvar resposta').waitFor()
    await app.screenshot('package-received')
    await button('Salvar resposta').click()
    await saveAs(reply)
    await page.getByRole('link', { name: 'Devolver os tubos' }).click()
    await expect(page.getByRole('combobox', { name: 'Destinatário' })).toHaveValue('Lab A')
  })

  await test.step('the sender reviews the result before it counts', async () => {
    await app.signOut()
    await app.openExample()
    await app.signIn(EXAMPLE_ACCOUNT)
    const credited = async () =>
      (await app.call('records.detail', { kind: 'sample', id: tubes[0].record_id })).diagnosticos.filter(
        (each) => each.institution_name_input === 'Lab B',
      )
    await app.goto(`/remessas/${shipment.uuid}`)
    await app.answerOpenDialog(reply)
    await choose('Abrir a resposta ou a planilha…')
    await expect(page.getByText('1 não chegou ao destinatário')).toBeVisible()
    await expect(page.getByRole('cell', { name: /Descongelado/ })).toBeVisible()
    await app.screenshot('package-review')
    await app.checkAccessibility()
    expect(await credited()).toEqual([])
    await button('Aceitar 1 resultado').click()
    await expect(page.getByText('Aceito', { exact: true })).toBeVisible()
    expect(await credited()).toMatchObject([{ sample_attribute: 'positivo', aliquota: tubes[0].id }])
  })
})
