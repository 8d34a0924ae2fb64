import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, test } from '../support/app.ts'
import { press } from '../support/deposit-forms.ts'

test('a filter is corrected in the grid, after a preview, and undone in Atividade', async ({ app }) => {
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
    await app.goto('/corrigir?entity=diagnosis&search=MOR-00')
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
})
