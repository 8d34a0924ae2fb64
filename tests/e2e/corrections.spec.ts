import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, test } from '../support/app.ts'
import { fill, formOf, press } from '../support/deposit-forms.ts'

test('a filter is corrected in the grid, after a preview, and undone; records are merged and moved', async ({
  app,
}) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  const { page } = app
  const review = page.getByRole('dialog', { name: 'O que vai mudar' })
  const results = async () => {
    const { results } = await app.call('corrections.rows', { entity: 'diagnosis', search: 'MOR-00' })
    return results.map(({ values }) => values.sample_attribute)
  }
  const before = await results()
  expect(before).toContain('negativo')

  await test.step('one field is set on all, and a changed result needs its reason', async () => {
    await app.goto('/registros?search=MOR-00')
    await press(page, 'Corrigir')
    await page.getByRole('menuitem', { name: 'Testes' }).click()
    await press(page, 'Alterar um campo em todas')
    await page.getByRole('combobox', { name: 'Campo' }).fill('Resul')
    await page.getByRole('option', { name: 'Resultado' }).click()
    await page.getByRole('combobox', { name: 'Novo valor' }).fill('Inconclusivo')
    await app.screenshot('corrections-set-field')
    await press(page, 'Ver o que muda')
    await expect(review.getByRole('row', { name: /Resultado Negativo Inconclusivo/ }).first()).toBeVisible()
    await press(page, 'Gravar correção')
    await expect(review.getByText(/Informe o motivo/)).toBeVisible()
    await press(page, 'Voltar à grade')
    await app.screenshot('corrections-grid')
    expect(await results()).toEqual(before)
  })

  await test.step('what was typed outlives the page, and is saved', async () => {
    await app.goto('/atividade')
    await expect(page.getByText(/Motivo: Curva relida/)).toBeVisible()
    await app.goto('/corrigir?entity=diagnosis&search=MOR-00')
    await press(page, 'Revisar e gravar')
    await review.getByLabel('Motivo da correção').fill('Controle da placa falhou')
    await app.screenshot('corrections-review')
    await press(page, 'Gravar correção')
    await expect(page.getByText(/Correção gravada/)).toBeVisible()
    await expect(review).toBeHidden()
    await expect(page.getByRole('button', { name: 'Revisar e gravar' })).toBeDisabled()
    expect(new Set(await results())).toEqual(new Set(['inconclusivo']))
  })

  await test.step('Atividade tells it, and takes it back', async () => {
    await app.goto('/atividade')
    const entry = page.getByRole('listitem').filter({ hasText: 'Controle da placa falhou' })
    await entry.getByRole('button', { name: 'Desfazer' }).click()
    await page.getByRole('dialog').getByRole('button', { name: 'Desfazer' }).click()
    await expect(entry).toContainText('Desfeito em')
    await entry.locator('summary').click()
    await app.screenshot('activity')
    await app.checkAccessibility()
    expect(await results()).toEqual(before)
  })

  await test.step("on the animal's page, a duplicate is merged, a result corrected and a sample moved", async () => {
    const hostOf = async (search) => (await app.call('hosts.search', { search }))[0]
    async function choose(name) {
      await page.getByRole('dialog').getByRole('textbox').first().fill(name)
      await page.getByRole('radio', { name: new RegExp(`^${name}`) }).check()
    }
    const kept = await hostOf('MOR-006')
    await app.goto(`/animal/${kept.uuid}`)
    await page.getByRole('region').getByRole('button', { name: 'Corrigir', exact: true }).first().click()
    await page.getByRole('menuitem', { name: 'Unir a um registro duplicado' }).click()
    await choose('MOR-007')
    await press(page, 'Comparar')
    await expect(page.getByRole('radio', { name: 'MOR-006' })).toBeChecked()
    await app.screenshot('corrections-merge')
    await press(page, 'Unir registros')
    await expect(page.getByText(/Registros unidos/)).toBeVisible()
    expect((await hostOf('MOR-007')).id).toBe(kept.id)

    await page
      .getByRole('button', { name: /^Editar teste/ })
      .first()
      .click()
    await fill(formOf(page, 'Diagnóstico'), { sample_attribute: 'Inconclusivo' })
    await press(page, 'Salvar Diagnóstico')
    await expect(page.getByText(/Informe o motivo/).first()).toBeVisible()
    await app.screenshot('corrections-reason')
    await page.getByLabel('Motivo da correção').fill('Amostra inibida')
    await press(page, 'Salvar Diagnóstico')
    await expect
      .poll(async () => (await app.call('changes.list', {})).results[0].reason)
      .toBe('Amostra inibida')
    await page
      .getByText(/^Histórico/)
      .first()
      .click()
    await expect(page.getByText('Motivo: Amostra inibida')).toBeVisible()

    await page.getByRole('button', { name: 'Mover amostra' }).first().click()
    await choose('MOR-001')
    await app.screenshot('corrections-move')
    await press(page, 'Mover')
    await expect(page.getByText(/Amostra movida/)).toBeVisible()
    expect((await hostOf(`${kept.catalog_number}-Sample-001`)).other_catalog_numbers).toBe('MOR-001')
  })
})
